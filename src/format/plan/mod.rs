//! The printed plan: a map from above in clean lines, with its key. SVG and PDF write its pages.

pub(super) mod battle_mat;
pub(super) mod drawing;
mod ground_tints;
mod handouts;
mod icon;
mod key;
mod legend;
mod map;
pub(super) mod page_layout;
mod routes;
pub(super) mod symbols;
mod text_flow;

use kurbo::{Point, Rect};
use rustc_hash::FxHashMap;

use super::options::OptionError;
use super::solid_cells::SolidCells;
use super::{Options, Warning};
use crate::dungeon::Dungeon;
use crate::font;
use crate::grid::{Area, Cell, Colour, Kind};
use crate::path::{Trace, Tracer};
use handouts::Handouts;
use key::Key;

/// A cell's side, in the units that the map and its symbols are drawn in.
const CELL: f64 = 32.0;

/// What is to be printed.
pub(super) struct FloorPlan<'a> {
    dungeon: &'a Dungeon,
    area: Area,
    key: Key,
    handouts: Handouts<'a>,
    /// One for each route.
    traces: Vec<Trace>,
    solid: SolidCells<'a>,
    sprite_tints: FxHashMap<Kind, Colour>,
}

impl<'a> FloorPlan<'a> {
    /// The region that `options` names, or else the map without its empty margins.
    pub fn new(dungeon: &'a Dungeon, options: &Options) -> Result<Self, OptionError> {
        let (grid, region) = (dungeon.grid(), options.region_of(dungeon)?);
        let filled = grid.blocks().filter(|(_, block)| !block.is_empty()).map(|(cell, _)| cell);
        let used = filled.chain(dungeon.notes().iter().map(|note| note.cell));
        let area = options.region.or_else(|| Area::around(used)?.intersection(region));
        let (area, mut tracer) = (area.unwrap_or(region), Tracer::new());
        let traces = dungeon.routes().iter().map(|route| tracer.trace(grid, route)).collect();
        let sprite_tints = ground_tints::of(dungeon, area);
        let handouts = Handouts::of(dungeon);
        Ok(Self {
            dungeon,
            area,
            key: Key::of(dungeon, &handouts, area),
            handouts,
            traces,
            solid: SolidCells::of(dungeon),
            sprite_tints,
        })
    }

    pub fn title(&self) -> String {
        font::printable(self.dungeon.name())
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let broken = self.traces.iter().filter(|trace| trace.is_broken()).count();
        Vec::from_iter(Warning::counted("drew", broken, "broken route", "with gaps"))
    }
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
