//! The terrain of a part of the plan: rock, ground, grid, ledges and walls.

use glam::DVec2;
use kurbo::BezPath;

use super::canvas::Canvas;
use super::drawing::{GREY, INK, Paint};
use super::ground::{self, ROCK};
use super::icon::{LOW_WALL, WALL};
use super::{FloorPlan, point};
use crate::dungeon::{Contours, Memo};
use crate::format::edge_runs;
use crate::grid::{Area, Cell, CellMap, Colour, Curve, Direction, Side, Trait};

/// The band of rock round the floor.
const ROCK_BAND: Paint = Paint::line(ROCK, 17.0);
const GRID: Paint = Paint::line(Colour::from_hex(0xb4afba), 0.5);
/// One of the two shows on any art.
const GRID_OVER_ART: [Paint; 2] =
    [Paint::line(Colour::from_hex(0xcfc9bd), 0.8), Paint::line(INK, 0.26)];
const LEDGE: Paint = Paint::line(GREY, 1.0);

pub(super) struct Terrain<'a> {
    plan: &'a FloorPlan<'a>,
    area: Area,
    contours: Contours<'a>,
    /// The ground of each cell in and round the area that has any.
    floors: CellMap<Option<Floor>>,
}

/// A line is drawn between two that differ.
#[derive(Clone, Copy, PartialEq)]
struct Floor {
    elevation: i32,
    blocks_walking: bool,
}

impl<'a> Terrain<'a> {
    pub fn new(plan: &'a FloorPlan<'a>, area: Area, memo: &'a Memo) -> Self {
        let mut floors = CellMap::new(area.grown(1), None);
        for cell in area.grown(1).cells() {
            let block = plan.dungeon.grid().block(cell);
            let blocks_walking = block.ground_traits().has(Trait::BlocksWalking);
            let floor = || Floor { elevation: block.elevation(), blocks_walking };
            floors.set(cell, block.has_ground().then(floor));
        }
        Self { plan, area, contours: plan.dungeon.contours().remembering(memo), floors }
    }

    pub fn draw(&self, map: &mut dyn Canvas) {
        let (grid, solid) = (self.contours.grid(), &*self.plan.solid);
        self.plan.draw_openings(map, self.area);
        // Above the ground, void is air.
        if self.area.min().level <= 0 {
            let is_rim = |cell, side| {
                let [near, far] = self.floors(cell, side);
                near.is_some() != far.is_some() && grid.edge(cell, side).stops_sight()
            };
            map.shape(self.edges(is_rim), ROCK_BAND);
        }
        ground::draw(map, self.plan, self.contours, self.area);
        let is_gridded = |cell, side| {
            self.floors(cell, side) != [None, None]
                && !(solid.contains(cell) && solid.contains(cell.step(side)))
        };
        map.shape(self.grid_lines(is_gridded), GRID);

        // A wall hides the thinner lines on its edge, so they are left out.
        let is_walled = |cell, side| {
            grid.edge(cell, side).stops_sight() && grid.full_wall(cell, side).is_some()
                || solid.is_border(cell, side)
        };
        let is_ledge = |cell, side| {
            matches!(self.floors(cell, side), [near, far] if near != far) && !is_walled(cell, side)
        };
        map.shape(self.edges(is_ledge), LEDGE);
        self.draw_ticks(map);
        let is_low_wall = |cell, side| {
            let edge = grid.edge(cell, side);
            edge.is_wall() && !edge.is_window() && !is_walled(cell, side)
        };
        map.shape(self.edges(is_low_wall), LOW_WALL);
        map.shape(self.edges(is_walled), WALL);
    }

    pub fn draw_grid_over_art(&self, map: &mut dyn Canvas) {
        let lines = self.grid_lines(|cell, side| {
            let edge = self.contours.grid().edge(cell, side);
            self.floors(cell, side) != [None, None] && !edge.is_wall() && !edge.is_door()
        });
        GRID_OVER_ART.into_iter().for_each(|paint| map.shape(&lines, paint));
    }

    /// Those of `cell`, and of its neighbour on `side`.
    #[inline]
    fn floors(&self, cell: Cell, side: Direction) -> [Option<Floor>; 2] {
        [self.floors[cell], self.floors[cell.step(side)]]
    }

    /// Ticks hang from the top of a drop, as on a survey map.
    fn draw_ticks(&self, map: &mut dyn Canvas) {
        let drops = self.floor_sides().filter(|&Side { cell, direction }| {
            matches!(self.floors(cell, direction), [Some(low), Some(high)] if low.elevation < high.elevation)
                && self.contours.grid().full_wall(cell, direction).is_none()
        });
        let ticks = drops.flat_map(|side| {
            let curve = self.contours.edge(side);
            let roots = [0.125, 0.375, 0.625, 0.875].map(|share| curve.point(share));
            roots.map(|root| [root, root - curve.out() / 8.0].map(point))
        });
        map.lines(ticks, LEDGE);
    }

    fn floor_sides(&self) -> impl Iterator<Item = Side> {
        self.area.cells().filter(|&cell| self.floors[cell].is_some()).flat_map(Side::all)
    }

    /// The edges that `is_drawn` holds for, in and round the area.
    fn edges(&self, is_drawn: impl Fn(Cell, Direction) -> bool) -> BezPath {
        let mut path = BezPath::new();
        let lines = edge_runs::lines(self.contours, self.area, is_drawn);
        lines.into_iter().for_each(|line| polyline(line, &mut path));
        path
    }

    /// The same on the grid, but ending where the floor does.
    fn grid_lines(&self, is_drawn: impl Fn(Cell, Direction) -> bool) -> BezPath {
        let (contours, has_ground) = (self.contours, |cell| self.floors[cell].is_some());
        // The corners on the floor's rim that are off the grid.
        let mut moved = CellMap::new(self.area.grown(1), false);
        for corner in Area::spanning(self.area.min(), self.area.max().offset(1, 1)).cells() {
            let around = [(0, 0), (-1, 0), (0, -1), (-1, -1)];
            let floors = around.iter().filter(|&&(x, y)| has_ground(corner.offset(x, y))).count();
            moved.set(
                corner,
                (1..4).contains(&floors) && contours.corner(corner) != corner.corner(),
            );
        }
        let is_moved = |side: Side| side.corners().into_iter().any(|it| moved[it]);
        let mut path = BezPath::new();
        let is_whole =
            |cell, direction| is_drawn(cell, direction) && !is_moved(Side { cell, direction });
        edge_runs::grid_lines(self.area, is_whole).for_each(|it| polyline(it, &mut path));
        let sides =
            self.floor_sides().filter(|&it| is_moved(it) && is_drawn(it.cell, it.direction));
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
        cut.for_each(|it| polyline(it, &mut path));
        path
    }
}

fn polyline(points: impl IntoIterator<Item = DVec2>, path: &mut BezPath) {
    let mut points = points.into_iter().map(point);
    points.next().into_iter().for_each(|first| path.move_to(first));
    points.for_each(|next| path.line_to(next));
}
