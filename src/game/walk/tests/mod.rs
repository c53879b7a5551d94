mod interaction;
mod mobs;
mod movement;
mod records;
mod stairs;

use super::{Command, Event, Walk};
use crate::game::Game;
use crate::grid::Cell;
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
