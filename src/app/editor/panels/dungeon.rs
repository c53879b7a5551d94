//! The dungeon as a whole: its texts, light and size, its notes and its packs.

use egui::{Label, RichText, Ui};
use egui_phosphor::regular as icon;

use super::form::{self, Field};
use super::{PanelContext, UiCommand};
use crate::app::editor::actions;
use crate::dungeon::Ambient;
use crate::edit::{Command, DetailEdit};

const LIGHTS: [(Ambient, &str); 3] =
    [(Ambient::Day, "Day"), (Ambient::Dusk, "Dusk"), (Ambient::Dark, "Dark")];

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let dungeon = cx.editor.dungeon();
    let unnamed = if dungeon.name().is_empty() { "Untitled" } else { dungeon.name() };
    let name = Field::new("Name", &dungeon.details().name, unnamed).show(ui);
    cx.typed(name, |name| Command::Details(DetailEdit::Name(name)));
    let story =
        Field::new("Story", dungeon.story(), "What the player is told first").rows(4).show(ui);
    cx.typed(story, |story| Command::Details(DetailEdit::Story(story)));
    super::game::mode_row(ui, cx);
    if let Some(light) = form::choice_row(ui, "Light", dungeon.ambient(), &LIGHTS) {
        cx.run(Command::Details(DetailEdit::Ambient(light)));
    }
    let size = |ui: &mut Ui| ui.label(dungeon.grid().size().to_string());
    if form::row(ui, "Size", |ui| form::split_row(ui, size, |ui| ui.button("Resize…"))).1.clicked()
    {
        cx.commands.push(UiCommand::Action(actions::RESIZE));
    }
    packs(ui, cx);
    notes(ui, cx);
}

fn packs(ui: &mut Ui, cx: &mut PanelContext) {
    let catalog = cx.editor.dungeon().catalog();
    let button = |ui: &mut Ui| form::small_button(ui, icon::PLUS, "Add a pack…");
    if form::section(ui, "Packs", button).clicked() {
        cx.commands.push(UiCommand::Action(actions::ADD_PACK));
    }
    if catalog.sources().packs.is_empty() {
        ui.weak("None. A pack adds your own art.");
    }
    for pack in &catalog.sources().packs {
        let name = |ui: &mut Ui| ui.add(Label::new(format!("{} {pack}", icon::PACKAGE)).truncate());
        let remove = |ui: &mut Ui| form::small_button(ui, icon::X, &format!("Remove {pack}"));
        if form::split_row(ui, name, remove).1.clicked() {
            cx.run(Command::RemovePack(pack.clone()));
        }
    }
    for problem in catalog.problems() {
        form::error_card(ui, problem.to_string());
    }
}

fn notes(ui: &mut Ui, cx: &mut PanelContext) {
    let notes = cx.editor.dungeon().notes();
    form::section(ui, "Notes", |_| ());
    if notes.is_empty() {
        ui.weak("None. The note tool (N) pins them.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for note in notes {
        let text = note.text.lines().next().unwrap_or("(empty)");
        let is_inspected = cx.editor.inspected() == Some(note.cell);
        let item = form::item(ui, is_inspected, text, RichText::new(note.cell.to_string()).weak());
        if item.on_hover_text(&note.text).clicked() {
            cx.go_to(note.cell);
        }
    }
}
