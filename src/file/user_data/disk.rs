//! The user's data as files.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::StoredFile;
use crate::file::{self, Cause, FileError};

pub(crate) use crate::file::read_text;

/// If it fails, an earlier file is as it was.
pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
    file::write_atomically(path, |out| out.write_all(text.as_bytes()))
}

pub fn create_folder(folder: &Path) -> Result<(), FileError> {
    fs::create_dir_all(folder).map_err(|error| FileError::new(folder, Cause::Write(error)))
}

/// Whether the name is taken, even by a link to nothing.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn rename(old: &Path, new: &Path) -> io::Result<()> {
    fs::rename(old, new)
}

/// What is directly in `folder`.
pub fn list(folder: &Path) -> Vec<StoredFile> {
    let dated = |entry: fs::DirEntry| {
        Some(StoredFile { path: entry.path(), written: entry.metadata().ok()?.modified().ok()? })
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(dated).collect()
}

/// Makes other windows wait at this call until the result is dropped. Some drives have no locks.
pub fn lock(folder: &Path) -> impl Sized {
    File::create(folder.join(".lock")).inspect(|file| _ = file.lock())
}
