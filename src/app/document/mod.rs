//! An open dungeon and its file: new, open, save, export and close with their prompts, the autosave,
//! and changes that other programs make. Uses `edit`, `format` and the services, and no screen.

mod autosave;
mod export;
mod jobs;
mod level;
mod load;
mod opened;
mod origin;
mod prompt;
mod save;
mod watcher;

use std::path::{Path, PathBuf};

use egui::{Event, Key};

use super::job::{Cancel, Job, Work};
use super::picker::Picker;
use super::services::Services;
use crate::dungeon::{Dungeon, Shipped};
use crate::edit::project::Unsaved;
use crate::edit::{Editor, Revision};
use crate::import::is_art;
use autosave::{Autosave, Orphan, Snapshot};
use export::Exports;
use load::{DEFAULT_SIDE, Intent};
use origin::Origin;
use prompt::Prompt;
use watcher::FileWatcher;

pub use jobs::report;
pub use level::Rewritten;
pub use load::{OPEN_FAILED, blank_dungeon, opening, usual_size};
pub use opened::Opened;

/// A command of the File menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileAction {
    New,
    Open,
    /// Opens this file: a recent one, or one that was dropped on the window.
    OpenPath(PathBuf),
    OpenShipped(Shipped),
    Save,
    SaveAs,
    Export,
    ExportProject,
    ExportAgain,
    AddPack,
    OpenFolder,
    Close,
}

/// What the app has to respond to.
pub enum FileEvent {
    /// Another document was made, opened or recovered.
    Opened(Box<Document>),
    /// This folder was chosen as a project.
    Folder(PathBuf),
    /// Pictures, tilesets or folders were dropped on the window.
    Pictures(Vec<PathBuf>),
    /// The file to open is a saved game or a replay.
    Record(PathBuf),
    /// Nothing would be lost by dropping the document now.
    Closed,
}

/// How the editor first shows a dungeon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InitialZoom {
    Fit,
    /// Fitted, but at 1:1 or more, even if its edges are then cut off.
    AtLeastActualSize,
}

/// A dungeon that is being edited, and all that ties it to the disk.
pub struct Document {
    pub editor: Editor,
    /// Set when a dungeon has replaced another. The editor screen takes it, and resets its view.
    pub initial_zoom: Option<InitialZoom>,
    origin: Origin,
    /// The origin's path, from the root and through no link.
    real_path: Option<PathBuf>,
    /// The file that its unsaved work never reached, after a reload or a save under another name.
    pub abandoned_file: Option<PathBuf>,
    /// Those of all tabs, as of the last frame in which this was the active one.
    pub unsaved_levels: Vec<Unsaved>,
    prompt: Option<Prompt>,
    event: Option<FileEvent>,
    autosave: Autosave,
    /// The unsaved state that the autosave was last given.
    autosaved: Option<Revision>,
    watcher: FileWatcher,
    /// Whether the open file may have changed, and is still to be checked.
    may_have_changed: bool,
    exports: Exports,
    job: Option<Job<jobs::Finish>>,
}

impl Document {
    /// A blank one with no file. If a crash left work behind, it offers to recover that.
    pub fn new(services: &Services) -> Self {
        let orphans = Orphan::all_in(&autosave_folder(services));
        Self { prompt: Prompt::recovery(orphans), ..Self::blank(services) }
    }

    /// A blank one with no file.
    pub fn blank(services: &Services) -> Self {
        Self {
            editor: Editor::new(blank_dungeon()),
            initial_zoom: Some(InitialZoom::Fit),
            origin: Origin::default(),
            real_path: None,
            abandoned_file: None,
            unsaved_levels: Vec::new(),
            prompt: None,
            event: None,
            autosave: Autosave::new(autosave_folder(services), services.egui.clone()),
            autosaved: None,
            watcher: FileWatcher::default(),
            may_have_changed: false,
            exports: Exports::default(),
            job: None,
        }
    }

    /// Replaces the blank dungeon of a new document. It is shown at 1:1 or more.
    pub fn start_with(&mut self, dungeon: Dungeon) {
        self.editor.open(dungeon);
        self.initial_zoom = Some(InitialZoom::AtLeastActualSize);
    }

    /// The file that a save goes to.
    pub fn path(&self) -> Option<&Path> {
        self.origin.file.as_deref()
    }

    pub fn window_title(&self) -> String {
        let mark = if self.editor.history().is_unsaved() { "*" } else { "" };
        format!("{}{mark} – undercroft", self.name())
    }

    /// Its name, and whether it is unsaved.
    pub fn description(&self) -> String {
        self.name() + if self.editor.history().is_unsaved() { ", which is unsaved" } else { "" }
    }

    pub fn name(&self) -> String {
        self.origin.name(self.editor.dungeon())
    }

    /// Blocks until its job is done, unsaved work is in the autosave, and the exports are written.
    pub fn rescue(&mut self, services: &mut Services) {
        self.finish_job(services);
        self.update_autosave(services);
        self.autosave.finish();
        self.exports.finish(&mut services.notices);
    }

    /// Whether a dialog is open, so that keys are not the editor's.
    pub fn has_prompt(&self) -> bool {
        self.prompt.is_some()
    }

