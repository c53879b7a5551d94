//! The printed plan: a storey from above in clean lines, with its key. SVG and PDF write its pages.

pub(super) mod battle_mat;
pub(super) mod canvas;
pub(super) mod drawing;
mod ground;
mod ground_tints;
mod handouts;
mod icon;
mod key;
mod legend;
mod local_contours;
mod map;
mod openings;
pub(super) mod page_layout;
mod placed_icons;
mod room_tags;
mod routes;
mod rule_texts;
mod storey_links;
pub(super) mod symbols;
mod terrain;
#[cfg(test)]
mod tests;
mod text_flow;

use std::cell::LazyCell;
use std::rc::Rc;

use glam::DVec2;
use kurbo::{Point, Rect};
use rustc_hash::FxHashMap;

use super::options::OptionError;
use super::solid_cells::SolidCells;
use super::storey_files::storeys;
use super::{Options, Warning};
use crate::dungeon::Dungeon;
use crate::font;
use crate::grid::{Area, Cell, Colour, Kind};
use crate::path::{Trace, Tracer};
use handouts::Handouts;
use key::Key;
use openings::Openings;
use storey_links::StoreyLink;

/// A cell's side, in the units that the map and its symbols are drawn in.
const CELL: f64 = 32.0;

/// What is to be printed of one storey.
pub(super) struct FloorPlan<'a> {
    dungeon: &'a Dungeon,
    area: Area,
    key: Key,
    handouts: Handouts<'a>,
    /// One for each route.
    traces: Rc<[Trace]>,
    solid: Rc<SolidCells<'a>>,
    openings: Openings,
    links: Vec<StoreyLink>,
    sprite_tints: FxHashMap<Kind, Colour>,
}

impl<'a> FloorPlan<'a> {
    /// At least one: a plan for each storey that `options` names, and all of one rectangle. That is
    /// its region, or else the map without the margins that are empty on every storey.
    pub fn all(dungeon: &'a Dungeon, options: &Options) -> Result<Vec<Self>, OptionError> {
        let (grid, region) = (dungeon.grid(), options.region_of(dungeon)?);
        let filled = grid.blocks().filter(|(_, block)| !block.is_empty()).map(|(cell, _)| cell);
        let used = filled.chain(dungeon.notes().iter().map(|note| note.cell));
        let used = options
            .region
            .is_none()
            .then(|| Area::around(used)?.through(grid.levels()).intersection(region));
        let traces = {
            let (mut tracer, open) = (Tracer::new(), LazyCell::new(|| dungeon.open_grid()));
            Rc::from_iter(dungeon.routes().iter().map(|route| tracer.trace(&open, route)))
        };
        let solid = Rc::new(SolidCells::of(dungeon));
        let plan = |(nth, area): (usize, Area)| {
            let handouts = Handouts::of(dungeon);
            let mut key = Key::of(dungeon, &handouts, area, options.labels_in(dungeon, area));
            if nth > 0 {
                (key.story, key.summaries) = Default::default();
            }
            Self {
                dungeon,
                area,
                key,
                handouts,
                traces: traces.clone(),
                solid: solid.clone(),
                openings: Openings::of(grid, area),
                links: StoreyLink::all(grid, area),
                sprite_tints: ground_tints::of(dungeon, area),
            }
        };
        Ok(storeys(used.flatten().unwrap_or(region)).into_iter().enumerate().map(plan).collect())
    }

    pub fn level(&self) -> i32 {
        self.area.min().level
    }

    pub fn title(&self) -> String {
        match font::printable(self.dungeon.name()) {
            name if !self.dungeon.grid().has_storeys() => name,
            name if name.is_empty() => format!("Storey {}", self.level()),
            name => format!("Storey {}: {name}", self.level()),
        }
    }

    /// They are the same for every storey.
    pub fn warnings(&self) -> Vec<Warning> {
        let broken = self.traces.iter().filter(|trace| trace.is_broken()).count();
        Vec::from_iter(Warning::counted("drew", broken, "broken route", "with gaps"))
    }
}

/// From cells to the map's units.
fn point(at: DVec2) -> Point {
    Point::new(at.x * CELL, at.y * CELL)
}

/// The north-west corner of `cell`.
fn corner(cell: Cell) -> Point {
    Point::new(f64::from(cell.x) * CELL, f64::from(cell.y) * CELL)
}

fn middle(cell: Cell) -> Point {
    corner(cell) + (CELL / 2.0, CELL / 2.0)
}

fn bounds(area: Area) -> Rect {
    Rect::from_points(corner(area.min()), corner(area.max().offset(1, 1)))
}
