//! Which map a game is of, for the player's scores. No rule reads it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::file;

/// A map is known by where it came from, and never by its name, which any other can have too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MapId {
    /// One that comes with the program, by its file's name.
    Shipped(String),
    /// One of a published game, by its path in the bundle.
    Bundled(String),
    /// One of the user's, by a checksum of its path, so that a replay gives no folder away.
    File(u32),
}

impl MapId {
    pub fn of_file(path: &Path) -> Self {
        let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Self::File(file::crc([path.as_os_str().as_encoded_bytes()]))
    }
}
