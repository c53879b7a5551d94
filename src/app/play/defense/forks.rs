//! The choice at a tower's last level: its forks side by side, each with what it would change.

use egui::epaint::RectShape;
use egui::{Frame, Key, Label, RichText, Sense, Shape, Stroke, StrokeKind, Ui, Vec2};
use egui_phosphor::regular as icon;

use super::card::{self, CardAction};
use super::stats::{self, Stats};
use super::{DefenseScreen, hud};
use crate::app::play::{layout, touch};
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::game::defense::data::TowerDefinition;
use crate::game::defense::{Command, Defense, Tower};

pub const WIDTH: f32 = 384.0;
const KEYS: [Key; TowerDefinition::MAX_FORKS] = [Key::J, Key::K, Key::L, Key::M];

/// Whether the next upgrade of `tower` is a fork.
pub fn are_next(game: &Defense, tower: &Tower) -> bool {
    let definition = &game.config().towers[tower.tower_type];
    tower.level + 1 == definition.levels.len() && !definition.forks.is_empty()
}

impl DefenseScreen {
    /// Whether the chosen tower's card has its forks on it.
    pub(super) fn offers_forks(&self) -> bool {
        let game = self.session.game();
        let tower = self.selection.held.tower().and_then(|cell| game.tower(cell));
        self.session.takes_commands() && tower.is_some_and(|it| are_next(game, &it))
    }
}

/// Shows those of `tower`, if they are next. `previewed` is the level of the one that is pointed at, or
/// that a first tap has marked.
pub fn offer(
    ui: &mut Ui,
    game: &Defense,
    tower: &Tower,
    previewed: &mut Option<usize>,
    thumbnails: &mut Thumbnails,
) -> Option<CardAction> {
    let definition = &game.config().towers[tower.tower_type];
    let forks = Vec::from_iter(definition.upgrades(tower.level).zip(0..));
    are_next(game, tower).then_some(())?;
    let (is_touched, mut chosen) = (touch::is_used(ui), None);
    let marked = previewed.take_if(|_| !is_touched).or(*previewed).filter(|_| is_touched);
    let height = if layout::is_small(ui) { 200.0 } else { ui.ctx().content_rect().height() * 0.4 };
    theme::scroll_area(height).show(ui, |ui| {
        for pair in forks.chunks(2) {
            let tiles = ui.columns(2, |columns| {
                let tiles = pair.iter().zip(columns).map(|(&(level, fork), ui)| {
                    let back = ui.painter().add(Shape::Noop);
                    let key = hud::key_name(ui, KEYS[fork].symbol_or_name());
                    let cue = if marked == Some(level) { "Tap again" } else { key };
                    let tile = Frame::new().inner_margin(6).show(ui, |ui| {
                        ui.vertical(|ui| describe(ui, game, tower, fork, cue, thumbnails))
                    });
                    (back, tile.response.rect.with_max_x(ui.max_rect().right()))
                });
                Vec::from_iter(tiles)
            });
            let bottom = tiles.iter().map(|it| it.1.bottom()).fold(f32::MIN, f32::max);
            for (&(level, fork), (back, rect)) in pair.iter().zip(tiles) {
                let (rect, it) = (rect.with_max_y(bottom), &definition.forks[fork]);
                let response = ui.interact(rect, ui.id().with(fork), Sense::CLICK);
                let name = format!("{} for {}", card::names(definition, Some(level)).0, it.cost);
                let fill = theme::toggle(&response, &name, marked == Some(level), theme::TILE).fill;
                let rim = if it.cost <= game.cash() { theme::GOLD } else { theme::LINE };
                let rim = Stroke::new(1.0, rim);
                ui.painter().set(back, RectShape::new(rect, 6, fill, rim, StrokeKind::Inside));
                if response.clicked() || response.hovered() && !is_touched {
                    *previewed = Some(level);
                }
                let is_sure = !is_touched || marked == Some(level);
                if response.clicked() && is_sure || hud::pressed(ui, KEYS[fork]) {
                    chosen = Some(CardAction::Do(Command::Fork(tower.cell, fork)));
                }
            }
        }
    });
    chosen
}

fn describe(
    ui: &mut Ui,
    game: &Defense,
    tower: &Tower,
    fork: usize,
    cue: &str,
    thumbnails: &mut Thumbnails,
) {
    let (definition, catalog) = (&game.config().towers[tower.tower_type], game.dungeon().catalog());
    let (level, side) = (&definition.forks[fork], if layout::is_small(ui) { 40.0 } else { 60.0 });
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        thumbnails.paint(ui, rect, catalog, &catalog.kind(&level.look).into());
        ui.vertical(|ui| {
            ui.add_space((side - 40.0) / 2.0);
            let title = card::names(definition, Some(definition.levels.len() + fork)).0;
            ui.add(Label::new(RichText::new(title).size(15.0).color(theme::BRIGHT)).truncate());
            let colour = if level.cost > game.cash() { theme::RED } else { theme::GOLD };
            let price =
                |ui: &mut Ui| ui.colored_label(colour, format!("{} {}", icon::COINS, level.cost));
            egui::Sides::new().height(16.0).show(ui, price, |ui| ui.weak(cue));
        });
    });
    card::small(ui, &level.about, theme::TEXT);
    let (now, later) =
        (card::stats_of(definition, Some(tower.level)).0, Stats::of_tower(definition, level));
    let mut rows = now.rows(Some(&later));
    rows.retain(stats::Row::changes);
    stats::flow(ui, &rows, 11.5);
}
