//! The one thing that tower defense can't do without.

use egui::Ui;
use egui_phosphor::regular as icon;

use crate::app::editor::panels::{Desk, form};
use crate::app::theme;
use crate::dungeon::Mode;
use crate::edit::Command;

/// Offers to draw a route, on a defense map that has none for its waves.
pub(in crate::app::editor::panels) fn show(ui: &mut Ui, desk: &mut Desk) {
    let dungeon = desk.editor.dungeon();
    if dungeon.mode() != Mode::Defense || dungeon.routes().iter().any(|route| !route.patrol) {
        return;
    }
    form::card(ui, |ui| {
        ui.label("The mobs need a way to go. Click where they enter, and then where they leave.");
        let button = theme::primary_button(format!("{} Draw a route", icon::PATH));
        if ui.add_sized([ui.available_width(), 26.0], button).clicked() {
            desk.run(Command::AddRoute);
        }
    });
}
