//! Marks the routes as they will be walked, and the probe, from what `edit::Live` has worked out.

use crate::edit::{Editor, Live, Probe, Probed, Tool, line};
use crate::grid::{Area, Cell, Colour, Direction};
use crate::path::{Leg, Route, Trace};
use crate::render::Mark;

const BROKEN: Colour = Colour::from_hex(0xff3c3c);
const REACHED: Colour = Colour::from_hex(0x58e0b0);
const PROBED: Colour = Colour::from_hex(0xffffff);
/// With more cells than this in view, what is reached gets its outline alone.
const MOST_WASHED: i32 = 12_000;

/// The marks that lie in `seen`, the lowest first.
pub fn marks(editor: &Editor, live: &Live, seen: Area) -> Vec<(Mark, Colour)> {
    let mut marks = Marks { seen, list: Vec::new() };
    if let Some(probe) = editor.probe() {
        marks.probe(probe, live.probed());
    }
    let mut routes = Vec::from_iter(editor.draft().routes().iter().enumerate());
    // The active route lies on top. The others keep their pins only while routes are drawn.
    routes.sort_by_key(|(index, _)| Some(*index) == editor.active_route());
    let is_drawing = editor.tool() == Tool::Route;
    for (index, route) in routes {
        let is_active = editor.active_route().is_none_or(|active| active == index);
        let colour = if is_active { route.colour } else { quieter(route.colour) };
        marks.route(route, live.trace(index), colour, is_active || is_drawing);
    }
    marks.list
}

fn quieter(colour: Colour) -> Colour {
    Colour::from_rgb(colour.rgb().map(|part| part / 2 + 24))
}

struct Marks {
    seen: Area,
    list: Vec<(Mark, Colour)>,
}

impl Marks {
    fn route(&mut self, route: &Route, trace: Option<&Trace>, colour: Colour, has_pins: bool) {
        for area in route.start.into_iter().chain(route.end) {
            self.patch(area, |cell| area.contains(cell), colour);
        }
        let legs = trace.map_or(&[][..], Trace::legs);
        for leg in legs {
            match leg.is_broken() {
                true => self.broken(leg.from(), leg.to()),
                false => self.steps(leg.cells(), colour),
            }
        }
        let blocked = Vec::from_iter(legs.iter().filter_map(Leg::blocked_end));
        for (number, &cell) in (1..=u16::MAX).zip(&route.waypoints) {
            let mark = if has_pins { Mark::Pin(cell, number) } else { Mark::Ring(cell) };
            self.add(cell, mark, if blocked.contains(&cell) { BROKEN } else { colour });
        }
    }

    fn probe(&mut self, probe: Probe, probed: Option<&Probed>) {
        if let Some(Probed { probe, reach, path }) = probed.filter(|it| it.probe.from == probe.from)
        {
            self.patch(self.seen, |cell| reach.contains(cell), REACHED);
            match (path, probe.to) {
                (Some(path), _) => self.steps(path.cells(), PROBED),
                (None, Some(to)) => self.broken(probe.from, to),
                (None, None) => {}
            }
        }
        for cell in probe.to.into_iter().chain([probe.from]) {
            self.add(cell, Mark::Ring(cell), PROBED);
        }
    }

    fn steps(&mut self, cells: &[Cell], colour: Colour) {
        for pair in cells.windows(2) {
            self.add(pair[0], Mark::Step(pair[0], pair[1]), colour);
        }
    }

    fn broken(&mut self, from: Cell, to: Cell) {
        let cells = Vec::from_iter(line(from, to));
        cells.iter().for_each(|&cell| self.add(cell, Mark::Fill(cell), BROKEN));
        self.steps(&cells, BROKEN);
    }

    /// Washes and outlines the cells of `bounds` that are `inside`.
    fn patch(&mut self, bounds: Area, inside: impl Fn(Cell) -> bool, colour: Colour) {
        let Some(area) = bounds.intersection(self.seen) else { return };
        let is_washed = area.width() * area.height() <= MOST_WASHED;
        for cell in area.cells().filter(|&cell| inside(cell)) {
            self.list.extend(is_washed.then_some((Mark::Fill(cell), colour)));
            let outer = Direction::ALL.into_iter().filter(|&side| !inside(cell.step(side)));
            self.list.extend(outer.map(|side| (Mark::Border(cell, side), colour)));
        }
    }

    fn add(&mut self, cell: Cell, mark: Mark, colour: Colour) {
        self.list.extend(self.seen.contains(cell).then_some((mark, colour)));
    }
}
