//! Replacing one file, or several that belong together, so that a failed write changes none.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Cause, FileError};

/// Work that was told to stop. Within a write, `?` makes it a [`Cause::Cancelled`].
#[derive(Debug, thiserror::Error)]
#[error("cancelled")]
pub(crate) struct Cancelled;

impl From<Cancelled> for io::Error {
    fn from(cancelled: Cancelled) -> Self {
        Self::other(cancelled)
    }
}

/// Files that replace earlier ones only once all are whole on the disk. Dropped, it leaves
/// nothing behind.
#[must_use]
pub(crate) struct Batch {
    staged: Vec<(PathBuf, AtomicWriteFile)>,
    is_rehearsal: bool,
}

impl Batch {
    /// No files yet. A rehearsal never writes any.
    pub fn new(is_rehearsal: bool) -> Self {
        Self { staged: Vec::new(), is_rehearsal }
    }

    /// This batch, and what `write` writes as the file at `path`.
    pub fn with(
        mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, FileError> {
        if !self.is_rehearsal {
            let file = stage(path, write).map_err(|error| unwritten(path, error))?;
            self.staged.push((path.to_owned(), file));
        }
        Ok(self)
    }

    /// Renames each file into its place, in the order in which they were added.
    pub fn commit(self) -> Result<(), FileError> {
        (self.staged.into_iter())
            .try_for_each(|(path, file)| file.commit().map_err(|error| unwritten(&path, error)))
    }
}

/// Replaces the file with what `write` writes, or leaves it as it was.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    Batch::new(false).with(path, write)?.commit()
}

fn stage(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<AtomicWriteFile> {
    // Renaming would cut a link, replace a device, and ignore a read-only file's mode.
    let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    match target.metadata() {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let mut out = BufWriter::new(AtomicWriteFile::open(target)?);
    write(&mut out)?;
    let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    // A full disk may show only now, and must show before any file is replaced.
    file.sync_all()?;
    Ok(file)
}

fn unwritten(path: &Path, error: io::Error) -> FileError {
    FileError::new(path, error.downcast().map_or_else(Cause::Write, |Cancelled| Cause::Cancelled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_files_whole_and_nothing_beside_them() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["crypt.png", "crypt.tmx"].map(|name| folder.path().join(name));
        paths.iter().for_each(|path| std::fs::write(path, "old").unwrap());
        let batch = Batch::new(false).with(&paths[0], |out| out.write_all(b"new")).unwrap();
        let failed = batch.with(&paths[1], |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        let error = failed.err().unwrap();
        assert!(error.to_string().contains("crypt.tmx: cannot write it"), "{error}");
        assert_eq!(paths.map(|path| std::fs::read_to_string(path).unwrap()), ["old", "old"]);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
