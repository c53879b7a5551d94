//! A file of kinds that several dungeons can share.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Blueprint, Breed, Definition};
use crate::file::{self, FileError, Version};

/// The content of a `*.pack.ron` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pack {
    version: Version<1>,
    /// What its kinds' names are prefixed with in a dungeon.
    pub name: String,
    /// Its kinds, under their bare names.
    #[serde(default)]
    pub kinds: Vec<Definition>,
    /// The mobs of tower defense that it adds or changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mobs: Vec<Breed>,
    /// The towers that it adds or changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub towers: Vec<Blueprint>,
}

impl Pack {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let pack: Self = file::parse_ron(path, &file::read_text(path)?)?;
        (pack.mobs.iter().try_for_each(Breed::validate))
            .and_then(|()| pack.towers.iter().try_for_each(Blueprint::validate))
            .map_err(|cause| FileError::content(path, cause))?;
        Ok(pack)
    }

    /// Its kinds, each named `pack:kind`.
    pub fn into_named_kinds(self) -> impl Iterator<Item = Definition> {
        let Self { name: pack, kinds, .. } = self;
        kinds
            .into_iter()
            .map(move |kind| Definition { name: format!("{pack}:{}", kind.name), ..kind })
    }
}
