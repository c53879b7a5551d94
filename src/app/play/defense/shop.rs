//! The row of towers that can be built.

use egui::{Align2, FontId, Key, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::selection::Held;
use super::{DefenseScreen, compact_card, hud};
use crate::app::play::layout::{self, Arrangement};
use crate::app::theme;

const TILE: Vec2 = vec2(76.0, 100.0);
const COMPACT_TILE: Vec2 = vec2(64.0, 78.0);
/// With its panel and the margin under it.
pub const HEIGHT: f32 = TILE.y + 30.0;
const KEYS: [Key; 9] = {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9]
};

impl DefenseScreen {
    /// Returns the tower type under the pointer.
    pub(super) fn shop(&mut self, ui: &Ui) -> Option<usize> {
        let (count, mut browsed) = (self.session.game().config().towers.len(), None);
        let room = layout::width(ui, f32::INFINITY, 6.0);
        let (anchor, size, room) = match Arrangement::of(ui) {
            Arrangement::Full => (Align2::CENTER_BOTTOM, TILE, room - 22.0),
            Arrangement::Wide => {
                (Align2::LEFT_BOTTOM, COMPACT_TILE, room - compact_card::WIDTH - 18.0)
            }
            Arrangement::Narrow => (Align2::CENTER_BOTTOM, COMPACT_TILE, room),
        };
        hud::panel(ui, anchor, "shop", |ui| {
            let width = (count as f32 * (size.x + 6.0) - 6.0).min(room).max(0.0);
            ui.set_width(width);
            egui::ScrollArea::horizontal().show(ui, |ui| {
                ui.horizontal(|ui| {
                    for tower_type in 0..count {
                        let tile = self.tile(ui, tower_type, size);
                        browsed = tile.hovered().then_some(tower_type).or(browsed);
                        let key = KEYS.get(tower_type);
                        if tile.clicked() || key.is_some_and(|&key| hud::pressed(ui, key)) {
                            self.selection.toggle(tower_type);
                        }
                    }
                })
            });
        });
        browsed
    }

    fn tile(&mut self, ui: &mut Ui, tower_type: usize, size: Vec2) -> Response {
        let game = self.session.game();
        let (definition, catalog) = (&game.config().towers[tower_type], game.dungeon().catalog());
        let (level, is_held) =
            (&definition.levels[0], self.selection.held == Held::TowerType(tower_type));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let fill = theme::toggle(&response, &definition.title(), is_held, theme::TILE).fill;
        let rim = if response.hovered() { fill } else { theme::LINE };
        let line = if is_held { theme::GOLD } else { rim };
        ui.painter().rect(rect, 6, fill, Stroke::new(1.0, line), StrokeKind::Inside);
        let picture = Rect::from_min_size(rect.min + vec2(2.0, 2.0), size - vec2(4.0, 36.0));
        self.thumbnails.paint(ui, picture, catalog, &catalog.kind(&level.look).into());

        let (painter, is_costly) = (ui.painter_at(rect), level.cost > game.cash());
        if is_costly {
            painter.rect_filled(picture, 6, fill.gamma_multiply(0.6));
        }
        let write = |up: f32, text: String, colour| {
            let at = rect.center_bottom() - Vec2::Y * up;
            painter.text(at, Align2::CENTER_BOTTOM, text, FontId::proportional(13.0), colour);
        };
        write(19.0, definition.title(), if is_costly { theme::FAINT } else { theme::BRIGHT });
        let price = format!("{} {}", icon::COINS, level.cost);
        write(3.0, price, if is_costly { theme::RED } else { theme::GOLD });
        if let Some(key) = KEYS.get(tower_type) {
            let (at, font) = (rect.min + vec2(6.0, 4.0), FontId::proportional(12.0));
            let name = hud::key_name(ui, key.symbol_or_name());
            painter.text(at, Align2::LEFT_TOP, name, font, theme::FAINT);
        }
        response
    }
}
