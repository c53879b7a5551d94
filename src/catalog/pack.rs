//! A file of kinds that several dungeons can share.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Definition, MobDefinition, TowerDefinition};
use crate::file::{self, Comments, FileError, Version};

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
    pub mobs: Vec<MobDefinition>,
    /// The towers that it adds or changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub towers: Vec<TowerDefinition>,
    #[serde(skip)]
    comments: Comments,
}

impl Pack {
    pub fn new(name: String) -> Self {
        let (kinds, mobs, towers, comments) = Default::default();
        Self { version: Version, name, kinds, mobs, towers, comments }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        file::require_ordinary(path)?;
        let text = file::read_text(path)?;
        let pack = Self { comments: Comments::of(&text), ..file::parse_ron(path, &text)? };
        (pack.mobs.iter().try_for_each(MobDefinition::validate))
            .and_then(|()| pack.towers.iter().try_for_each(TowerDefinition::validate))
            .map_err(|cause| FileError::content(path, cause))?;
        Ok(pack)
    }

    /// Its file, with one kind on each line.
    pub fn to_text(&self) -> String {
        let style = ron::ser::PrettyConfig::default().depth_limit(2).new_line("\n");
        let text = file::ron_options().to_string_pretty(self, style);
        self.comments.restored_in(text.expect("it is plain, shallow data") + "\n")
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
