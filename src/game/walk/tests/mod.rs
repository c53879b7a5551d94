mod interaction;
mod mobs;
mod movement;
mod records;
mod stairs;
mod storeys;

use super::Command::{Choose, GoTo, Step, Use};
use super::*;
use crate::grid::Direction::{self, East, North, South, West};
use crate::grid::{Element, Trait, Zone};
use crate::path::Route;
use crate::sketch::{kind, sketch};
use crate::world::testing::{at, holding, locked, marker, put, row, stairs, thing, to};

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
