//! A room, or much of one, that a hero on foot can't get to. Scenery is left alone.

use std::cell::LazyCell;

use super::patches::middle;
use super::{Findings, Subject, obstacles, unreachable_storey};
use crate::grid::{Cell, Direction, Flood, Trait};
use crate::path::{Mover, can_stand, step_to};
use crate::sight::Room;

/// Less floor than this, cut off from the rest of its room, is just a gap behind the furniture.
const MIN_POCKET: usize = 9;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    let could_matter = |(cell, _)| {
        is_unreached(subject, cell) && (is_indoors(subject, cell) || has_goal(subject, cell))
    };
    // Most maps need no sorting into rooms.
    if !subject.dungeon.game().has_hero() || !grid.blocks().any(could_matter) {
        return;
    }
    let (origin, lost_storeys) = (subject.origin(), unreachable_storey::levels(subject));
    let mut visited = Flood::new(grid.area());
    let first_obstacles = LazyCell::new(|| obstacles::first_on_the_way(subject));
    for room in Room::all(grid).filter(|it| !lost_storeys.contains(&it.cells()[0].level)) {
        let mut unreached =
            room.cells().iter().copied().filter(|&cell| is_unreached(subject, cell));
        let (cells, what, remedy) =
            if room.cells().iter().any(|&it| subject.exploration.reaches(it)) {
                let pocket = unreached.find_map(|cell| {
                    let cells = pocket(subject, &room, cell, &mut visited);
                    matters(subject, &cells, MIN_POCKET).then_some(cells)
                });
                (pocket, "part of the room", "Clear a way to it, with steps of one level at most")
            } else {
                let cells =
                    Some(unreached.collect::<Vec<_>>()).filter(|cells| matters(subject, cells, 1));
                (cells, "room", "Give it a door or a corridor, or clear the one that it has")
            };
        if let Some(cell) = cells.as_deref().and_then(middle) {
            let obstacle = first_obstacles.get(cell).flatten().and_then(|at| {
                Some(format!("The {} at {at} is in the way", obstacles::noun(subject, at)?))
            });
            let remedy = obstacle.as_deref().unwrap_or(remedy);
            let message = format_args!("This {what} can't be reached from {origin}. {remedy}.");
            findings.warning(cell, message);
        }
    }
}

fn is_unreached(subject: &Subject<'_>, cell: Cell) -> bool {
    !subject.exploration.reaches(cell) && can_stand(subject.grid, &Mover::Walker, cell)
}

fn is_indoors(subject: &Subject<'_>, cell: Cell) -> bool {
    !subject.grid.block(cell).ground_traits().has(Trait::Outdoors)
}

/// Whether `cell` has stairs, or is beside a chest that can be opened from nowhere else.
fn has_goal(subject: &Subject<'_>, cell: Cell) -> bool {
    let grid = subject.grid;
    let beside = |cell: Cell| {
        let open = move |side: &Direction| !grid.edge(cell, *side).is_wall();
        Direction::ALL.into_iter().filter(open).map(move |side| cell.step(side))
    };
    let is_unreached_chest = |chest: Cell| {
        grid.block(chest).holds(Trait::Container)
            && !beside(chest).any(|it| subject.exploration.reaches(it))
    };
    grid.block(cell).holds(Trait::Stairs) || beside(cell).any(is_unreached_chest)
}

fn matters(subject: &Subject<'_>, cells: &[Cell], least: usize) -> bool {
    let indoors = cells.iter().filter(|&&cell| is_indoors(subject, cell)).count();
    (indoors >= least && 2 * indoors > cells.len()) || cells.iter().any(|&it| has_goal(subject, it))
}

/// The floor of `room` that is joined to `seed`, unless it has been `visited` before.
fn pocket(subject: &Subject<'_>, room: &Room, seed: Cell, visited: &mut Flood) -> Vec<Cell> {
    visited.seed(seed, ());
    let step = |cell: Cell, side, ()| {
        let (to, _) = step_to(subject.grid, &Mover::Walker, cell, side)?;
        room.contains(to).then_some(())
    };
    visited.spread(step).collect()
}
