//! The files and folders that a write adds, which go again if it fails.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxHashSet;

use super::staged_file::{self, StagedFile};

/// Files and folders that weren't there before. Dropped, it deletes them.
#[derive(Default)]
pub(super) struct NewFiles {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    cleaned: FxHashSet<PathBuf>,
}

impl NewFiles {
    pub fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing = Vec::from_iter(folder.ancestors().take_while(|it| !it.exists()));
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.folders.push(folder.to_owned());
        }
        Ok(())
    }

    pub fn add(&mut self, path: &Path, content: &[u8]) -> io::Result<()> {
        let folder = staged_file::folder_of(path);
        self.add_folder(folder)?;
        if self.cleaned.insert(folder.to_owned()) {
            staged_file::remove_abandoned(folder);
        }
        let staged = StagedFile::new(path.to_owned(), content)?;
        if path.symlink_metadata().is_ok() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        staged.commit()?;
        self.files.push(path.to_owned());
        Ok(())
    }

    pub fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        self.files.iter().for_each(|file| _ = fs::remove_file(file));
        self.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}
