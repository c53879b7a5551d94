//! What a player has seen of a map.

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
///
/// Any serde format can store it, compressed. Damaged data is an error, and never takes more
/// memory than its own length and that of the largest map.
///
/// ```
/// use undercroft::grid::{Cell, Size};
/// use undercroft::sight::Discovery;
///
/// let mut discovery = Discovery::new(Size::new(200, 200)?);
/// discovery.look([Cell::new(3, 4)]);
/// let saved = serde_json::to_string(&discovery)?;
/// assert_eq!(serde_json::from_str::<Discovery>(&saved)?, discovery);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
pub struct Discovery {
    size: Size,
    #[debug(skip)]
    cells: Vec<Visibility>,
    view: Vec<Cell>,
}

impl Discovery {
    /// A map of which nothing has been seen.
    pub fn new(size: Size) -> Self {
        let cells = vec![Visibility::Unseen; size.cell_count()];
        Self { size, cells, view: Vec::new() }
    }

    /// `cells` has one for each cell of `size`, row by row.
    pub(super) fn from_cells(size: Size, cells: Vec<Visibility>) -> Self {
        let in_view = size.area().cells().zip(&cells).filter(|(_, it)| **it == Visibility::InView);
        Self { size, view: in_view.map(|(cell, _)| cell).collect(), cells }
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What is known of `cell`. Nothing is known beyond the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> Visibility {
        let index = self.size.contains(cell).then(|| self.size.index(cell));
        index.map_or(Visibility::Unseen, |index| self.cells[index])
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
