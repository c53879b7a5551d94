//! The editor's screen: its bars and panels, round the map. They draw a document's [`Editor`] and
//! send it commands, and hold no rule. Uses no other screen.

mod actions;
mod canvas;
mod clipboard;
mod dialogs;
mod field_form;
mod finder;
pub(super) mod form;
mod help;
mod hint_line;
mod input;
mod long_list;
mod menu_bar;
mod minimap;
mod navigation;
mod overlay;
mod palette;
mod panels;
mod storey_stack;
mod tab_strip;
mod tool_options;
mod tool_strip;
mod ui_command;
mod view_bar;

use std::collections::VecDeque;
use std::path::PathBuf;

use egui::{CentralPanel, Context, Panel, Ui};

use super::art_import::ArtImport;
use super::command::{AppCommand, ProjectCommand};
use super::document::{Document, FileAction, InitialZoom};
use super::services::Services;
use super::settings::{Layout, Tab};
use super::theme;
use super::viewport::{Canvas, Viewport};
use crate::edit::project::Target;
use crate::edit::{BackgroundAnalysis, Command, Editor, Tool};
use crate::grid::Area;
use crate::render::{Renderer, View};
use ui_command::UiCommand;

pub use tab_strip::{TabLabel, Tabs};

/// The state of the editor's UI for one document.
pub struct EditorScreen {
    viewport: Viewport,
    art: ArtImport,
    palette: palette::Palette,
    minimap: minimap::Minimap,
    analysis: BackgroundAnalysis,
    sidebar: panels::Sidebar,
    dialogs: dialogs::Dialogs,
    pointer: canvas::PointerTracker,
    cursor: canvas::Cursor,
    warm_up: canvas::WarmUp,
    reference_image: Option<canvas::ReferenceImage>,
    /// As of the end of the last frame.
    capture: input::InputCapture,
    /// The frame that brings the clipboard's text, once that has been requested.
    paste_frame: Option<u64>,
    finder: Option<finder::Finder>,
    shows_help: bool,
    /// Whether every storey and roof is drawn, until the user goes back to work on one.
    shows_building: bool,
    /// What to go to, once the view has its size.
    target: Option<Target>,
    tabs: Tabs,
    /// What was asked for after a job had begun, in the same frame.
    waiting: VecDeque<UiCommand>,
    /// The keys and the pointer's events that were left of that frame.
    unhandled: VecDeque<egui::Event>,
}

impl EditorScreen {
    pub fn new(services: &Services) -> Self {
        let (mut viewport, waker) = (Viewport::new(), services.egui.clone());
        viewport.renderer = Renderer::new().gradual();
        viewport.camera.set_view(services.settings.layout.view);
        Self {
            viewport,
            art: ArtImport::default(),
            palette: Default::default(),
            minimap: Default::default(),
            analysis: BackgroundAnalysis::new(move || waker.request_repaint()),
            sidebar: Default::default(),
            dialogs: Default::default(),
            pointer: Default::default(),
            cursor: Default::default(),
            warm_up: Default::default(),
            reference_image: None,
            capture: Default::default(),
            paste_frame: None,
            finder: None,
            shows_help: false,
            shows_building: false,
            target: None,
            tabs: Tabs::default(),
            waiting: VecDeque::new(),
            unhandled: VecDeque::new(),
        }
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty() || !self.unhandled.is_empty()
    }

    /// Drops what was to follow a job that has been stopped.
    pub fn forget_waiting(&mut self) {
        (self.waiting, self.unhandled) = Default::default();
    }

    /// The camera's quarter turns.
    pub fn turns(&self) -> i32 {
        self.viewport.camera.turns()
    }
}

/// What the editor's widgets work on in one frame: the screen, and what the app lends it.
pub struct EditorContext<'a> {
    egui: Context,
    screen: &'a mut EditorScreen,
    document: &'a mut Document,
    services: &'a mut Services,
    /// For the app, at the end of the frame.
    command: Option<AppCommand>,
    /// Whether a job was running as the frame began.
    is_paused: bool,
}

impl<'a> EditorContext<'a> {
    pub fn new(
        screen: &'a mut EditorScreen,
        document: &'a mut Document,
        services: &'a mut Services,
    ) -> Self {
        Self {
            egui: services.egui.clone(),
            screen,
            document,
            services,
            command: None,
            is_paused: false,
        }
    }

    /// If `is_paused`, it only draws: some job is running.
    pub fn paused(self, is_paused: bool) -> Self {
        Self { is_paused, ..self }
    }

