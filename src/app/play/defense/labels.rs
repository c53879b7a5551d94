//! What is painted over the map at the screen's own sharpness: gates, health bars and floating numbers.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::effects::Effects;
use crate::app::play::hud::outlined;
use crate::app::theme;
use crate::app::viewport::Viewport;
use crate::render::Point;

const HEALTHY: Color32 = Color32::from_rgb(0x8c, 0xe0, 0x54);
const LOST: Color32 = Color32::from_rgb(0x5e, 0x16, 0x2a);
const FLOAT_POINTS: f32 = 34.0;
const ALARM_WIDTH: f32 = 90.0;

/// Where mobs come from, or where they take a life.
pub struct Gate {
    pub at: Point,
    pub is_end: bool,
}

pub struct Bar {
    pub at: Point,
    /// Of its health.
    pub share: f32,
    pub is_boss: bool,
}

pub fn paint(ui: &Ui, viewport: &Viewport, gates: &[Gate], bars: &[Bar], effects: &Effects) {
    let (painter, scale) = (ui.painter(), viewport.scale().clamp(0.6, 2.0));
    for gate in gates {
        pin(painter, viewport.to_screen(gate.at) - Vec2::Y * 22.0 * scale, gate.is_end);
    }
    for bar in bars {
        let size = if bar.is_boss { vec2(44.0, 4.0) } else { vec2(20.0, 2.5) } * scale;
        let whole = Rect::from_center_size(viewport.to_screen(bar.at), size);
        let whole = whole.round_to_pixels(ui.pixels_per_point());
        let colour = match bar.share {
            0.6.. => HEALTHY,
            0.3.. => theme::GOLD,
            _ => theme::RED,
        };
        painter.rect_filled(whole.expand(1.0), 0, theme::WELL);
        painter.rect_filled(whole, 0, LOST);
        let left = whole.left() + (whole.width() * bar.share).max(1.0);
        painter.rect_filled(whole.with_max_x(left), 0, colour);
    }
    for floater in &effects.floaters {
        let ((text, colour, size), left) = (floater.amount.look(), 1.0 - floater.age);
        let at = viewport.to_screen(floater.at) - Vec2::Y * FLOAT_POINTS * (1.0 - left * left);
        outlined(painter, at, &text, size, colour, left * 3.0);
    }
    if let Some((words, age)) = &effects.banner {
        let at = viewport.rect().center_top() + Vec2::Y * 104.0;
        outlined(painter, at, words, 36.0, theme::GOLD, (0.3 + age * 10.0).min((1.0 - age) * 4.0));
    }
    if effects.alarm > 0.0 {
        alarm(painter, viewport.rect(), effects.alarm);
    }
}

fn pin(painter: &Painter, point: Pos2, is_end: bool) {
    let (symbol, colour) = if is_end { ("♥", theme::RED) } else { (icon::SKULL, theme::AMBER) };
    let head = point - Vec2::Y * 19.0;
    let tip = vec![head + vec2(-7.0, 9.0), head + vec2(7.0, 9.0), point];
    painter.add(Shape::convex_polygon(tip, colour, Stroke::NONE));
    painter.circle(head, 12.0, theme::WELL, Stroke::new(1.5, colour));
    theme::paint_centred(painter, head, symbol, 15.0, colour);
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
