//! Sizes of maps and rectangles of cells.

use std::ops::RangeInclusive;

use derive_more::{Display, Into};
use serde::{Deserialize, Serialize};

use super::Cell;

/// The most cells that a map has along either side.
pub const MAX_SIDE: i32 = 2048;

/// The levels that a map's storeys may have.
pub const LEVELS: RangeInclusive<i32> = -16..=15;

/// The most cells that a map has on all its storeys together: 16 storeys of 1024×1024.
pub const MAX_CELLS: usize = 16 << 20;

/// The size of each storey of a map: from 1×1 to [`MAX_SIDE`] each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{width}×{height}")]
pub struct Size {
    width: i32,
    height: i32,
}

/// A size that no map can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SizeError(Excess);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Excess {
    #[error("a map of {width}×{height} cells is outside the limit of 1×1 to {MAX_SIDE}×{MAX_SIDE}")]
    Sides { width: i64, height: i64 },
    #[error("the level {0} is outside the limit of {low} to {high}", low = LEVELS.start(), high = LEVELS.end())]
    Level(i32),
    #[error("{storeys} storeys of {size} have more than the limit of {MAX_CELLS} cells")]
    Cells { storeys: usize, size: Size },
}

impl Size {
    /// Checks a width and a height against the limits.
    pub fn new(width: impl Into<i64>, height: impl Into<i64>) -> Result<Self, SizeError> {
        let (width, height) = (width.into(), height.into());
        let allowed = 1..=i64::from(MAX_SIDE);
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self { width: width as i32, height: height as i32 })
        } else {
            Err(SizeError(Excess::Sides { width, height }))
        }
    }

    /// Checks storeys of this size against the limits. Level 0 and those between count too.
    pub(crate) fn with_levels(self, levels: RangeInclusive<i32>) -> Result<Area, SizeError> {
        let (lowest, highest) = ((*levels.start()).min(0), (*levels.end()).max(0));
        if let Some(level) = [lowest, highest].into_iter().find(|it| !LEVELS.contains(it)) {
            return Err(SizeError(Excess::Level(level)));
        }
        let storeys = (highest - lowest + 1) as usize;
        match storeys * self.cell_count() <= MAX_CELLS {
            true => Ok(self.area().through(lowest..=highest)),
            false => Err(SizeError(Excess::Cells { storeys, size: self })),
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

    /// The number of cells on one storey.
    pub const fn cell_count(self) -> usize {
        (self.width * self.height) as usize
    }

    /// Whether a map of this size has the column and row of `cell`.
    pub const fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// Every cell on level 0 of a map of this size.
    pub fn area(self) -> Area {
        Area::spanning(Cell::new(0, 0), Cell::new(self.width - 1, self.height - 1))
    }

    /// The cells of `area` that a map of this size has, row by row.
    pub(crate) fn cells_in(self, area: Area) -> impl Iterator<Item = Cell> {
        let inside = area.intersection(self.area().through(area.levels()));
        inside.unwrap_or(area).cells_from(inside.map(Area::min))
    }

    /// Where `cell` falls on a map whose opposite borders meet.
    pub(crate) const fn wrapped(self, cell: Cell) -> Cell {
        Cell::new(cell.x.rem_euclid(self.width()), cell.y.rem_euclid(self.height())).on(cell.level)
    }

    /// The place of `cell`, which must be on the map, in an array that goes row by row
    /// through one storey.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }
}

/// A rectangle of at least one cell, on one storey or through several. Files hold it as two opposite corners.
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
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)).on(a.level.min(b.level)),
            max: Cell::new(a.x.max(b.x), a.y.max(b.y)).on(a.level.max(b.level)),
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

    /// The levels that it goes through.
    pub const fn levels(self) -> RangeInclusive<i32> {
        self.min.level..=self.max.level
    }

    /// The same rectangle on one storey.
    #[must_use]
    pub const fn on(self, level: i32) -> Self {
        Self { min: self.min.on(level), max: self.max.on(level) }
    }

    /// The same rectangle on each of `levels`.
    #[must_use]
    pub fn through(self, levels: RangeInclusive<i32>) -> Self {
        Self::spanning(self.min.on(*levels.start()), self.max.on(*levels.end()))
    }

    /// The number of storeys.
    pub(crate) const fn storey_count(self) -> i32 {
        self.max.level.saturating_sub(self.min.level).saturating_add(1)
    }

    /// The number of cells.
    pub(crate) const fn cell_count(self) -> usize {
        (self.width() as usize)
            .saturating_mul(self.height() as usize)
            .saturating_mul(self.storey_count() as usize)
    }

    /// The north-west corner, on its lowest storey.
    pub const fn min(self) -> Cell {
        self.min
    }

    /// The south-east corner, on its highest storey.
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

    /// The middle cell, or the one north-west of the middle, on its lowest storey.
    pub const fn center(self) -> Cell {
        self.min.offset((self.width() - 1) / 2, (self.height() - 1) / 2)
    }

    /// Whether `cell` is inside.
    pub const fn contains(self, cell: Cell) -> bool {
        let Self { min, max } = self;
        (min.x <= cell.x && cell.x <= max.x && min.y <= cell.y && cell.y <= max.y)
            && (min.level <= cell.level && cell.level <= max.level)
    }

    /// The place of `cell` among [`Self::cells`], if it is inside.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> Option<usize> {
        let row = || (cell.level - self.min.level) * self.height() + cell.y - self.min.y;
        let index = || (row() * self.width() + cell.x - self.min.x) as usize;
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
        (min.x <= max.x && min.y <= max.y && min.level <= max.level).then_some(Self { min, max })
    }

    /// This rectangle with `margin` more cells on every side.
    #[must_use]
    pub fn grown(self, margin: u16) -> Self {
        let margin = i32::from(margin);
        Self { min: self.min.offset(-margin, -margin), max: self.max.offset(margin, margin) }
    }

    /// The cells, storey by storey from the lowest, and row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.cells_from(Some(self.min))
    }

    /// Nested ranges would be shorter, but much slower in a `for` loop.
    #[inline]
    fn cells_from(self, first: Option<Cell>) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(first, move |&cell| match cell.x < self.max.x {
            true => Some(Cell { x: cell.x + 1, ..cell }),
            false => self.row_after(cell),
        })
    }

    /// The first cell of each row.
    pub(crate) fn rows(self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(Some(self.min), move |&row| self.row_after(row))
    }

    /// The first cell of the row after that of `cell`.
    #[inline]
    fn row_after(self, cell: Cell) -> Option<Cell> {
        match cell.y < self.max.y {
            true => Some(Cell { x: self.min.x, y: cell.y + 1, level: cell.level }),
            false => (cell.level < self.max.level).then(|| self.min.on(cell.level + 1)),
        }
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
