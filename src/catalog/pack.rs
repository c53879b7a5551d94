//! A file of kinds that several dungeons can share.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Definition;
use crate::file::{self, FileError, Version};

/// The content of a `*.pack.ron` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pack {
    version: Version<1>,
    /// What its kinds' names are prefixed with in a dungeon.
    pub name: String,
    /// Its kinds, under their bare names.
    pub kinds: Vec<Definition>,
}

impl Pack {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        file::parse_ron(path, &file::read_text(path)?)
    }

    /// Its kinds, each named `pack:kind`.
    pub fn into_named_kinds(self) -> impl Iterator<Item = Definition> {
        let Self { name: pack, kinds, .. } = self;
        kinds
            .into_iter()
            .map(move |kind| Definition { name: format!("{pack}:{}", kind.name), ..kind })
    }
}
