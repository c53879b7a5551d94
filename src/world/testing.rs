//! Maps of one row, for the tests of the world, the lints and the walking game.

use super::ElementId;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Destination, Element, Place, Properties, Zone};
use crate::sketch::{building, kind, sketch};

pub fn at(x: i32) -> Cell {
    Cell::new(x, 0)
}

pub fn row(picture: &str) -> Dungeon {
    Dungeon::new(sketch(&["", picture, ""]))
}

/// The cell in column `x`, one storey up.
pub fn up(x: i32) -> Cell {
    at(x).above()
}

/// A [`row`] with another over it.
pub fn rows(lower: &str, upper: &str) -> Dungeon {
    Dungeon::new(building(&[(0, &["", lower, ""]), (1, &["", upper, ""])]))
}

/// Stairs up to a landing in column 4. The floor under the landing is cut off.
pub fn staircase() -> Dungeon {
    rows(" @ 1 2 3 . . ", "         . . ")
}

/// The three sides that the last step of a [`staircase`] passes.
pub fn stair_sides() -> [(Cell, Zone); 3] {
    [(at(3), Zone::East), (up(3), Zone::East), (up(4), Zone::West)]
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
