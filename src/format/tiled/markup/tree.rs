//! Nested lists and tables: a JSON file as it is parsed, and JSON or Lua as it is written.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Counter, Layout, new_line};
use crate::format::json::ObjectKey;
use crate::format::tiled::encode::ObjectList;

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
    /// A list, whose tables are made one at a time.
    Objects(&'a ObjectList<'a>, Layout),
}

pub type Fields<'a> = Vec<(Cow<'a, str>, Tree<'a>)>;

impl<'a> Tree<'a> {
    /// Visits what a list or a table holds, each with its key if it has one.
    pub fn try_for_each_child<E>(
        &self,
        mut visit: impl FnMut(Option<&str>, &Tree) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::List(items) => items.iter().try_for_each(|item| visit(None, item)),
            Self::Table(fields) => fields.iter().try_for_each(|(key, item)| visit(Some(key), item)),
            Self::Objects(list, layout) => {
                list.nodes().try_for_each(|node| visit(None, &Tree::Table(layout.fields(&node))))
            }
            _ => Ok(()),
        }
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Table(_) | Self::Tiles(..) | Self::Objects(..))
    }

    /// Whether it goes on one line: it holds three scalars at most, and nothing else.
    pub fn is_short(&self) -> bool {
        match self {
            Self::List(items) => items.len() <= 3 && items.iter().all(Self::is_scalar),
            Self::Table(fields) => fields.len() <= 3 && fields.iter().all(|it| it.1.is_scalar()),
            _ => false,
        }
    }

    /// Writes its children between `brackets`, with commas, on one line or each on its own.
    pub fn write_children(
        &self,
        [open, close]: [u8; 2],
        depth: usize,
        out: &mut dyn Write,
        write_child: impl Fn(Option<&str>, &Tree, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let (is_short, mut is_first) = (self.is_short(), true);
        let gap = |depth, out: &mut dyn Write| match is_short {
            true => out.write_all(b" "),
            false => new_line(depth, out),
        };
        out.write_all(&[open])?;
        self.try_for_each_child(|key, child| {
            if !std::mem::take(&mut is_first) {
                out.write_all(b",")?;
            }
            gap(depth + 1, out)?;
            write_child(key, child, out)
        })?;
        gap(depth, out)?;
        out.write_all(&[close])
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
