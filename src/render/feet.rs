//! Where a figure's feet go, as it stands or walks.

use super::{Point, Renderer, compose};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, STOREY_HEIGHT};

impl Renderer {
    /// Where the feet of a figure in the middle of `cell` are. It keeps clear of a slanted wall.
    pub fn standing_point(&mut self, dungeon: &Dungeon, cell: Cell) -> Point {
        self.use_catalog(dungeon.catalog());
        let height = compose::standing_height(dungeon.grid().block(cell), &mut self.art);
        let middle = Point::above(cell, height + cell.level as f32 * STOREY_HEIGHT as f32);
        let shift = dungeon.contours().clearance(cell).as_vec2();
        Point { x: middle.x + shift.x, y: middle.y + shift.y, ..middle }
    }

    /// Where the feet of a figure are, `share` of the way from `from` to its neighbour `to`. It
    /// climbs before the edge and drops after it, so that no foot is ever in a step or a rise. Between
    /// two cells of one column, as on a ladder, it rises evenly.
    ///
    /// ```
    /// # use undercroft::dungeon::shipped;
    /// # use undercroft::grid::Cell;
    /// # use undercroft::render::{Figure, Renderer, Stage};
    /// # let (dungeon, mut renderer) = (shipped()[0].dungeon(), Renderer::new());
    /// let (from, to, share) = (Cell::new(9, 8), Cell::new(10, 8), 0.25);
    /// let feet = renderer.walking_point(&dungeon, from, to, share);
    /// let facing = from.direction_to(to).unwrap_or_default();
    /// let knight = Figure::new(dungeon.catalog().kind("knight"), feet, facing);
    /// Stage::new(&dungeon).add_figure(knight.walking(share));
    /// assert_eq!((feet.x, feet.y), (9.75, 8.5));
    /// ```
    pub fn walking_point(&mut self, dungeon: &Dungeon, from: Cell, to: Cell, share: f32) -> Point {
        let is_vertical = from.flat() == to.flat();
        let [from, to] = [from, to].map(|cell| self.standing_point(dungeon, cell));
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        if is_vertical {
            return from.towards(to, share);
        }
        let climbed = if to.z > from.z { share * 3.0 - 0.3 } else { share * 3.0 - 1.7 };
        Point { z: from.towards(to, climbed.clamp(0.0, 1.0)).z, ..from.towards(to, share) }
    }
}
