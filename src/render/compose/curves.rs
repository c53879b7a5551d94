//! The curves near the cell that is being composed. Where there are none, asking costs next to nothing.

use glam::{DVec2, Vec2};

use super::Composer;
use crate::dungeon::{Contours, Memo};
use crate::grid::{Area, Cell, Curve, Side};
use crate::render::chunks::CHUNK_SIDE;
use crate::render::projection::{CELL, turned};

#[derive(Default)]
pub(super) struct Curves {
    /// Whether anything near the cell may be off the grid.
    pub are_near: bool,
    /// The chunks that have been looked at, and whether all in and beside each is square.
    chunks: Vec<(Area, bool)>,
    memo: Memo,
}

/// From cells to units.
pub(super) fn units(at: DVec2) -> Vec2 {
    (at * f64::from(CELL)).as_vec2()
}

impl Composer<'_> {
    pub(super) fn contours(&self) -> Contours<'_> {
        self.stage.contours().remembering(&self.curves.memo)
    }

    /// Sets [`Curves::are_near`] for `cell`.
    pub(super) fn look_for_curves(&mut self, cell: Cell) {
        if self.style.isolated {
            return;
        }
        let contours = self.stage.contours();
        let known = self.curves.chunks.iter().rfind(|(area, _)| area.contains(cell));
        let is_square = known.map(|it| it.1).unwrap_or_else(|| {
            let [east, south] = [cell.x, cell.y].map(|at| -at.rem_euclid(CHUNK_SIDE));
            let area = Area::sized(cell.offset(east, south), CHUNK_SIDE, CHUNK_SIDE);
            let is_square = contours.is_square(area);
            self.curves.chunks.push((area, is_square));
            is_square
        });
        self.curves.are_near = !is_square && !contours.is_square(cell.into());
    }

    /// The line of `side`, if it is off the grid.
    #[inline]
    pub(super) fn curve(&self, side: Side) -> Option<Curve> {
        self.curves.are_near.then_some(())?;
        self.contours().curve(side)
    }

    /// How squarely the outside of `curve` faces the viewer, from -1 to 1.
    pub(super) fn frontality(&self, curve: Curve) -> f32 {
        turned(curve.out().as_vec2(), self.projection.turns).dot(Vec2::ONE.normalize())
    }

    /// How far from the middle of `cell` things stand, in units.
    pub(super) fn clearance(&self, cell: Cell) -> Vec2 {
        if self.curves.are_near { units(self.contours().clearance(cell)) } else { Vec2::ZERO }
    }
}
