//! A document as a level of a project, whose files may be changed and renamed together.

use std::path::{Path, PathBuf};

use super::Document;
use super::autosave::Snapshot;
use super::origin::Origin;
use crate::dungeon::Dungeon;
use crate::file::{self, Fingerprint};

/// An open level's file, which the project has rewritten.
pub struct Rewritten {
    before: Option<Fingerprint>,
    after: Option<Fingerprint>,
    is_as_in_editor: bool,
}

impl Rewritten {
    /// It reads the file at `path`, whose level is `edited`.
    pub fn new(path: &Path, before: Option<Fingerprint>, edited: &Dungeon) -> Self {
        let is_as_in_editor = Dungeon::load(path).is_ok_and(|stored| stored == *edited);
        Self { before, after: Fingerprint::of(path), is_as_in_editor }
    }
}

impl Document {
    pub fn is_unsaved(&self) -> bool {
        self.editor.history().is_unsaved()
    }

    /// Whether it is a blank page that nobody has touched, so that another may take its place.
    pub fn is_vacant(&self) -> bool {
        let is_untouched = self.editor.began_blank() && self.editor.history().steps().count() == 0;
        is_untouched && self.real_path.is_none() && !self.is_unsaved()
    }

    /// The file that it came from, as the project and the links of other levels know it.
    pub fn real_path(&self) -> Option<&Path> {
        self.real_path.as_deref()
    }

    /// The folder of its project: the one that it was opened in, or else its own.
    pub fn project_folder(&self) -> Option<&Path> {
        self.origin.project.as_deref().or(self.real_path().and_then(Path::parent))
    }

    pub fn set_project_folder(&mut self, folder: Option<PathBuf>) {
        self.origin.project = folder;
    }

    /// Takes over the dialog of `other`, which is about to go.
    pub fn take_prompt_of(&mut self, other: &mut Self) {
        self.prompt = self.prompt.take().or(other.prompt.take());
    }

    /// It stays in its project unless it moves to another folder.
    pub(super) fn set_origin(&mut self, mut origin: Origin) {
        let path = origin.path().map(file::resolved);
        let stays = path.as_deref().map(Path::parent) == self.real_path().map(Path::parent);
        origin.project = self.origin.project.take().filter(|_| stays);
        (self.origin, self.real_path) = (origin, path);
    }

    /// Notes that its file is now at `path`.
    pub fn follow_renamed_file(&mut self, path: &Path) {
        let mut origin = self.origin.clone();
        for own in origin.file.iter_mut().chain(&mut origin.import) {
            path.clone_into(own);
        }
        self.set_origin(origin);
        self.editor.set_file(path);
        self.renew_autosave();
    }

    /// Notes that the project has rewritten its file. It is saved if it holds what the file now does.
    pub fn follow_rewritten_file(&mut self, file: Rewritten) {
        // What another program wrote is still to be offered.
        if self.origin.file.is_none() || file.before != self.origin.fingerprint {
            return;
        }
        self.origin.fingerprint = file.after;
        self.renew_autosave();
        match file.is_as_in_editor {
            true => self.editor.mark_saved(self.editor.history().revision()),
            false => self.editor.mark_unsaved(),
        }
    }

    /// An autosave holds the origin too, so it is written again when that has changed.
    fn renew_autosave(&self) {
        if self.autosaved.is_some() {
            let (dungeon, origin) = (self.editor.dungeon().clone(), self.origin.clone());
            self.autosave.keep(Snapshot { dungeon, origin });
        }
    }
}
