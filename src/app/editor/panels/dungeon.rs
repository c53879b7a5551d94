//! The dungeon as a whole: its texts, light and size, its notes and its packs.

use egui::{Label, RichText, Ui};
use egui_phosphor::regular as icon;

use super::form::{self, Field};
use super::{Ask, Desk};
use crate::app::editor::dialogs::Purpose;
use crate::app::theme;
use crate::dungeon::Ambient;
use crate::edit::{Command, DetailEdit};

const LIGHTS: [(Ambient, &str); 3] =
    [(Ambient::Day, "Day"), (Ambient::Dusk, "Dusk"), (Ambient::Dark, "Dark")];

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let dungeon = desk.editor.dungeon();
    let unnamed = if dungeon.name().is_empty() { "Untitled" } else { dungeon.name() };
    let name = Field::new("Name", &dungeon.details().name, unnamed).show(ui);
    desk.typed(name, |name| Command::Details(DetailEdit::Name(name)));
    let story =
        Field::new("Story", dungeon.story(), "What the player is told first").rows(4).show(ui);
    desk.typed(story, |story| Command::Details(DetailEdit::Story(story)));
    super::game::mode_row(ui, desk);
    if let Some(light) = form::row(ui, "Light", |ui| form::choice(ui, dungeon.ambient(), &LIGHTS)) {
        desk.run(Command::Details(DetailEdit::Ambient(light)));
    }
    let size = |ui: &mut Ui| ui.label(dungeon.grid().size().to_string());
    if form::row(ui, "Size", |ui| form::ends(ui, size, |ui| ui.button("Resize…"))).1.clicked() {
        desk.asks.push(Ask::Open(Purpose::Resize));
    }
    packs(ui, desk);
    notes(ui, desk);
}

fn packs(ui: &mut Ui, desk: &mut Desk) {
    let catalog = desk.editor.dungeon().catalog();
    if form::section(ui, "Packs", |ui| form::small_button(ui, icon::PLUS, "Add a pack…")).clicked()
    {
        desk.asks.push(Ask::ChoosePack);
    }
    if catalog.sources().packs.is_empty() {
        ui.weak("None. A pack adds your own art.");
    }
    for pack in &catalog.sources().packs {
        let name = |ui: &mut Ui| ui.add(Label::new(format!("{} {pack}", icon::PACKAGE)).truncate());
        if form::ends(ui, name, |ui| form::small_button(ui, icon::X, &format!("Remove {pack}")))
            .1
            .clicked()
        {
            desk.run(Command::RemovePack(pack.clone()));
        }
    }
    for problem in catalog.problems() {
        form::card(ui, |ui| ui.colored_label(theme::RED, problem.to_string()));
    }
}

fn notes(ui: &mut Ui, desk: &mut Desk) {
    let notes = desk.editor.dungeon().notes();
    form::section(ui, "Notes", |_| ());
    if notes.is_empty() {
        ui.weak("None. The note tool (N) pins them.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for note in notes {
        let text = note.text.lines().next().unwrap_or("(empty)");
        let is_inspected = desk.editor.inspected() == Some(note.cell);
        let item = form::item(ui, is_inspected, text, RichText::new(note.cell.to_string()).weak());
        if item.on_hover_text(&note.text).clicked() {
            desk.go_to(note.cell);
        }
    }
}
