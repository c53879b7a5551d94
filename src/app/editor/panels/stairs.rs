//! The inspector's button for stairs: it follows them, or makes the level that they lack.

use egui::Ui;
use egui_phosphor::regular as icon;

use super::form;
use crate::app::command::ProjectCommand;
use crate::grid::{Element, Place, Trait};

pub(super) fn button(ui: &mut Ui, place: Place, stairs: &Element) -> Option<ProjectCommand> {
    let (symbol, name, about, command) = match &stairs.properties().leads_to {
        Some(to) => (
            icon::ARROW_SQUARE_OUT,
            "Go there",
            "A double click on the map does the same.",
            ProjectCommand::Follow(to.clone()),
        ),
        None if stairs.has(Trait::Teleporter) => return None,
        None => (
            icon::FILE_PLUS,
            "Lead to a new level",
            "Makes a level beside this one, with stairs that lead back here.",
            ProjectCommand::NewLevelFrom(place),
        ),
    };
    let button = form::row(ui, "", |ui| form::wide_button(ui, format!("{symbol} {name}")));
    button.on_hover_text(about).clicked().then_some(command)
}
