//! From JSON to a tree: plain values become attributes, and objects and lists of them children.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::node::{Counter, Node};
use crate::format::json::ObjectKey;

impl<'a> Deserialize<'a> for Node<'a> {
    fn deserialize<D: Deserializer<'a>>(source: D) -> Result<Self, D::Error> {
        let (parent, parts) = (&mut Node::default(), &mut Counter::default());
        Member { parent, key: "".into(), parts, depth: 0 }.deserialize(source)?;
        Ok(parent.children.pop().unwrap_or_default())
    }
}

/// Adds the value of `key` to `parent`.
struct Member<'a, 'b> {
    parent: &'b mut Node<'a>,
    key: Cow<'a, str>,
    parts: &'b mut Counter,
    depth: usize,
}

impl<'a> Member<'a, '_> {
    fn attribute<E>(self, value: impl Into<Cow<'a, str>>) -> Result<(), E> {
        self.parent.attributes.push((self.key, value.into()));
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Member<'a, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, source: D) -> Result<(), D::Error> {
        // Each item of a list gets a copy of its key.
        self.parts.add(1 + self.key.len() / 64, self.depth).map_err(Error::custom)?;
        source.deserialize_any(self)
    }
}

macro_rules! as_text {
    ($($visit:ident($value:ty)),*) => {
        $(fn $visit<E>(self, value: $value) -> Result<(), E> {
            self.attribute(value.to_string())
        })*
    };
}

impl<'a> Visitor<'a> for Member<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    as_text!(visit_bool(bool), visit_str(&str), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_borrowed_str<E>(self, value: &'a str) -> Result<(), E> {
        self.attribute(value)
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        let Self { parent, key, parts, depth } = self;
        if key == "data" {
            while let Some(id) = list.next_element()? {
                parent.tiles.push(id);
            }
            return Ok(());
        }
        let depth = depth + 1;
        while list.next_element_seed(Member { parent, key: key.clone(), parts, depth })?.is_some() {
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { parent, key: tag, parts, depth } = self;
        let mut node = Node { tag, ..Node::default() };
        while let Some(ObjectKey(key)) = map.next_key()? {
            map.next_value_seed(Member { parent: &mut node, key, parts, depth: depth + 1 })?;
        }
        parent.children.push(node);
        Ok(())
    }
}
