//! Where the slow part of a write goes: a file with no name, which the system deletes if we are killed.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Take, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::staged_file::{self, StagedFile};

/// The contents of any number of files, one after another.
#[derive(Default)]
pub(super) struct Spool(Option<File>);

/// A file whose content is in a [`Spool`].
pub(super) struct SpooledFile {
    pub path: PathBuf,
    target: PathBuf,
    bytes: Range<u64>,
}

impl Spool {
    pub fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<SpooledFile> {
        let target = staged_file::target_of(path)?;
        let folder = staged_file::folder_of(&target);
        staged_file::remove_abandoned(folder);
        let file = match &mut self.0 {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(folder)?),
        };
        let start = file.seek(SeekFrom::End(0))?;
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        let end = out.into_inner().map_err(io::IntoInnerError::into_error)?.stream_position()?;
        Ok(SpooledFile { path: path.to_owned(), target, bytes: start..end })
    }

    pub fn stage(&self, file: &SpooledFile) -> io::Result<StagedFile> {
        StagedFile::new(file.target.clone(), self.content(file)?)
    }

    /// Only the latest that it has given may be read.
    pub fn content(&self, SpooledFile { bytes, .. }: &SpooledFile) -> io::Result<Take<&File>> {
        let mut file = self.0.as_ref().ok_or(io::ErrorKind::NotFound)?;
        file.seek(SeekFrom::Start(bytes.start))?;
        Ok(file.take(bytes.end - bytes.start))
    }
}
