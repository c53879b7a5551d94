//! Saving the document, which then belongs to the folder of its file.

use std::path::Path;

use super::Editor;
use super::notable::Notable;
use crate::dungeon::{self, Relocation};
use crate::file::FileError;

impl Editor {
    /// Writes the native file at `path`. If that works, the document counts as saved, and its
    /// paths and those in its history start from that file's folder. If not, nothing has changed.
    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        self.dungeon().save(path)?;
        self.mark_saved(self.history.revision());
        (self.stroke, self.hover) = (None, None);
        let (dungeon, folder) = (&mut self.work.dungeon, dungeon::containing(path));
        dungeon.set_file_stem(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        if dungeon.folder() != folder {
            self.history.relocate(&Relocation::new(dungeon.folder(), &folder));
            dungeon.move_to(folder);
            self.work.notable = Notable::of(dungeon.grid());
            self.work.lifted = None;
            self.settle();
        }
        Ok(())
    }
}
