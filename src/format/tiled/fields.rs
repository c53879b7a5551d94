//! Any struct as Tiled properties and back, through serde, so that a field which is added to a
//! dungeon needs no code here. What is nested has a dotted name: `kinds.1.light.radius`.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, Error, Visitor};
use serde::{Deserializer, Serialize};
use serde_json::Value as Json;
use serde_path_to_error::Segment;

use super::map::Properties;
use super::markup::{Syntax, is_forbidden};
use super::schema::{PREFIX, PREFIXED};
use crate::file;
use crate::grid::Value;

pub type Fields = serde_json::Map<String, Json>;

/// Ends the name of a property whose text is RON, because Tiled would not keep the value as it is.
pub const EXACT: &str = ":ron";
const MAX_DEPTH: usize = 32;

#[derive(Debug, thiserror::Error)]
pub enum PropertyError {
    #[error("the property {0:?} is not valid RON ({1})")]
    Ron(String, Box<ron::error::SpannedError>),
    #[error("a property nests deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("the property {0:?} is a part of a plain value")]
    InsideScalar(String),
    #[error("the property {0:?} is mistaken ({1})")]
    Invalid(String, serde_json::Error),
    #[error("a property is mistaken ({0})")]
    InvalidTogether(serde_json::Error),
}

/// The fields of a struct.
pub fn of(value: &impl Serialize) -> Fields {
    // By way of text, so that an `f32` keeps its short form.
    let fields = serde_json::to_string(value).and_then(|text| serde_json::from_str(&text));
    fields.expect("every part of a dungeon is plain, shallow data")
}

pub fn flatten(fields: Fields, syntax: Syntax) -> Properties {
    let mut all = Properties::new();
    for (name, value) in fields {
        let name = if is_prefixed(&name) { format!("{PREFIX}{name}") } else { name };
        flatten_into(name, value, syntax, &mut all);
    }
    all
}

/// The first part of a dotted name.
fn head(path: &str) -> &str {
    path.trim_end_matches(EXACT).split('.').next().unwrap_or_default()
}

fn is_prefixed(path: &str) -> bool {
    PREFIXED.contains(&head(path))
}

/// Whether `name` is that of a field's property which has the prefix in every map.
pub fn keeps_prefix(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(is_prefixed)
}

/// `name`, as a map that began in Tiled has it.
pub fn with_prefix(name: String) -> String {
    if keeps_prefix(&name) { name } else { format!("{PREFIX}{name}") }
}

/// The dotted name of the field that the property called `name` could stand for.
fn field_path(name: &str) -> Option<&str> {
    match name.strip_prefix(PREFIX) {
        Some(path) => is_prefixed(path).then_some(path),
        None => (!is_prefixed(name)).then_some(name),
    }
}

fn flatten_into(name: String, json: Json, syntax: Syntax, all: &mut Properties) {
    match json {
        Json::Array(_) | Json::Object(_) if name.split('.').count() >= MAX_DEPTH => {
            all.insert(name + EXACT, exact(&json));
        }
        Json::Array(items) if !items.is_empty() => {
            for (number, item) in (1..).zip(items) {
                flatten_into(format!("{name}.{number}"), item, syntax, all);
            }
        }
        Json::Object(fields) if !fields.is_empty() && fields.keys().all(|key| is_word(key)) => {
            for (key, value) in fields {
                flatten_into(format!("{name}.{key}"), value, syntax, all);
            }
        }
        json => {
            match serde::Deserialize::deserialize(&json).ok().filter(|it| round_trips(it, syntax)) {
                Some(value) => all.insert(name, value),
                None => all.insert(name + EXACT, exact(&json)),
            };
        }
    }
}

fn is_word(key: &str) -> bool {
    key.starts_with(char::is_alphabetic)
        && key.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter))
}

