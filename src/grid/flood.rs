//! The breadth-first flood fill that rooms, reach, fills and searches all use.

use rustc_hash::FxHashMap;

use super::{Area, Cell, Direction};

/// A flood fill over an area, which keeps a value for each cell that it has reached: a distance,
/// the side that it came from, or nothing. It can be given more seeds, and go on.
#[derive(Clone, Debug)]
pub(crate) struct Flood<T = ()> {
    indices: Indices,
    cells: Vec<Cell>,
    values: Vec<T>,
    /// How many of `cells` it has spread from.
    visited: usize,
}

/// For each cell, 1 + its index in the flood's lists, or 0.
#[derive(Clone, Debug)]
enum Indices {
    Dense(Area, Vec<u32>),
    Sparse(FxHashMap<Cell, u32>),
}

impl<T: Copy> Flood<T> {
    /// A flood that has reached nothing, and never leaves `area`.
    pub fn new(area: Area) -> Self {
        Self::of(Indices::Dense(area, vec![0; area.width() as usize * area.height() as usize]))
    }

    /// A flood with no bounds, whose memory follows what it reaches. It suits a small part of a
    /// large map.
    pub fn sparse() -> Self {
        Self::of(Indices::Sparse(FxHashMap::default()))
    }

    fn of(indices: Indices) -> Self {
        Self { indices, cells: Vec::new(), values: Vec::new(), visited: 0 }
    }

    /// Reaches `cell`, and says whether that is new. A cell keeps the first value that it is given.
    pub fn seed(&mut self, cell: Cell, value: T) -> bool {
        (self.index(cell) == Some(0)).then(|| self.reach(cell, value)).is_some()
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
            if self.index(cell.step(side)) == Some(0)
                && let Some(next) = step(cell, side, value)
            {
                self.reach(cell.step(side), next);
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
        Some(self.values[self.index(cell)?.checked_sub(1)? as usize])
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.get(cell).is_some()
    }

    /// The cells reached, in the order in which they were.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What [`Indices`] has for `cell`, unless that is out of bounds.
    #[inline]
    fn index(&self, cell: Cell) -> Option<u32> {
        match &self.indices {
            Indices::Dense(area, indices) => Some(indices[area.index(cell)?]),
            Indices::Sparse(indices) => Some(indices.get(&cell).copied().unwrap_or(0)),
        }
    }

    #[inline]
    fn reach(&mut self, cell: Cell, value: T) {
        self.cells.push(cell);
        self.values.push(value);
        let index = self.cells.len() as u32;
        match &mut self.indices {
            Indices::Dense(area, all) => _ = area.index(cell).inspect(|&at| all[at] = index),
            Indices::Sparse(all) => _ = all.insert(cell, index),
        }
    }
}
