//! Everywhere that a mover can get to from one cell.

use super::masks::MoveMasks;
use super::moves::Heading;
use crate::grid::{Cell, Flood, Size};

/// The cells that can be reached from a start, the start among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    size: Size,
    flood: Flood,
    count: usize,
}

impl Reach {
    /// From a `start` that is off the map, nothing is reached.
    pub(super) fn flood(masks: &MoveMasks, start: Cell) -> Self {
        let mut flood = Flood::new(masks.size().area());
        flood.seed(start, ());
        let step =
            |cell, side, ()| (masks.at(cell) & Heading::straight(side).bit() != 0).then_some(());
        Self { count: flood.spread(step).count(), size: masks.size(), flood }
    }

    /// Whether `cell` can be reached.
    pub fn contains(&self, cell: Cell) -> bool {
        self.flood.contains(cell)
    }

    /// How many cells can be reached.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size.area().cells().filter(|&cell| self.contains(cell))
    }
}
