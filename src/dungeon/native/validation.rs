//! Checks a dungeon whose file parses, and finds where in its text an error is.

use std::path::Path;

use ron::value::RawValue;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::DungeonError;
use super::error::Extent;
use super::schema::Pairs;
use crate::catalog::Field;
use crate::dungeon::{Class, Dungeon, Mode};
use crate::file::{self, FileError, Identifier, Position};
use crate::grid::{Cell, Grid, MAX_STACK, Zone};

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

/// Checks what a dungeon holds beside its grid.
pub(super) fn check(dungeon: &Dungeon) -> Result<(), LocatedError> {
    let area = dungeon.grid().area();
    let on_map = |cell: Cell, location: Location, noun| match area.contains(cell) {
        true => Ok(()),
        false => Err(location.error(DungeonError::OffMap { noun, cell, map: Extent(area) })),
    };
    for (index, kind) in dungeon.catalog().sources().kinds.iter().enumerate() {
        kind.validate().map_err(|cause| Location::Kind(index).error(cause))?;
    }
    check_fields(dungeon)?;
    for (index, route) in dungeon.routes().iter().enumerate() {
        let waypoints = route.waypoints.iter().enumerate().map(|(waypoint, &cell)| {
            (cell, Location::Waypoint { route: index, waypoint }, "waypoint")
        });
        let corners = [route.start, route.end].into_iter().flatten().flat_map(|area| {
            [area.min(), area.max()].map(|cell| (cell, Location::Route(index), "corner of an area"))
        });
        if let Some((cell, at, noun)) = waypoints.chain(corners).find(|it| !area.contains(it.0)) {
            let route = route.name.clone();
            return Err(at.error(DungeonError::RouteOffMap {
                noun,
                route,
                cell,
                map: Extent(area),
            }));
        }
    }
    for (mode, section) in dungeon.details().games.iter() {
        section.validate(dungeon).map_err(|cause| Location::Section(mode).error(cause))?;
        for pin in section.pins() {
            on_map(pin.cell, Location::Section(mode), pin.noun)?;
        }
    }
    let layers = &dungeon.details().layers;
    if let Some(index) = layers.first_fault() {
        return Err(Location::Layer(index).error(DungeonError::Layer(layers[index].name.clone())));
    }
    for (index, object) in dungeon.objects().enumerate() {
        let title = || object.title().to_owned();
        if !layers.get(object.layer).is_some_and(|layer| layer.holds_objects()) {
            return Err(
                Location::Object(index).error(DungeonError::NoObjectLayer(title(), object.layer))
            );
        }
        if !area.levels().contains(&object.level) {
            let cause = DungeonError::ObjectOffStoreys(title(), object.level);
            return Err(Location::Object(index).error(cause));
        }
        if !object.is_within_limits() {
            return Err(Location::Object(index).error(DungeonError::ObjectTooLarge(title())));
        }
    }
    if dungeon.object_grid().cell.contains(&0) {
        return Err(Location::Field("tiled").error(DungeonError::ZeroTileSize));
    }
    let mut notes = dungeon.notes().iter().enumerate();
    notes.try_for_each(|(index, note)| on_map(note.cell, Location::Note(index), "note"))
}

fn check_fields(dungeon: &Dungeon) -> Result<(), LocatedError> {
    let classes = dungeon.classes();
    if classes.len() > Class::MAX_COUNT {
        return Err(Location::Field("classes").error(DungeonError::TooManyClasses));
    }
    for (index, Class { name, fields }) in classes.iter().enumerate() {
        let error = |cause| Location::Class(index).error(cause);
        if name.is_empty() || classes[..index].iter().any(|other| other.name == *name) {
            return Err(error(DungeonError::ClassName(name.clone())));
        }
        Field::validate_all(fields)
            .map_err(|it| error(DungeonError::ClassFields(name.clone(), it)))?;
    }
    Field::validate_all(&dungeon.details().fields)
        .map_err(|cause| Location::Field("fields").error(DungeonError::Fields(cause)))
}

pub(super) fn check_stacks(grid: &Grid) -> Result<(), DungeonError> {
    grid.blocks()
        .find(|(_, block)| Zone::ALL.iter().any(|&zone| block.stack(zone).len() > MAX_STACK))
        .map_or(Ok(()), |(cell, _)| Err(DungeonError::StackTooHigh(cell)))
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
