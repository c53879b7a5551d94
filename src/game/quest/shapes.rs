//! The cells that an ability covers.

use super::Quest;
use super::board::{is_floor, is_line_open, is_within};
use crate::game::quest::data::Shape;
use crate::grid::Cell;

/// A shape, as it is used from one cell and aimed at another.
#[derive(Clone, Copy)]
pub(super) struct AimedShape {
    pub shape: Shape,
    pub from: Cell,
    pub at: Cell,
}

impl AimedShape {
    /// The cell from which it spreads, and how far.
    fn spread(self) -> (Cell, u32) {
        match self.shape {
            Shape::Own => (self.from, 0),
            Shape::One(_) => (self.at, 0),
            Shape::Burst { radius, .. } => (self.at, radius),
            Shape::Around(it) | Shape::Line(it) | Shape::Cone(it) => (self.from, it),
        }
    }

    /// Whether `cell` lies in the direction of a line or a cone. Other shapes have every direction.
    fn points_to(self, cell: Cell) -> bool {
        let offset = |to: Cell| [to.x - self.from.x, to.y - self.from.y].map(i64::from);
        let ([east, south], [x, y]) = (offset(self.at), offset(cell));
        let (along, across) = (east * x + south * y, (east * y - south * x).abs());
        match self.shape {
            Shape::Line(_) | Shape::Cone(_) if along <= 0 => cell == self.at,
            Shape::Line(_) => 2 * across <= east.abs().max(south.abs()),
            Shape::Cone(_) => across <= along,
            _ => true,
        }
    }
}

impl Quest {
    pub(super) fn covers(&self, aim: AimedShape, cell: Cell) -> bool {
        let (middle, radius) = aim.spread();
        is_within(middle, cell, radius)
            && aim.points_to(cell)
            && (cell == middle || is_line_open(self.level.grid(), middle, cell))
    }

    /// The floor that has been seen, and that `aim` covers.
    pub(super) fn covered(&self, aim: AimedShape) -> Vec<Cell> {
        let (middle, radius) = aim.spread();
        let is_ground = |cell| is_floor(self.level.grid(), cell) || self.actor_at(cell).is_some();
        let near = self.cells_round(middle, radius).filter(|&cell| self.has_seen(cell));
        near.filter(|&cell| self.covers(aim, cell) && is_ground(cell)).collect()
    }
}
