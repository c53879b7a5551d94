//! The contours of a part of the map, which answer at once where nothing near is off the grid.

use glam::DVec2;

use crate::dungeon::{Contours, Dungeon, Memo};
use crate::grid::{Area, Cell, CellMap, Curve, Direction, Side};

/// They know the corners and the sides of the cells of one area.
pub(super) struct LocalContours<'a> {
    contours: Contours<'a>,
    may_move: CellMap<bool>,
}

impl<'a> LocalContours<'a> {
    pub fn new(dungeon: &'a Dungeon, area: Area, memo: &'a Memo) -> Self {
        let contours = dungeon.contours().remembering(memo);
        let mut may_move = CellMap::new(area.grown(1), false);
        for cell in area.grown(1).cells().filter(|&it| contours.may_be_shaped(it)) {
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                may_move.set(cell.offset(x, y), true);
            }
        }
        Self { contours, may_move }
    }

    /// See [`Contours::corner`].
    #[inline]
    pub fn corner(&self, cell: Cell) -> DVec2 {
        if self.may_move[cell] { self.contours.corner(cell) } else { cell.corner() }
    }

    /// See [`Contours::curve`]. It is worked out once for both sides of an edge.
    pub fn curve(&self, side: Side) -> Option<Curve> {
        let [from, to] = side.corners();
        match side.direction {
            _ if !self.may_move[from] && !self.may_move[to] => None,
            Direction::North | Direction::West => self.contours.curve(side),
            _ => self.contours.curve(side.flipped()).map(Curve::reversed),
        }
    }

    /// See [`Contours::edge`].
    pub fn edge(&self, side: Side) -> Curve {
        self.curve(side).unwrap_or_else(|| Curve::of(side))
    }

    /// See [`Contours::grid_line`].
    pub fn grid_line(&self, side: Side) -> [DVec2; 2] {
        self.contours.grid_line(side)
    }
}
