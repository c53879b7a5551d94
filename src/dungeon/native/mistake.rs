//! Mistakes in a file that parses, and where in its text they are.

use std::path::Path;

use ron::value::RawValue;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::schema::Pairs;
use crate::catalog::FieldName;
use crate::dungeon::{Dungeon, Mode};
use crate::file::{self, FileError, Position};
use crate::grid::{Cell, Grid, MAX_STACK, Zone};

pub(super) struct Mistake {
    spot: Spot,
    pub cause: String,
}

/// A part of the file. The numbers are places in its lists.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    Kind(usize),
    Symbol(usize),
    Row {
        row: usize,
        character: usize,
    },
    Block(usize),
    Route(usize),
    Waypoint {
        route: usize,
        waypoint: usize,
    },
    Note(usize),
    /// The section of this game.
    Section(Mode),
}

impl Spot {
    pub fn mistake(self, cause: impl ToString) -> Mistake {
        Mistake { spot: self, cause: cause.to_string() }
    }
}

/// Checks what a dungeon holds beside its grid.
pub(super) fn check(dungeon: &Dungeon) -> Result<(), Mistake> {
    let size = dungeon.grid().size();
    let on_map = |cell: Cell, spot: Spot, what: &str| match size.contains(cell) {
        true => Ok(()),
        false => Err(spot.mistake(format!("{what} is at {cell}, outside the {size} map"))),
    };
    for (index, kind) in dungeon.catalog().sources().kinds.iter().enumerate() {
        kind.validate().map_err(|cause| Spot::Kind(index).mistake(cause))?;
    }
    for (index, route) in dungeon.routes().iter().enumerate() {
        let what = format!("a waypoint of the route {:?}", route.name);
        for (waypoint, &cell) in route.waypoints.iter().enumerate() {
            on_map(cell, Spot::Waypoint { route: index, waypoint }, &what)?;
        }
        let what = format!("a corner of an area of the route {:?}", route.name);
        for area in [route.start, route.end].into_iter().flatten() {
            on_map(area.min(), Spot::Route(index), &what)?;
            on_map(area.max(), Spot::Route(index), &what)?;
        }
    }
    for (mode, section) in dungeon.details().games.iter() {
        section.validate(dungeon).map_err(|cause| Spot::Section(mode).mistake(cause))?;
        for pin in section.pins() {
            on_map(pin.cell, Spot::Section(mode), &format!("a {}", pin.noun))?;
        }
    }
    let mut notes = dungeon.notes().iter().enumerate();
    notes.try_for_each(|(index, note)| on_map(note.cell, Spot::Note(index), "a note"))
}

pub(super) fn check_stacks(grid: &Grid) -> Result<(), String> {
    grid.blocks()
        .find(|(_, block)| Zone::ALL.iter().any(|&zone| block.stack(zone).len() > MAX_STACK))
        .map_or(Ok(()), |(cell, _)| {
            Err(format!("{cell} has more than the limit of {MAX_STACK} elements in one zone"))
        })
}

impl Mistake {
    /// The error for the file at `path`. Places cost nothing until one is needed: only now is
    /// `text` parsed again, into slices of itself.
    pub fn locate(self, text: &str, path: &Path) -> FileError {
        let error = FileError::content(path, self.cause);
        let outline = file::parse_ron::<Outline>(path, text).ok();
        match outline.and_then(|outline| outline.position(self.spot, text)) {
            Some(position) => error.at(position),
            None => error,
        }
    }
}

/// The text of each of the file's fields.
struct Outline<'a>(Pairs<FieldName, &'a RawValue>);

impl<'de> Deserialize<'de> for Outline<'de> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_struct("Dungeon", &[], Pairs::default()).map(Self)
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
        self.0.0.iter().find(|(FieldName::Named(key), _)| key == name).map(|field| field.1)
    }

    fn item(&self, list: &str, index: usize) -> Option<&'a RawValue> {
        self.field(list)?.into_rust::<Vec<_>>().ok()?.get(index).copied()
    }

    fn key(&self, map: &str, index: usize) -> Option<&'a RawValue> {
        Some(self.field(map)?.into_rust::<Pairs<_, IgnoredAny>>().ok()?.0.get(index)?.0)
    }

    fn position(&self, spot: Spot, text: &str) -> Option<Position> {
        let value = match spot {
            Spot::Kind(index) => self.item("kinds", index)?,
            Spot::Symbol(index) => self.key("legend", index)?,
            Spot::Row { row, .. } => self.item("rows", row)?,
            Spot::Block(index) => self.key("blocks", index)?,
            Spot::Route(index) => self.item("routes", index)?,
            Spot::Waypoint { route, waypoint } => {
                let route: RouteOutline = self.item("routes", route)?.into_rust().ok()?;
                *route.waypoints.get(waypoint)?
            }
            Spot::Note(index) => self.item("notes", index)?,
            Spot::Section(mode) => self.field(mode.name())?,
        };
        let value = value.get_ron();
        // A raw value starts with the comments before it, which a parser skips.
        let rest = ron::Deserializer::from_str(value).ok()?.remainder().len();
        let offset = value.as_ptr().addr().checked_sub(text.as_ptr().addr())? + value.len() - rest;
        let mut position = Position::after(text.get(..offset)?);
        if let Spot::Row { character, .. } = spot {
            position.column += 1 + character;
        }
        Some(position)
    }
}
