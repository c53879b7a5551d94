//! What stands between the hero and the floor that they can't get to.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Subject;
use crate::grid::{Cell, Direction, Trait, Zone};
use crate::path::{Mover, Step, Validator};

/// For each cell that only obstacles keep the hero from, the first on the way that has fewest.
pub(super) fn first_on_the_way(subject: &Subject<'_>) -> FxHashMap<Cell, Cell> {
    let grid = subject.grid;
    let reached = grid.size().area().cells().filter(|&cell| subject.exploration.reaches(cell));
    let mut frontier: VecDeque<(Cell, Option<Cell>)> = reached.map(|cell| (cell, None)).collect();
    let mut firsts = FxHashMap::default();
    while let Some((cell, first)) = frontier.pop_front() {
        for side in Direction::ALL {
            let to = cell.step(side);
            if !grid.contains(to) || subject.exploration.reaches(to) || firsts.contains_key(&to) {
                continue;
            }
            let step = Step::new(grid, cell, side);
            if !step.enters.has_ground() || step.edge().is_wall() || !step.is_climbable() {
                continue;
            }
            let first = first.unwrap_or(to);
            firsts.insert(to, first);
            match Mover::Walker.admits(to, step.enters) {
                true => frontier.push_front((to, Some(first))),
                false => frontier.push_back((to, Some(first))),
            }
        }
    }
    firsts
}

/// What keeps a walker out of `cell`, such as "bookshelf" or "water".
pub(super) fn noun(subject: &Subject<'_>, cell: Cell) -> Option<String> {
    let block = subject.grid.block(cell);
    let mut things = block.stack(Zone::Center).iter().chain(block.ground());
    things.find(|it| it.has(Trait::BlocksWalking)).map(|it| subject.noun(it))
}

/// ", because of the bookshelf", or nothing if `cell` has no obstacle.
pub(super) fn cause(subject: &Subject<'_>, cell: Cell) -> String {
    noun(subject, cell).map(|noun| format!(", because of the {noun}")).unwrap_or_default()
}
