//! Everywhere that a mover can get to from one cell.

use super::masks::MoveMasks;
use super::moves::Heading;
use crate::grid::{Cell, Flood, Size};

/// The cells that can be reached from a start, the start among them.
#[derive(Clone, Debug)]
pub struct Reach {
    size: Size,
    flood: Flood,
}

impl Reach {
    /// From a `start` that is off the map, nothing is reached.
    pub(super) fn flood(masks: &MoveMasks, start: Cell) -> Self {
        let (size, bytes) = (masks.size(), masks.bytes());
        let mut flood = Flood::new(size.area());
        flood.seed(start, ());
        flood.spread(|cell, side, ()| {
            (bytes[size.index(cell)] & Heading::straight(side).bit() != 0).then_some(())
        });
        Self { size, flood }
    }

    /// Whether `cell` can be reached.
    pub fn contains(&self, cell: Cell) -> bool {
        self.flood.contains(cell)
    }

    /// How many cells can be reached.
    pub fn count(&self) -> usize {
        self.flood.cells().len()
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size.area().cells().filter(|&cell| self.contains(cell))
    }
}

impl PartialEq for Reach {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.cells().eq(other.cells())
    }
}

impl Eq for Reach {}
