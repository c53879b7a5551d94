//! One roof's shape: where its eaves and gables are, and how steeply it rises between them.

use glam::{IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Segment;
use super::outline::{self, Line};
use super::walls::{Beyond, beyond, commonest, leans, wall_top};
use crate::catalog::{RoofLook, RoofStyle};
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Grid, Kind, STOREY_HEIGHT, Side};
use crate::render::projection::{CELL, middle};

/// How far the edge of a roof's surface is above its walls. That hides the caps of their posts.
pub const EAVES_HEIGHT: f32 = 6.0;
/// How far eaves reach past the middle of a wall.
const OVERHANG: f32 = 8.0;
/// From the middle of a wall to its face.
const WALL_FACE: f32 = 3.0;
/// A wider roof is made less steep, so that it rises no more than this.
const MAX_RISE: f32 = 84.0;
/// Wider still, it keeps this pitch and is level in the middle.
const LEAST_PITCH: f32 = 10.0;
/// A cone is this many times as steep as other roofs, up to its own greatest rise.
const CONE_STEEPNESS: f32 = 2.3;
const MAX_CONE_RISE: f32 = 114.0;
/// A wider end than this is hipped.
const WIDEST_GABLE: f32 = 12.0 * CELL as f32;
/// A roof of more cells than this has the least pitch, without being measured.
const MOST_MEASURED: usize = 2000;
/// A roof of fewer cells than this has no chimney.
const LEAST_WITH_CHIMNEY: usize = 12;

/// How high a roof is above its eaves at each point of the plan.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RoofSurface {
    /// It rises from the nearest of `eaves` by `pitch` units a cell, as far as `top`.
    Slopes {
        eaves: Vec<Segment>,
        pitch: u8,
        top: u8,
    },
    Cone {
        centre: IVec2,
        radii: IVec2,
        top: u8,
    },
}

impl RoofSurface {
    pub fn height(&self, at: Vec2) -> f32 {
        match self {
            Self::Slopes { eaves, pitch, top } => {
                (distance(eaves, at) * f32::from(*pitch) / CELL as f32).min(f32::from(*top))
            }
            Self::Cone { centre, radii, top } => {
                // It flares towards the eaves, which are level.
                let inwards = (1.0 - ((at - centre.as_vec2()) / radii.as_vec2()).length()).max(0.0);
                f32::from(*top) * inwards * (0.65 + 0.35 * inwards)
            }
        }
    }
}

/// Wall that fills the gap under a roof, as in a gable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Infill {
    pub face: Segment,
    /// Where it starts, from the roof's base.
    pub foot: i32,
}

/// How the roof ends along one line.
#[derive(Clone, Copy, PartialEq)]
struct Border {
    beyond: Beyond,
    is_eave: bool,
    /// The top of its wall, from the roof's base.
    wall_top: i32,
}

/// The roof over some joined cells, in the map's units.
pub struct RoofShape {
    pub cells: FxHashSet<Cell>,
    pub area: Area,
    /// The height of the top of its walls, above the floor of their storey.
    pub base: i32,
    pub surface: RoofSurface,
    /// Where the surface ends.
    pub edges: Vec<Segment>,
    pub infills: Vec<Infill>,
    /// What they are made of: the commonest of its walls.
    pub wall: Option<Kind>,
    /// The middle of the battlements on each side that has them.
    pub parapets: FxHashMap<Side, Segment>,
    pub chimney: Option<Cell>,
}

