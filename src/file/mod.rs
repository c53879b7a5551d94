//! Reading and writing the user's files: the [`AssetSource`], size limits, writes that destroy
//! nothing, and errors that name the file, the place and the cause. Uses no other module.

mod batch;
mod checksum;
mod comments;
mod fingerprint;
mod godot_resource;
mod guard;
mod names;
mod network;
mod new_files;
mod parser;
mod paths;
mod source;
mod spool;
mod staged_file;
mod transaction;
pub(crate) mod user_data;
mod warning;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) use batch::{Batch, Cancelled, write_atomically};
pub(crate) use checksum::{Encoding, crc};
pub(crate) use comments::Comments;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use guard::Guard;
pub(crate) use names::{NameError, check_name, numbered, portable_stem, slug, unused_path};
pub(crate) use network::is_absolute;
pub(crate) use parser::{
    Identifier, Version, VersionError, asset, at_most, is_default, is_one, one, parse_ron,
    ron_options, usual_length,
};
pub(crate) use paths::{containing, joined, referenced, relative, require_ordinary, resolved};
pub use source::AssetSource;
pub(crate) use transaction::Transaction;
pub(crate) use warning::WriteWarning;

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 128 << 20;

/// A file that could not be read, understood or written. It displays as one sentence.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    path: PathBuf,
    position: Option<Position>,
    cause: Cause,
}

/// What was wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not read it.
    #[error("cannot read it: {0}")]
    Read(io::Error),
    /// The system could not write it. An earlier file of that name is as it was.
    #[error("cannot write it: {0}")]
    Write(io::Error),
    /// Its content is mistaken, or past a limit.
    #[error("{0}")]
    Content(String),
    /// The writing was cancelled. An earlier file of that name is as it was.
    #[error("writing it was cancelled")]
    Cancelled,
    /// It was not written, since another program has changed it meanwhile.
    #[error("another program has changed it, so it was left as it is")]
    Changed,
    /// It was not opened, since another file names it and it is on another network share.
    #[error(
        "it is a network path, and opening it would contact that computer; copy the file to the \
         dungeon's folder, or list its host in the environment variable {}",
        network::TRUSTED_HOSTS
    )]
    NetworkPath,
}

/// A place in a text file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl Position {
    /// The place that follows `text`, which is the start of a file.
    pub(crate) fn after(text: &str) -> Self {
        let last_line = text.rsplit('\n').next().unwrap_or_default();
        Self { line: text.matches('\n').count() + 1, column: last_line.chars().count() + 1 }
    }
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: Cause) -> Self {
        Self { path: path.to_owned(), position: None, cause }
    }

    pub(crate) fn content(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(path, Cause::Content(cause.to_string()))
    }

    pub(crate) fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// The file concerned.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where in the file the mistake is, if it has a place.
    pub fn position(&self) -> Option<Position> {
        self.position
    }

    /// What was wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(Position { line, column }) = self.position {
            write!(f, ", line {line}, column {column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

fn too_large(path: &Path) -> FileError {
    let limit = MAX_FILE_BYTES >> 20;
    FileError::content(path, format_args!("it is larger than the limit of {limit} MiB"))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let unreadable = |error| FileError::new(path, Cause::Read(error));
    let file = File::open(path).map_err(unreadable)?;
    let stated = file.metadata().map_err(unreadable)?.len();
    if stated > MAX_FILE_BYTES {
        return Err(too_large(path));
    }
    // Pipes and devices state no length, so the read is bounded too.
    let mut bytes = Vec::with_capacity(stated as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large(path));
    }
    Ok(bytes)
}

/// Reads UTF-8 text, without its byte-order mark. A blank file is an error.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    decode_text(path, read_bytes(path)?)
}

fn decode_text(path: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
    let cause = "it is not UTF-8 text; in a text editor, use Save As and choose the encoding UTF-8";
    // UTF-16 with no byte-order mark can pass for UTF-8 that is full of zeros.
    let text = String::from_utf8(bytes).ok();
    let text = text.filter(|text| text.bytes().take(2).all(|byte| byte != 0));
    let mut text = text.ok_or_else(|| FileError::content(path, cause))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.trim().is_empty() {
        return Err(FileError::content(path, "it is empty"));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_past_the_limit_is_refused_by_its_size() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(read_text(file.path()).unwrap_err().to_string().contains("limit of 128 MiB"));
    }
}
