//! Everywhere that a mover can get to from one cell.

use std::collections::VecDeque;

use super::Moves;
use super::masks::MoveMasks;
use super::moves::Heading;
use crate::grid::{Cell, Size};

/// The cells that can be reached from a start, the start among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    size: Size,
    reached: Vec<bool>,
    count: usize,
}

impl Reach {
    /// From a `start` that is off the map, nothing is reached. This takes a byte a cell, where a
    /// `Flood`, which keeps the order too, takes nine.
    pub(super) fn flood(masks: &MoveMasks, start: Cell) -> Self {
        let size = masks.size();
        let (mut reached, mut count) = (vec![false; size.cell_count()], 0);
        let mut is_new = |cell| !std::mem::replace(&mut reached[size.index(cell)], true);
        let mut frontier = VecDeque::new();
        frontier.extend((size.contains(start) && is_new(start)).then_some(start));
        while let Some(cell) = frontier.pop_front() {
            count += 1;
            for heading in Heading::in_mask(masks.at(cell) & Moves::FourWay.mask()) {
                let next = heading.after(cell);
                if is_new(next) {
                    frontier.push_back(next);
                }
            }
        }
        Self { size, reached, count }
    }

    /// Whether `cell` can be reached.
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.reached[self.size.index(cell)]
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
