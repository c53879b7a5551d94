//! Curved arrows from one thing on the map to another, drawn in points. One with neither end on
//! the storey in hand is faint.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use crate::app::editor::EditorContext;
use crate::app::theme;
use crate::app::viewport::Viewport;
use crate::grid::{Cell, Grid, Place};
use crate::render::Point;

const HEAD_LENGTH: f32 = 11.0;
/// How far the middle is from a straight line, as a part of the length, and at most, in points.
const BOW: f32 = 0.14;
const MOST_BOW: f32 = 48.0;
const SEGMENTS: u8 = 20;
const OPACITY_ELSEWHERE: f32 = 0.35;

/// Where an arrow starts or ends on the screen.
#[derive(Clone, Copy)]
pub struct ArrowEnd {
    at: Pos2,
    is_in_hand: bool,
}

/// A point of the screen, such as the pointer.
impl From<Pos2> for ArrowEnd {
    fn from(at: Pos2) -> Self {
        Self { at, is_in_hand: true }
    }
}

pub struct ArrowPainter<'a> {
    painter: Painter,
    viewport: &'a Viewport,
    grid: &'a Grid,
    level: i32,
}

impl<'a> ArrowPainter<'a> {
    pub fn new(ui: &Ui, cx: &'a EditorContext) -> Self {
        let (viewport, editor) = (&cx.screen.viewport, cx.editor());
        let painter = ui.painter_at(viewport.rect());
        Self { painter, viewport, grid: editor.draft().grid(), level: editor.level() }
    }

    /// The middle of the floor of `cell`.
    pub fn cell(&self, cell: Cell) -> ArrowEnd {
        self.point(Point::on_floor(self.grid, cell), cell.level)
    }

    /// Halfway up the element at `place`, on its side if it has one.
    pub fn element(&self, place: Place) -> ArrowEnd {
        let Point { x, y, z } = Point::on_floor(self.grid, place.cell);
        let out = place.zone.side().map_or(Cell::default(), |side| Cell::default().step(side));
        let rise = self.grid.element(place).map_or(0, |it| it.kind().height()) as f32 / 2.0;
        let (x, y) = (x + out.x as f32 / 2.0, y + out.y as f32 / 2.0);
        self.point(Point { x, y, z: z + rise }, place.cell.level)
    }

    /// Any point of the storey `level`.
    pub fn point(&self, point: Point, level: i32) -> ArrowEnd {
        let at = self.viewport.to_screen(point).clamp(Pos2::new(-1e6, -1e6), Pos2::new(1e6, 1e6));
        ArrowEnd { at, is_in_hand: level == self.level }
    }

    /// Draws an arrow, with `label` at its middle unless that is empty. Between two ends that
    /// meet, it is a ring.
    pub fn arrow(&self, from: ArrowEnd, to: ArrowEnd, colour: Color32, label: &str) {
        if !Rect::from_two_pos(from.at, to.at).expand(MOST_BOW).intersects(self.viewport.rect()) {
            return;
        }
        let is_in_hand = from.is_in_hand || to.is_in_hand;
        let colour = colour.gamma_multiply(if is_in_hand { 1.0 } else { OPACITY_ELSEWHERE });
        let edge = theme::WELL.gamma_multiply(0.8 * f32::from(colour.a()) / 255.0);
        let (from, to) = (from.at, to.at);
        let length = from.distance(to);
        if length < HEAD_LENGTH {
            self.painter.circle_stroke(to, HEAD_LENGTH / 1.5, (4.0, edge));
            self.painter.circle_stroke(to, HEAD_LENGTH / 1.5, (2.0, colour));
            return;
        }
        // It bows to its left, so that an arrow back doesn't lie on it.
        let bow = (to - from).normalized().rot90() * (length * BOW).min(MOST_BOW);
        let control = from.lerp(to, 0.5) + 2.0 * bow;
        let back = (control - to).normalized() * HEAD_LENGTH;
        let on_curve = |t: f32| from.lerp(control, t).lerp(control.lerp(to + back * 0.8, t), t);
        let points =
            Vec::from_iter((0..=SEGMENTS).map(|it| on_curve(f32::from(it) / f32::from(SEGMENTS))));
        let head = |grown: f32| {
            let (tip, base, half) =
                (to - back * grown, to + back * (1.0 + grown / 2.0), 0.42 + grown);
            vec![tip, base + back.rot90() * half, base - back.rot90() * half]
        };
        self.painter.line(points.clone(), (4.0, edge));
        self.painter.add(Shape::convex_polygon(head(0.18), edge, Stroke::NONE));
        self.painter.line(points, (2.0, colour));
        self.painter.add(Shape::convex_polygon(head(0.0), colour, Stroke::NONE));
        self.painter.circle(from, 3.5, colour, (1.0, edge));
        if !label.is_empty() {
            self.label(on_curve(0.5), label, colour, edge);
        }
    }

    fn label(&self, at: Pos2, text: &str, colour: Color32, ground: Color32) {
        const PADDING: Vec2 = vec2(4.0, 1.0);
        let galley = self.painter.layout_no_wrap(text.into(), FontId::proportional(11.0), colour);
        let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size());
        self.painter.rect_filled(rect.expand2(PADDING), 4, ground);
        self.painter.galley(rect.min, galley, colour);
    }
}
