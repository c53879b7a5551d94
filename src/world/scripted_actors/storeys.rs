//! The storeys that a script leads an actor through, as it takes the stairs in its way.

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Grid, Move, Script};
use crate::world::Figure;

/// A script that has not come back to where a lap began by this many steps is taken to repeat.
const MOST_STEPS: usize = 1 << 14;

/// An actor's level after each number of steps. It is empty for one who keeps to its storey.
#[derive(Clone, Debug, Default)]
pub(super) struct Storeys {
    levels: Vec<i8>,
    /// Where it goes on, after the last.
    loop_start: usize,
}

impl Storeys {
    pub fn of(grid: &Grid, figure: &Figure, script: &Script) -> Self {
        if figure.flies || !grid.has_storeys() {
            return Self::default();
        }
        let ((entrance, repeated), mut levels) = (script.parts(), Vec::new());
        let mut cell = walk(grid, figure.position.from, entrance, &mut levels);
        let (entered, mut laps) = (levels.len(), FxHashMap::default());
        while levels.len() < MOST_STEPS && !laps.contains_key(&cell) {
            laps.insert(cell, levels.len());
            cell = walk(grid, cell, repeated, &mut levels);
        }
        let loop_start = laps.get(&cell).copied().unwrap_or(entered);
        if loop_start == levels.len() {
            levels.push(cell.level as i8);
        }
        Self { levels, loop_start }
    }

    /// `cell` on the storey that the actor is on after `steps`.
    pub fn put(&self, cell: Cell, steps: u64) -> Cell {
        let (start, lap) = (self.loop_start as u64, (self.levels.len() - self.loop_start) as u64);
        let index = steps.checked_sub(start).and_then(|past| past.checked_rem(lap));
        let index = index.map_or(steps, |index| start + index);
        self.levels.get(index as usize).map_or(cell, |&level| cell.on(level.into()))
    }
}

/// Where `moves` lead from `cell`. The level of each cell that is left is added to `levels`.
fn walk(grid: &Grid, mut cell: Cell, moves: &[Move], levels: &mut Vec<i8>) -> Cell {
    for way in moves.iter().flat_map(|one| std::iter::repeat_n(one.way, one.cells.into())) {
        levels.push(cell.level as i8);
        cell = grid.size().wrapped(grid.beyond(cell, way));
    }
    cell
}
