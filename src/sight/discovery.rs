//! What a player has seen of a map.

use std::fmt;

use crate::grid::{Cell, Size};

/// How much is known of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Visibility {
    /// Never seen.
    #[default]
    Unseen,
    /// Seen before, but not now.
    Seen,
    /// Seen now.
    InView,
}

/// The [`Visibility`] of every cell. Reading a cell is one look-up, and a new view costs only as
/// much as the cells in it and in the last.
#[derive(Clone, PartialEq, Eq)]
pub struct Discovery {
    size: Size,
    cells: Vec<Visibility>,
    view: Vec<Cell>,
}

impl Discovery {
    /// A map of which nothing has been seen.
    pub fn new(size: Size) -> Self {
        let cells = vec![Visibility::Unseen; size.cell_count()];
        Self { size, cells, view: Vec::new() }
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What is known of `cell`. Nothing is known beyond the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> Visibility {
        if self.size.contains(cell) {
            self.cells[self.size.index(cell)]
        } else {
            Visibility::Unseen
        }
    }

    /// The cells that are in view, row by row.
    pub fn view(&self) -> &[Cell] {
        &self.view
    }

    /// Makes `view` the cells that are in view. Those that leave it stay seen.
    pub fn look(&mut self, view: impl IntoIterator<Item = Cell>) {
        let mut view: Vec<_> = view.into_iter().filter(|&cell| self.size.contains(cell)).collect();
        view.sort();
        view.dedup();
        if view == self.view {
            return;
        }
        for (cells, visibility) in [(&self.view, Visibility::Seen), (&view, Visibility::InView)] {
            cells.iter().for_each(|&cell| self.cells[self.size.index(cell)] = visibility);
        }
        self.view = view;
    }
}

impl fmt::Debug for Discovery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Discovery").field("view", &self.view).finish_non_exhaustive()
    }
}
