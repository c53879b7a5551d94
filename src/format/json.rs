//! What the JSON formats share: the limit of nesting, errors with a place and a key, whole
//! numbers and points.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use glam::DVec2;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::error::Category;

use crate::file::{FileError, Position};

/// How deeply a JSON file may nest.
const MAX_DEPTH: usize = 64;
/// An error quotes at most this many characters of a key and its parents.
const MAX_KEY_LENGTH: usize = 80;

/// Parses `text`, which came from `path`.
pub(crate) fn parse<'a, T: Deserialize<'a>>(path: &Path, text: &'a str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        let (line, byte) = (error.line(), error.column());
        let detail = error.to_string().replace(&format!(" at line {line} column {byte}"), "");
        let cause = match error.classify() {
            Category::Eof => "it ends too soon, as if cut off".to_owned(),
            Category::Syntax => format!("it is not valid JSON ({detail})"),
            Category::Data | Category::Io => match path_of_error::<T>(text) {
                Some(key) => format!("\"{key}\" is mistaken ({})", in_json_terms(&detail)),
                None => in_json_terms(&detail),
            },
        };
        let on_line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let column = on_line.char_indices().take_while(|&(start, _)| start < byte).count().max(1);
        FileError::content(path, cause).at(Position { line, column })
    })
}

/// Where `text` fails to be a `T`, as in `portals[0].closed`. Keeping track of that is slow, so it
/// takes a second pass, which only a mistaken file needs.
fn path_of_error<'a, T: Deserialize<'a>>(text: &'a str) -> Option<String> {
    let source = &mut serde_json::Deserializer::from_str(text);
    let error = serde_path_to_error::deserialize::<_, T>(source).err()?;
    let mut key = error.path().iter().next().map(|_| error.path().to_string())?;
    if let Some((end, _)) = key.char_indices().nth(MAX_KEY_LENGTH) {
        key.replace_range(end.., "…");
    }
    Some(key.escape_debug().to_string())
}

/// Serde's `message`, with JSON's types in place of Rust's.
fn in_json_terms(message: &str) -> String {
    const TERMS: [(&str, &str); 11] = [
        ("invalid type: sequence", "it is a list"),
        ("invalid type: map", "it is an object"),
        ("invalid type: null", "it is null"),
        ("invalid type: floating point", "it is the number"),
        ("invalid type: ", "it is the "),
        (", expected a boolean", ", not true or false"),
        (", expected f64", ", not a number"),
        (", expected a JSON number", ", not a number"),
        (", expected u32", ", not a whole number from 0 up"),
        (", expected a sequence", ", not a list"),
        (", expected ", ", not "),
    ];
    if !message.starts_with("invalid type: ") {
        return message.to_owned();
    }
    TERMS.iter().fold(message.to_owned(), |text, (rust, json)| text.replacen(rust, json, 1))
}

/// The keys of the outermost object. On the way, it holds the whole text to the nesting limit.
pub(super) fn top_level_keys(path: &Path, text: &str) -> Result<BTreeSet<String>, FileError> {
    parse(path, text).map(|TopLevelKeys(keys)| keys)
}

/// A whole number, which some programs write as `1.0`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "serde_json::Number")]
pub(super) struct Integer(pub i32);

#[derive(Debug, thiserror::Error)]
#[error("{0} is not a whole number within ±{max}", max = i32::MAX)]
pub(super) struct NotAnInteger(serde_json::Number);

impl TryFrom<serde_json::Number> for Integer {
    type Error = NotAnInteger;

    fn try_from(number: serde_json::Number) -> Result<Self, NotAnInteger> {
        (number.as_f64().filter(|&value| f64::from(value as i32) == value))
            .map(|value| Self(value as i32))
            .ok_or(NotAnInteger(number))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a point, with x and y")]
pub(super) struct JsonPoint {
    #[serde(serialize_with = "as_integer_if_whole")]
    pub x: f64,
    #[serde(serialize_with = "as_integer_if_whole")]
    pub y: f64,
}

/// Some importers read a size as an integer, and refuse `10.0`.
fn as_integer_if_whole<S: Serializer>(number: &f64, sink: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 { sink.serialize_i64(*number as i64) } else { number.serialize(sink) }
}

impl From<JsonPoint> for DVec2 {
    fn from(JsonPoint { x, y }: JsonPoint) -> Self {
        Self::new(x, y)
    }
}

impl From<DVec2> for JsonPoint {
    fn from(DVec2 { x, y }: DVec2) -> Self {
        Self { x, y }
    }
}

/// An object's key, which is copied only if it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct ObjectKey<'a>(#[serde(borrow)] pub Cow<'a, str>);

struct TopLevelKeys(BTreeSet<String>);

impl<'de> Deserialize<'de> for TopLevelKeys {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut keys = BTreeSet::new();
        DepthCheck { depth: 0, keys: &mut keys }.deserialize(source)?;
        Ok(Self(keys))
    }
}

/// Passes over a value, keeping only the keys of the outermost object.
struct DepthCheck<'a> {
    depth: usize,
    keys: &'a mut BTreeSet<String>,
}

impl<'de> DeserializeSeed<'de> for DepthCheck<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        if self.depth > MAX_DEPTH {
            return Err(Error::custom(format!("it nests deeper than the limit of {MAX_DEPTH}")));
        }
        source.deserialize_any(self)
    }
}

macro_rules! skip {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> {
            Ok(())
        })*
    };
}

impl<'de> Visitor<'de> for DepthCheck<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    skip!(visit_unit(), visit_bool(bool), visit_str(&str));
    skip!(visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self { depth, keys } = self;
        while list.next_element_seed(DepthCheck { depth: depth + 1, keys })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { depth, keys } = self;
        while let Some(ObjectKey(key)) = map.next_key()? {
            keys.extend((depth == 0).then(|| key.into_owned()));
            map.next_value_seed(DepthCheck { depth: depth + 1, keys })?;
        }
        Ok(())
    }
}
