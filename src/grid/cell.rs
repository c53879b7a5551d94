//! Cells and the four directions between them.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use derive_more::Display;
use glam::DVec2;
use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A position on the map, from 0, with x to the east and y to the south, on one storey. Cells sort
/// storey by storey, and row by row. Files hold one as `(x, y)` on level 0, and else as `(x, y, level)`.
#[derive(Clone, Copy, Default, PartialEq, Eq, derive_more::Debug)]
#[debug("{self}")]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The storey: 0 on the ground, and negative below it.
    pub level: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`, on level 0.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y, level: 0 }
    }

    /// The cell that is written `3,4` or, with a level, `3,4,1`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let numbers = text.split(',').map(|number| number.trim().parse().ok());
        match numbers.collect::<Option<Vec<i32>>>()?[..] {
            [x, y] => Some(Self::new(x, y)),
            [x, y, level] => Some(Self { x, y, level }),
            _ => None,
        }
    }

    /// The same column and row on another storey.
    #[must_use]
    pub const fn on(self, level: i32) -> Self {
        Self { level, ..self }
    }

    /// The same column and row on level 0.
    #[must_use]
    pub const fn flat(self) -> Self {
        self.on(0)
    }

    /// The same column and row one storey up.
    #[must_use]
    pub const fn above(self) -> Self {
        self.on(self.level.saturating_add(1))
    }

    /// The same column and row one storey down.
    #[must_use]
    pub const fn below(self) -> Self {
        self.on(self.level.saturating_sub(1))
    }

    /// Its north-west corner, in cells from that of the map.
    pub(crate) fn corner(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into())
    }

    /// The cell `east` columns and `south` rows away.
    #[must_use]
    pub const fn offset(self, east: i32, south: i32) -> Self {
        Self { x: self.x.saturating_add(east), y: self.y.saturating_add(south), ..self }
    }

    /// The neighbour in `direction`.
    #[must_use]
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        self.steps(direction, 1)
    }

    /// The cell `count` steps away in `direction`.
    #[must_use]
    #[inline]
    pub const fn steps(self, direction: Direction, count: i32) -> Self {
        // A table takes no branch, and searches go every way by turns.
        let [east, south] = [[0, -1], [1, 0], [0, 1], [-1, 0]][direction as usize];
        self.offset(count.saturating_mul(east), count.saturating_mul(south))
    }

    /// The direction in which `other` is this cell's neighbour, on any storey, if it is one.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction).flat() == other.flat())
    }

    /// The direction that points most nearly at `other`, unless that is in this column and row.
    pub(crate) fn facing(self, other: Self) -> Option<Direction> {
        let (east, south) = (other.x - self.x, other.y - self.y);
        Some(match (east, south) {
            (0, 0) => return None,
            (1.., _) if east >= south.abs() => Direction::East,
            (..0, _) if -east >= south.abs() => Direction::West,
            (_, 1..) => Direction::South,
            _ => Direction::North,
        })
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.level, self.y, self.x).cmp(&(other.level, other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Cell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [x, y, level] = [self.x, self.y, self.level].map(|it| u64::from(it as u32));
        state.write_u64(x ^ y << 24 ^ level << 48);
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { x, y, level: 0 } => write!(f, "({x}, {y})"),
            Self { x, y, level } => write!(f, "({x}, {y}, {level})"),
        }
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

/// Its column and row.
impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self { x, y, level: 0 } => (x, y).serialize(sink),
            Self { x, y, level } if sink.is_human_readable() => (x, y, level).serialize(sink),
            // A binary format stores no lengths, so the level goes in the high byte of the row.
            Self { x, y, level } => (x, y.wrapping_add(level << LEVEL_SHIFT)).serialize(sink),
        }
    }
}

const LEVEL_SHIFT: u32 = 24;

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        if source.is_human_readable() {
            return source.deserialize_tuple(3, CellVisitor);
        }
        let (x, packed) = <(i32, i32)>::deserialize(source)?;
        let level = packed.wrapping_add(1 << (LEVEL_SHIFT - 1)) >> LEVEL_SHIFT;
        Ok(Self { x, y: packed.wrapping_sub(level << LEVEL_SHIFT), level })
    }
}

struct CellVisitor;

impl<'de> Visitor<'de> for CellVisitor {
    type Value = Cell;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell, such as (3, 4) or, with a level, (3, 4, 1),")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Cell, A::Error> {
        let x = numbers.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let y = numbers.next_element()?.ok_or_else(|| Error::invalid_length(1, &self))?;
        let Some(level) = numbers.next_element()? else { return Ok(Cell::new(x, y)) };
        match numbers.next_element::<IgnoredAny>()? {
            None => Ok(Cell { x, y, level }),
            Some(_) => Err(Error::invalid_length(4, &self)),
        }
    }
}

/// A compass direction: a side of a block, or the way something faces.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    Serialize,
    Deserialize,
)]
#[display(rename_all = "lowercase")]
pub enum Direction {
    /// Towards `y - 1`.
    North,
    /// Towards `x + 1`.
    East,
    /// Towards `y + 1`.
    #[default]
    South,
    /// Towards `x - 1`.
    West,
}

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// This direction after `quarters` clockwise quarter turns; negative turns the other way.
    #[must_use]
    pub const fn turned(self, quarters: i32) -> Self {
        Self::ALL[((self as i32).wrapping_add(quarters) & 3) as usize]
    }

    /// The direction behind this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }
}