    /// Does `action`, or opens the dialog that it starts with.
    pub fn run(&mut self, action: FileAction, services: &mut Services) {
        self.finish_job(services);
        self.prompt = None;
        match action {
            FileAction::New => self.prompt = Some(Prompt::NewMap(DEFAULT_SIDE, DEFAULT_SIDE)),
            FileAction::Open => self.prompt = Some(Prompt::Open(self.open_picker(services))),
            FileAction::OpenPath(path) => self.open_path(&path, services),
            FileAction::OpenShipped(shipped) => self.create(shipped.dungeon(), services),
            FileAction::OpenFolder => {
                let folder = self.nearest_folder(&services.settings);
                self.prompt = Some(Prompt::Open(Picker::for_folder("Open a folder", folder)));
            }
            FileAction::Save => self.save(Intent::Nothing, services),
            FileAction::SaveAs => self.save_as(Intent::Nothing, services),
            FileAction::Export => self.export(services),
            FileAction::ExportProject => self.export_project(services),
            FileAction::ExportAgain => self.export_again(services),
            FileAction::AddPack => {
                let folder = self.nearest_folder(&services.settings);
                let picker = Picker::for_reading("Add a pack", folder, "Packs", vec!["pack.ron"]);
                self.prompt = Some(Prompt::Open(picker));
            }
            FileAction::Close if self.is_unsaved() => self.prompt = Some(Prompt::Unsaved),
            FileAction::Close => self.proceed(Intent::Close, services),
        }
        // In a slow frame, an Enter that came before this would answer its prompt unseen.
        let is_enter = |it: &_| matches!(it, Event::Key { key: Key::Enter, .. });
        services.egui.input_mut(|input| input.events.retain(|it| !is_enter(it)));
        services.egui.request_repaint();
    }

    /// Draws its prompts and checks the disk. Call it in every frame, after that frame's
    /// edits: from then on they reach the autosave whether or not another frame follows.
    pub fn update(&mut self, services: &mut Services) -> Option<FileEvent> {
        // Each of these may start a job.
        for step in
            [Self::handle_dropped_files, Self::check_art, Self::check_disk, Self::show_prompt]
        {
            if !self.is_busy() {
                step(self, services);
            }
        }
        self.exports.show(&services.egui, &mut services.notices);
        if let Some(request) = self.exports.refused.pop_if(|_| self.prompt.is_none()) {
            self.prompt = Some(Prompt::OverwriteExport(request));
            services.egui.request_repaint();
        }
        if !matches!(self.event, Some(FileEvent::Closed)) {
            self.update_autosave(services);
        }
        self.event.take()
    }

    /// [`Self::update`] for one that isn't shown. What changes on disk waits until it is.
    pub fn update_in_background(&mut self, services: &mut Services) {
        self.watch(services);
        self.update_autosave(services);
    }

    /// What the last action has led to, without waiting for the end of the frame.
    pub fn take_event(&mut self) -> Option<FileEvent> {
        self.event.take()
    }

    fn handle_dropped_files(&mut self, services: &mut Services) {
        if self.has_prompt() {
            return;
        }
        let dropped = services.egui.input(|input| input.raw.dropped_files.clone());
        let paths = dropped.into_iter().filter_map(|file| file.path);
        let (art, others): (Vec<_>, _) = paths.partition(|path| is_art(path));
        if !art.is_empty() {
            self.event = Some(FileEvent::Pictures(art));
        } else if let Some(path) = others.into_iter().next() {
            self.run(FileAction::OpenPath(path), services);
        }
    }

    fn watch(&mut self, services: &mut Services) {
        let catalog = self.editor.dungeon().catalog();
        if let Err(error) = self.watcher.watch(&services.egui, self.origin.file.as_deref(), catalog)
        {
            services.notices.toast(format_args!("Changes on disk will go unnoticed: {error}"));
        }
    }

    fn check_art(&mut self, services: &mut Services) {
        self.watch(services);
        if self.editor.is_dragging() {
            return;
        }
        let changed = self.watcher.changes(&services.egui);
        self.may_have_changed |= changed.document;
        if changed.packs {
            let work = Work { cancel: Cancel::Never, ..self.work("Reloading the art") };
            self.edit(work, services, Editor::reload_packs, |(), document, services| {
                document.report_broken_art(services)
            });
        }
    }

    fn check_disk(&mut self, services: &mut Services) {
        let is_free = !self.editor.is_dragging() && !self.has_prompt();
        if is_free && std::mem::take(&mut self.may_have_changed) {
            self.check_file(services);
        }
    }

    fn update_autosave(&mut self, services: &mut Services) {
        let history = self.editor.history();
        let unsaved = history.is_unsaved().then(|| history.revision());
        match unsaved {
            _ if unsaved == self.autosaved => {}
            Some(_) => {
                let (dungeon, origin) = (self.editor.dungeon().clone(), self.origin.clone());
                self.autosave.keep(Snapshot { dungeon, origin });
            }
            None => self.autosave.discard(),
        }
        self.autosaved = unsaved;
        if let Some(error) = self.autosave.take_error() {
            services.notices.error("Autosave is not working, so save often", error);
        }
    }

    /// Lists the packs and pictures that are broken now, in place of the last such list.
    pub fn report_broken_art(&self, services: &mut Services) {
        const TITLE: &str = "Some art is drawn as placeholders";
        services.notices.withdraw(TITLE);
        services.notices.warn(TITLE, self.editor.dungeon().catalog().problems());
    }
}

fn autosave_folder(services: &Services) -> PathBuf {
    services.folders.data.join("autosave")
}

#[cfg(test)]
mod tests;
