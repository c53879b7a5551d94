//! A tower's card for a touch screen or a small window: a few lines, and a row of large buttons.

use egui::{Button, Key, RichText, Sense, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::card::{self, CardAction};
use super::selection::Held;
use super::{DefenseScreen, forks, hud, stats};
use crate::app::play::layout::FINGER;
use crate::app::theme;
use crate::game::defense::data::TowerDefinition;
use crate::game::defense::{Defense, Tower};
use crate::grid::Cell;

pub const WIDTH: f32 = 380.0;
const BUILD_WIDTH: f32 = 64.0;

impl DefenseScreen {
    /// That of `tower_type`, or of the tower of that type which stands in `cell`.
    pub(super) fn compact_card(
        &mut self,
        ui: &Ui,
        tower_type: usize,
        cell: Option<Cell>,
    ) -> Option<CardAction> {
        let (has_forks, held) = (self.offers_forks(), self.selection.held);
        let game = self.session.game();
        let definition = &game.config().towers[tower_type];
        let Some(tower) = cell.and_then(|it| game.tower(it)) else {
            let ghost = self.selection.ghost.as_ref().filter(|it| it.plan.is_ok() && it.is_tower());
            return card::panel(ui, "tower type", WIDTH, |ui| {
                let build = |ui: &mut Ui| {
                    let button = theme::primary_button("Build").sense(Sense::CLICK);
                    let button = button.min_size(vec2(BUILD_WIDTH, FINGER));
                    let builds = ui.add_enabled(ghost.is_some(), button).clicked();
                    ghost.filter(|_| builds).map(|it| CardAction::Do(it.command))
                };
                head(ui, BUILD_WIDTH + 4.0, |ui| describe(ui, definition, None), build)
            });
        };
        if has_forks {
            return card::panel(ui, "forks", WIDTH, |ui| {
                let size = vec2(92.0, FINGER);
                let words = |ui: &mut Ui| {
                    ui.add(egui::Label::new(theme::title(definition.title(), 15.0)).truncate());
                    card::record(ui, game, &tower);
                };
                let order = head(ui, 204.0, words, |ui| orders(ui, game, &tower, held, size));
                forks::offer(ui, game, &tower, &mut self.selection.fork, &mut self.thumbnails)
                    .or(order)
            });
        }
        card::panel(ui, "tower", WIDTH, |ui| {
            let size = vec2((ui.available_width() - 8.0) / 3.0 - 4.0, FINGER);
            let words = |ui: &mut Ui| {
                describe(ui, definition, Some(tower.level));
                card::record(ui, game, &tower);
            };
            let closes = head(ui, 0.0, words, |_| None);
            let orders = |ui: &mut Ui| orders(ui, game, &tower, held, size);
            self.session.takes_commands().then(|| ui.horizontal(orders).inner).flatten().or(closes)
        })
    }
}

/// `words`, then `buttons` that take `width`, and the button that closes the card.
pub fn head(
    ui: &mut Ui,
    width: f32,
    words: impl FnOnce(&mut Ui),
    buttons: impl FnOnce(&mut Ui) -> Option<CardAction>,
) -> Option<CardAction> {
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    let room = (ui.available_width() - width - FINGER - 4.0).max(0.0);
    let row = ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(room);
            ui.spacing_mut().interact_size.y = 0.0;
            words(ui);
        });
        let action = buttons(ui);
        let closes = hud::icon_button(ui, icon::X, "Let go", false).clicked();
        action.or(closes.then_some(CardAction::Hold(Held::Nothing)))
    });
    row.inner
}

fn orders(
    ui: &mut Ui,
    game: &Defense,
    tower: &Tower,
    held: Held,
    size: Vec2,
) -> Option<CardAction> {
    ui.spacing_mut().button_padding.x = 7.0;
    let changes = tower.targeting.is_some_and(|rule| {
        let (name, meaning) = card::words_for(rule);
        let rule = Button::new(format!("{} {name}", icon::CROSSHAIR)).sense(Sense::CLICK);
        ui.add(rule.min_size(size)).on_hover_text(meaning).clicked() || hud::pressed(ui, Key::T)
    });
    let flag = card::flag_button(ui, tower, held, "Flag", size);
    card::trades(ui, game, tower, size).or(flag).or(card::next_rule(tower).filter(|_| changes))
}

/// A tower that stands at `level` shows what the next one would change.
fn describe(ui: &mut Ui, definition: &TowerDefinition, level: Option<usize>) {
    let (title, about) = card::names(definition, level);
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::title(title, 15.0));
        let rank = level.map(|_| card::rank(definition, level));
        ui.label(RichText::new(rank.as_deref().unwrap_or(about)).size(12.5).weak());
    });
    let (now, next) = card::stats_of(definition, level);
    stats::flow(ui, &now.rows(next.as_ref()), 12.5);
}
