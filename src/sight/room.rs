//! Rooms: connected floor, bounded by walls, doors and void.

use crate::grid::{Cell, Flood, Grid};

/// Cells with ground that are joined by edges with no wall and no door, open or closed.
/// Furniture, water and heights don't divide a room, which is on one storey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    cells: Vec<Cell>,
}

impl Room {
    /// The room that `cell` is in, unless it is void.
    pub fn at(grid: &Grid, cell: Cell) -> Option<Self> {
        Self::fill(grid, cell, &mut Flood::new(grid.area()))
    }

    /// Every room, in the order of their first cells.
    pub fn all(grid: &Grid) -> impl Iterator<Item = Self> {
        let mut flood = Flood::new(grid.area());
        grid.area().cells().filter_map(move |cell| Self::fill(grid, cell, &mut flood))
    }

    /// Its cells, row by row. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether `cell` is in it.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// The room of `seed`, unless it is void or `flood` has reached it before.
    fn fill(grid: &Grid, seed: Cell, flood: &mut Flood) -> Option<Self> {
        if !grid.block(seed).has_ground() || !flood.seed(seed, ()) {
            return None;
        }
        let reached = flood.spread(|cell, side, ()| {
            let edge = grid.edge(cell, side);
            let is_open = !edge.is_wall() && !edge.is_door();
            (is_open && grid.block(cell.step(side)).has_ground()).then_some(())
        });
        let mut cells = Vec::from_iter(reached);
        cells.sort_unstable();
        Some(Self { cells })
    }
}
