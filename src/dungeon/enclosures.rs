//! Which cells are closed in by walls and doors.

use rustc_hash::FxHashMap;

use super::{Dungeon, walls};
use crate::grid::{Cell, Flood, Side};

/// Walls round more cells than this bound the world rather than a room.
pub(super) const LARGEST_ROOM: usize = 2500;

/// Says which cells are closed in by walls and doors, looking at each room once.
pub(crate) struct Enclosures {
    dungeon: Dungeon,
    known: FxHashMap<Cell, bool>,
}

impl Enclosures {
    pub fn of(dungeon: &Dungeon) -> Self {
        Self { dungeon: dungeon.clone(), known: FxHashMap::default() }
    }

    /// Whether `cell` is ground, or the opening of stairs, in a room or a corridor that has no gap in its walls.
    pub fn contains(&mut self, cell: Cell) -> bool {
        if let Some(&known) = self.known.get(&cell) {
            return known;
        }
        let has_ground =
            |cell| self.dungeon.grid().block(cell).has_ground() || self.dungeon.is_stairwell(cell);
        if !has_ground(cell) {
            return false;
        }
        let (mut flood, mut closed) = (Flood::starting_at(cell), true);
        let step = |cell, direction, ()| {
            let side = Side { cell, direction };
            if !closed || !walls::is_open(&self.dungeon, side) {
                return None;
            }
            let known = self.known.get(&side.beyond()).copied();
            let enters = known.is_none() && has_ground(side.beyond());
            closed &= known.unwrap_or(enters);
            enters.then_some(())
        };
        let room = Vec::from_iter(flood.spread(step).take(LARGEST_ROOM + 1));
        closed &= room.len() <= LARGEST_ROOM;
        self.known.extend(room.into_iter().map(|cell| (cell, closed)));
        closed
    }
}