    pub fn ui(mut self, ui: &mut Ui, canvas: &mut Canvas, tabs: Tabs) -> Option<AppCommand> {
        let cx = &mut self;
        cx.screen.tabs = tabs;
        cx.run_waiting();
        if let Some(zoom) = cx.document.initial_zoom.take() {
            cx.reset_view(zoom);
        }
        Panel::top("menus").frame(theme::bar()).show(ui, |ui| menu_bar::show(ui, cx));
        tab_strip::show(ui, cx);
        Panel::bottom("hint").frame(theme::bar()).show(ui, |ui| hint_line::show(ui, cx));
        tool_strip::show(ui, cx);
        tool_options::show(ui, cx);
        palette::show(ui, cx);
        cx.show_sidebar(ui);
        CentralPanel::no_frame().show(ui, |ui| canvas::show(ui, cx, canvas));
        cx.reach_target();
        finder::show(cx);
        help::show(cx);
        cx.show_dialogs();
        if !cx.document.has_prompt() && !cx.is_busy() {
            cx.screen.art.show(cx.document, cx.services);
        }
        // An orthogonal map opens from above, whichever view the user prefers.
        if !cx.editor().dungeon().is_orthogonal() {
            cx.layout_mut().view = cx.screen.viewport.camera.view();
        }
        let command = cx.command.take();
        cx.screen.capture = input::InputCapture::of(cx);
        command
    }

    /// Opens the art import dialog for `pictures`.
    pub fn import_pictures(&mut self, pictures: Vec<PathBuf>) {
        self.screen.art.enqueue(pictures);
    }

    fn editor(&self) -> &Editor {
        &self.document.editor
    }

    fn layout(&self) -> &Layout {
        &self.services.settings.layout
    }

    fn layout_mut(&mut self) -> &mut Layout {
        &mut self.services.settings.layout
    }

    /// Whether a job runs, so that the document must be left alone.
    fn is_busy(&self) -> bool {
        self.is_paused || self.document.is_busy()
    }

    /// Keeps `command` for after the job. A slider that is held would repeat its own in each frame.
    fn defer(&mut self, command: UiCommand) {
        if !self.is_paused || !self.egui.input(|input| input.pointer.any_down()) {
            self.screen.waiting.push_back(command);
        }
    }

    /// Runs `command`, and tells the user of a refusal or a warning.
    fn run(&mut self, command: Command) {
        if self.is_busy() {
            return self.defer(UiCommand::Run(command));
        }
        if let Some(change) = self.project_change(&command) {
            return self.send_to_project(ProjectCommand::Change(change));
        }
        // With a roof in hand, the storey would stay hidden.
        if matches!(command, Command::GoToStorey(_)) && self.editor().paints_roof() {
            self.run(Command::UseTool(Tool::Select));
            return self.run(command);
        }
        self.screen.shows_building &= !matches!(
            command,
            Command::GoToStorey(_)
                | Command::Inspect(_)
                | Command::UseTool(_)
                | Command::ChooseKind(_)
                | Command::Paste(_)
        );
        self.document.run_command(command, self.services);
    }

    /// The highest storey that is drawn, unless the whole building is. A bridge's deck is one up.
    fn top_level(&self) -> Option<i32> {
        let editor = self.editor();
        let is_whole = self.screen.shows_building || editor.paints_roof();
        (!is_whole).then(|| editor.level() + i32::from(editor.tool() == Tool::Bridge))
    }

    fn file_action(&mut self, action: FileAction) {
        self.document.run(action, self.services);
    }

    fn send(&mut self, command: AppCommand) {
        self.command = Some(command);
    }

    /// Whether a dialog has the keyboard and the mouse, or the app may be about to open one. Any
    /// `egui::Modal` counts by itself.
    fn has_dialog(&self) -> bool {
        self.screen.finder.is_some()
            || self.screen.shows_help
            || self.screen.dialogs.is_open()
            || self.screen.art.is_open()
            || self.services.shows_settings
            || self.document.has_prompt()
            || self.command.is_some()
    }

    /// Shows a dungeon that has just been opened or created.
    fn reset_view(&mut self, zoom: InitialZoom) {
        let view = if self.editor().dungeon().is_orthogonal() {
            View::TopDown
        } else {
            self.layout().view
        };
        self.screen.viewport.camera.set_view(view);
        self.fit_at_least(if zoom == InitialZoom::Fit { 0.0 } else { 1.0 });
        self.screen
            .sidebar
            .start_on(&self.document.editor, &mut self.services.settings.layout.sidebar);
        if self.editor().dungeon().details().tracing.is_some() {
            let hint = "To trace its picture, choose View, then Imported picture";
            self.services.notices.toast(hint);
        }
        // A first click on an existing map should inspect it, and not build on it.
        let tool = if self.editor().began_blank() { Tool::Room } else { Tool::Select };
        self.run(Command::UseTool(tool));
        self.run(Command::GoToStorey(0));
    }

    /// Shows all that has been built, or the middle of an empty map.
    fn fit(&mut self) {
        self.fit_at_least(0.0);
    }

    fn fit_at_least(&mut self, zoom: f32) {
        let map = self.editor().dungeon().grid().area();
        let middle = Area::from(map.center()).grown(canvas::FIRST_VIEW).intersection(map);
        let area = self.editor().dungeon().used_area().or(middle).unwrap_or(map);
        self.screen.viewport.fit(area, zoom);
        self.egui.request_repaint();
    }
}

impl EditorContext<'_> {
    /// Runs `command` as a panel would, outside a frame.
    pub fn run_alone(mut self, command: Command) -> Option<AppCommand> {
        self.run(command);
        self.command
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.handle(UiCommand::ShowTab(tab));
    }

    #[cfg(test)]
    pub fn map_rect(&self) -> egui::Rect {
        self.screen.viewport.rect()
    }
}

#[cfg(test)]
mod tests;
