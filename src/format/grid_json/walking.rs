//! What a game needs to find the paths that `undercroft path` finds for a walker.

use serde::Serialize;

use crate::format::PrintedCell;
use crate::format::collision::Collision;
use crate::grid::{Cell, Direction};
use crate::path::{Mover, Teleporters, steps_from};

/// A step, one way, that doesn't lead to a neighbour on the same storey.
#[derive(Serialize)]
pub(super) struct Link {
    from: PrintedCell,
    to: PrintedCell,
    by: Means,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Means {
    Stairs,
    Ladder,
    Teleporter,
}

/// A bit for each side by which a walker steps from `cell` to its neighbour on the same storey.
pub(super) fn exits(collision: &Collision, cell: Cell) -> i32 {
    let is_exit = |&side: &Direction| {
        collision.passage(cell, side).leads_to().is_some_and(|to| to.level == cell.level)
    };
    let sides = Direction::ALL.into_iter().filter(|_| collision.is_walkable(cell));
    sides.filter(is_exit).map(|side| 1 << side as u32).sum()
}

pub(super) fn links(collision: &Collision) -> Vec<Link> {
    let grid = collision.grid();
    let starts = grid.has_storeys().then(|| grid.area().cells()).into_iter().flatten();
    let climbs = starts.filter(|&from| collision.is_walkable(from)).flat_map(|from| {
        let ends = steps_from(grid, &Mover::Walker, from).map(|(to, _)| to);
        ends.filter(move |to| to.level != from.level).map(move |to| {
            (from, to, if from.flat() == to.flat() { Means::Ladder } else { Means::Stairs })
        })
    });
    let jumps = Teleporters::of(grid).landings(grid, &Mover::Walker).into_iter();
    let jumps = jumps.filter(|&(from, _)| collision.is_walkable(from));
    let printed = |cell| PrintedCell::new(grid, cell);
    (climbs.chain(jumps.map(|(from, to)| (from, to, Means::Teleporter))))
        .map(|(from, to, by)| Link { from: printed(from), to: printed(to), by })
        .collect()
}
