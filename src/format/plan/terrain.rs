//! The terrain of a part of the plan: rock, ground, grid, ledges and walls.

use glam::DVec2;
use kurbo::{BezPath, Point};

use super::canvas::Canvas;
use super::drawing::{GREY, INK, Paint};
use super::ground::{self, ROCK};
use super::icon::{LOW_WALL, WALL};
use super::local_contours::LocalContours;
use super::{FloorPlan, point};
use crate::dungeon::Memo;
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
    contours: LocalContours<'a>,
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
        Self { plan, area, contours: LocalContours::new(plan.dungeon, area, memo), floors }
    }

    pub fn draw(&self, map: &mut dyn Canvas) {
        let (strokes, solid) = (self.strokes(), &*self.plan.solid);
        self.plan.draw_openings(map, self.area);
        map.shape(strokes.path(Stroke::Rock), ROCK_BAND);
        ground::draw(map, self.plan, &self.contours, self.area);
        let is_gridded = |cell, side| {
            self.borders_floor(cell, side)
                && !(solid.contains(cell) && solid.contains(cell.step(side)))
        };
        map.shape(self.grid_lines(is_gridded), GRID);
        map.shape(strokes.path(Stroke::Ledge), LEDGE);
        map.lines(self.ticks(&strokes.drops), LEDGE);
        map.shape(strokes.path(Stroke::LowWall), LOW_WALL);
        map.shape(strokes.path(Stroke::Wall), WALL);
    }

    pub fn draw_grid_over_art(&self, map: &mut dyn Canvas) {
        let lines = self.grid_lines(|cell, side| {
            let edge = self.plan.dungeon.grid().edge(cell, side);
            self.borders_floor(cell, side) && !edge.is_wall() && !edge.is_door()
        });
        GRID_OVER_ART.into_iter().for_each(|paint| map.shape(&lines, paint));
    }

    #[inline]
    fn borders_floor(&self, cell: Cell, side: Direction) -> bool {
        self.floors[cell].is_some() || self.floors[cell.step(side)].is_some()
    }

    fn strokes(&self) -> Strokes {
        let (grid, solid, area) = (self.plan.dungeon.grid(), &*self.plan.solid, self.area);
        let straight = CellMap::new(area.grown(1), [0; 2]);
        let mut all =
            Strokes { area, straight, used: 0, curves: Default::default(), drops: Vec::new() };
        for_each_edge(area, |side @ Side { cell, direction }| {
            let (near, far) = (self.floors[cell], self.floors[side.beyond()]);
            let edge = grid.edge(cell, direction);
            let is_full = edge.stops_sight() && grid.full_wall(cell, direction).is_some();
            // A wall hides the thinner lines on its edge, so they are left out.
            let mut bits = match is_full || solid.is_border(cell, direction) {
                true => Stroke::Wall.bit_if(true),
                false => {
                    Stroke::Ledge.bit_if(near != far)
                        | Stroke::LowWall.bit_if(edge.is_wall() && !edge.is_window())
                }
            };
            // Above the ground, void is air.
            let is_rim = near.is_some() != far.is_some() && cell.level <= 0;
            bits |= Stroke::Rock.bit_if(is_rim && edge.stops_sight());
            if bits != 0 {
                all.add(side, bits, self.contours.curve(side));
            }
            if let (Some(near), Some(far), false) = (near, far, is_full)
                && near.elevation != far.elevation
            {
                all.drops.push(if near.elevation < far.elevation { side } else { side.flipped() });
            }
        });
        all.drops.retain(|it| area.contains(it.cell));
        all
    }

    /// They hang from the top of each of `drops`, as on a survey map.
    fn ticks(&self, drops: &[Side]) -> impl Iterator<Item = [Point; 2]> {
        drops.iter().flat_map(|&side| {
            let curve = self.contours.edge(side);
            let roots = [0.125, 0.375, 0.625, 0.875].map(|share| curve.point(share));
            roots.map(|root| [root, root - curve.out() / 8.0].map(point))
        })
    }

    /// The edges that `is_drawn` holds for, on the grid, but ending where the floor does.
    fn grid_lines(&self, is_drawn: impl Fn(Cell, Direction) -> bool) -> BezPath {
        let (area, has_ground) = (self.area, |cell| self.floors[cell].is_some());
        // The corners on the floor's rim that are off the grid.
        let mut moved = CellMap::new(area.grown(1), false);
        for at in Area::spanning(area.min(), area.max().offset(1, 1)).cells() {
            let differs = |x, y| has_ground(at.offset(x, y)) != has_ground(at);
            let is_rim = differs(-1, 0) || differs(0, -1) || differs(-1, -1);
            moved.set(at, is_rim && self.contours.corner(at) != at.corner());
        }
        let (mut path, mut cut) = (BezPath::new(), Vec::new());
        let whole = edge_runs::grid_runs(area, |cell, direction| {
            is_drawn(cell, direction).then_some(())?;
            let end =
                if direction == Direction::North { cell.offset(1, 0) } else { cell.offset(0, 1) };
            let is_moved = moved[cell] || moved[end];
            if is_moved {
                cut.extend(self.cut_grid_line(Side { cell, direction }));
            }
            (!is_moved).then_some(())
        });
        whole
            .into_iter()
            .for_each(|((), [from, to])| polyline([from.corner(), to.corner()], &mut path));
        cut.into_iter().for_each(|it| polyline(it, &mut path));
        path
    }

    /// What shows of the grid line on `edge`, beside a rim that is off the grid.
    fn cut_grid_line(&self, edge: Side) -> Option<[DVec2; 2]> {
        let side = match (self.floors[edge.cell], self.floors[edge.beyond()]) {
            (Some(_), Some(_)) => return Some(self.contours.grid_line(edge)),
            (Some(_), None) => edge,
            (None, _) => edge.flipped(),
        };
        // On the rim, it shows where the floor reaches past it.
        let (rim, [from, to]) = (self.contours.edge(side), Curve::of(side).ends);
        let depth = |end: DVec2| (end - rim.ends[0]).dot(rim.out());
        let (first, last) = (depth(from), depth(to));
        let met = from.lerp(to, first / (first - last));
        (first.min(last) < 0.0)
            .then_some([if first < 0.0 { from } else { met }, if last < 0.0 { to } else { met }])
    }
}

