//! Traps and a patrol. Both keep off the main way, and there is a way round each.

use rustc_hash::FxHashSet;

use super::builder::{Builder, distance};
use super::config::PUZZLES;
use super::survey::neighbours;
use crate::grid::{Cell, Value};
use crate::path::Route;

const EVERYWHERE: std::ops::RangeInclusive<u32> = 0..=u32::MAX;

pub(super) fn add(builder: &mut Builder) {
    if builder.random.chance(PUZZLES.patrol_chance) {
        add_patrol(builder);
    }
    if builder.random.chance(PUZZLES.trap_chance) {
        for _ in 0..builder.random.range(1..=PUZZLES.most_traps) {
            for spot in builder.free_spots(&EVERYWHERE, 1) {
                let damage = ("damage".to_owned(), Value::Int(PUZZLES.trap_damage));
                builder.place_with(spot.cell, &PUZZLES.trap, |all| all.custom.extend([damage]));
            }
        }
    }
}

/// Its beat is far from the way, and from all that the hero needs.
fn add_patrol(builder: &mut Builder) -> Option<()> {
    let is_apart =
        |cell| builder.needed.iter().all(|&it| distance(it, cell) >= PUZZLES.patrol_distance);
    let remote = builder.spots.iter().filter(|it| it.aside >= PUZZLES.patrol_distance);
    let remote = Vec::from_iter(remote.map(|it| it.cell).filter(|&cell| is_apart(cell)));
    let (grid, allowed) = (builder.dungeon.grid(), FxHashSet::<&Cell>::from_iter(&remote));
    let beat_from = |first: Cell| {
        let onward = |&cell: &Cell| {
            let farther = |to: &Cell| distance(first, *to) > distance(first, cell);
            neighbours(grid, cell).into_iter().filter(|to| allowed.contains(to)).find(farther)
        };
        Some(vec![first, std::iter::successors(Some(first), onward).nth(PUZZLES.beat)?])
    };
    let waypoints = (0..PUZZLES.tries).find_map(|_| beat_from(*builder.random.pick(&remote)?))?;
    let mob = builder.random.pick(&PUZZLES.patrols).map(|it| it.kind.name().to_owned());
    builder.spots.retain(|it| !waypoints.contains(&it.cell));
    let route = Route::new("patrol", waypoints);
    let route = Route { mob, colour: PUZZLES.patrol_colour, patrol: true, chases: true, ..route };
    builder.dungeon.routes_mut().push(route);
    Some(())
}
