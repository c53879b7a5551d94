//! The breadth-first flood fill that rooms, reach, fills and searches all use.

use super::{Area, Cell, Direction};

/// A flood fill over an area, which keeps a value for each cell that it has reached: a distance,
/// the side that it came from, or nothing. It can be given more seeds, and go on.
#[derive(Clone, Debug)]
pub(crate) struct Flood<T = ()> {
    area: Area,
    /// For each cell of the area, 1 + its index in `cells`, or 0. Zeroed memory costs nothing
    /// until it is touched, so a small flood of a large area is cheap.
    indices: Vec<u32>,
    cells: Vec<Cell>,
    values: Vec<T>,
    /// How many of `cells` it has spread from.
    visited: usize,
}

impl<T: Copy> Flood<T> {
    /// A flood that has reached nothing, and never leaves `area`.
    pub fn new(area: Area) -> Self {
        let indices = vec![0; area.width() as usize * area.height() as usize];
        Self { area, indices, cells: Vec::new(), values: Vec::new(), visited: 0 }
    }

    /// Reaches `cell`, and says whether that is new. A cell keeps the first value that it is given.
    pub fn seed(&mut self, cell: Cell, value: T) -> bool {
        self.unreached(cell).map(|slot| self.reach(slot, cell, value)).is_some()
    }

    /// Spreads from the next cell in the queue, and returns it. `step` is given that cell, a side
    /// and the cell's value, for each neighbour not yet reached, and returns the neighbour's value
    /// if the flood gets there.
    pub fn advance(
        &mut self,
        mut step: impl FnMut(Cell, Direction, T) -> Option<T>,
    ) -> Option<(Cell, T)> {
        let (cell, value) = (*self.cells.get(self.visited)?, self.values[self.visited]);
        self.visited += 1;
        for side in Direction::ALL {
            if let Some(slot) = self.unreached(cell.step(side))
                && let Some(next) = step(cell, side, value)
            {
                self.reach(slot, cell.step(side), next);
            }
        }
        Some((cell, value))
    }

    /// [Advances](Self::advance) until the queue is empty, and returns the cells that it visited.
    pub fn spread(&mut self, mut step: impl FnMut(Cell, Direction, T) -> Option<T>) -> &[Cell] {
        let first = self.visited;
        while self.advance(&mut step).is_some() {}
        &self.cells[first..]
    }

    /// The value of `cell`, if it has been reached.
    pub fn get(&self, cell: Cell) -> Option<T> {
        Some(self.values[self.indices[self.slot(cell)?].checked_sub(1)? as usize])
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.get(cell).is_some()
    }

    /// The cells reached, in the order in which they were.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn slot(&self, cell: Cell) -> Option<usize> {
        let min = self.area.min();
        let slot = || ((cell.y - min.y) * self.area.width() + cell.x - min.x) as usize;
        self.area.contains(cell).then(slot)
    }

    fn unreached(&self, cell: Cell) -> Option<usize> {
        self.slot(cell).filter(|&slot| self.indices[slot] == 0)
    }

    fn reach(&mut self, slot: usize, cell: Cell, value: T) {
        self.cells.push(cell);
        self.values.push(value);
        self.indices[slot] = self.cells.len() as u32;
    }
}
