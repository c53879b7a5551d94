//! Everywhere that a mover can get to from one cell.

use super::Landings;
use super::masks::MoveMasks;
use super::moves::Heading;
use crate::grid::{Area, Cell, Flood};

/// The cells that can be reached from a start, the start among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    area: Area,
    flood: Flood,
    count: usize,
}

impl Reach {
    /// From a `start` that is off the map, nothing is reached.
    pub(super) fn flood(masks: &MoveMasks, start: Cell, landings: &Landings) -> Self {
        let mut flood = Flood::new(masks.area());
        flood.seed(start, ());
        let mut step =
            |cell, side, ()| (masks.at(cell) & Heading::straight(side).bit() != 0).then_some(());
        let (mut count, has_storeys) = (0, masks.area().storey_count() > 1);
        while let Some((cell, ())) = flood.advance(&mut step) {
            count += 1;
            if has_storeys {
                masks.links().leaving(cell).for_each(|to| _ = flood.seed(to, ()));
            }
            if let Some(&to) = landings.get(&cell) {
                flood.seed(to, ());
            }
        }
        Self { count, area: masks.area(), flood }
    }

    /// Whether `cell` can be reached.
    pub fn contains(&self, cell: Cell) -> bool {
        self.flood.contains(cell)
    }

    /// How many cells can be reached.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The cells, storey by storey and row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.area.cells().filter(|&cell| self.contains(cell))
    }
}
