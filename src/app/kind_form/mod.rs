//! The widgets that the import dialog and the kind editor share: a kind's settings, its clips, its
//! terrain's marks, its picture, and a live preview. Uses `text`, `texture` and `theme`.

pub mod clips;
mod preview;
mod sample_map;
pub mod settings;
mod sheet_view;
mod terrain;

use egui::{ComboBox, Response, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::text::{self, Lines};
use crate::catalog::{Facing, Playback};

pub use preview::KindPreview;
pub use sheet_view::{SheetCanvas, SheetView};
pub use terrain::TerrainMarker;

/// How much higher than in the smallest window a dialog's picture may be.
pub fn spare_height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() - 720.0).clamp(0.0, 480.0).floor()
}

/// Two columns: names, and the fields that [`row`] puts beside them.
pub fn grid(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id).num_columns(2).min_col_width(62.0).spacing([10.0, 6.0]).show(ui, rows);
}

pub fn row(ui: &mut Ui, name: &str, fields: impl FnOnce(&mut Ui, &Response)) {
    let label = ui.label(name);
    ui.horizontal(|ui| fields(ui, &label));
    ui.end_row();
}

/// Tells a screen reader what a field is called.
pub fn named(field: Response, name: &str) -> Response {
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(name));
    field
}

pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    named(text::edit(ui, TextEdit::singleline(text).desired_width(width), Lines::One), name)
}

pub fn menu(ui: &mut Ui, name: &str, chosen: &str, width: f32, entries: impl FnOnce(&mut Ui)) {
    let list = ComboBox::from_id_salt(name).selected_text(chosen).width(width).height(400.0);
    named(list.show_ui(ui, entries).response, name);
}

/// The way that `facing` points on the screen, and its name.
pub fn arrow(facing: Facing) -> (&'static str, &'static str) {
    match facing {
        Facing::North => (icon::ARROW_UP_RIGHT, "North"),
        Facing::NorthEast => (icon::ARROW_RIGHT, "North-east"),
        Facing::East => (icon::ARROW_DOWN_RIGHT, "East"),
        Facing::SouthEast => (icon::ARROW_DOWN, "South-east"),
        Facing::South => (icon::ARROW_DOWN_LEFT, "South"),
        Facing::SouthWest => (icon::ARROW_LEFT, "South-west"),
        Facing::West => (icon::ARROW_UP_LEFT, "West"),
        Facing::NorthWest => (icon::ARROW_UP, "North-west"),
    }
}

/// `none` is what it says for no facing.
pub fn facing_menu(ui: &mut Ui, name: &str, facing: &mut Option<Facing>, none: &str) {
    menu(ui, name, facing.map_or(none, |it| arrow(it).0), 46.0, |ui| {
        ui.selectable_value(facing, None, none);
        for one in Facing::ALL {
            ui.selectable_value(facing, Some(one), arrow(one));
        }
    });
}

pub fn playback_menu(ui: &mut Ui, name: &str, playback: &mut Playback) {
    let all = [
        (Playback::Loop, "Loop"),
        (Playback::Once, "Once"),
        (Playback::BackAndForth, "To and fro"),
    ];
    let chosen = all.iter().find(|it| it.0 == *playback).map_or("", |it| it.1);
    menu(ui, name, chosen, 84.0, |ui| {
        all.iter().for_each(|&(one, name)| _ = ui.selectable_value(playback, one, name))
    });
}

pub fn remove_button(ui: &mut Ui, name: &str) -> bool {
    super::theme::icon_button(ui, icon::X, name, false, 20.0).on_hover_text(name).clicked()
}
