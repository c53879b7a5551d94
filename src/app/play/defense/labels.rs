//! What is painted over the map at the screen's own sharpness: circles, flags, health bars, words
//! and floating numbers.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::abilities::{Condition, SHIELD};
use super::effects::Effects;
use super::selection::Held;
use crate::app::animation::bursts::around;
use crate::app::play::hud::outlined;
use crate::app::play::layout;
use crate::app::theme;
use crate::app::viewport::Viewport;
use crate::game::defense::Mob;
use crate::grid::Colour;
use crate::render::Point;

const HEALTHY: Color32 = Color32::from_rgb(0x8c, 0xe0, 0x54);
const LOST: Color32 = Color32::from_rgb(0x5e, 0x16, 0x2a);
const FLOAT_POINTS: f32 = 34.0;
const ALARM_WIDTH: f32 = 90.0;
/// More captions than this would be read by nobody.
const MOST_CAPTIONS: usize = 12;

/// Those of one frame.
#[derive(Default)]
pub struct Labels {
    pub circles: Vec<Circle>,
    pub flags: Vec<(Point, Colour)>,
    pub bars: Vec<Bar>,
    pub captions: Vec<Caption>,
    /// The hero and the mobs in view.
    pub bodies: Vec<Body>,
    /// The oldest boss, in view or not.
    pub boss: Option<Mob>,
}

/// An area on the ground.
pub struct Circle {
    pub at: Point,
    /// In cells.
    pub radius: f32,
    pub colour: Colour,
    /// How far out from its middle it has filled, from 0 to 1.
    pub progress: f32,
}

pub struct Bar {
    pub at: Point,
    /// Its health and its shield, as shares of its full health.
    pub health: f32,
    pub shield: f32,
    pub is_large: bool,
    /// Without one, the colour tells how much is left.
    pub colour: Option<Colour>,
    pub conditions: Vec<Condition>,
}

pub struct Caption {
    pub at: Point,
    pub text: String,
    pub colour: Colour,
}

/// A figure that can be pointed at.
pub struct Body {
    pub who: Held,
    pub feet: Point,
    pub height: f32,
    pub is_shielded: bool,
}

impl Body {
    pub fn rect(&self, viewport: &Viewport) -> Rect {
        let head = Point { z: self.feet.z + self.height, ..self.feet };
        let [feet, head] = [self.feet, head].map(|it| viewport.to_screen(it));
        Rect::from_two_pos(feet, head).expand2(vec2(13.0, 6.0) * viewport.scale())
    }
}

pub fn ink(colour: Colour) -> Color32 {
    let [red, green, blue] = colour.rgb();
    Color32::from_rgb(red, green, blue)
}

/// The colour of a `share` of health.
pub fn health_ink(share: f32) -> Color32 {
    match share {
        0.6.. => HEALTHY,
        0.3.. => theme::GOLD,
        _ => theme::RED,
    }
}

/// Fills the left `share` of `rect`.
pub fn fill(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    if share > 0.0 {
        let right = rect.left() + (rect.width() * share.min(1.0)).max(1.0);
        painter.rect_filled(rect.with_max_x(right), 0, colour);
    }
}

/// A bar of `health`, with a strip of `shield` along its top. Both are shares.
pub fn health_bar(painter: &Painter, rect: Rect, health: f32, shield: f32, colour: Color32) {
    painter.rect_filled(rect.expand(1.0), 0, theme::WELL);
    painter.rect_filled(rect, 0, LOST);
    fill(painter, rect, health, colour);
    let strip = Rect::from_x_y_ranges(rect.x_range(), rect.top() - 2.0..=rect.top() + 1.0);
    fill(painter, strip, shield, ink(SHIELD));
}

