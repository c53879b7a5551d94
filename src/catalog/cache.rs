//! The packs and pictures that a catalog has read, kept so that another catalog can be made of
//! them with no reading: to undo a change of packs, or to follow a save into another folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Bitmap, Pack};
use crate::file::FileError;

pub(super) type Loaded<T> = Result<T, Arc<FileError>>;
type Files<T> = BTreeMap<PathBuf, CachedFile<T>>;

/// What came of reading one file.
pub(super) struct CachedFile<T> {
    /// A later read has a higher one.
    serial: u64,
    pub content: Loaded<Arc<T>>,
}

impl<T> CachedFile<T> {
    pub fn new(content: Loaded<Arc<T>>) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        Self { serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed), content }
    }
}

impl<T> Clone for CachedFile<T> {
    fn clone(&self) -> Self {
        Self { serial: self.serial, content: self.content.clone() }
    }
}

/// The file at `path`, which `files` takes from `known` or else from `read`, if it lacks it.
pub(super) fn cached<T>(
    files: &mut Files<T>,
    known: &Files<T>,
    path: &Path,
    read: impl FnOnce() -> Result<T, FileError>,
) -> Loaded<Arc<T>> {
    let read = || CachedFile::new(read().map(Arc::new).map_err(Arc::new));
    let file = files.entry(path.to_owned());
    file.or_insert_with(|| known.get(path).cloned().unwrap_or_else(read)).content.clone()
}

#[derive(Clone, Default)]
pub(super) struct FileCache {
    pub packs: Files<Pack>,
    pub pictures: Files<Bitmap>,
}

impl FileCache {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.packs.keys().chain(self.pictures.keys()).map(PathBuf::as_path)
    }

    /// Adds the files of `other`, and says whether any replaced an earlier read of the same file.
    pub fn merge(&mut self, other: &Self) -> bool {
        fn merge<T>(ours: &mut Files<T>, theirs: &Files<T>) -> bool {
            let mut has_replaced = false;
            for (path, file) in theirs {
                if ours.get(path).is_none_or(|own| own.serial < file.serial) {
                    has_replaced |= ours.insert(path.clone(), file.clone()).is_some();
                }
            }
            has_replaced
        }
        merge(&mut self.packs, &other.packs) | merge(&mut self.pictures, &other.pictures)
    }
}
