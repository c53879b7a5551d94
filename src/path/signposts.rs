//! The table of the fast searches: all that they ask about a cell, in one line of the cache.

use super::Moves;
use super::jumps::Jump;
use super::landmarks::Bearings;
use crate::grid::{Cell, Size};

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Signpost {
    pub bearings: Bearings,
    /// By the number of their heading.
    pub jumps: [Jump; 8],
}

/// A signpost for each cell, for one set of moves.
#[derive(Clone)]
pub(super) struct Signposts {
    pub size: Size,
    pub moves: Moves,
    /// Row by row.
    pub cells: Vec<Signpost>,
    /// Without them, bearings say nothing.
    pub has_landmarks: bool,
}

impl Signposts {
    pub fn blank(size: Size, moves: Moves) -> Self {
        let cells = vec![Signpost::default(); size.cell_count()];
        Self { size, moves, cells, has_landmarks: false }
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> &Signpost {
        &self.cells[self.size.index(cell)]
    }

    /// Whether `cell` was in the landmarks' region when they were placed.
    pub fn covers(&self, cell: Cell) -> bool {
        self.has_landmarks && self.at(cell).bearings.are_known()
    }

    /// What gives, for a cell, a length that no way from it to `goal` is below.
    #[inline(always)]
    pub fn gaps_to(&self, goal: Cell) -> impl Fn(Cell) -> u32 {
        let aim = self.has_landmarks.then(|| self.at(goal).bearings);
        move |cell| aim.as_ref().map_or(0, |aim| self.at(cell).bearings.gap(aim))
    }
}
