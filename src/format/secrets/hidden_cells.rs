//! The set of cells that a players' copy leaves out.

use crate::grid::{Area, Cell, CellMap, Direction, Grid};

#[derive(Clone)]
pub(super) struct HiddenCells(CellMap<bool>);

impl HiddenCells {
    pub fn new(area: Area, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut hidden = CellMap::new(area, false);
        cells.into_iter().for_each(|cell| hidden.set(cell, true));
        Self(hidden)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell]
    }

    pub fn is_known_floor(&self, grid: &Grid, cell: Cell) -> bool {
        let block = grid.block(cell);
        block.has_ground() && !block.is_solid() && !self.contains(cell)
    }

    pub fn set(&mut self, cell: Cell, is_hidden: bool) {
        self.0.set(cell, is_hidden);
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.0.bounds().cells().filter(|&cell| self.contains(cell))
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
