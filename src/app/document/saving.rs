//! Saving, and the checks that come before a file is written over.

use std::path::{Path, PathBuf};

use super::origin::{Fingerprint, Origin, file_name};
use super::{Desk, Files, Next, Prompt};
use crate::app::picker::Picker;
use crate::file::FileError;

const NOT_SAVED: &str = "Not saved. Your work is still open";

impl Files {
    pub(super) fn save(&mut self, next: Next, desk: &mut Desk) {
        let Some(path) = self.origin.file.clone() else { return self.save_as(next, desk) };
        // The watch may be late, or blind on a network drive, so the file itself is asked.
        if path.is_file() && Fingerprint::of(&path) != self.origin.fingerprint {
            self.prompt = Some(Prompt::Overwrite(next));
        } else if self.origin.has_comments {
            self.prompt = Some(Prompt::Comments(next));
        } else {
            self.write(path, next, desk);
        }
    }

    pub(super) fn save_as(&mut self, next: Next, desk: &Desk) {
        let stem = self.origin.stem(desk.editor.dungeon());
        let picker =
            Picker::for_writing("Save as", self.nearest_folder(desk.settings), &stem, &["ron"]);
        self.prompt = Some(Prompt::SaveAs(picker, next));
    }

    /// Saves to `path` with no more questions, and only if that works, goes on to `next`.
    pub(super) fn write(&mut self, path: PathBuf, next: Next, desk: &mut Desk) {
        desk.notices.withdraw(NOT_SAVED);
        if let Err(error) = desk.editor.save(&path) {
            return desk.notices.error(NOT_SAVED, error);
        }
        desk.settings.note_recent(&path);
        desk.notices.toast(format_args!("Saved {}", file_name(&path)));
        if let Err(error) = self.collect_art(&path, desk) {
            desk.notices.error("Saved, but its art could not be copied beside it", error);
        }
        let fingerprint = Fingerprint::of(&path);
        self.origin = Origin { file: Some(path), fingerprint, ..Origin::default() };
        self.go_on(next, desk);
    }

    /// Makes the folder of the file that was just saved hold all that was imported for it.
    fn collect_art(&self, path: &Path, desk: &mut Desk) -> Result<(), FileError> {
        if desk.editor.collect_art(&self.drafts)? {
            desk.editor.save(path).inspect_err(|_| desk.editor.mark_unsaved())?;
            desk.notices.toast("Its art is now in a folder beside it. Keep the two together.");
        }
        Ok(())
    }
}
