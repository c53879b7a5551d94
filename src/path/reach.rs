//! Everywhere that a mover can get to from one cell.

use super::graph::MoveGraph;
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
    pub(super) fn flood(graph: &MoveGraph, start: Cell, with_jumps: bool) -> Self {
        let mut flood = Flood::new(graph.area);
        flood.seed(start, ());
        let mut step =
            |cell, side, ()| (graph.mask(cell) & Heading::straight(side).bit() != 0).then_some(());
        let mut count = 0;
        while let Some((cell, ())) = flood.advance(&mut step) {
            count += 1;
            if graph.links.may_touch(graph.index(cell)) {
                graph
                    .links
                    .leaving(cell, with_jumps)
                    .iter()
                    .for_each(|it| _ = flood.seed(it.to, ()));
            }
        }
        Self { count, area: graph.area, flood }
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
