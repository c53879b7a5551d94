//! The breadth-first flood fill that rooms, fills, the solver and the generator all use.

use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use super::{Area, Cell, CellMap, Direction};

/// A flood fill, which keeps a value for each cell that it has reached: a distance, the side that
/// it came from, or nothing. It can be given more seeds, and go on.
#[derive(Clone, Debug)]
pub(crate) struct Flood<T = (), S = CellMap<Option<T>>> {
    values: S,
    cells: Vec<Cell>,
    /// How many of `cells` it has spread from.
    visited: usize,
    value_type: PhantomData<T>,
}

/// Where a flood keeps its values. A hash map suits a small part of a large map.
pub(crate) trait Store<T> {
    /// The value of `cell` if it has been reached, unless the flood may not go there.
    fn slot(&mut self, cell: Cell) -> Option<&mut Option<T>>;
}

impl<T: Clone> Store<T> for CellMap<Option<T>> {
    #[inline]
    fn slot(&mut self, cell: Cell) -> Option<&mut Option<T>> {
        self.get_mut(cell)
    }
}

impl<T> Store<T> for FxHashMap<Cell, Option<T>> {
    fn slot(&mut self, cell: Cell) -> Option<&mut Option<T>> {
        Some(self.entry(cell).or_default())
    }
}

impl<T: Copy> Flood<T> {
    /// A flood that has reached nothing, and never leaves `area`.
    pub fn new(area: Area) -> Self {
        Self::with_store(CellMap::new(area, None))
    }

    /// The value of `cell`, if it has been reached.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.values[cell]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.get(cell).is_some()
    }

    /// The values alone, which take less memory.
    pub fn into_values(self) -> CellMap<Option<T>> {
        self.values
    }
}

impl<T: Copy, S: Store<T>> Flood<T, S> {
    pub fn with_store(values: S) -> Self {
        Self { values, cells: Vec::new(), visited: 0, value_type: PhantomData }
    }

    /// Reaches `cell`, and says whether that is new. A cell keeps the first value that it is given.
    #[inline]
    pub fn seed(&mut self, cell: Cell, value: T) -> bool {
        let Some(slot @ None) = self.values.slot(cell) else { return false };
        *slot = Some(value);
        self.cells.push(cell);
        true
    }

    /// Spreads from the next cell in the queue, and returns it. `step` is given that cell, a side
    /// and the cell's value, for each neighbour not yet reached, and returns the neighbour's value
    /// if the flood gets there.
    #[inline]
    pub fn advance(
        &mut self,
        mut step: impl FnMut(Cell, Direction, T) -> Option<T>,
    ) -> Option<(Cell, T)> {
        let cell = *self.cells.get(self.visited)?;
        let value = (*self.values.slot(cell)?)?;
        self.visited += 1;
        for side in Direction::ALL {
            if let Some(slot @ None) = self.values.slot(cell.step(side)) {
                *slot = step(cell, side, value).inspect(|_| self.cells.push(cell.step(side)));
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

    /// The cells reached, in the order in which they were.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}
