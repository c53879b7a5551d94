//! Everywhere that a mover can get to from one cell.

use std::collections::VecDeque;

use super::Moves;
use super::masks::Masks;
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
    pub(super) fn nowhere(size: Size) -> Self {
        Self { size, reached: vec![false; size.cell_count()], count: 0 }
    }

    pub(super) fn flood(masks: &Masks, start: Cell) -> Self {
        let mut reach = Self::nowhere(masks.size());
        reach.reached[reach.size.index(start)] = true;
        let mut frontier = VecDeque::from([start]);
        while let Some(cell) = frontier.pop_front() {
            reach.count += 1;
            for heading in Heading::in_mask(masks.at(cell) & Moves::FourWay.mask()) {
                let next = heading.after(cell);
                if !std::mem::replace(&mut reach.reached[reach.size.index(next)], true) {
                    frontier.push_back(next);
                }
            }
        }
        reach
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
