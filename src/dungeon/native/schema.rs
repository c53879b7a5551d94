//! The shapes that the file's text has. A release freezes them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::catalog::{Catalog, Definition, Field, FieldNames, Tilesets, WithExtraFields};
use crate::dungeon::{
    Ambient, CellSize, Class, Dialogue, Dungeon, Goal, Layers, Mode, Note, Objects, Rule, TiledMap,
    Tracing,
};
use crate::file::{self, Version};
use crate::games::Sections;
use crate::grid::{
    Bend, Cell, Direction, Element, GridBlock, LEVELS, LayerId, MAX_SIDE, MAX_STACK, Part,
    Properties, Value, Zone,
};
use crate::path::Route;

pub(super) type FileVersion = Version<2>;

/// No map has use for more blocks than it has cells.
pub(super) const MAX_ENTRIES: usize = (MAX_SIDE * MAX_SIDE) as usize;

#[derive(Deserialize)]
#[serde(remote = "Self", rename = "Dungeon")]
pub(super) struct NativeFile<'a> {
    #[serde(rename = "version")]
    _version: FileVersion,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub story: String,
    #[serde(default)]
    pub mode: Mode,
    #[serde(default)]
    pub ambient: Ambient,
    #[serde(default)]
    pub cell_size: CellSize,
    #[serde(default)]
    pub tracing: Option<Tracing>,
    #[serde(default)]
    pub packs: Vec<String>,
    #[serde(default)]
    pub kinds: Vec<Definition>,
    #[serde(default)]
    pub tilesets: Tilesets,
    #[serde(borrow)]
    pub legend: Pairs<String, Block<'a>>,
    #[serde(deserialize_with = "rows")]
    pub rows: Vec<String>,
    #[serde(default, borrow)]
    pub blocks: Pairs<Cell, Block<'a>>,
    #[serde(default, borrow, deserialize_with = "storeys")]
    pub storeys: Vec<Storey<'a>>,
    #[serde(default)]
    pub routes: Vec<Route>,
    #[serde(default)]
    pub notes: Vec<Note>,
    #[serde(default)]
    pub layers: Layers,
    #[serde(default)]
    pub objects: Objects,
    #[serde(default)]
    pub tiled: Option<TiledMap>,
    #[serde(default, deserialize_with = "rules")]
    pub rules: Vec<Rule>,
    #[serde(default, deserialize_with = "rules")]
    pub dialogues: Vec<Dialogue>,
    #[serde(default, deserialize_with = "rules")]
    pub goals: Vec<Goal>,
    #[serde(default)]
    pub first_level: Option<String>,
    #[serde(default)]
    pub classes: Vec<Class>,
    #[serde(default)]
    pub fields: Vec<Field>,
    #[serde(default)]
    pub custom: BTreeMap<String, Value>,
    #[serde(skip)]
    pub games: Sections,
}

impl<'de: 'a, 'a> Deserialize<'de> for NativeFile<'a> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        static NAMES: FieldNames = FieldNames::new();
        let mut games = Sections::default();
        let own = Self::deserialize(WithExtraFields::new(source, &mut games, &NAMES))?;
        Ok(Self { games, ..own })
    }
}

/// A storey other than level 0.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Storey<'a> {
    pub level: i32,
    /// With none, it is void.
    #[serde(default, deserialize_with = "rows")]
    pub rows: Vec<String>,
    #[serde(default, borrow)]
    pub blocks: Pairs<Cell, Block<'a>>,
}

fn storeys<'de: 'a, 'a, D: Deserializer<'de>>(source: D) -> Result<Vec<Storey<'a>>, D::Error> {
    file::at_most(source, LEVELS.count() - 1, "storeys")
}

fn rules<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<Vec<T>, D::Error> {
    file::at_most(source, Dungeon::MAX_RULES, "rules, dialogues or goals")
}

fn rows<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<String>, D::Error> {
    file::at_most(source, MAX_SIDE as usize, "rows")
}