/// Whether `value` comes back from Tiled, saved in either syntax. Its whole numbers have 32 bits
/// and others 15 digits, and it writes a text of several lines as XML's bare text.
pub fn round_trips(value: &Value, syntax: Syntax) -> bool {
    match *value {
        Value::List(_) => false,
        _ if syntax == Syntax::Lua => true,
        Value::Text(ref text) => {
            let is_mangled = text.contains('\n') && (text.contains('\r') || text.trim().is_empty());
            !is_mangled && !text.contains(is_forbidden)
        }
        Value::Bool(_) => true,
        Value::Int(number) => i32::try_from(number).is_ok(),
        Value::Float(number) => {
            (number.to_bits() == 0 || (1e-6..1e15).contains(&number.abs()))
                && format!("{number:.14e}").parse() == Ok(number)
        }
    }
}

pub fn exact(value: &impl Serialize) -> Value {
    Value::Text(file::ron_options().to_string(value).expect("plain, shallow data"))
}

pub fn from_exact<T: DeserializeOwned>(name: &str, value: &Value) -> Result<T, PropertyError> {
    (file::ron_options().from_str(&value.to_string()))
        .map_err(|error| PropertyError::Ron(name.into(), error.into()))
}

/// Whether the property called `name` is, or is a part of, a field of the struct `T`.
pub fn belongs_to<T: DeserializeOwned>(name: &str) -> bool {
    let mut names = FieldNameReader(&[]);
    _ = T::deserialize(&mut names);
    field_path(name).is_some_and(|path| names.0.contains(&head(path)))
}

/// Takes the fields of `T` out of `properties`, and makes one of them. `given` has the rest.
pub fn take<T: DeserializeOwned>(
    properties: &mut Properties,
    mut given: Fields,
) -> Result<T, PropertyError> {
    let mut root = PropertyTree::Branch(BTreeMap::new());
    for (name, value) in properties.extract_if(.., |name, _| belongs_to::<T>(name)) {
        let path = field_path(&name).unwrap_or(&name);
        let (path, json) = match path.strip_suffix(EXACT) {
            Some(path) => (path, from_exact(&name, &value)?),
            None => (path, serde_json::to_value(value).unwrap_or_default()),
        };
        if path.split('.').count() > MAX_DEPTH {
            return Err(PropertyError::TooDeep);
        }
        let key = path.split('.').try_fold(&mut root, PropertyTree::child);
        *key.ok_or(PropertyError::InsideScalar(name))? = PropertyTree::Leaf(json);
    }
    let Json::Object(found) = root.into_json() else { unreachable!("no field's name is a number") };
    given.extend(found);
    serde_path_to_error::deserialize(Json::Object(given)).map_err(|error| {
        let steps = error.path().iter().filter_map(|step| match step {
            Segment::Seq { index } => Some((index + 1).to_string()),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(key.clone()),
            Segment::Unknown => None,
        });
        match Vec::from_iter(steps).join(".") {
            name if name.is_empty() => PropertyError::InvalidTogether(error.into_inner()),
            name if is_prefixed(&name) => {
                PropertyError::Invalid(with_prefix(name), error.into_inner())
            }
            name => PropertyError::Invalid(name, error.into_inner()),
        }
    })
}

/// Properties, nested by the parts of their dotted names.
enum PropertyTree {
    Leaf(Json),
    Branch(BTreeMap<String, PropertyTree>),
}

impl PropertyTree {
    fn child(&mut self, key: &str) -> Option<&mut Self> {
        let Self::Branch(children) = self else { return None };
        Some(children.entry(key.to_owned()).or_insert(Self::Branch(BTreeMap::new())))
    }

    /// A branch whose keys are numbers is a list.
    fn into_json(self) -> Json {
        let children = match self {
            Self::Leaf(json) => return json,
            Self::Branch(children) => children,
        };
        let numbers: Option<Vec<u32>> = children.keys().map(|key| key.parse().ok()).collect();
        match numbers.filter(|numbers| !numbers.is_empty()) {
            Some(numbers) => {
                let items: BTreeMap<_, _> =
                    numbers.into_iter().zip(children.into_values()).collect();
                items.into_values().map(Self::into_json).collect()
            }
            None => children.into_iter().map(|(key, child)| (key, child.into_json())).collect(),
        }
    }
}

/// Learns the names of a struct's fields, which serde tells only to a deserializer.
struct FieldNameReader(&'static [&'static str]);

impl<'de> Deserializer<'de> for &mut FieldNameReader {
    type Error = serde::de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(Error::custom(""))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.0 = names;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
