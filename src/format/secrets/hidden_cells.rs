//! The set of cells that a players' copy leaves out.

use super::is_solid;
use crate::grid::{Cell, Direction, Grid, Size};

#[derive(Clone)]
pub(super) struct HiddenCells {
    size: Size,
    cells: Vec<bool>,
}

impl HiddenCells {
    pub fn new(size: Size, is_hidden: impl Fn(Cell) -> bool) -> Self {
        Self { size, cells: size.area().cells().map(is_hidden).collect() }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.cells[self.size.index(cell)]
    }

    pub fn is_known_floor(&self, grid: &Grid, cell: Cell) -> bool {
        let block = grid.block(cell);
        block.has_ground() && !is_solid(block) && !self.contains(cell)
    }

    /// `cell` must be on the map.
    pub fn set(&mut self, cell: Cell, is_hidden: bool) {
        self.cells[self.size.index(cell)] = is_hidden;
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.size.area().cells().filter(|&cell| self.contains(cell))
    }

    /// The cells, in groups that touch one another. Each is in depth-first order, which decides
    /// what ground and walls replace it, so a breadth-first `Flood` would change players' copies.
    pub fn groups(&self) -> impl Iterator<Item = Vec<Cell>> {
        let mut left = self.clone();
        self.iter().filter_map(move |seed| {
            let (mut group, mut open) = (Vec::new(), vec![seed]);
            while let Some(cell) = open.pop() {
                if left.contains(cell) {
                    left.set(cell, false);
                    group.push(cell);
                    open.extend(Direction::ALL.map(|side| cell.step(side)));
                }
            }
            (!group.is_empty()).then_some(group)
        })
    }
}
