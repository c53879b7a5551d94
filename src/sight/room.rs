//! Rooms: connected floor, bounded by walls, doors and void.

use crate::grid::{Cell, Direction, Grid};

/// Cells with ground that are joined by edges with no wall and no door, open or closed.
/// Furniture, water and heights don't divide a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    cells: Vec<Cell>,
}

impl Room {
    /// The room that `cell` is in, unless it is void.
    pub fn at(grid: &Grid, cell: Cell) -> Option<Self> {
        Self::flood(grid, cell, &mut vec![false; grid.size().cell_count()])
    }

    /// Every room, in the order of their first cells.
    pub fn all(grid: &Grid) -> impl Iterator<Item = Self> {
        let mut taken = vec![false; grid.size().cell_count()];
        grid.size().area().cells().filter_map(move |cell| Self::flood(grid, cell, &mut taken))
    }

    /// Its cells, row by row. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether `cell` is in it.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    fn flood(grid: &Grid, seed: Cell, taken: &mut [bool]) -> Option<Self> {
        let mut take = |cell: Cell| {
            grid.block(cell).has_ground()
                && !std::mem::replace(&mut taken[grid.size().index(cell)], true)
        };
        let mut cells = take(seed).then(|| vec![seed])?;
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for side in Direction::ALL {
                let edge = grid.edge(cell, side);
                if !edge.is_wall() && !edge.is_door() && take(cell.step(side)) {
                    cells.push(cell.step(side));
                }
            }
        }
        cells.sort_unstable();
        Some(Self { cells })
    }
}
