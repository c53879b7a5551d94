//! Cells and the four directions between them.

use std::cmp::Ordering;

use derive_more::{Display, From, Into};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A position on the map, from 0, with x to the east and y to the south. Cells sort row by row.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, From, Into, Serialize, Deserialize,
)]
#[display("({x}, {y})")]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Its north-west corner, in cells from that of the map.
    pub(crate) fn corner(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into())
    }

    /// The cell `east` columns and `south` rows away.
    #[must_use]
    pub const fn offset(self, east: i32, south: i32) -> Self {
        Self::new(self.x.saturating_add(east), self.y.saturating_add(south))
    }

    /// The neighbour in `direction`.
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        self.steps(direction, 1)
    }

    /// The cell `count` steps away in `direction`.
    #[must_use]
    pub const fn steps(self, direction: Direction, count: i32) -> Self {
        match direction {
            Direction::North => self.offset(0, count.saturating_neg()),
            Direction::East => self.offset(count, 0),
            Direction::South => self.offset(0, count),
            Direction::West => self.offset(count.saturating_neg(), 0),
        }
    }

    /// The direction in which `other` is this cell's neighbour, if it is one.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }

    /// The direction that points most nearly at `other`, unless that is this cell.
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
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
