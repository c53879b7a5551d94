//! The map of how a project's levels link: a card for each, and arrows between them.

use std::sync::Arc;

use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, Frame, Painter, Pos2, Rect, ScrollArea, Sense, Shape, Stroke};
use egui::{StrokeKind, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::level_list::{paint_line, title};
use super::levels::LevelsContext;
use super::pictures;
use crate::app::theme;
use crate::edit::project::{Level, Slot};

const BORDER: f32 = 4.0;
const CAPTION: f32 = 22.0;
const CARD: Vec2 = vec2(pictures::SIZE.x + 2.0 * BORDER, pictures::SIZE.y + BORDER + CAPTION);
const GAP: Vec2 = vec2(52.0, 22.0);
const MARGIN: Vec2 = vec2(30.0, 20.0);
const HEAD: f32 = 8.0;

pub(super) fn show(ui: &mut Ui, cx: &mut LevelsContext, size: Vec2) {
    let project = cx.project;
    let slots = project.layout(((size.x - 2.0 * MARGIN.x + GAP.x) / (CARD.x + GAP.x)) as usize);
    let offset = |slot: &Slot| vec2(slot.column as f32, slot.row as f32) * (CARD + GAP);
    let extent = slots.iter().map(offset).fold(Vec2::ZERO, Vec2::max) + CARD + 2.0 * MARGIN;
    Frame::new().fill(theme::BAR).corner_radius(6).show(ui, |ui| {
        let area = ScrollArea::both().id_salt("map").auto_shrink(false);
        area.max_width(size.x).max_height(size.y).min_scrolled_height(size.y).show(ui, |ui| {
            let (all, _) =
                ui.allocate_exact_size(extent.max(size - Vec2::splat(8.0)), Sense::hover());
            let corner = (all.center() - extent / 2.0 + MARGIN).round();
            let card_at = |index: usize| Rect::from_min_size(corner + offset(&slots[index]), CARD);
            for link in project.links() {
                let ends = [link.from, link.to];
                let is_lit = ends.iter().any(|&it| cx.current == Some(&project.levels[it].path));
                let colour = if is_lit { theme::GOLD } else { theme::FAINT };
                arrow(ui.painter(), ends.map(card_at), link.is_two_way, colour);
            }
            for (index, level) in project.levels.iter().enumerate() {
                card(ui, cx, level, card_at(index));
            }
        });
    });
}

fn card(ui: &mut Ui, cx: &mut LevelsContext, level: &Arc<Level>, rect: Rect) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let response = ui.interact(rect, ui.id().with(&level.path), Sense::click());
    let is_current = cx.current == Some(&level.path);
    let name = format!("{} on the map", cx.name(&level.path));
    let colours = theme::toggle(&response, &name, is_current, theme::TILE);
    let line = if is_current { theme::GOLD } else { theme::LINE };
    ui.painter().rect(rect, 6, colours.fill, (1.0, line), StrokeKind::Inside);
    let picture = Rect::from_min_size(rect.min + Vec2::splat(BORDER), pictures::SIZE);
    cx.pictures.paint(ui, picture, level);
    let caption = rect.with_min_y(picture.bottom()).shrink2(vec2(BORDER, 0.0));
    paint_line(ui, caption, Align2::CENTER_CENTER, title(level), 12.5, colours.ink);
    if cx.project.begins_in(&level.path) {
        let at = picture.min + Vec2::splat(12.0);
        ui.painter().circle_filled(at, 9.0, theme::GOLD);
        theme::paint_centred(ui.painter(), at, icon::FLAG, 12.0, theme::WELL);
    }
    cx.respond(response, level);
}

/// From side to side of two cards. Within one column, it loops out to the right.
fn arrow(painter: &Painter, [from, to]: [Rect; 2], is_two_way: bool, colour: Color32) {
    let end = |own: Rect, other: Rect| match other.left() - own.left() {
        0.0 => (own.right_center() + vec2(0.0, (other.top() - own.top()).signum() * 20.0), Vec2::X),
        ..0.0 => (own.left_center(), -Vec2::X),
        _ => (own.right_center(), Vec2::X),
    };
    let [(start, out), (tip, back)] = [end(from, to), end(to, from)];
    let (first, last) = (start + out * if is_two_way { HEAD } else { 0.0 }, tip + back * HEAD);
    let reach = GAP.x * 0.45;
    let points = [first, first + out * reach, last + back * reach, last];
    painter.add(CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        (2.0, colour),
    ));
    let head = |tip: Pos2, back: Vec2| {
        let (base, half) = (tip + back * (HEAD + 1.0), vec2(0.0, HEAD * 0.6));
        painter.add(Shape::convex_polygon(
            vec![tip, base + half, base - half],
            colour,
            Stroke::NONE,
        ));
    };
    head(tip, back);
    if is_two_way {
        head(start, out);
    }
}
