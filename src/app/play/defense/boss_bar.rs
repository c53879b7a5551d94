//! A boss's name, its phase and its health, with a notch where each phase begins.

use egui::{Align2, Area, Id, RichText, Sense, Stroke, Ui, vec2};

use super::{DefenseScreen, hud, labels};
use crate::app::play::layout;
use crate::app::theme;
use crate::game::defense::{Defense, Mob};

const WIDTH: f32 = 380.0;
/// The room of the status panel, at each side.
const MARGIN: f32 = 290.0;

impl DefenseScreen {
    /// At the top of the screen. A small one has it in the status panel.
    pub(super) fn boss_bar(&self, ui: &Ui) {
        let Some(boss) = self.labels.boss.as_ref().filter(|_| !layout::is_compact(ui)) else {
            return;
        };
        let area = Area::new(Id::new("boss")).anchor(Align2::CENTER_TOP, [0.0, 64.0]);
        hud::note(ui, area, |ui| {
            ui.set_width(layout::width(ui, WIDTH, MARGIN));
            show(ui, self.session.game(), boss);
        });
    }
}

pub fn show(ui: &mut Ui, game: &Defense, boss: &Mob) {
    let definition = &game.config().mobs[boss.mob_type];
    let count = format!("Phase {} of {}", boss.phase + 1, definition.phases.len() + 1);
    let phase = definition.phase(boss.phase).map_or(count, |it| it.name.clone());
    egui::Sides::new().height(16.0).shrink_right().truncate().show(
        ui,
        |ui| ui.label(RichText::new(definition.title()).color(theme::BRIGHT)),
        |ui| ui.colored_label(theme::AMBER, phase),
    );
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 9.0), Sense::hover());
    let [health, shield] = [boss.health, boss.shield].map(|it| it as f32 / boss.full_health as f32);
    labels::health_bar(ui.painter(), rect, health, shield, theme::RED);
    for (index, phase) in definition.phases.iter().enumerate() {
        let colour = if index < boss.phase { theme::FAINT } else { theme::BRIGHT };
        let x = rect.left() + rect.width() * phase.below as f32 / 100.0;
        ui.painter().vline(x, rect.expand(2.0).y_range(), Stroke::new(2.0, colour));
    }
}
