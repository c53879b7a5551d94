//! The plan's lines, floors and symbols where they leave the grid.

use glam::DVec2;
use kurbo::{Affine, BezPath, Point};

use super::{CELL, FloorPlan};
use crate::format::edge_runs;
use crate::grid::{Area, Cell, Curve, Direction, Element, Place, Side, Zone};

/// From cells to the map's units.
pub(super) fn point(at: DVec2) -> Point {
    Point::new(at.x * CELL, at.y * CELL)
}

fn polyline(points: impl IntoIterator<Item = DVec2>, path: &mut BezPath) {
    let mut points = points.into_iter().map(point);
    points.next().into_iter().for_each(|first| path.move_to(first));
    points.for_each(|next| path.line_to(next));
}

impl FloorPlan<'_> {
    /// The edges that `is_drawn` holds for, in and round `area`.
    pub(super) fn edges(&self, area: Area, is_drawn: impl Fn(Cell, Direction) -> bool) -> BezPath {
        let mut path = BezPath::new();
        let lines = edge_runs::lines(self.dungeon.contours(), area, is_drawn);
        lines.into_iter().for_each(|line| polyline(line, &mut path));
        path
    }

    /// The same on the grid, but ending where the floor does.
    pub(super) fn grid_lines(
        &self,
        area: Area,
        is_drawn: impl Fn(Cell, Direction) -> bool,
    ) -> BezPath {
        let (grid, contours) = (self.dungeon.grid(), self.dungeon.contours());
        let is_square = contours.is_square(area);
        let has_ground = |cell| grid.block(cell).has_ground();
        let is_rim = |corner: &Cell| Side::leaving(*corner).iter().any(|it| !has_ground(it.cell));
        let is_moved = |side: Side| {
            !is_square
                && side
                    .corners()
                    .into_iter()
                    .filter(is_rim)
                    .any(|it| contours.corner(it) != it.corner())
        };
        let whole = edge_runs::grid_lines(area, |cell, direction| {
            is_drawn(cell, direction) && !is_moved(Side { cell, direction })
        });
        let sides = area.cells().filter(|_| !is_square).flat_map(Side::all);
        let sides = sides
            .filter(|&it| has_ground(it.cell) && is_moved(it) && is_drawn(it.cell, it.direction));
        let cut = sides.filter_map(|side| {
            if has_ground(side.beyond()) {
                return (side.cell < side.beyond()).then(|| contours.grid_line(side));
            }
            // On the rim, it shows where the floor reaches past it.
            let (rim, [from, to]) = (contours.edge(side), Curve::of(side).ends);
            let [first, last] = [from, to].map(|end| (end - rim.ends[0]).dot(rim.out()));
            let met = from.lerp(to, first / (first - last));
            (first.min(last) < 0.0).then_some([
                if first < 0.0 { from } else { met },
                if last < 0.0 { to } else { met },
            ])
        });
        let mut path = BezPath::new();
        whole.chain(cut).for_each(|it| polyline(it, &mut path));
        path
    }

    /// What moves the edge of a patch of whole cells from `side` to where that is drawn. As the
    /// patch does, it winds clockwise round what it adds, and the other way round what it takes.
    pub(super) fn sliver(&self, side: Side) -> Option<BezPath> {
        let contours = self.dungeon.contours();
        let [from, to] = side.corners().map(|corner| contours.corner(corner));
        let (square, curve) = (Curve::of(side), contours.curve(side));
        (curve.is_some() || [from, to] != square.ends).then(|| {
            let drawn = curve.into_iter().flat_map(Curve::points);
            let mut path = BezPath::new();
            polyline(
                [square.ends[0], from].into_iter().chain(drawn).chain([to, square.ends[1]]),
                &mut path,
            );
            path.close_path();
            path
        })
    }

    /// From where the grid has the element at `place` to where it is drawn.
    pub(super) fn displacement(&self, place: Place, element: &Element) -> Affine {
        let contours = self.dungeon.contours();
        let Some(side) = Side::of(place) else {
            let is_moved = place.zone == Zone::Center && !element.is_large();
            let shift = if is_moved { contours.clearance(place.cell) } else { DVec2::ZERO };
            return Affine::translate(point(shift).to_vec2());
        };
        let cells = element.kind().footprint().across;
        let square = Curve::of(side);
        let square =
            Curve::straight([square.ends[0], square.ends[0] + square.chord() * f64::from(cells)]);
        // A door is squeezed to fit, and a fixture only turned.
        let (drawn, squeezes) = (contours.doorway(side, cells), element.takes_bend());
        let frame = |line: Curve| {
            let along = if squeezes { line.chord() } else { line.out().perp() };
            let (out, at) = (line.out(), point(line.point(0.5)));
            Affine::new([along.x, along.y, out.x, out.y, at.x, at.y])
        };
        if drawn == square { Affine::IDENTITY } else { frame(drawn) * frame(square).inverse() }
    }
}
