//! What the readers share: the RON dialect, format versions, and bounded lists.

use std::fmt;
use std::path::Path;

use ron::extensions::Extensions;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{FileError, Position};

/// How deeply a RON file may nest.
const MAX_RON_DEPTH: usize = 64;

/// Parses the file of this name in `assets/`, which is compiled in. The tests read them all.
macro_rules! asset {
    ($name:expr) => {
        $crate::file::parse_ron(
            std::path::Path::new(concat!("assets/", $name)),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $name)),
        )
        .unwrap_or_else(|error| panic!("{error}"))
    };
}
pub(crate) use asset;

/// The `version` field that every stored format starts with. It refuses a newer file by name,
/// before that file's unknown fields are met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version<const NEWEST: u32>;

/// A format version that cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum VersionError {
    #[error("there is no format version 0; the first is 1")]
    Zero,
    #[error(
        "it has format version {version}, and needs a newer undercroft than this one, which reads \
         up to version {newest}"
    )]
    TooNew { version: u32, newest: u32 },
}

impl<const NEWEST: u32> TryFrom<u32> for Version<NEWEST> {
    type Error = VersionError;

    fn try_from(version: u32) -> Result<Self, VersionError> {
        match version {
            0 => Err(VersionError::Zero),
            _ if version > NEWEST => Err(VersionError::TooNew { version, newest: NEWEST }),
            _ => Ok(Self),
        }
    }
}

impl<const NEWEST: u32> From<Version<NEWEST>> for u32 {
    fn from(_: Version<NEWEST>) -> Self {
        NEWEST
    }
}

/// The dialect of every RON file here: optional values need no `Some(…)`.
pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_RON_DEPTH)
}

/// Parses `text`, which came from `path`.
pub(crate) fn parse_ron<'a, T: Deserialize<'a>>(
    path: &Path,
    text: &'a str,
) -> Result<T, FileError> {
    ron_options().from_str(text).map_err(|error| {
        let [start, end] =
            [error.span.start, error.span.end].map(|at| Position { line: at.line, column: at.col });
        let cause = match error.code {
            _ if end == Position::after(text) => cause_of_early_end(text).to_owned(),
            ron::Error::ExpectedStringEnd => "a text in it never ends, as if cut off".to_owned(),
            ron::Error::ExceededRecursionLimit => {
                format!("it nests deeper than the limit of {MAX_RON_DEPTH}")
            }
            other => other.to_string(),
        };
        FileError::content(path, cause).at(start)
    })
}

/// Why the parser ran into the end of `text`.
fn cause_of_early_end(text: &str) -> &'static str {
    // RON ends a `//` comment only at a line feed.
    if text.contains('\r') && !text.contains('\n') && text.contains("//") {
        "its lines end in CR alone, so a // comment never ends; save it with LF or CRLF"
    } else {
        "it ends too soon, as if cut off"
    }
}

/// The name of any field of a struct, or of any variant of an enum.
#[derive(Deserialize)]
#[serde(field_identifier)]
pub(crate) enum Identifier {
    Named(String),
}

/// Whether a field can be left out of a file.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The default of a count, a weight or a cost.
pub(crate) fn one<T: From<u8>>() -> T {
    1.into()
}

/// Whether a field whose default is [`one`] can be left out of a file.
pub(crate) fn is_one<T: From<u8> + PartialEq>(value: &T) -> bool {
    *value == one()
}

/// The length that the rows of a map are meant to have, so that the odd one out is blamed even
/// when it comes first.
pub(crate) fn usual_length(lengths: impl Iterator<Item = usize>) -> usize {
    let mut lengths: Vec<usize> = lengths.collect();
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).copied().unwrap_or(0)
}

/// Reads a list of what the plural `noun` names, and refuses it as soon as it passes `limit`.
pub(crate) fn at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
    limit: usize,
    noun: &'static str,
) -> Result<Vec<T>, D::Error> {
    source.deserialize_seq(BoundedList { items: Vec::new(), limit, noun })
}

struct BoundedList<T> {
    items: Vec<T>,
    limit: usize,
    noun: &'static str,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for BoundedList<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.noun)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let Self { mut items, limit, noun } = self;
        while let Some(item) = list.next_element()? {
            if items.len() == limit {
                let cause = format_args!("there are more than the limit of {limit} {noun}");
                return Err(de::Error::custom(cause));
            }
            items.push(item);
        }
        Ok(items)
    }
}
