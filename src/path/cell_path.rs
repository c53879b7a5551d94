//! `Path`, the result of a search, and its corners.

use std::f64::consts::SQRT_2;

use super::moves::Way;
use crate::grid::Cell;

/// Every cell from a start to a goal, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    cells: Vec<Cell>,
    diagonals: usize,
    /// The sums of the costs of its other steps, and of its diagonals before they are lengthened.
    straight_cost: u64,
    diagonal_cost: u64,
    /// The place among the cells of each that a teleporter leads to.
    landings: Vec<usize>,
}

impl Path {
    /// The path of no steps.
    pub(super) fn at(cell: Cell) -> Self {
        Self::with_room(cell, 0)
    }

    /// The same, with memory for so many `steps`.
    pub(super) fn with_room(cell: Cell, steps: usize) -> Self {
        let (mut cells, landings) = (Vec::with_capacity(steps + 1), Vec::new());
        cells.push(cell);
        Self { cells, diagonals: 0, straight_cost: 0, diagonal_cost: 0, landings }
    }

    /// Goes on to `cell`, at a `cost` for each unit of the move's length.
    #[inline]
    pub(super) fn push(&mut self, way: Way, cell: Cell, cost: u32) {
        if way == Way::Jump {
            self.landings.push(self.cells.len());
        }
        let is_diagonal = matches!(way, Way::Along(heading) if heading.is_diagonal());
        self.diagonals += usize::from(is_diagonal);
        self.diagonal_cost += u64::from(is_diagonal) * u64::from(cost);
        self.straight_cost += u64::from(!is_diagonal) * u64::from(cost);
        self.cells.push(cell);
    }

    /// The same cells and costs from the other end.
    pub(super) fn reversed(mut self) -> Self {
        self.cells.reverse();
        self.landings.reverse();
        self.landings.iter_mut().for_each(|index| *index = self.cells.len() - *index);
        self
    }

    /// Goes on from its end, `from`, in a straight or diagonal line over ground of one `cost`.
    #[inline]
    pub(super) fn push_line(&mut self, from: Cell, to: Cell, cost: u32) {
        let (east, south) = (to.x - from.x, to.y - from.y);
        let (steps, diagonals) = (east.abs().max(south.abs()), east.abs().min(south.abs()));
        let (east, south) = (east.signum(), south.signum());
        let cell = |nth| Cell { x: from.x + nth * east, y: from.y + nth * south, ..from };
        self.cells.extend((1..steps + 1).map(cell));
        self.diagonals += diagonals as usize;
        self.diagonal_cost += diagonals as u64 * u64::from(cost);
        self.straight_cost += (steps - diagonals) as u64 * u64::from(cost);
    }

    /// This path and `next`, which starts where this ends.
    pub(super) fn followed_by(mut self, next: &Self) -> Self {
        self.cells.pop();
        self.landings.extend(next.landings.iter().map(|index| index + self.cells.len()));
        self.cells.extend(&next.cells);
        self.diagonals += next.diagonals;
        self.straight_cost += next.straight_cost;
        self.diagonal_cost += next.diagonal_cost;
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

    /// The sum of what its validator asks for its steps, a diagonal's taken √2 times. A jump costs
    /// the validator's [`least_cost`](super::Validator::least_cost), and at least 1.
    pub fn cost(&self) -> f64 {
        self.straight_cost as f64 + self.diagonal_cost as f64 * SQRT_2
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
