//! One cell's side of an edge.

use derive_more::{From, Into};
use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Grid, Place, Zone};

/// One cell's side of an edge: where a door is, or where to stand and which way to face.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, From, Into, Serialize, Deserialize,
)]
#[serde(from = "(Cell, Direction)", into = "(Cell, Direction)")]
pub struct Side {
    /// The cell that owns it.
    pub cell: Cell,
    /// Which of its four sides it is.
    pub direction: Direction,
}

impl Side {
    /// The four sides of `cell`, clockwise from north.
    pub(crate) fn all(cell: Cell) -> [Self; 4] {
        Direction::ALL.map(|direction| Self { cell, direction })
    }

    /// Over many cells, these give each edge between two of them once.
    pub(crate) fn east_and_south(cell: Cell) -> [Self; 2] {
        [Direction::East, Direction::South].map(|direction| Self { cell, direction })
    }

    /// The side that `place` is on, if it is on one.
    pub(crate) fn of(place: Place) -> Option<Self> {
        place.zone.side().map(|direction| Self { cell: place.cell, direction })
    }

    pub(crate) fn zone(self) -> Zone {
        self.direction.into()
    }

    /// The neighbour across the edge.
    pub(crate) fn beyond(self) -> Cell {
        self.cell.step(self.direction)
    }

    /// The neighbour's side of the same edge.
    pub(crate) fn flipped(self) -> Self {
        Self { cell: self.beyond(), direction: self.direction.opposite() }
    }

    /// The side of this edge to build on: this one, unless the other has more to stand on.
    pub(crate) fn supported(self, grid: &Grid) -> Self {
        let support = |cell| (grid.contains(cell), grid.block(cell).has_ground());
        if support(self.beyond()) > support(self.cell) { self.flipped() } else { self }
    }
}
