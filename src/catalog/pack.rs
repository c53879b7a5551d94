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
    pub fn new(name: String) -> Self {
        Self { version: Version, name, kinds: Vec::new(), mobs: Vec::new(), towers: Vec::new() }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let pack: Self = file::parse_ron(path, &file::read_text(path)?)?;
        (pack.mobs.iter().try_for_each(Breed::validate))
            .and_then(|()| pack.towers.iter().try_for_each(Blueprint::validate))
            .map_err(|cause| FileError::content(path, cause))?;
        Ok(pack)
    }

    /// Writes it with one kind on each line.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let style = ron::ser::PrettyConfig::default().depth_limit(2).new_line("\n");
        let text = file::ron_options().to_string_pretty(self, style);
        let text = text.map_err(|error| FileError::content(path, error))?;
        file::write_atomically(path, |out| writeln!(out, "{text}"))
    }

    /// Where among its kinds the one with this bare name is, in any letter case.
    pub fn position(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.kinds.iter().position(|kind| kind.name.to_lowercase() == name)
    }

    /// Its kinds, each named `pack:kind`.
    pub fn into_named_kinds(self) -> impl Iterator<Item = Definition> {
        let Self { name: pack, kinds, .. } = self;
        kinds
            .into_iter()
            .map(move |kind| Definition { name: format!("{pack}:{}", kind.name), ..kind })
    }
}
