//! A tower's card for a touch screen or a small window: a few lines, and a row of large buttons.

use egui::{Align2, Button, Key, Label, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::selection::Held;
use super::{DefenseScreen, card, hud};
use crate::app::play::layout::{self, FINGER};
use crate::app::theme;
use crate::game::defense::Command;
use crate::game::defense::data::TowerDefinition;
use crate::grid::Cell;

pub const WIDTH: f32 = 380.0;
const BUILD_WIDTH: f32 = 64.0;

impl DefenseScreen {
    /// That of `tower_type`, or of the tower of that type which stands in `cell`.
    pub(super) fn compact_card(&mut self, ui: &Ui, tower_type: usize, cell: Option<Cell>) {
        let game = self.session.game();
        let (definition, tower) =
            (&game.config().towers[tower_type], cell.and_then(|it| game.tower(it)));
        let ghost = self.selection.ghost.as_ref().filter(|it| it.plan.is_ok());
        let build = ghost.map(|it| Command::Build { cell: it.cell, tower_type: it.tower_type });
        let (width, under) = match layout::is_narrow(ui) {
            true => (layout::width(ui, f32::INFINITY, 6.0), &["shop", "replay"][..]),
            false => (WIDTH, &["replay"][..]),
        };
        let name = if tower.is_some() { "tower" } else { "tower type" };
        let (mut command, mut closes) = (None, false);
        hud::panel_past(ui, Align2::RIGHT_BOTTOM, hud::floor(ui, under), name, |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            ui.horizontal_top(|ui| {
                let buttons = FINGER + 4.0 + if tower.is_some() { 0.0 } else { BUILD_WIDTH + 4.0 };
                ui.vertical(|ui| {
                    ui.set_width((width - buttons).max(0.0));
                    describe(ui, definition, tower.as_ref().map(|it| it.level));
                });
                if tower.is_none() {
                    let button = theme::primary_button("Build").sense(Sense::CLICK);
                    let button = button.min_size(vec2(BUILD_WIDTH, FINGER));
                    let builds = ui.add_enabled(build.is_some(), button).clicked();
                    command = build.filter(|_| builds);
                }
                closes = hud::icon_button(ui, icon::X, "Let go", false).clicked();
            });
            let Some(tower) = tower.filter(|_| self.session.takes_commands()) else { return };
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 7.0;
                let size = vec2((width - 8.0) / 3.0 - 4.0, FINGER);
                let (name, meaning) = card::words_for(tower.targeting.unwrap_or_default());
                let rule = Button::new(format!("{} {name}", icon::CROSSHAIR)).sense(Sense::CLICK);
                let rule = ui.add(rule.min_size(size)).on_hover_text(meaning);
                let changes = rule.clicked() || hud::pressed(ui, Key::T);
                command = card::trades(ui, game, &tower, size);
                command = command.or(card::next_rule(&tower).filter(|_| changes));
            });
        });
        if let Some(command) = command {
            self.command(command);
            self.selection.cursor.take_if(|_| Some(command) == build);
        }
        if closes {
            self.selection.held = Held::Nothing;
        }
    }
}

/// A tower that stands at `level` shows what the next one would change.
fn describe(ui: &mut Ui, definition: &TowerDefinition, level: Option<usize>) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::title(definition.title(), 15.0));
        let rank = level.map(|level| format!("Level {} of {}", level + 1, definition.levels.len()));
        ui.label(RichText::new(rank.as_ref().unwrap_or(&definition.about)).size(12.5).weak());
    });
    let now = card::stats(&definition.levels[level.unwrap_or(0)]);
    let next = level.and_then(|level| definition.levels.get(level + 1)).map(card::stats);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        for (row, (name, figure)) in now.into_iter().enumerate() {
            let later = next.as_ref().and_then(|next| next[row].1.clone());
            let later = later.filter(|later| Some(later) != figure.as_ref());
            if figure.is_none() && later.is_none() {
                continue;
            }
            let figure = format!("{name} {}", figure.as_deref().unwrap_or("none"));
            let later = later.map(|later| format!(" {} {later}", icon::ARROW_RIGHT));
            let mut job = egui::text::LayoutJob::default();
            for (text, ink) in [(figure, theme::TEXT), (later.unwrap_or_default(), card::BETTER)] {
                job.append(
                    &text,
                    0.0,
                    egui::TextFormat::simple(egui::FontId::proportional(12.5), ink),
                );
            }
            ui.add(Label::new(job).extend());
        }
    });
}
