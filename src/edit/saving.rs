//! Saving the document, which then belongs to the folder of its file.

use std::path::Path;

use super::Editor;
use crate::dungeon::PropertyIndex;
use crate::dungeon::Saved;
use crate::file::{FileError, Guard};

impl Editor {
    /// Writes the native file at `path`, and copies its art there from its old folder and from
    /// `drafts`. If that works, the document counts as saved, and its paths and those in its
    /// history are the file's. If not, nothing has changed.
    pub(crate) fn save(
        &mut self,
        path: &Path,
        guard: Guard,
        drafts: &Path,
    ) -> Result<Saved, FileError> {
        let commented = self.dungeon().clone().with_comments_of(path);
        let saved = commented.save_guarded(path, guard, Some(drafts))?;
        self.state.dungeon = commented;
        self.mark_saved(self.history.revision());
        (self.stroke, self.hover) = (None, None);
        let dungeon = &mut self.state.dungeon;
        dungeon.set_file_stem(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        let catalog = dungeon.catalog().clone();
        self.history.relocate(&saved.relocation);
        dungeon.relocate(&saved.relocation);
        if !dungeon.catalog().is(&catalog) {
            self.state.properties = PropertyIndex::of(dungeon.grid());
            self.state.floating = None;
            self.settle();
        }
        Ok(saved)
    }
}
