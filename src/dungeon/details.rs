//! All of a dungeon but its grid and its catalog.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Ambient, CellSize, Class, Dialogue, Goal, Layers, LinkSources, Mode, Note, Objects, Rule,
    TiledMap, Tracing,
};
use crate::catalog::{ExtraFields, Field, FieldNames, WithExtraFields};
use crate::games::Sections;
use crate::grid::Value;
use crate::path::Route;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, remote = "Self")]
pub(crate) struct Details {
    pub name: String,
    pub story: String,
    pub mode: Mode,
    pub ambient: Ambient,
    pub cell_size: CellSize,
    pub tracing: Option<Tracing>,
    pub routes: Vec<Route>,
    pub notes: Arc<Vec<Note>>,
    pub layers: Layers,
    pub objects: Objects,
    pub tiled: Option<TiledMap>,
    pub rules: Arc<Vec<Rule>>,
    pub dialogues: Arc<Vec<Dialogue>>,
    pub goals: Vec<Goal>,
    pub first_level: Option<String>,
    pub link_sources: LinkSources,
    pub classes: Arc<Vec<Class>>,
    pub fields: Vec<Field>,
    pub custom: BTreeMap<String, Value>,
    #[serde(skip)]
    pub games: Sections,
}

impl<'de> Deserialize<'de> for Details {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        static NAMES: FieldNames = FieldNames::new();
        let mut games = Sections::default();
        let own = Self::deserialize(WithExtraFields::new(source, &mut games, &NAMES))?;
        Ok(Self { games, ..own })
    }
}

impl Serialize for Details {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        let Self {
            name,
            story,
            mode,
            ambient,
            cell_size,
            tracing,
            routes,
            notes,
            games,
            layers,
            objects,
            tiled,
            rules,
            dialogues,
            goals,
            first_level,
            link_sources,
            classes,
            fields: declared,
            custom,
        } = self;
        let mut fields = sink.serialize_struct("Details", 19 + Sections::names().len())?;
        fields.serialize_field("name", name)?;
        fields.serialize_field("story", story)?;
        fields.serialize_field("mode", mode)?;
        fields.serialize_field("ambient", ambient)?;
        fields.serialize_field("cell_size", cell_size)?;
        fields.serialize_field("tracing", tracing)?;
        fields.serialize_field("routes", routes)?;
        fields.serialize_field("notes", notes)?;
        if !layers.is_empty() || tiled.is_some() {
            fields.serialize_field("layers", layers)?;
            fields.serialize_field("objects", objects)?;
            fields.serialize_field("tiled", tiled)?;
        }
        if !rules.is_empty() || !dialogues.is_empty() || !goals.is_empty() {
            fields.serialize_field("rules", rules)?;
            fields.serialize_field("dialogues", dialogues)?;
            fields.serialize_field("goals", goals)?;
        }
        if first_level.is_some() {
            fields.serialize_field("first_level", first_level)?;
        }
        if !link_sources.is_empty() {
            fields.serialize_field("link_sources", link_sources)?;
        }
        if !classes.is_empty() || !declared.is_empty() || !custom.is_empty() {
            fields.serialize_field("classes", classes)?;
            fields.serialize_field("fields", declared)?;
            fields.serialize_field("custom", custom)?;
        }
        games.write(&mut fields)?;
        fields.end()
    }
}
