//! A set of cells of any shape: a selection, or what a tool covers.

use std::sync::Arc;

use super::{Area, Cell, Side, checkpoint};

/// A set of cells. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// As tight as can be, so that equal sets are equal.
    bounds: Option<Area>,
    /// One for each cell of the bounds, row by row.
    inside: Arc<[bool]>,
}

impl Region {
    /// The cells of `area` for which `keep` holds.
    pub fn within(area: Area, keep: impl Fn(Cell) -> bool) -> Self {
        checkpoint(area.cell_count());
        let Some(bounds) = Area::around(area.cells().filter(|&cell| keep(cell))) else {
            return Self::default();
        };
        Self { bounds: Some(bounds), inside: bounds.cells().map(keep).collect() }
    }

    /// The smallest rectangle round it, unless it is empty.
    pub fn bounds(&self) -> Option<Area> {
        self.bounds
    }

    /// Whether it has no cell.
    pub fn is_empty(&self) -> bool {
        self.bounds.is_none()
    }

    /// Whether `cell` is in it.
    pub fn contains(&self, cell: Cell) -> bool {
        self.bounds.and_then(|bounds| bounds.index(cell)).is_some_and(|index| self.inside[index])
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let all = self.bounds.into_iter().flat_map(Area::cells);
        all.zip(self.inside.iter()).filter(|(_, inside)| **inside).map(|(cell, _)| cell)
    }

    /// The sides of its cells that face a cell outside it.
    pub fn border(&self) -> impl Iterator<Item = Side> {
        self.cells().flat_map(Side::all).filter(|side| !self.contains(side.beyond()))
    }

    /// The cells that are in either.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        let bounds = self.bounds.into_iter().chain(other.bounds).reduce(Area::union);
        bounds.map_or_else(Self::default, |bounds| {
            Self::within(bounds, |cell| self.contains(cell) || other.contains(cell))
        })
    }

    /// Those of its cells for which `keep` holds.
    #[must_use]
    pub fn filtered(&self, keep: impl Fn(Cell) -> bool) -> Self {
        self.bounds.map_or_else(Self::default, |bounds| {
            Self::within(bounds, |cell| self.contains(cell) && keep(cell))
        })
    }
}

impl From<Area> for Region {
    fn from(area: Area) -> Self {
        Self { bounds: Some(area), inside: std::iter::repeat_n(true, area.cell_count()).collect() }
    }
}

impl FromIterator<Cell> for Region {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let cells: Vec<Cell> = cells.into_iter().collect();
        let Some(bounds) = Area::around(cells.iter().copied()) else { return Self::default() };
        let mut inside = vec![false; bounds.cell_count()];
        cells.into_iter().filter_map(|cell| bounds.index(cell)).for_each(|at| inside[at] = true);
        Self { bounds: Some(bounds), inside: inside.into() }
    }
}
