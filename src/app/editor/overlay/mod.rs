//! The marks over the map for routes, scripts and the probe, from the results of
//! `edit::BackgroundAnalysis`.

mod arrows;
mod field_arrows;
mod lines;
mod objects;
mod room_labels;
mod wires;

use crate::edit::{BackgroundAnalysis, Editor, Tool};
use crate::grid::{Area, Cell, Colour, Direction, Grid, Region, Script};
use crate::path::{Leg, Route, Trace};
use crate::render::Mark;

pub use arrows::{ArrowEnd, ArrowPainter};
pub use field_arrows::draw_field_arrows;
pub use lines::draw_lines;
pub use objects::draw_objects;
pub use room_labels::draw_room_labels;
pub use wires::draw_wires;

const BROKEN: Colour = Colour::from_hex(0xff3c3c);
const FLOWN: Colour = Colour::from_hex(0xd4a0ff);
const REACHED: Colour = Colour::from_hex(0x58e0b0);
const PROBED: Colour = Colour::from_hex(0xffffff);
/// With more cells than this in view, a patch gets its outline alone.
const MOST_FILLED: i32 = 12_000;

/// Adds them, the lowest first.
pub fn add(marks: &mut Marks, editor: &Editor, analysis: &BackgroundAnalysis) {
    if let Some(probe) = editor.probe() {
        if let Some(probed) = analysis.probed().filter(|it| it.probe.from == probe.from) {
            marks.patch(marks.seen, |cell| probed.reach.contains(cell), REACHED);
        }
        for cell in probe.to.into_iter().chain([probe.from]) {
            marks.add(cell, Mark::Ring(cell), PROBED);
        }
    }
    analysis.derived_traces().iter().for_each(|flight| marks.steps(flight.legs(), FLOWN));
    for (index, route, colour) in routes(editor) {
        let has_pins = editor.active_route() == Some(index) || editor.tool() == Tool::Route;
        marks.route(route, analysis.trace(index), colour, has_pins);
    }
    if let Some(cell) = editor.inspected() {
        scripts(marks, editor.draft().grid(), cell);
    }
}

/// Where the actors that stand in `start` go: their entrance, and one round of the rest.
fn scripts(marks: &mut Marks, grid: &Grid, start: Cell) {
    for (_, element) in grid.block(start).elements() {
        let Some(script) = &element.properties().actor_script else { continue };
        let ((entrance, repeated), mut cell) = (script.parts(), start);
        for (moves, colour) in [(entrance, PROBED), (repeated, REACHED)] {
            for way in Script::steps(moves) {
                marks.add(cell, Mark::Step(cell, cell.step(way)), colour);
                cell = grid.size().wrapped(cell.step(way));
            }
            marks.add(cell, Mark::Ring(cell), colour);
        }
    }
}

/// The draft's routes with their places in the list and their colours. The active one comes
/// last, to lie on top, and the others are quieter.
fn routes(editor: &Editor) -> impl Iterator<Item = (usize, &Route, Colour)> {
    let is_active = |index| editor.active_route().is_none_or(|active| active == index);
    let mut all = Vec::from_iter(editor.draft().routes().iter().enumerate());
    all.sort_by_key(|&(index, _)| is_active(index));
    all.into_iter().map(move |(index, route)| {
        let quiet = Colour::from_rgb(route.colour.rgb().map(|part| part / 2 + 40));
        (index, route, if is_active(index) { route.colour } else { quiet })
    })
}

/// Marks for the part of the map that is in view.
pub struct Marks {
    seen: Area,
    pub list: Vec<(Mark, Colour)>,
}

impl Marks {
    pub fn within(seen: Area) -> Self {
        Self { seen, list: Vec::new() }
    }

    fn route(&mut self, route: &Route, trace: Option<&Trace>, colour: Colour, has_pins: bool) {
        for area in route.start.into_iter().chain(route.end) {
            self.patch(area, |cell| area.contains(cell), colour);
        }
        let legs = trace.map_or(&[][..], Trace::legs);
        self.steps(legs, colour);
        let blocked = Vec::from_iter(legs.iter().filter_map(Leg::blocked_end));
        for (number, &cell) in (1..=u16::MAX).zip(&route.waypoints) {
            let mark = if has_pins { Mark::Pin(cell, number) } else { Mark::Ring(cell) };
            self.add(cell, mark, if blocked.contains(&cell) { BROKEN } else { colour });
        }
    }

    fn steps(&mut self, legs: &[Leg], colour: Colour) {
        for [from, to] in legs.iter().flat_map(Leg::steps_on_foot) {
            self.add(from, Mark::Step(from, to), colour);
        }
        for end in legs.iter().flat_map(Leg::jumps).flatten() {
            self.add(end, Mark::Ring(end), colour);
        }
    }

    /// Fills and outlines the cells of `bounds` that are `inside`.
    pub fn patch(&mut self, bounds: Area, inside: impl Fn(Cell) -> bool, colour: Colour) {
        self.outline(bounds, inside, colour, true);
    }

    /// Draws a line along each side in view that `is_meant`.
    pub fn sides(&mut self, is_meant: impl Fn(Cell, Direction) -> bool, colour: Colour) {
        let sides = self.seen.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
        let sides =
            sides.take(4 * MOST_FILLED as usize).filter(|&(cell, side)| is_meant(cell, side));
        self.list.extend(sides.map(|(cell, side)| (Mark::Border(cell, side), colour)));
    }

    pub fn region(&mut self, region: &Region, colour: Colour, filled: bool) {
        let inside = |cell| region.contains(cell);
        region.bounds().into_iter().for_each(|bounds| self.outline(bounds, inside, colour, filled));
    }

    fn outline(&mut self, all: Area, inside: impl Fn(Cell) -> bool, colour: Colour, filled: bool) {
        let Some(area) = all.intersection(self.seen) else { return };
        let is_filled = filled && area.width() * area.height() <= MOST_FILLED;
        for cell in area.cells().filter(|&cell| inside(cell)) {
            self.list.extend(is_filled.then_some((Mark::Fill(cell), colour)));
            let outer = Direction::ALL.into_iter().filter(|&side| !inside(cell.step(side)));
            self.list.extend(outer.map(|side| (Mark::Border(cell, side), colour)));
        }
    }

    pub fn add(&mut self, cell: Cell, mark: Mark, colour: Colour) {
        self.list.extend(self.seen.contains(cell).then_some((mark, colour)));
    }
}
