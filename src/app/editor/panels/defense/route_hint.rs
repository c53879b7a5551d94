//! The hint that a defense map needs a route.

use egui::Ui;
use egui_phosphor::regular as icon;

use crate::app::editor::panels::{PanelContext, form};
use crate::app::theme;
use crate::edit::Command;

/// Offers to draw a route, on a defense map that has none for its waves.
pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    if cx.editor.dungeon().routes().iter().any(|route| !route.patrol) {
        return;
    }
    form::card(ui, |ui| {
        ui.label("The mobs need a way to go. Click where they enter, and then where they leave.");
        let button = theme::primary_button(format!("{} Draw a route", icon::PATH));
        if ui.add_sized([ui.available_width(), 26.0], button).clicked() {
            cx.run(Command::AddRoute);
        }
    });
}
