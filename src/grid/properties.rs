//! What sets one element apart from others of its kind.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use derive_more::Display;
use serde::{Deserialize, Deserializer, Serialize};

use super::Script;

/// An element's own properties. Most elements have none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Properties {
    /// A name, unique in the dungeon, by which other things refer to it wherever it is moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// What a sign says, or what is found in a chest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The name of the key that a door or a chest needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock: Option<String>,
    /// The name of the key that this is, or that this chest holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// The gold that it yields to whoever takes, opens or defeats it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gold: Option<u32>,
    /// The name of the item that it yields.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// Where stairs lead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leads_to: Option<Destination>,
    /// What this figure does by itself.
    // Not `script`, which Tiled's users often give a property of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor_script: Option<Script>,
    /// Whether play begins without it, until a rule shows it.
    #[serde(skip_serializing_if = "crate::file::is_default")]
    pub starts_hidden: bool,
    /// Whether its light is out, until a rule lights it.
    #[serde(skip_serializing_if = "crate::file::is_default")]
    pub doused: bool,
    /// The user's own keys and values, whose types its kind's [fields](crate::catalog::Field) may declare.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub custom: BTreeMap<String, Value>,
}

impl Properties {
    pub(super) const NONE: &Self = &Self {
        id: None,
        text: None,
        lock: None,
        key: None,
        gold: None,
        item: None,
        leads_to: None,
        actor_script: None,
        starts_hidden: false,
        doused: false,
        custom: BTreeMap::new(),
    };

    /// Whether nothing is set.
    pub fn is_empty(&self) -> bool {
        self == Self::NONE
    }
}

/// Where stairs lead.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Destination {
    /// The other dungeon, relative to this one's file, with `/` between folders. `None` is this
    /// dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The id of the element there at which to arrive. `None` is that dungeon's start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marker: Option<String>,
}

/// The value of one of the user's own properties.
#[derive(Clone, Debug, Display, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a property's value must be true, false, a number or a text, or a list of those"
)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number with a fraction.
    Float(f64),
    /// A text.
    Text(String),
    /// Any number of the others.
    #[display("{}", Vec::from_iter(_0.iter().map(Value::to_string)).join(", "))]
    List(#[serde(deserialize_with = "flat_list")] Vec<Value>),
}

fn flat_list<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Value>, D::Error> {
    let items = Vec::<Value>::deserialize(source)?;
    match items.iter().any(|item| matches!(item, Value::List(_))) {
        true => Err(serde::de::Error::custom("a list can't hold a list")),
        false => Ok(items),
    }
}

impl Value {
    /// The items of a list, or else itself alone.
    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// [`Self::items`], to change.
    pub(crate) fn items_mut(&mut self) -> &mut [Self] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_mut(single),
        }
    }

    /// What it says if it is a flag, as people write those.
    pub(crate) fn as_flag(&self) -> Option<bool> {
        match &*self.to_string().trim().to_ascii_lowercase() {
            "true" | "1" | "yes" => Some(true),
            "false" | "0" | "no" => Some(false),
            _ => None,
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            // A NaN must equal itself, or its block would always look changed.
            (Self::Float(a), Self::Float(b)) => a.total_cmp(b).is_eq(),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Bool(value) => value.hash(state),
            Self::Int(value) => value.hash(state),
            Self::Float(value) => value.to_bits().hash(state),
            Self::Text(value) => value.hash(state),
            Self::List(items) => items.hash(state),
        }
    }
}
