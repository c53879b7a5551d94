//! `Path`, the result of a search, and its corners.

use std::f64::consts::SQRT_2;

use crate::grid::Cell;

/// Every cell from a start to a goal, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    cells: Vec<Cell>,
    diagonals: usize,
    /// The place among the cells of each that a teleporter leads to.
    landings: Vec<usize>,
}

impl Path {
    pub(super) fn new(cells: Vec<Cell>) -> Self {
        debug_assert!(!cells.is_empty());
        let is_diagonal = |pair: &&[Cell]| pair[0].x != pair[1].x && pair[0].y != pair[1].y;
        Self {
            diagonals: cells.windows(2).filter(is_diagonal).count(),
            cells,
            landings: Vec::new(),
        }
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
        Self { cells, diagonals, landings: Vec::new() }
    }

    /// This path, a jump from its end to the start of `next`, and that.
    pub(super) fn jumping_to(mut self, next: &Self) -> Self {
        self.landings.push(self.cells.len());
        self.cells.push(next.cells[0]);
        self.followed_by(next)
    }

    /// This path and `next`, which starts where this ends.
    pub(super) fn followed_by(mut self, next: &Self) -> Self {
        self.cells.pop();
        self.landings.extend(next.landings.iter().map(|index| index + self.cells.len()));
        self.cells.extend(&next.cells);
        self.diagonals += next.diagonals;
        self
    }

    /// The runs of cells between its jumps by teleporter. With no jump, there is one.
    pub fn walks(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        let starts = [0].into_iter().chain(self.landings.iter().copied());
        let ends = self.landings.iter().copied().chain([self.cells.len()]);
        starts.zip(ends).map(|(start, end)| &self.cells[start..end])
    }

    /// For each teleporter that it takes, that one's cell and the cell of arrival.
    pub fn jumps(&self) -> impl Iterator<Item = [Cell; 2]> + Clone {
        self.landings.iter().map(|&index| [self.cells[index - 1], self.cells[index]])
    }

    /// Whether the step to the cell with this `index` is a jump.
    pub(crate) fn jumps_to(&self, index: usize) -> bool {
        self.landings.binary_search(&index).is_ok()
    }

    /// The cells, in order. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, in order.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// The number of steps. A jump is one.
    pub fn steps(&self) -> usize {
        self.cells.len() - 1
    }

    /// Its length, where a straight step, a climb or a jump is 1 and a diagonal √2, whatever they cost.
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
