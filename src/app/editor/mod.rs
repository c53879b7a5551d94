//! The editor's screen: its bars and panels, round the map. They draw an [`Editor`] and send it
//! commands, and hold no rule.

mod actions;
mod analysis;
mod asks;
mod canvas;
mod clipboard;
mod dialogs;
mod disk;
mod finder;
mod help;
mod hint_line;
mod input;
mod layout;
mod menu_bar;
mod minimap;
mod palette;
mod panels;
mod playing;
mod title;
mod tool_options;
mod tool_strip;
mod view_bar;

use egui::{CentralPanel, Context, Panel, Ui};

use super::art_import::ArtImport;
use super::document::{FileAction, Files, blank_dungeon};
use super::notice::Notices;
use super::play::SaveStore;
use super::settings::{Folders, Settings};
use super::thumbnails::Thumbnails;
use super::viewport::{Canvas, Viewport};
use super::{Launch, Request, theme};
use crate::edit::{BackgroundAnalysis, Command, Editor, Revision, Tool};
use crate::grid::Area;

pub use layout::Layout;

pub struct EditorScreen {
    ctx: Context,
    editor: Editor,
    files: Files,
    art: ArtImport,
    settings: Settings,
    saves: SaveStore,
    notices: Notices,
    viewport: Viewport,
    layout: Layout,
    thumbnails: Thumbnails,
    palette: palette::Palette,
    minimap: minimap::Minimap,
    live: BackgroundAnalysis,
    sidebar: panels::Sidebar,
    dialogs: dialogs::Dialogs,
    pointing: canvas::Pointing,
    cursor: canvas::Cursor,
    backdrop: Option<canvas::Backdrop>,
    claims: input::Claims,
    /// The frame that brings the clipboard's text, once that has been asked for.
    paste_frame: Option<u64>,
    finder: Option<finder::Finder>,
    shows_help: bool,
    shows_settings: bool,
    /// The document as it was when a game last refused it.
    unplayable: Option<Revision>,
    request: Option<Request>,
}

impl EditorScreen {
    pub fn new(ctx: &Context, launch: Launch, folders: &Folders) -> Self {
        theme::install(ctx);
        let mut notices = Notices::default();
        let settings = Settings::load(folders, &mut notices);
        settings.preferences.apply(Default::default(), ctx);
        let waker = ctx.clone();
        let mut screen = Self {
            ctx: ctx.clone(),
            editor: Editor::new(blank_dungeon()),
            files: Files::new(folders),
            art: ArtImport::new(folders),
            viewport: Viewport::new(),
            layout: settings.layout.clone(),
            settings,
            saves: SaveStore::new(folders),
            notices,
            thumbnails: Thumbnails::default(),
            palette: Default::default(),
            minimap: Default::default(),
            live: BackgroundAnalysis::new(move || waker.request_repaint()),
            sidebar: Default::default(),
            dialogs: dialogs::Dialogs::new(&folders.data),
            pointing: Default::default(),
            cursor: Default::default(),
            backdrop: None,
            claims: Default::default(),
            paste_frame: None,
            finder: None,
            shows_help: false,
            shows_settings: false,
            unplayable: None,
            request: None,
        };
        let is_shown_off = matches!(launch, Launch::Shipped(_));
        match launch {
            Launch::Title | Launch::New => {}
            Launch::Shipped(dungeon) => screen.editor.open(dungeon),
            Launch::File(path, loaded) => {
                screen.with_files(|files, desk| files.take(&path, loaded, desk))
            }
        }
        screen.viewport.camera.set_view(screen.layout.view);
        screen.opened();
        if is_shown_off {
            screen.viewport.fit_no_smaller_than_drawn();
        }
        screen
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Request> {
        Panel::top("menus").frame(theme::bar()).show(ui, |ui| menu_bar::show(ui, self));
        Panel::bottom("hint").frame(theme::bar()).show(ui, |ui| hint_line::show(ui, self));
        tool_strip::show(ui, self);
        tool_options::show(ui, self);
        palette::show(ui, self);
        self.show_sidebar(ui);
        CentralPanel::no_frame().show(ui, |ui| canvas::show(ui, self, canvas));
        finder::show(self);
        help::show(self);
        self.show_dialogs();
        self.layout.view = self.viewport.camera.view();
        self.withdraw_stale_trouble();
        self.show_files();
        self.claims = input::Claims::of(self);
        self.request.take()
    }

    pub fn title(&self) -> String {
        self.files.title(&self.editor)
    }

    pub fn request_quit(&mut self) {
        self.file_action(FileAction::Quit);
    }

    /// Does `command`, and tells the user of a refusal or a warning.
    fn run(&mut self, command: Command) {
        match self.editor.run(command) {
            Ok(None) => {}
            Ok(Some(warning)) => self.notices.toast(warning),
            Err(refusal) => self.notices.toast(refusal),
        }
    }

    /// Whether a dialog has the keyboard and the mouse. Any `egui::Modal` counts by itself.
    fn has_dialog(&self) -> bool {
        self.finder.is_some()
            || self.shows_help
            || self.shows_settings
            || self.dialogs.is_open()
            || self.files.is_asking()
            || self.art.is_open()
    }

    /// Shows a dungeon that has just been opened or begun.
    fn opened(&mut self) {
        self.fit();
        self.sidebar.forget_dungeon();
        if self.editor.dungeon().details().tracing.is_some() {
            self.notices.toast("To trace its picture, choose View, then Imported picture");
        }
        // A first click on someone's work should look at it, and not build on it.
        let tool = if self.editor.began_blank() { Tool::Room } else { Tool::Select };
        self.run(Command::UseTool(tool));
    }

    /// Shows all that has been built, or the middle of an empty map.
    fn fit(&mut self) {
        let map = self.editor.dungeon().grid().size().area();
        let middle = Area::from(map.center()).grown(canvas::FIRST_VIEW).intersection(map);
        self.viewport.fit(self.editor.used_area().or(middle).unwrap_or(map));
        self.ctx.request_repaint();
    }
}

#[cfg(test)]
mod tests;
