//! The stars that rate a win. Uses `theme` and `scores`.

use std::f32::consts::PI;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};

use super::scores::MOST_STARS;
use super::theme;

/// From one star's middle to the next, in radii.
pub const PITCH: f32 = 2.25;

/// Paints all the stars round `middle`, of which `earned` have `colour`. A fraction of one is a
/// star that is still growing.
pub fn paint_row(painter: &Painter, middle: Pos2, radius: f32, earned: f32, colour: Color32) {
    for place in (0..MOST_STARS).map(f32::from) {
        let at = middle + Vec2::X * PITCH * radius * (place - f32::from(MOST_STARS - 1) / 2.0);
        let grown = (earned - place).clamp(0.0, 1.0);
        if grown < 1.0 {
            paint(painter, at, radius, theme::HOVERED.lerp_to_gamma(theme::FAINT, 0.2));
        }
        if grown > 0.0 {
            paint(painter, at, radius * (grown + 0.7 * (grown * PI).sin()), colour);
        }
    }
}

/// Each of its five points has a lit and a shaded facet.
pub fn paint(painter: &Painter, middle: Pos2, radius: f32, colour: Color32) {
    let corner = |index: u8| {
        let share = if index.is_multiple_of(2) { 1.0 } else { 0.48 };
        middle + Vec2::angled(f32::from(index) * PI / 5.0 - PI / 2.0) * radius * share
    };
    let mut mesh = egui::Mesh::default();
    for index in 0..10_u8 {
        let shade = colour.lerp_to_gamma(theme::WELL, f32::from(index % 2) * 0.22);
        let first = mesh.vertices.len() as u32;
        for at in [middle, corner(index), corner(index + 1)] {
            mesh.colored_vertex(at, shade);
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
    painter.add(mesh);
    painter.add(Shape::closed_line((0..10).map(corner).collect(), Stroke::new(1.0, colour)));
}
