mod interaction;
mod mobs;
mod movement;
mod records;
mod stairs;

use super::{Command, Event, Walk};
use crate::dungeon::Dungeon;
use crate::game::Game;
use crate::grid::{Cell, Element, Place, Properties, Zone};
use crate::sketch::{kind, sketch};
use crate::world::ElementId;

fn at(x: i32) -> Cell {
    Cell::new(x, 0)
}

/// A dungeon of one row.
fn row(picture: &str) -> Dungeon {
    Dungeon::new(sketch(&["", picture, ""]))
}

fn thing(name: &str, properties: impl FnOnce(&mut Properties)) -> Element {
    Element::new(kind(name)).with_properties(properties)
}

fn put(dungeon: &mut Dungeon, cell: Cell, zone: Zone, element: impl Into<Element>) -> ElementId {
    let index = dungeon.grid().block(cell).stack(zone).len();
    assert!(dungeon.grid_mut().place(cell, zone, element));
    ElementId::designed_at(Place { cell, zone, index })
}

fn wait(walk: &mut Walk, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| walk.tick()).collect()
}

/// Does `command` to its end.
fn run(walk: &mut Walk, command: Command) -> Vec<Event> {
    let mut events = walk.apply(command).unwrap();
    while walk.is_moving() {
        events.extend(walk.tick());
    }
    events
}

fn place_of(walk: &Walk) -> Cell {
    walk.active().position.cell()
}
