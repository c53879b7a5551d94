//! The open document's life on disk: new, open, save, export and quit with their prompts, the
//! autosave, and changes that other programs make. Uses `edit`, `format` and `settings`.

mod autosave;
mod export;
mod opening;
mod origin;
mod prompt;
mod saving;
mod watch;

use std::path::{Path, PathBuf};

use egui::Context;

use super::notice::Notices;
use super::picker::{Picker, has_extension};
use super::settings::{Folders, Settings};
use crate::catalog::Catalog;
use crate::dungeon::Shipped;
use crate::edit::{Command, Editor, Revision};
use autosave::{Autosave, Orphan, Snapshot};
use export::Exports;
use opening::Next;
use origin::Origin;
use prompt::Prompt;
use watch::Watch;

pub use opening::blank_dungeon;

/// Something to do with files, as the menus ask for it.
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
    ExportAgain,
    AddPack,
    Quit,
}

/// What the screen has to follow up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileEvent {
    /// The editor has another document, with a history of its own.
    Opened,
    /// The same, but it is the same file read again, so the camera can stay.
    Reloaded,
    /// Pictures were dropped on the window.
    Pictures(Vec<PathBuf>),
    /// The file to open is a saved game or a replay.
    Record(PathBuf),
    /// Nothing would be lost by closing the window now.
    Quit,
}

/// What file actions work on.
pub struct Desk<'a> {
    pub editor: &'a mut Editor,
    pub settings: &'a mut Settings,
    pub notices: &'a mut Notices,
}

/// Everything between the editor's document and the disk.
pub struct Files {
    origin: Origin,
    prompt: Option<Prompt>,
    event: Option<FileEvent>,
    drafts: PathBuf,
    autosave: Autosave,
    /// The unsaved state that the autosave was last given.
    autosaved: Option<Revision>,
    watch: Watch,
    /// Whether the open file may have changed, and that is still to be looked into.
    is_suspect: bool,
    exports: Exports,
}

impl Files {
    /// For a document that has no file. If a crash left work behind, it offers to recover that.
    pub fn new(folders: &Folders) -> Self {
        let folder = folders.data.join("autosave");
        let orphans = Orphan::all_in(&folder);
        Self {
            origin: Origin::default(),
            prompt: (!orphans.is_empty()).then_some(Prompt::Recover(orphans)),
            event: None,
            drafts: folders.drafts(),
            autosave: Autosave::new(folder),
            autosaved: None,
            watch: Watch::default(),
            is_suspect: false,
            exports: Exports::default(),
        }
    }

    /// The native file that a save goes to.
    pub fn path(&self) -> Option<&Path> {
        self.origin.file.as_deref()
    }

    /// The window's title.
    pub fn title(&self, editor: &Editor) -> String {
        let mark = if editor.history().is_unsaved() { "*" } else { "" };
        format!("{}{mark} – undercroft", self.name(editor))
    }

    pub fn name(&self, editor: &Editor) -> String {
        self.origin.name(editor.dungeon())
    }

    /// Has unsaved work on the disk, to be recovered, by the time that it returns.
    pub fn rescue(&mut self, ctx: &Context, desk: &mut Desk) {
        self.feed_autosave(ctx, desk);
        self.autosave.finish();
        self.exports.finish();
    }

    /// Whether a dialog is open, so that keys are not the editor's.
    pub fn is_asking(&self) -> bool {
        self.prompt.is_some()
    }

    /// Does `action`, or opens the dialog that it starts with.
    pub fn run(&mut self, action: FileAction, desk: &mut Desk) {
        self.prompt = None;
        match action {
            FileAction::New => self.prompt = Some(Prompt::new_map()),
            FileAction::Open => self.prompt = Some(Prompt::Open(self.picker_for_opening(desk))),
            FileAction::OpenPath(path) => self.leave_for(Next::Open(path), desk),
            FileAction::OpenShipped(shipped) => self.leave_for(Next::Shipped(shipped), desk),
            FileAction::Save => self.save(Next::Stay, desk),
            FileAction::SaveAs => self.save_as(Next::Stay, desk),
            FileAction::Export => self.export(desk),
            FileAction::ExportAgain => self.export_again(desk),
            FileAction::AddPack => {
                let folder = self.nearest_folder(desk.settings);
                let picker = Picker::for_reading("Add a pack", folder, "Packs", vec!["pack.ron"]);
                self.prompt = Some(Prompt::Open(picker));
            }
            FileAction::Quit => self.leave_for(Next::Quit, desk),
        }
    }

    /// Draws its dialogs and keeps up with the disk. Call it in every frame, after that frame's
    /// edits: from then on they reach the autosave whether or not another frame follows.
    pub fn show(&mut self, ctx: &Context, desk: &mut Desk) -> Option<FileEvent> {
        self.take_dropped_file(ctx, desk);
        self.follow_disk(ctx, desk);
        if let Some(prompt) = self.prompt.take() {
            self.ask(prompt, ctx, desk);
        }
        self.exports.show(ctx, desk.notices);
        if !self.is_asking() {
            self.ask_about_changed_export(ctx);
        }
        if self.event != Some(FileEvent::Quit) {
            self.feed_autosave(ctx, desk);
        }
        self.event.take()
    }

    fn take_dropped_file(&mut self, ctx: &Context, desk: &mut Desk) {
        if self.is_asking() {
            return;
        }
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        let paths = dropped.into_iter().filter_map(|file| file.path);
        let (pictures, others): (Vec<_>, _) = paths.partition(|it| has_extension(it, &["png"]));
        if !pictures.is_empty() {
            self.event = Some(FileEvent::Pictures(pictures));
        } else if let Some(path) = others.into_iter().next() {
            self.run(FileAction::OpenPath(path), desk);
        }
    }

    fn follow_disk(&mut self, ctx: &Context, desk: &mut Desk) {
        let catalog = desk.editor.dungeon().catalog();
        if let Err(error) = self.watch.aim(ctx, self.origin.file.as_deref(), catalog) {
            desk.notices.toast(format_args!("Changes on disk will go unnoticed: {error}"));
        }
        if desk.editor.is_dragging() {
            return;
        }
        let changed = self.watch.changes(ctx);
        if changed.packs {
            reload_packs(desk);
        }
        self.is_suspect |= changed.document;
        if !self.is_asking() && std::mem::take(&mut self.is_suspect) {
            self.look_at_file(desk);
        }
    }

    fn feed_autosave(&mut self, ctx: &Context, desk: &mut Desk) {
        let history = desk.editor.history();
        let unsaved = history.is_unsaved().then(|| history.revision());
        match unsaved {
            _ if unsaved == self.autosaved => {}
            Some(_) => {
                let (dungeon, origin) = (desk.editor.dungeon().clone(), self.origin.clone());
                self.autosave.keep(Snapshot { dungeon, origin }, ctx);
            }
            None => self.autosave.discard(),
        }
        self.autosaved = unsaved;
        if let Some(error) = self.autosave.take_error() {
            desk.notices.error("Autosave is not working, so save often", error);
        }
    }
}

fn reload_packs(desk: &mut Desk) {
    const TROUBLE: &str = "Some art is drawn as placeholders";
    let old = desk.editor.dungeon().catalog();
    let fresh = Catalog::load(old.sources().clone());
    desk.notices.withdraw(TROUBLE);
    desk.notices.warn(TROUBLE, fresh.problems());
    // It is never refused.
    desk.editor.run(Command::ReloadPacks(fresh)).ok();
}

#[cfg(test)]
mod tests;
