//! The breadth-first flood fill that rooms, reach, fills, the solver and the generator all use.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Area, Cell, CellMap, Direction, checkpoint};

/// A flood fill, which keeps a value for each cell that it has reached: a distance, the side that
/// it came from, or nothing. It can be given more seeds, and go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flood<T = (), S = CellMap<Option<T>>> {
    values: S,
    /// The cells that it has yet to spread from, in the order in which they were reached.
    queue: VecDeque<(Cell, T)>,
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
}

impl Flood<(), FxHashMap<Cell, Option<()>>> {
    /// A flood from `seed` alone, for a small part of a large map.
    pub fn starting_at(seed: Cell) -> Self {
        let mut flood = Self::with_store(FxHashMap::default());
        flood.seed(seed, ());
        flood
    }
}

impl<T: Copy, S: Store<T>> Flood<T, S> {
    pub fn with_store(values: S) -> Self {
        Self { values, queue: VecDeque::new() }
    }

    /// Reaches `cell`, and says whether that is new. A cell keeps the first value that it is given.
    #[inline]
    pub fn seed(&mut self, cell: Cell, value: T) -> bool {
        let Some(slot @ None) = self.values.slot(cell) else { return false };
        *slot = Some(value);
        self.queue.push_back((cell, value));
        true
    }

    /// How many cells it has yet to spread from.
    pub fn queued(&self) -> usize {
        self.queue.len()
    }

    /// Takes the next cell in the queue, for a caller who [seeds](Self::seed) what it leads to.
    #[inline]
    pub fn pop(&mut self) -> Option<(Cell, T)> {
        checkpoint(1);
        self.queue.pop_front()
    }

    /// Spreads from the next cell in the queue, and returns it. `step` is given that cell, a side
    /// and the cell's value, for each neighbour not yet reached, and returns the neighbour's value
    /// if the flood gets there.
    #[inline]
    pub fn advance(
        &mut self,
        step: &mut impl FnMut(Cell, Direction, T) -> Option<T>,
    ) -> Option<(Cell, T)> {
        let (cell, value) = self.pop()?;
        for side in Direction::ALL {
            let next = cell.step(side);
            if let Some(slot @ None) = self.values.slot(next) {
                *slot =
                    step(cell, side, value).inspect(|&value| self.queue.push_back((next, value)));
            }
        }
        Some((cell, value))
    }

    /// The cells that it [advances](Self::advance) through. It goes only as far as they are taken.
    pub fn spread(
        &mut self,
        mut step: impl FnMut(Cell, Direction, T) -> Option<T>,
    ) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || Some(self.advance(&mut step)?.0))
    }
}
