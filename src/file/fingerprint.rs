//! Telling whether a file still holds what it did.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// A hash of a file's content. A file that was only touched keeps its fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    /// That of the file at `path`, if it can be read.
    pub fn of(path: &Path) -> Option<Self> {
        super::require_ordinary(path).ok()?;
        let mut reader = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
        let mut hasher = DefaultHasher::new();
        while let bytes @ [_, ..] = reader.fill_buf().ok()? {
            hasher.write(bytes);
            let length = bytes.len();
            reader.consume(length);
        }
        Some(Self(hasher.finish()))
    }
}
