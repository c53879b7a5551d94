//! Art that was imported before its dungeon had a file. It waits in a folder of its own among
//! the drafts, and is copied beside the dungeon when that is saved.

use std::fs;
use std::path::{Path, PathBuf};

use super::install::FOLDER;
use crate::catalog::Catalog;
use crate::dungeon;
use crate::edit::{Command, Editor};
use crate::file::{self, Cause, FileError};

/// A folder for art within `parent`, which isn't there yet.
pub(super) fn fresh_folder(parent: &Path) -> PathBuf {
    let mut folders = file::numbered(FOLDER).map(|name| parent.join(name));
    folders.find(|folder| folder.symlink_metadata().is_err()).unwrap_or_default()
}

impl Editor {
    /// Copies the packs that the dungeon has in `drafts` into its own folder, and uses the
    /// copies. This is no step of history. It says whether there were any, and so whether the
    /// dungeon has to be saved again.
    pub fn collect_art(&mut self, drafts: &Path) -> Result<bool, FileError> {
        let Ok(drafts) = dunce::canonicalize(drafts) else { return Ok(false) };
        let old = self.dungeon().catalog().sources();
        let mut sources = old.clone();
        for name in &mut sources.packs {
            let path = old.folder.join(&name);
            let draft = dungeon::containing(&path);
            if draft.starts_with(&drafts) && !old.folder.starts_with(&drafts) && path.is_file() {
                let home = fresh_folder(&old.folder);
                copy_files(&draft, &home)?;
                let steps = [&home, &path].map(|it| it.file_name().unwrap_or_default());
                *name = steps.map(|step| step.to_string_lossy()).join("/");
            }
        }
        let has_moved = sources != *old;
        if has_moved {
            let catalog = Catalog::load(sources);
            self.work.dungeon.set_catalog(catalog.clone());
            // It is never refused.
            self.run(Command::ReloadPacks(catalog)).ok();
        }
        Ok(has_moved)
    }
}

fn copy_files(from: &Path, to: &Path) -> Result<(), FileError> {
    let entries = from.read_dir().map_err(|error| FileError::new(from, Cause::Read(error)))?;
    fs::create_dir(to).map_err(|error| FileError::new(to, Cause::Write(error)))?;
    for entry in entries.flatten().filter(|entry| entry.path().is_file()) {
        let bytes = file::read_bytes(&entry.path())?;
        file::write_atomically(&to.join(entry.file_name()), |out| out.write_all(&bytes))?;
    }
    Ok(())
}
