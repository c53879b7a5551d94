//! Reading and writing the user's files: size limits, atomic saves, and errors that name the
//! file, the place and the cause. Uses no other module.

mod writing;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ron::extensions::Extensions;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

pub(crate) use writing::{Batch, Cancelled, write_atomically};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 128 << 20;

/// How deeply a RON file may nest.
const MAX_RON_DEPTH: usize = 64;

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

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let unreadable = |error| FileError::new(path, Cause::Read(error));
    let too_large = || {
        let limit = MAX_FILE_BYTES >> 20;
        FileError::content(path, format_args!("it is larger than the limit of {limit} MiB"))
    };
    let file = File::open(path).map_err(unreadable)?;
    let stated = file.metadata().map_err(unreadable)?.len();
    if stated > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // Pipes and devices state no length, so the read is bounded too.
    let mut bytes = Vec::with_capacity(stated as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Reads UTF-8 text, without its byte-order mark. A blank file is an error.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let mut text = String::from_utf8(read_bytes(path)?)
        .map_err(|_| FileError::content(path, "it is not UTF-8 text"))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.trim().is_empty() {
        return Err(FileError::content(path, "it is empty"));
    }
    Ok(text)
}

/// The letters and digits of `name` in lower case, with hyphens between its words, if it has any.
pub(crate) fn slug(name: &str) -> Option<String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").to_lowercase())
}

/// `stem`, then `stem-2`, `stem-3` and so on without end.
pub(crate) fn numbered(stem: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| if number == 1 { stem.to_owned() } else { format!("{stem}-{number}") })
}

/// A path in `folder` at which there is nothing yet, named after `stem`.
#[cfg(feature = "app")]
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = numbered(stem).map(|name| folder.join(format!("{name}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// The `version` field that every stored format starts with. It refuses a newer file by name,
/// before that file's unknown fields are met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version<const NEWEST: u32>;

impl<const NEWEST: u32> TryFrom<u32> for Version<NEWEST> {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            0 => Err("there is no format version 0; the first is 1".into()),
            _ if version > NEWEST => Err(format!(
                "it has format version {version}, and needs a newer undercroft than this one, \
                 which reads up to version {NEWEST}"
            )),
            _ => Ok(Self),
        }
    }
}

impl<const NEWEST: u32> From<Version<NEWEST>> for u32 {
    fn from(_: Version<NEWEST>) -> Self {
        NEWEST
    }
}

/// The dialect of every RON file here: optional values need no `Some(…)`.
pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_RON_DEPTH)
}

/// Parses `text`, which came from `path`.
pub(crate) fn parse_ron<'a, T: Deserialize<'a>>(
    path: &Path,
    text: &'a str,
) -> Result<T, FileError> {
    ron_options().from_str(text).map_err(|error| {
        let [start, end] =
            [error.span.start, error.span.end].map(|at| Position { line: at.line, column: at.col });
        let cause = match error.code {
            _ if end == Position::after(text) => "it ends too soon, as if cut off".to_owned(),
            ron::Error::ExpectedStringEnd => "a text in it never ends, as if cut off".to_owned(),
            ron::Error::ExceededRecursionLimit => {
                format!("it nests deeper than the limit of {MAX_RON_DEPTH}")
            }
            other => other.to_string(),
        };
        FileError::content(path, cause).at(start)
    })
}

/// Whether a field can be left out of a file.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The length that the rows of a map are meant to have, so that the odd one out is blamed even
/// when it comes first.
pub(crate) fn usual_length(lengths: impl Iterator<Item = usize>) -> usize {
    let mut lengths: Vec<usize> = lengths.collect();
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).copied().unwrap_or(0)
}

/// Reads a list of `things`, and refuses it as soon as it passes `limit`.
pub(crate) fn at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
    limit: usize,
    things: &'static str,
) -> Result<Vec<T>, D::Error> {
    source.deserialize_seq(BoundedList { items: Vec::new(), limit, things })
}

struct BoundedList<T> {
    items: Vec<T>,
    limit: usize,
    things: &'static str,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for BoundedList<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.things)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let Self { mut items, limit, things } = self;
        while let Some(item) = list.next_element()? {
            if items.len() == limit {
                let cause = format_args!("there are more than the limit of {limit} {things}");
                return Err(de::Error::custom(cause));
            }
            items.push(item);
        }
        Ok(items)
    }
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