impl RoofShape {
    pub fn new(dungeon: &Dungeon, cells: FxHashSet<Cell>, look: RoofLook) -> Self {
        let (grid, loops) = (dungeon.grid(), outline::trace(dungeon, &cells));
        let sides = || loops.iter().flatten().map(|line| line.side);
        let area = Area::around(cells.iter().copied()).unwrap_or(Cell::default().into());
        let ellipse = outline::ellipse(&loops).filter(|_| look.style != RoofStyle::Flat);
        let mut shape = Self {
            base: sides().filter_map(|side| wall_top(grid, side)).max().unwrap_or(STOREY_HEIGHT),
            wall: commonest(sides().filter_map(|side| grid.full_wall(side.cell, side.direction))),
            cells,
            area,
            surface: RoofSurface::Slopes { eaves: Vec::new(), pitch: 0, top: 0 },
            edges: Vec::new(),
            infills: Vec::new(),
            parapets: FxHashMap::default(),
            chimney: None,
        };
        let has_gables = look.style == RoofStyle::Gabled && ellipse.is_none();
        let borders = shape.borders(grid, &loops, has_gables);
        let overhang = if look.style == RoofStyle::Flat { WALL_FACE } else { OVERHANG };
        let eaves = Vec::from_iter(borders.iter().flat_map(|it| shape.add_loop(it, overhang)));
        if look.style == RoofStyle::Flat {
            loops.iter().for_each(|lines| shape.add_parapets(grid, lines));
        } else if let Some((centre, radii)) = ellipse {
            let radii = radii + OVERHANG - 2.0;
            let top = radii.min_element() * f32::from(look.pitch) / CELL as f32 * CONE_STEEPNESS;
            let [centre, radii] = [centre, radii].map(|it| it.round().as_ivec2());
            shape.surface = RoofSurface::Cone { centre, radii, top: top.min(MAX_CONE_RISE) as u8 };
        } else if !eaves.is_empty() {
            shape.slope(grid, eaves, &loops, look);
        }
        shape
    }

    /// A level piece over `cell` that joins others like it, for a tileset, where no cell knows its roof.
    pub fn tile(dungeon: &Dungeon, cell: Cell, look: RoofLook) -> Self {
        let flat = RoofLook { style: RoofStyle::Flat, ..look };
        let mut shape = Self::new(dungeon, FxHashSet::from_iter([cell]), flat);
        shape.parapets.clear();
        // The courses of its covering run along eaves that are out of sight.
        let eave = Segment::new(middle(cell.offset(3, 2)), middle(cell.offset(-3, 2)));
        let eaves = Vec::from_iter(eave.filter(|_| look.style != RoofStyle::Flat));
        shape.surface = RoofSurface::Slopes { eaves, pitch: 0, top: MAX_RISE as u8 };
        shape
    }

    /// Each loop as lines along which the roof ends in one way.
    fn borders(&self, grid: &Grid, loops: &[Vec<Line>], gabled: bool) -> Vec<Vec<(Line, Border)>> {
        let runs = Vec::from_iter(loops.iter().map(|lines| outline::straight_runs(lines)));
        let walls = Vec::from_iter(runs.iter().flatten().map(|run| outline::joined(run)));
        let of_loop = |runs: &Vec<&[Line]>| {
            let mut borders = Vec::new();
            for (index, run) in (runs.len()..).zip(runs) {
                let around = [index - 1, index, index + 1];
                let around = around.map(|index| outline::joined(runs[index % runs.len()]));
                // Between two higher buildings, the ridge runs from one to the other.
                let is_between = leans(grid, around[0].side) && leans(grid, around[2].side);
                let is_gable = gabled && !is_between && is_gable(around, &walls);
                let border = |line: &Line| {
                    let beyond = beyond(grid, line.side);
                    let gap = wall_top(grid, line.side).map_or(0, |top| top - self.base);
                    let is_eave = !is_gable && !leans(grid, line.side);
                    Border { beyond, is_eave, wall_top: gap }
                };
                let alike = run.chunk_by(|a, b| border(a) == border(b));
                borders.extend(alike.map(|lines| (outline::joined(lines), border(&lines[0]))));
            }
            borders
        };
        runs.iter().map(of_loop).collect()
    }

    /// Adds the edges and infills of one loop, and gives its eaves.
    fn add_loop(&mut self, borders: &[(Line, Border)], overhang: f32) -> Vec<Segment> {
        let reach = |border: &Border| match border.beyond {
            Beyond::Air => overhang,
            Beyond::Floor => 0.0,
            Beyond::Wall(_) => 1.0 - WALL_FACE,
        };
        let mut eaves = Vec::new();
        for (index, (line, border)) in (borders.len()..).zip(borders) {
            let [previous, next] = [index - 1, index + 1].map(|at| &borders[at % borders.len()]);
            let moved = |by: &dyn Fn(&Border) -> f32| {
                let [_, from] = previous.0.mitre(by(&previous.1), line, by(border));
                let [to, after] = line.mitre(by(border), &next.0, by(&next.1));
                [Segment::new(from, to), Segment::new(to, after)]
            };
            self.edges.extend(moved(&reach).into_iter().flatten());
            eaves.extend(moved(&|_| overhang)[0].filter(|_| border.is_eave));
            if !border.is_eave || border.beyond != Beyond::Air || border.wall_top < 0 {
                let face = moved(&|border| reach(border).min(WALL_FACE))[0];
                self.infills.extend(face.map(|face| Infill { face, foot: border.wall_top }));
            }
        }
        eaves
    }

