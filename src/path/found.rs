//! What a search finds.

use std::f64::consts::SQRT_2;

use crate::grid::Cell;

/// Every cell from a start to a goal, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    cells: Vec<Cell>,
}

impl Path {
    pub(super) fn new(cells: Vec<Cell>) -> Self {
        debug_assert!(!cells.is_empty());
        Self { cells }
    }

    /// The cells, in order. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, in order.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// The number of steps.
    pub fn steps(&self) -> usize {
        self.cells.len() - 1
    }

    /// Its length, where a straight step is 1 and a diagonal √2, whatever they cost.
    pub fn length(&self) -> f64 {
        let is_diagonal = |pair: &&[Cell]| pair[0].x != pair[1].x && pair[0].y != pair[1].y;
        let diagonals = self.cells.windows(2).filter(is_diagonal).count();
        (self.steps() - diagonals) as f64 + diagonals as f64 * SQRT_2
    }
}
