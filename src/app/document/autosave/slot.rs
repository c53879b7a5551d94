//! One autosave file, what it holds, and the lock that says that a running editor owns it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{Origin, Snapshot};
use crate::catalog::Catalog;
use crate::dungeon::{Dungeon, Relocation};
use crate::file::{self, Cause, FileError, Version};

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    version: Version<1>,
    pub name: String,
    pub origin: Origin,
    /// The folder that the paths in `text` start from.
    folder: PathBuf,
    /// Whether the dungeon has no folder of its own yet, and `folder` was the working one.
    #[serde(default)]
    is_homeless: bool,
    /// The dungeon's native file.
    text: String,
}

impl Record {
    fn of(Snapshot { dungeon, mut origin }: Snapshot) -> Self {
        let name = origin.name(&dungeon);
        // RON holds only Unicode, and the work matters more than where it came from.
        origin.file.take_if(|path| path.to_str().is_none());
        origin.import.take_if(|path| path.to_str().is_none());
        let folder = std::path::absolute(Path::new(".").join(dungeon.folder())).unwrap_or_default();
        Self {
            version: Version,
            name,
            origin,
            folder: folder.to_string_lossy().as_ref().into(),
            is_homeless: dungeon.folder().as_os_str().is_empty(),
            text: dungeon.to_text(),
        }
    }

    pub fn snapshot(&self) -> Result<Snapshot, FileError> {
        let mut dungeon = Dungeon::from_text(&self.text, self.folder.join("autosave"))?;
        if self.is_homeless {
            let here = Relocation::new(&self.folder, Path::new(""));
            let mut sources = here.sources(dungeon.catalog().sources());
            sources.folder = PathBuf::new();
            dungeon.set_catalog(Catalog::load(sources));
        }
        if let Some(stem) = self.origin.file.as_deref().and_then(Path::file_stem) {
            dungeon.set_file_stem(stem.to_string_lossy().into_owned());
        }
        Ok(Snapshot { dungeon, origin: self.origin.clone() })
    }
}

/// An autosave file that this editor owns. The system lets go of the lock when the process ends,
/// however it ends. The lock is on a file beside it, since each write replaces the file itself.
pub(super) struct Slot {
    pub path: PathBuf,
    lock: File,
}

impl Slot {
    pub fn fresh(folder: &Path) -> Result<Self, FileError> {
        let unwritable = |error| FileError::new(folder, Cause::Write(error));
        fs::create_dir_all(folder).map_err(unwritable)?;
        let nanos = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = folder.join(format!("{nanos}-{}.ron", std::process::id()));
        Self::claim(path).map_err(unwritable)
    }

    /// Takes the file at `path`, unless another editor has it.
    pub fn claim(path: PathBuf) -> std::io::Result<Self> {
        let lock = File::options().create(true).append(true).read(true).open(lock_path(&path))?;
        match lock.try_lock() {
            Err(held @ TryLockError::WouldBlock) => Err(held.into()),
            // On a drive that has no locks, an autosave is still better than none.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, lock }),
        }
    }

    pub fn read(&self) -> Result<Record, FileError> {
        file::parse_ron(&self.path, &file::read_text(&self.path)?)
    }

    pub fn write(&self, snapshot: Snapshot) -> Result<(), FileError> {
        // Unescaped, the dungeon's text can be copied out by hand.
        let style = PrettyConfig::default().escape_strings(false);
        let text = file::ron_options().to_string_pretty(&Record::of(snapshot), style);
        let text = text.map_err(|error| FileError::content(&self.path, error))?;
        file::write_atomically(&self.path, |out| writeln!(out, "{text}"))
    }

    pub fn discard(self) {
        // A file that stays is offered once more, which loses nothing.
        fs::remove_file(&self.path).ok();
        drop(self.lock);
        fs::remove_file(lock_path(&self.path)).ok();
    }
}

fn lock_path(path: &Path) -> PathBuf {
    path.with_extension("lock")
}
