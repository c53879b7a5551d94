//! Saving, and the question that comes before a changed file is written over.

use std::path::PathBuf;

use super::origin::{Origin, file_name};
use super::{Desk, Files, Next, Prompt};
use crate::app::picker::Picker;
use crate::file::{Cause, Fingerprint, Guard};

const NOT_SAVED: &str = "Not saved. Your work is still open";

impl Files {
    pub(super) fn save(&mut self, next: Next, desk: &mut Desk) {
        let Some(path) = self.origin.file.clone() else { return self.save_as(next, desk) };
        // The watch may be late, or blind on a network drive, so the file itself is asked.
        self.write(path, Guard::default().expecting(self.origin.fingerprint), next, desk);
    }

    pub(super) fn save_as(&mut self, next: Next, desk: &Desk) {
        let stem = self.origin.stem(desk.editor.dungeon());
        let picker =
            Picker::for_writing("Save as", self.nearest_folder(desk.settings), &stem, &["ron"]);
        self.prompt = Some(Prompt::SaveAs(picker, next));
    }

    /// Saves to `path`, and only if that works, goes on to `next`.
    pub(super) fn write(&mut self, path: PathBuf, guard: Guard, next: Next, desk: &mut Desk) {
        desk.notices.withdraw(NOT_SAVED);
        let guard = guard.protecting(self.origin.import.clone());
        let saved = match desk.editor.save(&path, guard, &self.drafts) {
            Ok(saved) => saved,
            Err(error) if matches!(error.cause(), Cause::Changed) => {
                return self.prompt = Some(Prompt::Overwrite(next));
            }
            Err(error) => return desk.notices.error(NOT_SAVED, error),
        };
        let name = file_name(&path);
        desk.settings.note_recent(&path);
        desk.notices.toast(format_args!("Saved {name}"));
        if saved.has_copied_art {
            desk.notices.toast("Its art was copied beside it. Keep the two together.");
        }
        desk.notices.warn(format_args!("Saved {name}, with warnings"), &saved.remarks);
        if self.origin.file.as_ref().is_some_and(|old| *old != path) {
            self.exports.forget_last();
        }
        let fingerprint = Fingerprint::of(&path);
        self.origin = Origin { file: Some(path), fingerprint, ..Origin::default() };
        self.go_on(next, desk);
    }
}
