mod danger;
mod interaction;
mod mobs;
mod movement;
mod proof;
mod random_puzzles;
mod records;
mod rules;
mod stairs;
mod storeys;

use super::Command::{Choose, GoTo, Step, Use};
use super::*;
use crate::dungeon::Ambient;
use crate::grid::Direction::{self, East, North, South, West};
use crate::grid::{Element, Trait, Zone};
use crate::path::Route;
use crate::sketch::{kind, sketch};
use crate::world::testing::{at, holding, locked, marker, put, row, stairs, thing, to};
use crate::world::{ElementId, Figure};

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

/// Puts an element of the kind called `name` in `zone` of `cell`, with an id.
fn named(dungeon: &mut Dungeon, cell: Cell, zone: Zone, name: &str, id: &str) -> ElementId {
    put(dungeon, cell, zone, thing(name, |all| all.id = Some(id.into())))
}

/// `dungeon` with these rules, as a file lists them.
fn with_rules(mut dungeon: Dungeon, rules: &str) -> Dungeon {
    *dungeon.rules_mut() = crate::file::ron_options().from_str(&format!("[{rules}]")).unwrap();
    dungeon
}

/// The start in column 1, between a lever and a plate; then a gate, and an exit in column 4.
fn gatehouse(rules: &str) -> Dungeon {
    let mut dungeon = row(" . @ . . . ");
    named(&mut dungeon, at(0), Zone::Center, "lever", "lever");
    named(&mut dungeon, at(2), Zone::Center, "pressure-plate", "plate");
    named(&mut dungeon, at(3), Zone::West, "portcullis", "gate");
    named(&mut dungeon, at(4), Zone::Top, "marker", "exit");
    with_rules(dungeon, rules)
}

fn id_of(walk: &Walk, name: &str) -> ElementId {
    ElementId::designed_at(walk.original.grid().find_id(name).unwrap())
}

fn use_named(walk: &mut Walk, name: &str) -> Vec<Event> {
    run(walk, Use(id_of(walk, name)))
}

const EXAMPLE: &str = r#"
    (when: Used("lever"), then: [Toggle("gate"), Set("pulled")]),
    (when: Entered("plate"), only_if: [Not(Flag("pulled"))], once: true, then: [Close("gate"), Say("Click.")]),
    (when: Entered("exit"), then: [Win]),"#;
