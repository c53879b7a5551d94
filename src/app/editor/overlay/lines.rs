//! What must be seen at any zoom, drawn in points over the map: broken legs, and from afar, the
//! routes that are being worked on.

use egui::{Painter, Pos2, Ui, vec2};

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

pub fn draw_lines(ui: &Ui, cx: &EditorContext) {
    let (viewport, editor, analysis) = (&cx.screen.viewport, cx.editor(), &cx.screen.analysis);
    let on_routes = cx.layout().sidebar.shows_routes() || editor.tool() == Tool::Route;
    let pen =
        Pen { painter: ui.painter_at(viewport.rect()), viewport, grid: editor.draft().grid() };
    let zoom = viewport.scale();
    let [has_lines, has_pins] =
        [LEAST_ZOOM_FOR_DOTS, LEAST_ZOOM_FOR_PINS].map(|least| on_routes && zoom < least);
    for (index, route, colour) in routes(editor) {
        for leg in analysis.trace(index).map_or(&[][..], Trace::legs) {
            if leg.is_broken() {
                pen.line([leg.from(), leg.to()], BROKEN);
            } else if has_lines {
                pen.line(corners(leg.cells()), colour);
            }
        }
        for (number, &cell) in (1..).zip(&route.waypoints).filter(|_| has_pins) {
            pen.pin(pen.at(cell) - vec2(0.0, PIN_RISE * zoom), number, colour);
        }
    }
    if let Some(probed) = analysis.probed().filter(|_| editor.probe().is_some()) {
        match (&probed.path, probed.probe.to) {
            (Some(path), _) => pen.line(corners(path.cells()), PROBED),
            (None, Some(to)) => pen.line([probed.probe.from, to], BROKEN),
            (None, None) => {}
        }
    }
}

struct Pen<'a> {
    painter: Painter,
    viewport: &'a Viewport,
    grid: &'a Grid,
}

impl Pen<'_> {
    fn at(&self, cell: Cell) -> Pos2 {
        self.viewport.to_screen(Point::above(cell, self.grid.block(cell).floor_height() as f32))
    }

    /// A line with dark edges, which shows on any ground.
    fn line(&self, cells: impl IntoIterator<Item = Cell>, colour: Colour) {
        let mut points = Vec::from_iter(cells.into_iter().map(|cell| self.at(cell)));
        points.dedup_by(|a, b| a.distance_sq(*b) < 1.0);
        self.painter.line(points.clone(), (4.0, theme::WELL.gamma_multiply(0.8)));
        self.painter.line(points, (2.0, color32(colour)));
    }

    fn pin(&self, at: Pos2, number: usize, colour: Colour) {
        self.painter.circle(at, PIN_RADIUS, theme::WELL, (1.5, color32(colour)));
        theme::paint_centred(&self.painter, at, number, 11.0, theme::BRIGHT);
    }
}
