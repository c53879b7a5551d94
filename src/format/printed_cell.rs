//! Cells as commands print them, and as JSON holds them for scripts and games.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::grid::{Cell, Grid};

/// Two numbers or, on a map with several storeys, always three.
#[derive(Clone, Copy)]
pub(crate) struct PrintedCell {
    cell: Cell,
    has_level: bool,
}

impl PrintedCell {
    pub fn new(grid: &Grid, cell: Cell) -> Self {
        Self { cell, has_level: grid.has_storeys() }
    }

    pub fn all(grid: &Grid, cells: &[Cell]) -> Vec<Self> {
        cells.iter().map(|&cell| Self::new(grid, cell)).collect()
    }
}

impl fmt::Display for PrintedCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cell { x, y, level } = self.cell;
        if self.has_level { write!(f, "{x},{y},{level}") } else { write!(f, "{x},{y}") }
    }
}

impl Serialize for PrintedCell {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        let Cell { x, y, level } = self.cell;
        if self.has_level { [x, y, level].serialize(sink) } else { [x, y].serialize(sink) }
    }
}
