//! The row of what the player can take up: the hero, the spells, and the towers that are offered.

use egui::{Align2, Color32, Key, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::selection::Held;
use super::{DefenseScreen, card, compact_card, hud};
use crate::app::play::layout::{self, Arrangement};
use crate::app::theme;

const TILE: Vec2 = vec2(68.0, 96.0);
const COMPACT_TILE: Vec2 = vec2(64.0, 78.0);
/// The hero's and a spell's, where they have a panel to themselves.
const SQUARE_TILE: Vec2 = vec2(54.0, 56.0);
/// Tiles grow narrower to fit, down to this. Then the row scrolls.
const LEAST_WIDTH: f32 = 50.0;
const GAP: f32 = 4.0;
/// Between the spells and the towers.
const DIVIDE: f32 = 10.0;
/// With its panel and the margin under it.
pub const HEIGHT: f32 = TILE.y + 30.0;
const SPELL_KEYS: [Key; 8] = [Key::Q, Key::W, Key::E, Key::A, Key::Z, Key::C, Key::V, Key::B];

/// Something to take up, and the key that does so.
type Item = (Held, Option<Key>);

/// The width that the shop leaves free at its right.
pub fn free_width(ui: &Ui) -> f32 {
    ui.ctx().content_rect().right() - hud::panel_rect(ui, "shop").map_or(0.0, |it| it.right())
}

impl DefenseScreen {
    /// Returns what is under the pointer.
    pub(super) fn shop(&mut self, ui: &Ui) -> Option<Held> {
        let (game, config) = (self.session.game(), self.session.game().config());
        let keyed =
            |keys: &'static [Key]| keys.iter().copied().map(Some).chain(std::iter::repeat(None));
        let hero = game.hero().map(|_| (Held::Hero, Some(Key::H)));
        let spells = config.offered_spells().map(Held::Spell).zip(keyed(&SPELL_KEYS));
        let powers = Vec::from_iter(hero.into_iter().chain(spells));
        let towers = config.offered_towers().map(Held::TowerType).zip(keyed(&hud::NUMBER_KEYS));
        let all = Vec::from_iter(powers.iter().copied().chain(towers));
        for &(item, _) in all.iter().filter(|it| it.1.is_some_and(|key| hud::pressed(ui, key))) {
            self.selection.toggle(item);
        }
        let (towers, room) = (&all[powers.len()..], layout::width(ui, f32::INFINITY, 6.0));
        let room = match Arrangement::of(ui) {
            Arrangement::Full => return self.row(ui, "shop", 0.0, &all, TILE, room - 22.0),
            Arrangement::Wide => room - compact_card::WIDTH - 18.0,
            Arrangement::Narrow => room,
        };
        let browsed = self.row(ui, "shop", 0.0, towers, COMPACT_TILE, room);
        // On an upright phone, a card takes their place.
        let has_card = !matches!(self.selection.held, Held::Nothing | Held::Hero | Held::Spell(_));
        if layout::is_narrow(ui) && (has_card || hud::floor(ui, &card::PANELS) > 0.0) {
            return browsed;
        }
        let floor = hud::floor(ui, &["shop"]);
        self.row(ui, "powers", floor, &powers, SQUARE_TILE, room.min(240.0)).or(browsed)
    }

    /// A panel of `items` in the bottom left corner, over `floor`.
    fn row(
        &mut self,
        ui: &Ui,
        name: &str,
        floor: f32,
        items: &[Item],
        size: Vec2,
        room: f32,
    ) -> Option<Held> {
        let is_tower = |it: &Item| matches!(it.0, Held::TowerType(_));
        let first_tower = items.iter().position(is_tower).filter(|&it| it > 0);
        let count = Some(items.len() as f32).filter(|&it| it > 0.0)?;
        let gaps = GAP * (count - 1.0) + first_tower.map_or(0.0, |_| DIVIDE);
        let size = vec2(((room - gaps) / count).floor().clamp(LEAST_WIDTH, size.x), size.y);
        let mut browsed = None;
        hud::panel_past(ui, Align2::LEFT_BOTTOM, floor, name, |ui| {
            ui.set_width((count * size.x + gaps).min(room).max(0.0));
            ui.spacing_mut().item_spacing.x = GAP;
            egui::ScrollArea::horizontal().show(ui, |ui| {
                ui.horizontal(|ui| {
                    for (index, &item) in items.iter().enumerate() {
                        ui.add_space(if Some(index) == first_tower { DIVIDE } else { 0.0 });
                        let tile = self.tile(ui, item, size);
                        browsed = tile.hovered().then_some(item.0).or(browsed);
                        if tile.clicked() {
                            self.selection.toggle(item.0);
                        }
                    }
                })
            });
        });
        browsed
    }

    fn tile(&mut self, ui: &mut Ui, (item, key): Item, size: Vec2) -> Response {
        let (config, is_held) = (self.session.game().config(), self.selection.held == item);
        let title = match item {
            Held::TowerType(tower_type) => config.towers[tower_type].title(),
            Held::Spell(spell) => config.spells[spell].title(),
            _ => config.hero().map(|it| it.title()).unwrap_or_default(),
        };
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let fill = theme::toggle(&response, &title, is_held, theme::TILE).fill;
        let rim = if response.hovered() { fill } else { theme::LINE };
        let line = if is_held { theme::GOLD } else { rim };
        ui.painter().rect(rect, 6, fill, Stroke::new(1.0, line), StrokeKind::Inside);
        let has_words = size.y > SQUARE_TILE.y;
        let foot = if has_words { 32.0 } else { 0.0 };
        let picture = rect.shrink(2.0).with_max_y(rect.bottom() - 2.0 - foot);
        let (note, colour) = match item {
            Held::TowerType(tower_type) => self.paint_tower(ui, picture, tower_type, fill),
            Held::Spell(spell) => self.paint_spell(ui, picture, spell),
            _ => self.paint_hero(ui, picture),
        };
        let painter = ui.painter_at(rect);
        let write =
            |at, text: &str, size, colour| theme::paint_centred(&painter, at, text, size, colour);
        if has_words {
            let size = if size.x < 60.0 { 12.0 } else { 13.0 };
            write(rect.center_bottom() - Vec2::Y * 26.0, &title, size, theme::BRIGHT);
            write(rect.center_bottom() - Vec2::Y * 10.0, &note, size, colour);
        }
        let key = key.map_or("", |key| hud::key_name(ui, key.symbol_or_name()));
        write(rect.min + vec2(9.0, 10.0), key, 12.0, theme::FAINT);
        response
    }

    /// Returns its price, and the colour for that.
    fn paint_tower(
        &mut self,
        ui: &Ui,
        rect: Rect,
        tower_type: usize,
        fill: Color32,
    ) -> (String, Color32) {
        let game = self.session.game();
        let (level, catalog) =
            (&game.config().towers[tower_type].levels[0], game.dungeon().catalog());
        self.thumbnails.paint(ui, rect, catalog, &catalog.kind(&level.look).into());
        let is_costly = level.cost > game.cash();
        if is_costly {
            ui.painter().rect_filled(rect, 6, fill.gamma_multiply(0.6));
        }
        (
            format!("{} {}", icon::COINS, level.cost),
            if is_costly { theme::RED } else { theme::GOLD },
        )
    }
}
