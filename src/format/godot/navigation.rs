//! A storey's navigation: a mesh that keeps clear of all that stops a walker, and links.
//!
//! The mesh is made on a lattice twice as fine as the map. Its even columns and rows are the middles
//! of cells, and its odd ones are the gaps between those, where an edge may be in the way.

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::plane::storey_mask;
use super::scene::Scene;
use super::text::{commas, points, vector};
use super::walkways::{Crossing, Walkways, chunks};
use crate::grid::{Area, Cell, CellMap, Direction};

/// How far the mesh keeps from an edge, in cells.
const CLEARANCE: f64 = 10.0 / 32.0;
/// The side of the squares that have a region each, in cells.
const CHUNK: i32 = 64;
/// The longest side of a polygon, in places of the lattice. Longer ones would make for crooked paths.
const MAX_SIDE: i32 = 32;

/// The north-west corner of a rectangle on the lattice, and the one opposite.
type Rectangle = [IVec2; 2];

impl Scene<'_> {
    pub(super) fn add_navigation(&mut self, walkways: &Walkways, jumps: &[(Cell, Cell)]) {
        let (plane, level) = (self.plane, walkways.level());
        let parent = Self::in_storey(level, "Navigation");
        self.nodes.add(&parent, "Node2D").set("visible", false);
        let chunks =
            chunks(walkways.area, CHUNK).map(|(name, it)| (name, rectangles(walkways, it)));
        let chunks = Vec::from_iter(chunks.filter(|(_, rectangles)| !rectangles.is_empty()));
        // Polygons join only along equal edges, so each has a vertex wherever another has a corner.
        let all = chunks.iter().flat_map(|(_, rectangles)| rectangles);
        let corners = FxHashSet::from_iter(all.flat_map(|&it| corners(it)));
        for (name, rectangles) in chunks {
            let (mut vertices, mut numbers) = (Vec::new(), FxHashMap::default());
            let polygons = rectangles.into_iter().map(|rectangle| {
                let outline = outline(rectangle).filter(|at| corners.contains(at)).map(|at| {
                    *numbers.entry(at).or_insert_with(|| {
                        vertices.push(plane.point(DVec2::new(in_cells(at.x), in_cells(at.y))));
                        vertices.len() - 1
                    })
                });
                // Godot finds the winding from the first three vertices, so the second is a corner.
                let mut outline = Vec::from_iter(outline);
                outline.rotate_right(1);
                format!("PackedInt32Array({})", commas(outline))
            });
            let polygons = format!("Array[PackedInt32Array]([{}])", commas(polygons));
            let mesh = self.resources.unique("NavigationPolygon", |mesh| {
                mesh.set("vertices", points(vertices)).set("polygons", polygons);
            });
            let shift = Vec2::Y * plane.navigation_stride() * level as f32;
            (self.nodes.add(&format!("{parent}/Region_{name}"), "NavigationRegion2D"))
                .set_if(level != 0, "position", vector(shift))
                .set("navigation_polygon", mesh)
                .set("use_edge_connections", false)
                .set_if(level != 0, "navigation_layers", 1 | storey_mask(level));
        }
        let name = |kind: &str, [from, to]: [Cell; 2]| {
            format!("{parent}/{kind}_{}_{}_to_{}_{}_{}", from.x, from.y, to.x, to.y, to.level)
        };
        for &ends in &walkways.climbs {
            self.add_link(&name("Climb", ends), ends, Vec2::ZERO, Link::Step);
        }
        for &(from, to) in jumps.iter().filter(|it| it.0.level == level) {
            self.add_link(&name("Jump", [from, to]), [from, to], Vec2::ZERO, Link::Jump);
        }
    }

    /// Adds a link between two cells that costs as much as one step. Its parent is at `origin`.
    pub(super) fn add_link(&mut self, path: &str, ends: [Cell; 2], origin: Vec2, link: Link) {
        let [from, to] = ends.map(|cell| self.plane.navigation_point(cell) - origin);
        let step = self.plane.middle(Cell::new(0, 0)).distance(self.plane.middle(Cell::new(1, 0)));
        let cost = step / from.distance(to);
        (self.nodes.add(path, "NavigationLink2D"))
            .set("visible", false)
            .set_if(link == Link::Locked, "enabled", false)
            .set_if(link == Link::Jump, "bidirectional", false)
            .set("start_position", vector(from))
            .set("end_position", vector(to))
            .set_if(cost < 0.999, "travel_cost", cost);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    Step,
    /// A step that can't be taken yet.
    Locked,
    /// By a teleporter, which leads one way.
    Jump,
}

/// Where a line of the lattice is.
fn in_cells(line: i32) -> f64 {
    f64::from(line / 2) + if line % 2 == 0 { CLEARANCE } else { 1.0 - CLEARANCE }
}

/// Whether the place `at` on the lattice is in the mesh.
fn is_open(walkways: &Walkways, at: Cell) -> bool {
    use Direction::{North, West};
    let cell = Cell { x: (at.x + 1) / 2, y: (at.y + 1) / 2, ..at };
    let is_open = |(cell, side)| walkways.crossing(cell, side) == Crossing::Open;
    match (at.x % 2, at.y % 2) {
        (0, 0) => walkways.is_walkable(cell),
        (0, _) => is_open((cell, North)),
        (_, 0) => is_open((cell, West)),
        _ => [(cell, North), (cell, West), (cell.step(West), North), (cell.step(North), West)]
            .into_iter()
            .all(is_open),
    }
}

/// Rectangles that cover the mesh in `chunk`, as far as the middles of the next cells.
fn rectangles(walkways: &Walkways, chunk: Area) -> Vec<Rectangle> {
    let doubled = |cell: Cell| Cell { x: cell.x * 2, y: cell.y * 2, ..cell };
    let lattice = Area::spanning(doubled(chunk.min()), doubled(chunk.max()).offset(1, 1));
    let (mut left, mut rectangles) = (CellMap::new(lattice, false), Vec::new());
    lattice.cells().for_each(|at| left.set(at, is_open(walkways, at)));
    for at in lattice.cells() {
        let width = (0..MAX_SIDE).take_while(|&x| left[at.offset(x, 0)]).count() as i32;
        if width == 0 {
            continue;
        }
        let is_left = |&y: &i32| (0..width).all(|x| left[at.offset(x, y)]);
        let height = (0..MAX_SIDE).take_while(is_left).count() as i32;
        Area::sized(at, width, height).cells().for_each(|at| left.set(at, false));
        rectangles.push([IVec2::new(at.x, at.y), IVec2::new(at.x + width, at.y + height)]);
    }
    rectangles
}

/// Clockwise.
fn corners([min, max]: Rectangle) -> [IVec2; 4] {
    [min, min.with_x(max.x), max, min.with_y(max.y)]
}

/// Every point of the lattice round a rectangle, clockwise.
fn outline(rectangle: Rectangle) -> impl Iterator<Item = IVec2> {
    let corners = corners(rectangle);
    (0..4).flat_map(move |nth| {
        let (from, way) = (corners[nth], corners[(nth + 1) % 4] - corners[nth]);
        (0..way.abs().max_element()).map(move |steps| from + way.signum() * steps)
    })
}
