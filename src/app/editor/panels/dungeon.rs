//! The dungeon as a whole: its texts, light and size, its fields, its packs, its named rooms and its notes.

use egui::{DragValue, Label, Response, RichText, Ui};
use egui_phosphor::regular as icon;

use super::controls::number;
use super::form::{self, Field};
use super::{PanelContext, UiCommand, long_list};
use crate::app::editor::actions;
use crate::app::theme;
use crate::dungeon::{Ambient, CellSize, Holder, Note};
use crate::edit::{Command, Declarer, DetailEdit, FieldEdit};
use crate::grid::Cell;
use crate::words::counted;

const ROOM_LIST_HEIGHT: f32 = 184.0;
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
    form::row(ui, "Cell", |ui| cell_size(ui, cx));
    if let Some(map) = &dungeon.details().tiled {
        super::properties::show(ui, cx, &map.properties, |all| {
            Command::Details(DetailEdit::Properties(all))
        });
    }
    fields(ui, cx);
    packs(ui, cx);
    rooms(ui, cx);
    notes(ui, cx);
}

fn cell_size(ui: &mut Ui, cx: &mut PanelContext) {
    let size = cx.editor.dungeon().cell_size();
    let (mut width, mut height) = (size.width(), size.height());
    let (widths, heights) =
        (CellSize::MIN_WIDTH..=CellSize::MAX_WIDTH, width.div_ceil(8)..=2 * width);
    let is_wider = number(ui, cx, "Cell width", DragValue::new(&mut width).range(widths));
    let is_higher = number(ui, cx, "Cell height", DragValue::new(&mut height).range(heights));
    ui.weak("px")
        .on_hover_text("The size of a cell's diamond at 100% zoom, in pictures and in exports.");
    let changed = if is_wider {
        Some(size.with_width(width))
    } else {
        CellSize::new(width, height).ok().filter(|_| is_higher)
    };
    if let Some(size) = changed {
        cx.run(Command::Details(DetailEdit::CellSize(size)))
    }
}

fn fields(ui: &mut Ui, cx: &mut PanelContext) {
    let (dungeon, own) = (cx.editor.dungeon(), cx.editor.dungeon().fields());
    let button =
        |ui: &mut Ui| form::small_button(ui, icon::PENCIL_SIMPLE, "Declare the dungeon's fields…");
    if form::section(ui, "Fields", button).clicked() {
        cx.commands.push(UiCommand::DeclareFields(Declarer::Dungeon));
    }
    super::fields::show(ui, cx, Holder::Dungeon);
    if own.stored().keys().any(|name| own.field(name).is_none()) {
        let set = |all| Command::Fields(FieldEdit::Custom(all));
        ui.push_id("own", |ui| super::properties::show_undeclared(ui, cx, own, None, set));
    } else if own.declared().next().is_none() && dungeon.classes().is_empty() {
        ui.weak("None. A field holds your game's own data.");
    }
    for class in dungeon.classes() {
        let count = RichText::new(counted(class.fields.len(), "field")).weak();
        if form::item(ui, false, format!("{} {}", icon::TAG, class.name), count).clicked() {
            cx.commands.push(UiCommand::DeclareFields(Declarer::Class(class.name.clone())));
        }
    }
}

fn packs(ui: &mut Ui, cx: &mut PanelContext) {
    let catalog = cx.editor.dungeon().catalog();
    let button = |ui: &mut Ui| form::small_button(ui, icon::PLUS, "Add a pack…");
    if form::section(ui, "Packs", button).clicked() {
        cx.commands.push(UiCommand::Action(actions::ADD_PACK));
    }
    if catalog.sources().packs.is_empty() {
        ui.weak("None. A pack shares art between dungeons.");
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

fn rooms(ui: &mut Ui, cx: &mut PanelContext) {
    let (dungeon, objects) = (cx.editor.dungeon(), cx.editor.objects());
    let rooms = &objects.rooms;
    if rooms.is_empty() {
        return;
    }
    form::section(ui, "Rooms", |_| ());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        theme::scroll_area(ROOM_LIST_HEIGHT).show_rows(ui, 22.0, rooms.len(), |ui, shown| {
            for room in &rooms[shown] {
                let name = dungeon.object(room.object).map_or("", |label| &label.name);
                if item(ui, cx, format!("{}.  {name}", room.number), room.cell).clicked() {
                    cx.go_to(room.cell);
                }
            }
        });
    });
}

fn notes(ui: &mut Ui, cx: &mut PanelContext) {
    let notes = cx.editor.dungeon().notes();
    form::section(ui, "Notes", |_| ());
    if notes.is_empty() {
        ui.weak("None. The note tool (N) pins them.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    long_list::show(ui, "notes", notes.len(), |ui, index| {
        let Note { cell, text } = &notes[index];
        let first_line = text.lines().next().unwrap_or("(empty)").to_owned();
        if item(ui, cx, first_line, *cell).on_hover_text(text).clicked() {
            cx.go_to(*cell);
        }
    });
}

/// The line of something that is in `cell`.
fn item(ui: &mut Ui, cx: &PanelContext, text: String, cell: Cell) -> Response {
    let is_inspected = cx.editor.inspected() == Some(cell);
    form::item(ui, is_inspected, text, RichText::new(cell.to_string()).weak())
}
