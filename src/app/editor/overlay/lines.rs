//! What must be seen at any zoom, drawn in points over the map: broken legs, and from afar, the
//! routes that are being worked on. What is on another storey is faint.

use egui::{Color32, Painter, Pos2, Ui, vec2};

use super::{BROKEN, PROBED, routes};
use crate::app::editor::EditorContext;
use crate::app::editor::form::color32;
use crate::app::theme;
use crate::app::viewport::Viewport;
use crate::edit::Tool;
use crate::grid::{Cell, Colour, Grid};
use crate::path::{Trace, corners};
use crate::render::Point;

/// Below this zoom, in points, the dots in the world are too small to follow.
const LEAST_ZOOM_FOR_DOTS: f32 = 0.9;
/// Below this one, the numbers on its pins are too small to read.
const LEAST_ZOOM_FOR_PINS: f32 = 1.4;
/// How far the head of a pin in the world is above its foot, in pixels of the art.
const PIN_RISE: f32 = 11.5;
const PIN_RADIUS: f32 = 8.0;
const DOT_SPACING: f32 = 9.0;
const OPACITY_ELSEWHERE: f32 = 0.4;

pub fn draw_lines(ui: &Ui, cx: &EditorContext) {
    let (viewport, editor, analysis) = (&cx.screen.viewport, cx.editor(), &cx.screen.analysis);
    let on_routes = cx.layout().sidebar.shows_routes() || editor.tool() == Tool::Route;
    let pen = Pen {
        painter: ui.painter_at(viewport.rect()),
        viewport,
        grid: editor.draft().grid(),
        level: editor.level(),
    };
    let zoom = viewport.scale();
    let [has_lines, has_pins] =
        [LEAST_ZOOM_FOR_DOTS, LEAST_ZOOM_FOR_PINS].map(|least| on_routes && zoom < least);
    for (index, route, colour) in routes(editor) {
        for leg in analysis.trace(index).map_or(&[][..], Trace::legs) {
            if leg.is_broken() {
                pen.line([leg.from(), leg.to()], BROKEN);
            } else if on_routes {
                leg.walks().for_each(|walk| pen.path(walk, colour, has_lines));
                leg.jumps().for_each(|ends| pen.jump(ends, colour));
            }
        }
        for (number, &cell) in (1..).zip(&route.waypoints) {
            if has_pins || on_routes && cell.level != pen.level {
                pen.pin(cell, PIN_RISE * zoom, number, colour);
            }
        }
    }
    if let Some(probed) = analysis.probed().filter(|_| editor.probe().is_some()) {
        match (&probed.path, probed.probe.to) {
            (Some(path), _) => {
                path.walks().for_each(|walk| pen.path(walk, PROBED, true));
                path.jumps().for_each(|ends| pen.jump(ends, PROBED));
            }
            (None, Some(to)) => pen.line([probed.probe.from, to], BROKEN),
            (None, None) => {}
        }
    }
}

struct Pen<'a> {
    painter: Painter,
    viewport: &'a Viewport,
    grid: &'a Grid,
    /// The storey in hand.
    level: i32,
}

impl Pen<'_> {
    fn at(&self, cell: Cell) -> Pos2 {
        self.viewport.to_screen(Point::on_floor(self.grid, cell))
    }

    fn faded(&self, colour: Color32, is_in_hand: bool) -> Color32 {
        colour.gamma_multiply(if is_in_hand { 1.0 } else { OPACITY_ELSEWHERE })
    }

    /// A way, storey by storey. What is on the storey in hand is left out, unless it is `whole`.
    fn path(&self, cells: &[Cell], colour: Colour, whole: bool) {
        let mut last = None;
        for run in cells.chunk_by(|a, b| a.level == b.level) {
            last.inspect(|&last| self.line([last, run[0]], colour));
            if whole || run[0].level != self.level {
                self.line(corners(run), colour);
            }
            last = run.last().copied();
        }
    }

    /// A line with dark edges, which shows on any ground.
    fn line(&self, cells: impl IntoIterator<Item = Cell>, colour: Colour) {
        let mut is_in_hand = false;
        let cells = cells.into_iter().inspect(|cell| is_in_hand |= cell.level == self.level);
        let mut points = Vec::from_iter(cells.map(|cell| self.at(cell)));
        points.dedup_by(|a, b| a.distance_sq(*b) < 1.0);
        self.painter
            .line(points.clone(), (4.0, self.faded(theme::WELL.gamma_multiply(0.8), is_in_hand)));
        self.painter.line(points, (2.0, self.faded(color32(colour), is_in_hand)));
    }

    /// A dotted arc between the ends of a jump by teleporter.
    fn jump(&self, ends: [Cell; 2], colour: Colour) {
        let is_in_hand = ends.iter().any(|end| end.level == self.level);
        let [from, to] = ends.map(|end| self.at(end));
        let length = from.distance(to);
        let dots = (length / DOT_SPACING).clamp(4.0, 400.0).round();
        let edge = (1.0, self.faded(theme::WELL.gamma_multiply(0.8), is_in_hand));
        for part in (0..=dots as u32).map(|nth| nth as f32 / dots) {
            let at = from.lerp(to, part) - vec2(0.0, 0.7 * length * part * (1.0 - part));
            self.painter.circle(at, 2.0, self.faded(color32(colour), is_in_hand), edge);
        }
    }

    fn pin(&self, cell: Cell, rise: f32, number: usize, colour: Colour) {
        let (at, faded) =
            (self.at(cell) - vec2(0.0, rise), |it| self.faded(it, cell.level == self.level));
        if !self.viewport.rect().expand(PIN_RADIUS).contains(at) {
            return;
        }
        self.painter.circle(at, PIN_RADIUS, faded(theme::WELL), (1.5, faded(color32(colour))));
        theme::paint_centred(&self.painter, at, number, 11.0, faded(theme::BRIGHT));
    }
}
