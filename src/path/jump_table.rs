//! The table of the fast searches. Each cell has a 64-byte entry, which is one cache line: its
//! jump distances and its landmark distances.

use super::Moves;
use super::jumps::Jump;
use super::landmarks::LandmarkDistances;
use crate::grid::{Cell, Size};

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct TableEntry {
    pub landmarks: LandmarkDistances,
    /// By the number of their heading.
    pub jumps: [Jump; 8],
}

/// An entry for each cell, for one set of moves.
#[derive(Clone)]
pub(super) struct JumpTable {
    pub size: Size,
    pub moves: Moves,
    /// Row by row.
    pub cells: Vec<TableEntry>,
    /// Whether the landmark distances are valid.
    pub has_landmarks: bool,
}

impl JumpTable {
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> &TableEntry {
        &self.cells[self.size.index(cell)]
    }

    /// Whether `cell` was in the landmarks' region when they were placed.
    pub fn covers(&self, cell: Cell) -> bool {
        self.has_landmarks && self.at(cell).landmarks.are_known()
    }

    /// The landmark heuristic for `goal`: a lower bound on the distance from a cell to it.
    #[inline(always)]
    pub fn lower_bounds_to(&self, goal: Cell) -> impl Fn(Cell) -> u32 {
        let target = self.has_landmarks.then(|| self.at(goal).landmarks);
        move |cell| target.as_ref().map_or(0, |target| self.at(cell).landmarks.lower_bound(target))
    }
}
