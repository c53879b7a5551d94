//! What stops sight and tokens in an export: the lines of walls and pillars, and the portals.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;

use super::schema::{Barrier, List, Portal};
use crate::catalog::{Catalog, Look};
use crate::dungeon::Contours;
use crate::format::edge_runs;
use crate::format::json::JsonPoint;
use crate::format::solid_cells::SolidCells;
use crate::grid::{Area, Cell, Curve, Direction, Edge, Element, Grid, Trait, Zone};

/// The radius of the ring round a pillar, in cells.
const PILLAR_RADIUS: f64 = 0.25;
/// Points are written to these parts of a cell.
const PRECISION: f64 = 1e4;

/// Those of `region`, which is of one storey, counted from its corner.
pub(super) struct Barriers<'a> {
    pub grid: &'a Grid,
    pub catalog: &'a Catalog,
    pub solid: &'a SolidCells<'a>,
    pub region: Area,
}

/// Whether it is a door that is seen through when it is closed, as a portcullis is.
pub(super) fn is_barred(grid: &Grid, cell: Cell, side: Direction) -> bool {
    let mut elements = grid.edge_elements(cell, side);
    grid.edge(cell, side).is_door() && !elements.any(|it| it.has(Trait::BlocksSight))
}

/// Whether it is a window, a railing or another wall that stops tokens and not sight.
pub(super) fn is_seen_past(edge: Edge) -> bool {
    edge.is_wall() && !edge.stops_sight()
}

impl Barriers<'_> {
    pub fn walls(&self) -> List<List<JsonPoint>> {
        let is_wall = |edge: Edge| edge.is_wall() && !is_seen_past(edge);
        self.listed(edge_runs::lines(self.contours(), self.region, |cell, side| {
            is_wall(self.grid.edge(cell, side)) || self.solid.is_border(cell, side)
        }))
    }

    /// A ring round each lone pillar, and the outline of the cells of all else that blocks sight.
    pub fn objects(&self) -> List<List<JsonPoint>> {
        let is_pillar = |cell: Cell| {
            let is_model = |it: &Element| {
                let entry = self.catalog.get(it.kind().name()).map(|it| self.catalog.drawn_as(it));
                entry.is_some_and(|it| matches!(it.definition().look, Look::Model(_)))
            };
            self.blockers(cell).all(is_model)
                && Direction::ALL.iter().all(|&side| !self.is_blocked(cell.step(side)))
        };
        let fills = |cell| self.region.contains(cell) && self.is_blocked(cell) && !is_pillar(cell);
        let outlines =
            edge_runs::grid_lines(self.region, |cell, side| fills(cell) != fills(cell.step(side)));
        let pillars = self.region.cells().filter(|&cell| self.is_blocked(cell) && is_pillar(cell));
        let rings = pillars.map(|cell| {
            let middle = cell.corner() + 0.5 + self.contours().clearance(cell);
            let ways = std::iter::successors(Some(DVec2::X * PILLAR_RADIUS), |way| {
                Some(way.rotate(DVec2::splat(FRAC_1_SQRT_2)))
            });
            ways.take(9).map(|way| middle + way).collect()
        });
        self.listed(rings.chain(outlines.map(Vec::from)).collect())
    }

    /// The doors, and then the windows. A wide door is one portal, and so is a straight row of windows.
    pub fn portals(&self) -> List<Portal> {
        let grid = self.grid;
        let anchor = |cell, side| Some(*grid.whole(*grid.doors(cell, side).first()?).first()?);
        let doors = [(false, Barrier::Door), (true, Barrier::Window)].map(|(barred, barrier)| {
            let (straight, curves) = edge_runs::runs(self.contours(), self.region, |cell, side| {
                (grid.edge(cell, side).is_door() && is_barred(grid, cell, side) == barred)
                    .then(|| anchor(cell, side))?
            });
            (straight.into_iter().chain(whole_doors(curves)), barrier)
        });
        let (straight, curves) = edge_runs::runs(self.contours(), self.region, |cell, side| {
            is_seen_past(grid.edge(cell, side)).then_some(())
        });
        let windows = straight.into_iter().chain(curves.into_iter().map(|it| it.1.ends));
        let doors = doors.into_iter().flat_map(|(all, barrier)| all.map(move |it| (it, barrier)));
        let all = doors.chain(windows.map(|ends| (ends, Barrier::Window)));
        List(all.map(|(ends, barrier)| portal(ends.map(|it| self.point(it)), barrier)).collect())
    }

    fn contours(&self) -> Contours<'_> {
        Contours::new(self.grid, self.catalog)
    }

    /// What stands in `cell` and blocks sight, but for what is written as wall.
    fn blockers(&self, cell: Cell) -> impl Iterator<Item = &Element> {
        let standing = self.grid.block(cell).stack(Zone::Center).iter();
        standing.filter(|it| it.has(Trait::BlocksSight) && !it.has(Trait::Figure))
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        self.blockers(cell).next().is_some() && !self.solid.contains(cell)
    }

    fn point(&self, at: DVec2) -> DVec2 {
        ((at - self.region.min().corner()) * PRECISION).round() / PRECISION
    }

    fn listed(&self, lines: Vec<Vec<DVec2>>) -> List<List<JsonPoint>> {
        let line =
            |line: Vec<DVec2>| List(line.into_iter().map(|it| self.point(it).into()).collect());
        List(lines.into_iter().map(line).collect())
    }
}

/// One line for each door, from the curves of its parts, which come in a row.
fn whole_doors<T: PartialEq>(parts: Vec<(T, Curve)>) -> Vec<[DVec2; 2]> {
    let whole = |parts: &[(T, Curve)]| {
        let ends = || parts.iter().flat_map(|part| part.1.ends);
        let pairs = ends().flat_map(|from| ends().map(move |to| [from, to]));
        pairs.max_by(|[a, b], [c, d]| a.distance(*b).total_cmp(&c.distance(*d)))
    };
    parts.chunk_by(|a, b| a.0 == b.0).filter_map(whole).collect()
}

/// Tabletops take an open portal for a window, so every door is closed.
fn portal([from, to]: [DVec2; 2], barrier: Barrier) -> Portal {
    Portal {
        position: from.midpoint(to).into(),
        bounds: [from.into(), to.into()],
        rotation: (to - from).to_angle(),
        closed: Some(barrier == Barrier::Door),
        freestanding: false,
    }
}
