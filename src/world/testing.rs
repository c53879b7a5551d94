//! Maps of one row, for the tests of the world, the lints and the walking game.

use super::ElementId;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Destination, Element, Place, Properties, Zone};
use crate::sketch::{kind, sketch};

pub fn at(x: i32) -> Cell {
    Cell::new(x, 0)
}

pub fn row(picture: &str) -> Dungeon {
    Dungeon::new(sketch(&["", picture, ""]))
}

pub fn thing(name: &str, properties: impl FnOnce(&mut Properties)) -> Element {
    Element::new(kind(name)).with_properties(properties)
}

pub fn locked(name: &str, key: &str) -> Element {
    thing(name, |all| all.lock = Some(key.into()))
}

pub fn holding(name: &str, key: &str) -> Element {
    thing(name, |all| all.key = Some(key.into()))
}

pub fn marker(id: &str) -> Element {
    thing("marker", |all| all.id = Some(id.into()))
}

pub fn to(file: Option<&str>, marker: Option<&str>) -> Destination {
    Destination { file: file.map(Into::into), marker: marker.map(Into::into) }
}

pub fn stairs(id: &str, destination: Destination) -> Element {
    thing("stairs-down", |all| (all.id, all.leads_to) = (Some(id.into()), Some(destination)))
}

pub fn put(
    dungeon: &mut Dungeon,
    cell: Cell,
    zone: Zone,
    element: impl Into<Element>,
) -> ElementId {
    let index = dungeon.grid().block(cell).stack(zone).len();
    assert!(dungeon.grid_mut().place(cell, zone, element));
    ElementId::designed_at(Place { cell, zone, index })
}