/// A map as it was written: in order, and with any repeated keys.
pub(super) struct Pairs<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Pairs<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(Self::default())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Pairs<K, V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("entries between { and }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            if self.0.len() == MAX_ENTRIES {
                let cause = format_args!("there are more than the limit of {MAX_ENTRIES} entries");
                return Err(Error::custom(cause));
            }
            self.0.push(pair);
        }
        Ok(self)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub(super) struct Block<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bottom: Stack<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    north: Stack<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    east: Stack<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    south: Stack<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    west: Stack<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    center: Stack<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    top: Stack<'a>,
}

impl<'a> Block<'a> {
    pub fn of(block: &'a GridBlock) -> Self {
        let [north, east, south, west, center, top, bottom] =
            Zone::ALL.map(|zone| Stack(block.stack(zone).iter().map(StoredElement::of).collect()));
        Self { bottom, north, east, south, west, center, top }
    }

    pub fn bind(self, catalog: &Catalog) -> GridBlock {
        let Self { bottom, north, east, south, west, center, top } = self;
        (Zone::ALL.into_iter().zip([north, east, south, west, center, top, bottom]))
            .flat_map(|(zone, stack)| stack.0.into_iter().map(move |one| (zone, one.bind(catalog))))
            .collect()
    }
}

#[derive(Default, derive_more::Deref, Serialize)]
#[serde(transparent)]
struct Stack<'a>(Vec<StoredElement<'a>>);

impl<'de: 'a, 'a> Deserialize<'de> for Stack<'a> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        file::at_most(source, MAX_STACK, "elements in one zone").map(Self)
    }
}

/// An element: its kind's bare name, unless there is more to say.
#[derive(Serialize)]
#[serde(untagged)]
enum StoredElement<'a> {
    Bare(Cow<'a, str>),
    Full(Box<FullElement>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Element")]
struct FullElement {
    kind: String,
    #[serde(default, skip_serializing_if = "file::is_default")]
    layer: Option<LayerId>,
    #[serde(default, skip_serializing_if = "file::is_default")]
    facing: Direction,
    #[serde(default, skip_serializing_if = "file::is_default")]
    part: Part,
    #[serde(default, skip_serializing_if = "file::is_default")]
    open: bool,
    #[serde(default, skip_serializing_if = "file::is_default")]
    bend: Bend,
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    properties: Properties,
}

impl<'a> StoredElement<'a> {
    fn of(element: &'a Element) -> Self {
        let kind = element.kind();
        if *element == Element::new(kind.clone()) {
            return Self::Bare(kind.name().into());
        }
        Self::Full(Box::new(FullElement {
            kind: kind.name().to_owned(),
            layer: element.layer(),
            facing: element.facing(),
            part: element.part(),
            open: element.is_open(),
            bend: element.bend(),
            properties: element.properties().clone(),
        }))
    }

    fn bind(self, catalog: &Catalog) -> Element {
        match self {
            Self::Bare(name) => Element::new(catalog.kind(&name)),
            Self::Full(item) => Element::new(catalog.kind(&item.kind))
                .with_layer(item.layer)
                .with_facing(item.facing)
                .with_part(item.part)
                .with_open(item.open)
                .with_bend(item.bend)
                .with_properties(|all| *all = item.properties),
        }
    }
}

// Read as an untagged enum, it would lose the place and the cause of a mistake inside the element.
impl<'de: 'a, 'a> Deserialize<'de> for StoredElement<'a> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(ElementVisitor)
    }
}

struct ElementVisitor;

impl<'de> Visitor<'de> for ElementVisitor {
    type Value = StoredElement<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an element, such as \"chest\" or (kind: \"chest\", facing: East),")
    }

    fn visit_borrowed_str<E: Error>(self, name: &'de str) -> Result<Self::Value, E> {
        Ok(StoredElement::Bare(name.into()))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(StoredElement::Bare(name.to_owned().into()))
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Err(E::custom("a kind's name goes in quotation marks, as in \"chest\""))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(map)).map(StoredElement::Full)
    }
}