/// Visits each edge in and round `area`, as the north or the west side of a cell.
fn for_each_edge(area: Area, mut visit: impl FnMut(Side)) {
    let last = area.max();
    for cell in Area::spanning(area.min(), last.offset(1, 1)).cells() {
        if cell.x <= last.x {
            visit(Side { cell, direction: Direction::North });
        }
        if cell.y <= last.y {
            visit(Side { cell, direction: Direction::West });
        }
    }
}

/// A line that follows edges.
#[derive(Clone, Copy)]
enum Stroke {
    Rock,
    Ledge,
    LowWall,
    Wall,
}

impl Stroke {
    #[inline]
    fn bit_if(self, is_drawn: bool) -> u8 {
        u8::from(is_drawn) << self as u8
    }
}

/// The edges of an area that each [`Stroke`] follows.
struct Strokes {
    area: Area,
    /// The bits of the strokes on each cell's north and west side, where those are on the grid.
    straight: CellMap<[u8; 2]>,
    /// All of those together.
    used: u8,
    /// Those of each stroke that are off the grid.
    curves: [Vec<Curve>; 4],
    /// The sides that higher floor is beyond, with no wall.
    drops: Vec<Side>,
}

impl Strokes {
    fn add(&mut self, side: Side, bits: u8, curve: Option<Curve>) {
        if let Some(curve) = curve {
            let lists = self.curves.iter_mut().enumerate();
            lists.filter(|(nth, _)| bits >> nth & 1 == 1).for_each(|(_, list)| list.push(curve));
        } else if let Some(sides) = self.straight.get_mut(side.cell) {
            sides[usize::from(side.direction == Direction::West)] = bits;
            self.used |= bits;
        }
    }

    fn path(&self, stroke: Stroke) -> BezPath {
        let (mut path, bit) = (BezPath::new(), stroke.bit_if(true));
        if self.used & bit != 0 {
            let is_on =
                |cell, side| self.straight[cell][usize::from(side == Direction::West)] & bit != 0;
            edge_runs::grid_lines(self.area, is_on).for_each(|it| polyline(it, &mut path));
        }
        let curved = edge_runs::joined(&self.curves[stroke as usize]);
        curved.into_iter().for_each(|it| polyline(it, &mut path));
        path
    }
}

fn polyline(points: impl IntoIterator<Item = DVec2>, path: &mut BezPath) {
    let mut points = points.into_iter().map(point);
    points.next().into_iter().for_each(|first| path.move_to(first));
    points.for_each(|next| path.line_to(next));
}
