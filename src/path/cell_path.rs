//! `Path`, the result of a search, and its corners.

use std::f64::consts::SQRT_2;

use crate::grid::Cell;

/// Every cell from a start to a goal, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    cells: Vec<Cell>,
    diagonals: usize,
}

impl Path {
    pub(super) fn new(cells: Vec<Cell>) -> Self {
        debug_assert!(!cells.is_empty());
        let is_diagonal = |pair: &&[Cell]| pair[0].x != pair[1].x && pair[0].y != pair[1].y;
        Self { diagonals: cells.windows(2).filter(is_diagonal).count(), cells }
    }

    /// The path along straight and diagonal lines from each of `corners` to the next.
    pub(super) fn through(corners: &[Cell]) -> Self {
        let lines = corners.windows(2).map(|ends| {
            let (east, south) = (ends[1].x - ends[0].x, ends[1].y - ends[0].y);
            (ends[0], east, south, east.abs().max(south.abs()))
        });
        let steps: i32 = lines.clone().map(|(.., steps)| steps).sum();
        let (mut cells, mut diagonals) = (Vec::with_capacity(steps as usize + 1), 0);
        for (from, east, south, steps) in lines {
            diagonals += east.abs().min(south.abs()) as usize;
            let (east, south) = (east.signum(), south.signum());
            cells.extend((0..steps).map(|it| Cell::new(from.x + it * east, from.y + it * south)));
        }
        cells.extend(corners.last());
        Self { cells, diagonals }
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

    /// Its length, where a straight step or a climb is 1 and a diagonal √2, whatever they cost.
    pub fn length(&self) -> f64 {
        (self.steps() - self.diagonals) as f64 + self.diagonals as f64 * SQRT_2
    }
}

/// The ends of a way through `cells`, and the cells at which it turns.
pub(crate) fn corners(cells: &[Cell]) -> impl Iterator<Item = Cell> {
    (0..cells.len()).filter(|&index| is_corner(cells, index)).map(|index| cells[index])
}

/// Whether a way through `cells` ends or turns at the one with this `index`.
pub(crate) fn is_corner(cells: &[Cell], index: usize) -> bool {
    let around = index.checked_sub(1).and_then(|before| cells.get(before..=index + 1));
    around.is_none_or(|it| it[0].direction_to(it[1]) != it[1].direction_to(it[2]))
}