    fn add_parapets(&mut self, grid: &Grid, lines: &[Line]) {
        let lines = Vec::from_iter(lines.chunk_by(|a, b| a.side == b.side).map(outline::joined));
        for (index, line) in (lines.len()..).zip(&lines) {
            let [previous, next] = [index - 1, index + 1].map(|at| &lines[at % lines.len()]);
            let from = previous.mitre(WALL_FACE, line, WALL_FACE)[1];
            let to = line.mitre(WALL_FACE, next, WALL_FACE)[0];
            let is_free = beyond(grid, line.side) == Beyond::Air;
            self.parapets
                .extend(Segment::new(from, to).filter(|_| is_free).map(|it| (line.side, it)));
        }
    }

    /// Raises it from `eaves` as steeply as its width allows, and the walls that it leans on.
    fn slope(&mut self, grid: &Grid, eaves: Vec<Segment>, loops: &[Vec<Line>], look: RoofLook) {
        let mut pitch = 0.0;
        if self.cells.len() <= MOST_MEASURED {
            let depth = |cell: Cell| distance(&eaves, middle(cell));
            let deepest = self.cells.iter().map(|&cell| (-depth(cell) as i32, cell)).min();
            let ridge = deepest.map_or(0.0, |(_, cell)| depth(cell)) + CELL as f32 / 2.0;
            let leaning = loops.iter().flatten().filter_map(|line| {
                let Beyond::Wall(storeys) = beyond(grid, line.side) else { return None };
                let room = (storeys * STOREY_HEIGHT) as f32 - 2.0 * EAVES_HEIGHT;
                Some(room / distance(&eaves, line.from).max(distance(&eaves, line.to)).max(1.0))
            });
            pitch = leaning.fold(MAX_RISE / ridge, f32::min) * CELL as f32;
            let is_inner =
                |cell| Side::all(cell).iter().all(|it| self.cells.contains(&it.beyond()));
            let has_chimney = look.chimney && self.cells.len() >= LEAST_WITH_CHIMNEY;
            let inner = self.cells.iter().filter(|&&cell| has_chimney && is_inner(cell));
            self.chimney = inner.copied().min_by_key(|&cell| (-depth(cell) as i32, cell));
        }
        // Few pitches make few sprites.
        let pitch = (((pitch / 2.0).floor() * 2.0).max(LEAST_PITCH) as u8).min(look.pitch);
        self.surface = RoofSurface::Slopes { eaves, pitch, top: MAX_RISE as u8 };
    }
}

fn distance(eaves: &[Segment], at: Vec2) -> f32 {
    eaves.iter().map(|eave| eave.distance(at)).fold(f32::INFINITY, f32::min)
}

/// Whether `wall` is the end of a wing: between two outer corners, and shorter than the wing is
/// long. A square has its gables to the east and the west.
fn is_gable([previous, wall, next]: [Line; 3], walls: &[Line]) -> bool {
    let (width, tangent) = (wall.from.distance(wall.to), wall.tangent());
    if previous.turn_to(&wall) < 0.6 || wall.turn_to(&next) < 0.6 || width > WIDEST_GABLE {
        return false;
    }
    let least = width + if tangent.x.abs() > tangent.y.abs() { 2.0 } else { -2.0 };
    let others = walls.iter().filter_map(|other| Segment::new(other.from, other.to));
    let count = (width / CELL as f32).ceil();
    (0..count as i32).all(|nth| {
        let at = wall.from.lerp(wall.to, (nth as f32 + 0.5) / count);
        let (near, far) = (at + tangent.perp() * 2.0, at + tangent.perp() * least);
        others.clone().all(|other| other.crossing(near, far) == 0)
    })
}
