//! What a player has seen of a map.

use crate::grid::{Area, Cell, CellMap, Size};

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

/// The [`Visibility`] of every cell, on every storey. Reading a cell is one look-up, and a new view
/// costs only as much as the cells in it and in the last.
///
/// Any serde format can store it, compressed. Damaged data is an error, and never takes more
/// memory than its own length and that of the largest map.
///
/// ```
/// use undercroft::grid::{Cell, Size};
/// use undercroft::sight::Discovery;
///
/// let mut discovery = Discovery::new(Size::new(200, 200)?);
/// discovery.look([Cell::new(3, 4), Cell::new(3, 5).above()]);
/// let saved = serde_json::to_string(&discovery)?;
/// assert_eq!(serde_json::from_str::<Discovery>(&saved)?, discovery);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
pub struct Discovery {
    size: Size,
    /// It grows to the storeys that are seen.
    #[debug(skip)]
    cells: CellMap<Visibility>,
    view: Vec<Cell>,
}

impl Discovery {
    /// A map of which nothing has been seen.
    pub fn new(size: Size) -> Self {
        Self { size, cells: CellMap::new(size.area(), Visibility::Unseen), view: Vec::new() }
    }

    /// `known` has one for each cell of `area`, which is whole storeys of `size`.
    pub(super) fn from_cells(size: Size, area: Area, known: Vec<Visibility>) -> Self {
        let (mut cells, mut view) = (CellMap::new(area, Visibility::Unseen), Vec::new());
        for (cell, visibility) in area.cells().zip(known) {
            cells.set(cell, visibility);
            view.extend((visibility == Visibility::InView).then_some(cell));
        }
        Self { size, cells, view }
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Level 0, the storeys that have been seen, and those between.
    pub(super) fn area(&self) -> Area {
        self.cells.bounds()
    }

    /// What is known of `cell`. Nothing is known beyond the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> Visibility {
        self.cells[cell]
    }

    /// The cells that are in view, storey by storey and row by row.
    pub fn view(&self) -> &[Cell] {
        &self.view
    }

    /// Makes `view` the cells that are in view. Those that leave it stay seen.
    pub fn look(&mut self, view: impl IntoIterator<Item = Cell>) {
        let mut view: Vec<_> = view.into_iter().filter(|&cell| self.make_room(cell)).collect();
        view.sort();
        view.dedup();
        if view == self.view {
            return;
        }
        for (cells, visibility) in [(&self.view, Visibility::Seen), (&view, Visibility::InView)] {
            cells.iter().for_each(|&cell| self.cells.set(cell, visibility));
        }
        self.view = view;
    }

    /// Grows to the storey of `cell`, and says whether a map of this size can have that cell.
    fn make_room(&mut self, cell: Cell) -> bool {
        let old = self.area();
        if self.size.contains(cell)
            && !old.contains(cell)
            && let Ok(area) = self.size.with_levels(old.union(cell.into()).levels())
        {
            let mut cells = CellMap::new(area, Visibility::Unseen);
            old.cells().for_each(|cell| cells.set(cell, self.cells[cell]));
            self.cells = cells;
        }
        self.area().contains(cell)
    }
}
