//! Nested lists and tables: a JSON file as it is parsed, and JSON or Lua as it is written.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Counter;
use crate::format::json::ObjectKey;

pub enum Tree<'a> {
    Null,
    Bool(bool),
    Int(i64),
    /// It is finite.
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Tree<'a>>),
    Table(Fields<'a>),
    /// The ids of a layer, and how many make a row.
    Tiles(Cow<'a, [u32]>, usize),
}

pub type Fields<'a> = Vec<(Cow<'a, str>, Tree<'a>)>;

impl<'a> Tree<'a> {
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let items = if let Self::List(items) = self { &items[..] } else { &[] };
        let fields = if let Self::Table(fields) = self { &fields[..] } else { &[] };
        items.iter().chain(fields.iter().map(|(_, item)| item))
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Table(_) | Self::Tiles(..))
    }

    /// Whether it goes on one line: it holds three scalars at most, and nothing else.
    pub fn is_short(&self) -> bool {
        self.children().enumerate().all(|(nth, it)| nth < 3 && it.is_scalar())
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Table(fields) = self else { return None };
        fields.iter().find(|field| field.0 == key).map(|field| &field.1)
    }

    /// A scalar as TMX spells a property's value.
    pub fn text(&self) -> Cow<'a, str> {
        match self {
            Self::Bool(it) => it.to_string().into(),
            Self::Int(it) => it.to_string().into(),
            Self::Float(it) => it.to_string().into(),
            Self::Text(text) => text.clone(),
            _ => "".into(),
        }
    }

    /// The number that `text` spells, or else the text.
    pub fn number(text: &'a str) -> Self {
        let float = || super::finite(text).map_or(Self::Text(text.into()), Self::Float);
        text.trim().parse().map_or_else(|_| float(), Self::Int)
    }
}

impl<'a> Deserialize<'a> for Tree<'a> {
    fn deserialize<D: Deserializer<'a>>(source: D) -> Result<Self, D::Error> {
        Reader { parts: &mut Counter::default(), depth: 0, place: Place::Root }.deserialize(source)
    }
}

struct Reader<'b> {
    parts: &'b mut Counter,
    depth: usize,
    place: Place,
}

/// Where a value is, as far as that tells a layer's cells from any other list.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Root,
    Layer,
    Cells,
    Other,
}

impl<'a> DeserializeSeed<'a> for Reader<'_> {
    type Value = Tree<'a>;

    fn deserialize<D: Deserializer<'a>>(self, source: D) -> Result<Tree<'a>, D::Error> {
        self.parts.add(1, self.depth).map_err(Error::custom)?;
        source.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($value:ident: $type:ty)?) => $tree:expr,)*) => {
        $(fn $visit<E>(self $(, $value: $type)?) -> Result<Tree<'a>, E> {
            Ok($tree)
        })*
    };
}

impl<'a> Visitor<'a> for Reader<'_> {
    type Value = Tree<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars! {
        visit_unit() => Tree::Null,
        visit_bool(it: bool) => Tree::Bool(it),
        visit_i64(it: i64) => Tree::Int(it),
        visit_u64(it: u64) => it.try_into().map_or(Tree::Float(it as f64), Tree::Int),
        visit_f64(it: f64) => Tree::Float(it),
        visit_str(it: &str) => Tree::Text(it.to_owned().into()),
        visit_borrowed_str(it: &'a str) => Tree::Text(it.into()),
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Tree<'a>, A::Error> {
        let Self { parts, depth, place } = self;
        if place == Place::Cells {
            let mut ids = Vec::new();
            while let Some(id) = list.next_element()? {
                ids.push(id);
            }
            return Ok(Tree::Tiles(ids.into(), usize::MAX));
        }
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Reader { parts, depth: depth + 1, place })? {
            items.push(item);
        }
        Ok(Tree::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Tree<'a>, A::Error> {
        let (Self { parts, depth, place }, mut fields) = (self, Fields::new());
        while let Some(ObjectKey(key)) = map.next_key()? {
            let place = match (place, &*key) {
                (Place::Root | Place::Layer, "layers") | (Place::Layer, "chunks") => Place::Layer,
                (Place::Layer, "data") => Place::Cells,
                _ => Place::Other,
            };
            fields.push((key, map.next_value_seed(Reader { parts, depth: depth + 1, place })?));
        }
        Ok(Tree::Table(fields))
    }
}
