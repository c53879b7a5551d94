//! A project: the levels and packs of a folder, and the levels that their links reach. It has no
//! file of its own. Here are its scan, its map of links, its search and the edits that span it.

mod change;
mod ids;
mod kind_rename;
mod link_map;
mod new_level;
mod scan;
mod search;
mod siblings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::dungeon::{Dungeon, PropertyIndex};
use crate::file::{FileError, Fingerprint};

pub(crate) use change::{PendingChange, ProjectChange, ProjectError};
pub(crate) use ids::IdRename;
pub(crate) use link_map::Slot;
pub(crate) use scan::{MAX_ENTRIES, MAX_LEVELS, Scanner, Scope};
pub(crate) use search::{Found, Hit, Target, search};
pub(crate) use siblings::{Siblings, Unsaved};

/// What a scan found. All paths are from the root, and through no symbolic link.
#[derive(Clone, Default)]
pub(crate) struct Project {
    /// In the order of their paths.
    pub levels: Vec<Arc<Level>>,
    /// Those in the folder, and those below it that its levels use.
    pub packs: Vec<PathBuf>,
    /// The folder's other RON files, which a game may own.
    pub other_files: Vec<PathBuf>,
    /// Whether a limit stopped the scan, so that levels may be missing.
    pub is_cut_short: bool,
}

/// A level as it is in its tab, if it is unsaved, or else on the disk.
pub(crate) struct Level {
    pub path: PathBuf,
    pub dungeon: Result<Dungeon, FileError>,
    /// What its file held, unless it is unsaved or missing.
    fingerprint: Option<Fingerprint>,
    /// The levels that its stairs and rules lead to.
    pub exits: Vec<PathBuf>,
    /// The level in which it says that its adventure begins.
    pub first: Option<PathBuf>,
}

impl Level {
    fn new(
        path: &Path,
        dungeon: Result<Dungeon, FileError>,
        fingerprint: Option<Fingerprint>,
    ) -> Self {
        let (mut exits, mut first) = (Vec::new(), None);
        if let Ok(dungeon) = &dungeon {
            let index = PropertyIndex::of(dungeon.grid());
            exits.extend(dungeon.exits(&index).into_iter().filter_map(|it| dungeon.real_path(it)));
            first = dungeon.first_level().and_then(|name| dungeon.real_path(name));
        }
        Self { path: path.to_owned(), dungeon, fingerprint, exits, first }
    }

    /// Every level that it names.
    fn neighbours(&self) -> impl Iterator<Item = &PathBuf> {
        self.exits.iter().chain(&self.first)
    }
}

impl Project {
    /// Where among its levels the one at `path` is.
    pub fn position(&self, path: &Path) -> Option<usize> {
        self.levels.binary_search_by(|level| level.path.as_path().cmp(path)).ok()
    }

    /// Whether another level says that the adventure begins in the one at `path`.
    pub fn begins_in(&self, path: &Path) -> bool {
        self.levels.iter().any(|it| it.path != path && it.first.as_deref() == Some(path))
    }
}

/// Whether `path` is named as a pack's file is.
pub(crate) fn is_pack(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(".pack.ron")
}

#[cfg(test)]
mod tests;
