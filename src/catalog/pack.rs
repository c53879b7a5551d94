//! A file of kinds that several dungeons can share.

use std::path::Path;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Definition, ExtraFields, FieldNames, PackData, RenamedPictures, WithExtraFields};
use crate::file::{self, AssetSource, Comments, FileError, Version};
use crate::games::PackSections;

/// The content of a `*.pack.ron` file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(remote = "Self")]
pub(crate) struct Pack {
    version: Version<2>,
    /// What its kinds' names are prefixed with in a dungeon.
    pub name: String,
    /// Its kinds, under their bare names.
    #[serde(default)]
    pub kinds: Vec<Definition>,
    /// What it holds for the games.
    #[serde(skip)]
    pub games: PackSections,
    #[serde(skip)]
    comments: Comments,
}

impl<'de> Deserialize<'de> for Pack {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        static NAMES: FieldNames = FieldNames::new();
        let mut games = PackSections::default();
        let own = Self::deserialize(WithExtraFields::new(source, &mut games, &NAMES))?;
        Ok(Self { games, ..own })
    }
}

impl Serialize for Pack {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        let mut fields = sink.serialize_struct("Pack", 3)?;
        fields.serialize_field("version", &self.version)?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("kinds", &self.kinds)?;
        self.games.write(&mut fields)?;
        fields.end()
    }
}

impl Pack {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn read(assets: &AssetSource, path: &Path) -> Result<Self, FileError> {
        let text = assets.read_text(path)?;
        let pack = Self { comments: Comments::of(&text), ..file::parse_ron(path, &text)? };
        pack.games.validate().map_err(|cause| FileError::content(path, cause))?;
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
    pub fn named_kinds(&self) -> impl Iterator<Item = Definition> {
        let named = |kind: &Definition| format!("{}:{}", self.name, kind.name);
        self.kinds.iter().map(move |kind| Definition { name: named(kind), ..kind.clone() })
    }

    pub fn rename_pictures(&mut self, renamed: &RenamedPictures) {
        for name in self.kinds.iter_mut().flat_map(|kind| kind.look.images_mut()) {
            renamed.get(name).inspect(|new| name.clone_from(new));
        }
    }
}
