//! Sizes of maps and rectangles of cells.

use derive_more::{Display, Into};
use serde::{Deserialize, Serialize};

use super::Cell;

/// The most cells that a map has along either side.
pub const MAX_SIDE: i32 = 2048;

/// The size of a map: from 1×1 to [`MAX_SIDE`] each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{width}×{height}")]
pub struct Size {
    width: i32,
    height: i32,
}

/// A size that no map can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a map of {width}×{height} cells is outside the limit of 1×1 to {MAX_SIDE}×{MAX_SIDE}")]
pub struct SizeError {
    width: i64,
    height: i64,
}

impl Size {
    /// Checks a width and a height against the limits.
    pub fn new(width: impl Into<i64>, height: impl Into<i64>) -> Result<Self, SizeError> {
        let (width, height) = (width.into(), height.into());
        let allowed = 1..=i64::from(MAX_SIDE);
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self { width: width as i32, height: height as i32 })
        } else {
            Err(SizeError { width, height })
        }
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.height
    }

    /// The number of cells.
    pub const fn cell_count(self) -> usize {
        (self.width * self.height) as usize
    }

    /// Whether a map of this size has `cell`.
    pub const fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// Every cell of a map of this size.
    pub fn area(self) -> Area {
        Area::spanning(Cell::new(0, 0), Cell::new(self.width - 1, self.height - 1))
    }

    /// The cells of `area` that a map of this size has, row by row.
    pub(crate) fn cells_in(self, area: Area) -> impl Iterator<Item = Cell> {
        area.intersection(self.area()).into_iter().flat_map(Area::cells)
    }

    /// Where `cell` falls on a map whose opposite borders meet.
    pub(crate) const fn wrapped(self, cell: Cell) -> Cell {
        Cell::new(cell.x.rem_euclid(self.width()), cell.y.rem_euclid(self.height()))
    }

    /// The place of `cell`, which must be on the map, in an array that goes row by row.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }
}

/// A rectangle of at least one cell. Files hold it as two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Into, Serialize, Deserialize)]
#[serde(from = "(Cell, Cell)", into = "(Cell, Cell)")]
pub struct Area {
    min: Cell,
    max: Cell,
}

impl Area {
    /// The rectangle with `a` and `b` as opposite corners, both included.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self {
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            max: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The rectangle of `width` by `height` cells whose north-west corner is `corner`.
    pub(crate) fn sized(corner: Cell, width: i32, height: i32) -> Self {
        Self::spanning(corner, corner.offset(width - 1, height - 1))
    }

    /// The smallest rectangle that holds all of `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::from).reduce(Self::union)
    }

    /// The north-west corner.
    pub const fn min(self) -> Cell {
        self.min
    }

    /// The south-east corner.
    pub const fn max(self) -> Cell {
        self.max
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.max.x.saturating_sub(self.min.x).saturating_add(1)
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.max.y.saturating_sub(self.min.y).saturating_add(1)
    }

    /// The middle cell, or the one north-west of the middle.
    pub const fn center(self) -> Cell {
        self.min.offset((self.width() - 1) / 2, (self.height() - 1) / 2)
    }

    /// Whether `cell` is inside.
    pub const fn contains(self, cell: Cell) -> bool {
        self.min.x <= cell.x && cell.x <= self.max.x && self.min.y <= cell.y && cell.y <= self.max.y
    }

    /// The place of `cell` among [`Self::cells`], if it is inside.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> Option<usize> {
        let index = || ((cell.y - self.min.y) * self.width() + cell.x - self.min.x) as usize;
        self.contains(cell).then(index)
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Self::spanning(self.min, other.min).min,
            max: Self::spanning(self.max, other.max).max,
        }
    }

    /// The cells in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Self::spanning(self.min, other.min).max;
        let max = Self::spanning(self.max, other.max).min;
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// This rectangle with `margin` more cells on every side.
    #[must_use]
    pub fn grown(self, margin: u16) -> Self {
        let margin = i32::from(margin);
        Self { min: self.min.offset(-margin, -margin), max: self.max.offset(margin, margin) }
    }

    /// The cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Cell::new(x, y)))
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }
}

impl From<(Cell, Cell)> for Area {
    fn from((a, b): (Cell, Cell)) -> Self {
        Self::spanning(a, b)
    }
}
