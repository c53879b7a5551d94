//! Autosaves whose editor is no longer running.

use std::path::Path;
use std::time::SystemTime;

use super::Snapshot;
use super::slot::{Record, Slot};
use crate::app::file_names::has_extension;
use crate::app::labels;
use crate::file::FileError;

/// Work that a crash left behind. While this is held, no other editor offers it.
pub struct Orphan {
    pub(super) slot: Slot,
    record: Result<Record, FileError>,
    written: SystemTime,
}

impl Orphan {
    /// Those in `folder`, the oldest first.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let slots = files.filter(|path| has_extension(path, &["ron"])).flat_map(Slot::claim);
        let mut orphans: Vec<Self> = slots.filter_map(Self::in_slot).collect();
        orphans.sort_by_key(|orphan| orphan.written);
        orphans
    }

    fn in_slot(slot: Slot) -> Option<Self> {
        let written = slot.path.metadata().and_then(|about| about.modified()).ok()?;
        Some(Self { record: slot.read(), written, slot })
    }

    pub fn name(&self) -> &str {
        self.record.as_ref().map_or("An autosave that cannot be read", |record| &record.name)
    }

    /// When it was last changed and where it belongs, or what is wrong with it.
    pub fn details(&self) -> String {
        let when = labels::since(self.written);
        match self.record.as_ref().map(|record| record.origin.path()) {
            Ok(Some(path)) => format!("{}, changed {when}", path.display()),
            Ok(None) => format!("Never saved, changed {when}"),
            Err(error) => error.to_string(),
        }
    }

    pub(in crate::app::document) fn snapshot(&self) -> Result<Snapshot, FileError> {
        let record = self.slot.read()?;
        record.snapshot().map_err(|error| FileError::content(&self.slot.path, error.cause()))
    }

    pub fn discard(self) {
        self.slot.discard();
    }
}
