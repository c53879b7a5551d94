//! Moving, turning and mirroring objects with the cells that they lie in.

use glam::{DAffine2, DMat2, DVec2};

use super::{Object, ObjectShape, PlacedObject, nearest_cell, rounded};
use crate::dungeon::Dungeon;
use crate::grid::Cell;

impl Dungeon {
    /// Takes the objects that lie wholly in the cells for which `goes` holds to where `to` says,
    /// which moves, turns or mirrors the grid. A route's line goes point by point.
    pub(crate) fn move_objects(&mut self, goes: impl Fn(Cell) -> bool, to: impl Fn(Cell) -> Cell) {
        let middle = |cell: Cell| cell.corner() + 0.5;
        let [first, east, south] = [(0, 0), (1, 0), (0, 1)].map(|at| middle(to(at.into())));
        let turn = DMat2::from_cols(east - first, south - first);
        let motion = DAffine2::from_mat2_translation(turn, first - turn * DVec2::splat(0.5));
        let lift = |level| to(Cell::default().on(level)).level;
        let moved = self.placed_objects().enumerate().filter_map(|(index, it)| {
            let whole = it.lies_within(&goes).then(|| {
                let mut moved = it.moved(motion);
                moved.set_point_levels(&Vec::from_iter(it.point_levels().into_iter().map(lift)));
                moved
            });
            Some((index, whole.or_else(|| it.route_partly_moved(&goes, motion, lift))?))
        });
        for (index, moved) in Vec::from_iter(moved) {
            self.objects_mut()[index] = moved.into();
        }
    }
}

impl PlacedObject<'_> {
    /// If it is a route's line, that line after `motion` and `lift` have taken the points in the cells for which
    /// `goes` holds.
    fn route_partly_moved(
        self,
        goes: impl Fn(Cell) -> bool,
        motion: DAffine2,
        lift: impl Fn(i32) -> i32,
    ) -> Option<Object> {
        let mut moved = self.is_route().then(|| self.object.clone())?;
        let (to_own, mut levels) = (self.to_grid().inverse(), self.point_levels());
        for ((own, at), level) in
            moved.points_mut()?.iter_mut().zip(self.outline()).zip(&mut levels)
        {
            if goes(nearest_cell(at, self.dungeon.grid.size()).on(*level)) {
                *level = lift(*level);
                *own = rounded(to_own.transform_point2(motion.transform_point2(at)));
            }
        }
        moved.set_point_levels(&levels);
        Some(moved).filter(|it| it != self.object)
    }

    /// The object after `motion`, which takes the grid onto itself.
    fn moved(self, motion: DAffine2) -> Object {
        let (mut moved, turn) = (self.object.clone(), motion.matrix2);
        if turn == DMat2::IDENTITY {
            moved.at = (DVec2::from(moved.at) + motion.translation).into();
            return moved;
        }
        let (own, grid) = (self.to_grid().matrix2, self.dungeon.object_grid());
        let (in_own_axes, is_mirrored) = (own.inverse() * turn * own, turn.determinant() < 0.0);
        let is_sideways = turn.x_axis.x == 0.0;
        let is_on_plan = grid.object_axes() == grid.axes();
        match &mut moved.shape {
            ObjectShape::Polygon(points) | ObjectShape::Line(points) => {
                points.iter_mut().for_each(|at| *at = rounded(in_own_axes * DVec2::from(*at)));
            }
            ObjectShape::Rectangle | ObjectShape::Ellipse => {
                if is_sideways && is_on_plan {
                    moved.size.reverse();
                }
                moved.rotation *= if is_mirrored { -1.0 } else { 1.0 };
            }
            ObjectShape::Picture(_)
                if self.tile().is_some() && !grid.is_isometric() && !is_mirrored =>
            {
                moved.rotation =
                    (moved.rotation + turn.x_axis.to_angle().to_degrees()).rem_euclid(360.0);
            }
            _ => {}
        }
        let lacking = motion.transform_point2(self.middle()) - self.dungeon.placed(&moved).middle();
        moved.at = rounded(DVec2::from(moved.at) + lacking);
        moved
    }
}
