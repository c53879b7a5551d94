//! Where in a file's text an error is that was found after parsing.

use std::path::Path;

use ron::value::RawValue;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::DungeonError;
use super::schema::Pairs;
use crate::dungeon::Mode;
use crate::file::{self, FileError, Identifier, Position};

pub(super) struct LocatedError {
    /// The place among `storeys` of the one that `location` is in.
    storey: Option<usize>,
    location: Location,
    pub cause: DungeonError,
}

/// A part of the file. The numbers are places in its lists.
#[derive(Clone, Copy)]
pub(super) enum Location {
    Kind(usize),
    Class(usize),
    Symbol(usize),
    Row { row: usize, character: usize },
    Block(usize),
    Route(usize),
    Waypoint { route: usize, waypoint: usize },
    Note(usize),
    Layer(usize),
    Object(usize),
    Field(&'static str),
    Section(Mode),
}

impl Location {
    pub fn error(self, cause: impl Into<DungeonError>) -> LocatedError {
        LocatedError { storey: None, location: self, cause: cause.into() }
    }
}

impl LocatedError {
    pub fn in_storey(self, index: usize) -> Self {
        Self { storey: Some(index), ..self }
    }

    /// The error for the file at `path`. Positions cost nothing until one is needed: only now is
    /// `text` parsed again, into slices of itself.
    pub fn locate(self, text: &str, path: &Path) -> FileError {
        let error = FileError::content(path, self.cause);
        let outline = file::parse_ron::<Outline>(path, text).ok();
        let outline = match self.storey {
            Some(index) => outline.and_then(|it| it.storey(index)),
            None => outline,
        };
        match outline.and_then(|outline| outline.position(self.location, text)) {
            Some(position) => error.at(position),
            None => error,
        }
    }
}

/// The text of each of the file's fields.
struct Outline<'a>(Pairs<Identifier, &'a RawValue>);

impl<'de> Deserialize<'de> for Outline<'de> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_struct("Dungeon", &[], Pairs::default()).map(Self)
    }
}

struct StoreyOutline<'a>(Outline<'a>);

impl<'de> Deserialize<'de> for StoreyOutline<'de> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_struct("Storey", &[], Pairs::default()).map(Outline).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Route")]
struct RouteOutline<'a> {
    #[serde(borrow)]
    waypoints: Vec<&'a RawValue>,
}

impl<'a> Outline<'a> {
    fn field(&self, name: &str) -> Option<&'a RawValue> {
        self.0.0.iter().find(|(Identifier::Named(key), _)| key == name).map(|field| field.1)
    }

    fn item(&self, list: &str, index: usize) -> Option<&'a RawValue> {
        self.field(list)?.into_rust::<Vec<_>>().ok()?.get(index).copied()
    }

    fn storey(&self, index: usize) -> Option<Self> {
        self.item("storeys", index)?.into_rust::<StoreyOutline>().ok().map(|it| it.0)
    }

    fn key(&self, map: &str, index: usize) -> Option<&'a RawValue> {
        Some(self.field(map)?.into_rust::<Pairs<_, IgnoredAny>>().ok()?.0.get(index)?.0)
    }

    fn position(&self, location: Location, text: &str) -> Option<Position> {
        let value = match location {
            Location::Kind(index) => self.item("kinds", index)?,
            Location::Class(index) => self.item("classes", index)?,
            Location::Symbol(index) => self.key("legend", index)?,
            Location::Row { row, .. } => self.item("rows", row)?,
            Location::Block(index) => self.key("blocks", index)?,
            Location::Route(index) => self.item("routes", index)?,
            Location::Waypoint { route, waypoint } => {
                let route: RouteOutline = self.item("routes", route)?.into_rust().ok()?;
                *route.waypoints.get(waypoint)?
            }
            Location::Note(index) => self.item("notes", index)?,
            Location::Layer(index) => self.item("layers", index)?,
            Location::Object(index) => self.item("objects", index)?,
            Location::Field(name) => self.field(name)?,
            Location::Section(mode) => self.field(mode.name())?,
        };
        let value = value.get_ron();
        // A raw value starts with the comments before it, which a parser skips.
        let rest = ron::Deserializer::from_str(value).ok()?.remainder().len();
        let offset = value.as_ptr().addr().checked_sub(text.as_ptr().addr())? + value.len() - rest;
        let mut position = Position::after(text.get(..offset)?);
        if let Location::Row { character, .. } = location {
            position.column += 1 + character;
        }
        Some(position)
    }
}
