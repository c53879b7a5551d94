//! The limits and the references that a dungeon must keep, beyond what its file's syntax ensures.

use super::DungeonError;
use super::error::Extent;
use super::location::{LocatedError, Location};
use crate::catalog::Field;
use crate::dungeon::{Class, Dungeon};
use crate::grid::Cell;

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