impl Labels {
    pub fn paint(&self, ui: &Ui, viewport: &Viewport, effects: &Effects) {
        let (painter, scale) = (ui.painter(), viewport.scale().clamp(0.6, 2.0));
        self.circles.iter().for_each(|it| it.paint(painter, viewport));
        for &(at, colour) in &self.flags {
            flag(painter, viewport.to_screen(at), scale, ink(colour));
        }
        for body in self.bodies.iter().filter(|it| it.is_shielded) {
            let (rect, colour) = (body.rect(viewport), ink(SHIELD));
            let rim = Stroke::new(1.5, colour.gamma_multiply(0.8));
            painter.circle(rect.center(), rect.height() * 0.5, colour.gamma_multiply(0.13), rim);
        }
        for bar in &self.bars {
            let size = if bar.is_large { vec2(36.0, 4.0) } else { vec2(20.0, 2.5) } * scale;
            let whole = Rect::from_center_size(viewport.to_screen(bar.at), size);
            let whole = whole.round_to_pixels(ui.pixels_per_point());
            let colour = bar.colour.map_or(health_ink(bar.health), ink);
            health_bar(painter, whole, bar.health, bar.shield, colour);
            let first = (1.0 - bar.conditions.len() as f32) / 2.0;
            for (index, condition) in bar.conditions.iter().enumerate() {
                let at = whole.center_top() + vec2((first + index as f32) * 14.0, -9.0);
                painter.circle_filled(at, 7.0, theme::WELL);
                theme::paint_centred(painter, at, condition.symbol, 11.0, ink(condition.colour));
            }
        }
        for Caption { at, text, colour } in self.captions.iter().take(MOST_CAPTIONS) {
            let at = viewport.to_screen(*at) - Vec2::Y * 16.0;
            outlined(painter, at, text, 14.0, ink(*colour), 1.0);
        }
        for floater in &effects.floaters {
            let ((text, colour, size), left) = (floater.amount.look(), 1.0 - floater.age);
            let at = viewport.to_screen(floater.at) - Vec2::Y * FLOAT_POINTS * (1.0 - left * left);
            outlined(painter, at, &text, size, colour, left * 3.0);
        }
        if let Some(banner) = &effects.banner {
            let down = if layout::is_narrow(ui) { 260.0 } else { 150.0 };
            let mut at = viewport.rect().center_top() + Vec2::Y * down;
            if let Some(feet) = banner.avoids.map(|it| viewport.to_screen(it).y)
                && (at.y - 30.0..at.y + 150.0).contains(&feet)
            {
                at.y = feet + 110.0;
            }
            let opacity = (0.3 + banner.age * 10.0).min((1.0 - banner.age) * 4.0);
            outlined(painter, at, &banner.title, 36.0, banner.colour, opacity);
            outlined(painter, at + Vec2::Y * 32.0, &banner.line, 16.0, theme::BRIGHT, opacity);
        }
        if effects.alarm > 0.0 {
            alarm(painter, viewport.rect(), effects.alarm);
        }
    }
}

impl Circle {
    fn paint(&self, painter: &Painter, viewport: &Viewport) {
        const CORNERS: u8 = 40;
        let disc = |radius: f32, opacity: f32, rim: Stroke| {
            let corner = |step| around(self.at, f32::from(step) / f32::from(CORNERS), radius);
            let corners = (0..CORNERS).map(|step| viewport.to_screen(corner(step))).collect();
            painter.add(Shape::convex_polygon(corners, rim.color.gamma_multiply(opacity), rim));
        };
        disc(self.radius, 0.15, Stroke::new(2.0, ink(self.colour)));
        if self.progress > 0.05 {
            disc(self.radius * self.progress, 0.33, Stroke::new(1.5, ink(self.colour)));
        }
    }
}

fn flag(painter: &Painter, foot: Pos2, scale: f32, colour: Color32) {
    let top = foot - Vec2::Y * 52.0 * scale;
    painter.line_segment([foot, top], Stroke::new(4.0, theme::WELL));
    painter.line_segment([foot, top], Stroke::new(2.0, theme::BRIGHT));
    let cloth = vec![top, top + vec2(20.0, 7.0) * scale, top + vec2(0.0, 14.0) * scale];
    painter.add(Shape::convex_polygon(cloth, colour, Stroke::new(1.0, theme::WELL)));
}

/// A red glow along the edges of `rect`.
fn alarm(painter: &Painter, rect: Rect, strength: f32) {
    let red = Color32::from_rgb(0xd0, 0x18, 0x28).gamma_multiply(0.35 * strength);
    let mut mesh = Mesh::default();
    for (rect, colour) in [(rect, red), (rect.shrink(ALARM_WIDTH), Color32::TRANSPARENT)] {
        for corner in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
            mesh.colored_vertex(corner, colour);
        }
    }
    for (corner, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        mesh.add_triangle(corner, next, corner + 4);
        mesh.add_triangle(next, next + 4, corner + 4);
    }
    painter.add(mesh);
}
