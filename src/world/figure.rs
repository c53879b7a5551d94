//! Whoever stands or moves on the map during a game, as plain data for drawing.

use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;
use crate::grid::{Cell, Direction, Element, Grid, Kind, Place, Zone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub role: Role,
    pub kind: Kind,
    pub facing: Direction,
    pub position: Position,
    pub flies: bool,
}

impl Figure {
    pub(crate) fn player(kind: Kind, position: Position, facing: Direction) -> Self {
        Self { role: Role::Player, kind, facing, position, flies: false }
    }

    /// `element` as it stands at `place`. One in `Top`, or over void, is in the air.
    pub(crate) fn standing(grid: &Grid, place: Place, element: &Element) -> Self {
        Self {
            role: Role::Bystander,
            kind: element.kind().clone(),
            facing: element.facing(),
            position: Position::at(place.cell),
            flies: place.zone == Zone::Top || !grid.block(place.cell).has_ground(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The player's hero, or the flyer that scouts for it.
    Player,
    /// It follows a route.
    Mob,
    /// It has seen the hero, and gives chase.
    Chaser,
    /// It stands where the designer put it.
    Bystander,
    /// It follows a [`Script`](crate::grid::Script).
    Actor,
}

/// A place in a cell, or on the way from one to its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    /// The cell that it stands in or is leaving.
    pub from: Cell,
    /// The cell that it is entering, or `from` if it stands still.
    pub to: Cell,
    /// How far it has come, below [`Position::STEP`].
    pub progress: u32,
}

impl Position {
    /// The progress of one whole step. A speed in thousandths of a cell a second is therefore
    /// exactly the progress of one tick.
    pub const STEP: u32 = 1000 * TICKS_PER_SECOND;

    pub(crate) const fn at(cell: Cell) -> Self {
        Self { from: cell, to: cell, progress: 0 }
    }

    pub fn is_moving(self) -> bool {
        self.from != self.to
    }

    /// The nearer of its two cells.
    pub const fn cell(self) -> Cell {
        if self.progress * 2 < Self::STEP { self.from } else { self.to }
    }

    /// Its progress from 0 to 1, for drawing.
    pub fn fraction(self) -> f32 {
        self.progress as f32 / Self::STEP as f32
    }
}
