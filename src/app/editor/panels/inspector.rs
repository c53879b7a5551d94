//! The seven zones of the inspected block, its notes, and its room's name; and the selection's fields.

use egui::{Button, DragValue, Popup, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::controls::number;
use super::fields::SelectedFields;
use super::form::{self, Field};
use super::game::GamePanels;
use super::{PanelContext, element};
use crate::app::theme;
use crate::dungeon::Object;
use crate::edit::{Command, DetailEdit, ElementEdit, LabelEdit, fits};
use crate::grid::{Cell, Element, Place, Zone};

/// From what is most often wanted to what is least.
const ZONES: [(Zone, &str); 7] = [
    (Zone::Center, "Center"),
    (Zone::North, "North"),
    (Zone::East, "East"),
    (Zone::South, "South"),
    (Zone::West, "West"),
    (Zone::Top, "Top"),
    (Zone::Bottom, "Bottom"),
];
const PICTURE: f32 = 32.0;

/// The field that is to get the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Note,
    RoomName,
}

#[derive(Default)]
pub(super) struct Inspector {
    /// The element whose settings are expanded.
    chosen: Option<Place>,
    scrolls_to_chosen: bool,
    focus: Option<Focus>,
    pub selected: SelectedFields,
}

impl Inspector {
    /// Expands the element that was clicked on the map, or gives a field the keyboard.
    pub fn select(&mut self, element: Option<Place>, focus: Option<Focus>) {
        let chosen = element.filter(|_| focus.is_none());
        (self.chosen, self.scrolls_to_chosen, self.focus) = (chosen, true, focus);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let has_selected = self.selected.show(ui, cx);
        let inspected = cx.editor.inspected();
        // A block that was inspected before the selection was made is of no more interest.
        if has_selected && inspected.is_none_or(|cell| !cx.editor.selection().contains(cell)) {
            return;
        }
        let Some(cell) = inspected else {
            let text = "Click a block with the select tool (V) to see what is in it.";
            return form::empty_state(ui, icon::CURSOR_CLICK, text);
        };
        let block = cx.editor.dungeon().grid().block(cell);
        let height = block.has_ground().then(|| format!("elevation {}", block.elevation()));
        let title = |ui: &mut Ui| {
            ui.label(RichText::new(format!("Block {cell}")).size(15.0).strong());
            ui.weak(height.as_deref().unwrap_or("void"));
        };
        let has_note = cx.editor.dungeon().notes().iter().any(|note| note.cell == cell);
        let label = cx.editor.objects().label_of_room(cx.editor.dungeon(), cell);
        let buttons = [
            (!has_note, icon::NOTE_PENCIL, "Pin a note here", Focus::Note),
            (label.is_none() && block.has_ground(), icon::TAG, "Name this room", Focus::RoomName),
        ];
        let added = form::split_row(ui, title, |ui| form::small_buttons(ui, buttons)).1;
        match added {
            Some(Focus::Note) => cx.run(Command::Details(DetailEdit::AddNote(cell))),
            Some(Focus::RoomName) => cx.run(Command::RoomLabel(cell, LabelEdit::Add)),
            None => {}
        }
        self.focus = added.or(self.focus);
        ui.push_id(cell, |ui| {
            if block.walking_cost() > 1 {
                ui.weak(format!("Walking cost {}", block.walking_cost()));
            }
            if let Some(label) = label.and_then(|index| cx.editor.dungeon().object(index)) {
                self.room(ui, cx, cell, label);
            }
            self.notes(ui, cx, cell);
            (GamePanels::of(cx.editor).inspect_cell)(ui, cx, cell);
            for (zone, name) in ZONES {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.separator();
                self.zone(ui, cx, cell, zone, name);
            }
        });
    }

    fn room(&mut self, ui: &mut Ui, cx: &mut PanelContext, cell: Cell, label: &Object) {
        let button = |ui: &mut Ui| form::small_button(ui, icon::X, "Remove the room's name");
        if form::section(ui, "Room", button).clicked() {
            cx.run(Command::RoomLabel(cell, LabelEdit::Remove));
        }
        ui.horizontal(|ui| {
            let mut value = label.room_number().unwrap_or(1);
            let field = DragValue::new(&mut value)
                .range(1..=u32::MAX)
                .clamp_existing_to_range(false)
                .speed(0.05);
            if number(ui, cx, "Room number", field) {
                cx.run(Command::RoomLabel(cell, LabelEdit::Renumber(value)));
            }
            let typed = Field::new("Room name", &label.name, "What it is called").bare(ui);
            if self.focus.take_if(|it| *it == Focus::RoomName).is_some() {
                typed.response.request_focus();
                typed.response.scroll_to_me(None);
            }
            cx.typed(typed, |name| Command::RoomLabel(cell, LabelEdit::Rename(name)));
        });
    }

    fn notes(&mut self, ui: &mut Ui, cx: &mut PanelContext, cell: Cell) {
        let notes = cx.editor.dungeon().notes().iter().enumerate();
        for (index, note) in notes.filter(|(_, note)| note.cell == cell) {
            let button = |ui: &mut Ui| form::small_button(ui, icon::X, "Remove the note");
            if form::section(ui, "Note", button).clicked() {
                cx.run(Command::Details(DetailEdit::RemoveNote(index)));
            }
            let field = Field::new("Note", &note.text, "What is found here").rows(3);
            let typed = ui.push_id(index, |ui| field.bare(ui)).inner;
            if self.focus.take_if(|it| *it == Focus::Note).is_some() {
                typed.response.request_focus();
                typed.response.scroll_to_me(None);
            }
            cx.typed(typed, |text| Command::Details(DetailEdit::NoteText(index, text)));
        }
    }

    fn zone(&mut self, ui: &mut Ui, cx: &mut PanelContext, cell: Cell, zone: Zone, name: &str) {
        let stack = cx.editor.dungeon().grid().block(cell).stack(zone);
        let title =
            theme::caption(name).color(if stack.is_empty() { theme::FAINT } else { theme::TEXT });
        let add = |ui: &mut Ui| form::small_button(ui, icon::PLUS, &format!("Add to {name}"));
        let (_, add) = form::split_row(ui, |ui| ui.label(title), add);
        if let Some(kind) =
            Popup::menu(&add).show(|ui| choose_kind(ui, cx, zone)).and_then(|menu| menu.inner)
        {
            cx.run(Command::AddElement { cell, zone, kind });
            self.chosen = Some(Place { cell, zone, index: stack.len() });
        }
        self.stack(ui, cx, cell, zone);
        // On the map, nothing tells which of two neighbours owns the door between them.
        if let Some(side) = zone.side() {
            let (beyond, facing) = (cell.step(side), side.opposite().into());
            if !cx.editor.dungeon().grid().block(beyond).stack(facing).is_empty() {
                ui.weak(format!("On the other side, in {beyond}"));
                self.stack(ui, cx, beyond, facing);
            }
        }
    }

    fn stack(&mut self, ui: &mut Ui, cx: &mut PanelContext, cell: Cell, zone: Zone) {
        let stack = cx.editor.dungeon().grid().block(cell).stack(zone);
        // As it stands on the map, the top of a stack is at the top.
        for (index, one) in stack.iter().enumerate().rev() {
            let place = Place { cell, zone, index };
            ui.push_id((cell, zone, index), |ui| self.element(ui, cx, place, one));
        }
    }

    fn element(&mut self, ui: &mut Ui, cx: &mut PanelContext, place: Place, one: &Element) {
        let count = cx.editor.dungeon().grid().block(place.cell).stack(place.zone).len();
        let catalog = cx.editor.dungeon().catalog();
        let name = one.kind().name();
        let title = if catalog.knows(name) {
            catalog.title_of(one.kind())
        } else {
            format!("{name} (unknown)")
        };
        let layer = cx.editor.dungeon().details().layers.of(one);
        let title = layer.map_or(title.clone(), |layer| format!("{title} · {}", layer.name));
        let (is_chosen, index) = (self.chosen == Some(place), place.index);
        let line = |ui: &mut Ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(PICTURE, PICTURE), Sense::hover());
            cx.thumbnails.paint(ui, rect, catalog, one);
            let caret = if is_chosen { icon::CARET_DOWN } else { icon::CARET_RIGHT };
            form::item(ui, is_chosen, &title, RichText::new(caret).weak()).clicked()
        };
        let buttons = |ui: &mut Ui| {
            ui.set_height(PICTURE);
            let [remove, lower, raise] =
                ["Remove", "Lower", "Raise"].map(|verb| format!("{verb} {title}"));
            let removal = form::small_buttons(ui, [(true, icon::X, &remove, ElementEdit::Remove)]);
            let (down, up) =
                (ElementEdit::Reorder(index.saturating_sub(1)), ElementEdit::Reorder(index + 1));
            let moves = [
                (index > 0, icon::ARROW_DOWN, &*lower, down),
                (index + 1 < count, icon::ARROW_UP, &*raise, up),
            ];
            (count > 1).then(|| form::small_buttons(ui, moves)).flatten().or(removal)
        };
        let row = ui.horizontal(|ui| {
            ui.set_height(PICTURE);
            form::split_row(ui, line, buttons)
        });
        let (is_clicked, edit) = row.inner;
        if is_chosen {
            ui.spacing_mut().item_spacing.y = 5.0;
            form::card(ui, |ui| element::show(ui, cx, place));
            if std::mem::take(&mut self.scrolls_to_chosen) {
                ui.scroll_to_rect(ui.min_rect(), None);
            }
        }
        if is_clicked {
            (self.chosen, self.scrolls_to_chosen) = ((!is_chosen).then_some(place), true);
            ui.ctx().request_repaint();
        }
        if let Some(edit) = edit {
            self.chosen = match edit {
                ElementEdit::Reorder(index) if is_chosen => Some(Place { index, ..place }),
                _ => self.chosen.filter(|chosen| chosen.zone != place.zone),
            };
            cx.run(Command::Element(place, edit));
        }
    }
}

/// The menu of the kinds that go in `zone`, and the name of one that is clicked.
fn choose_kind(ui: &mut Ui, cx: &mut PanelContext, zone: Zone) -> Option<String> {
    let catalog = cx.editor.dungeon().catalog();
    let mut entries = Vec::from_iter(
        catalog
            .entries()
            .iter()
            .filter(|it| it.tile().is_none() && fits(it.definition().group, zone)),
    );
    entries.sort_by_key(|it| it.definition().group.zone() != zone.side().is_none().then_some(zone));
    let mut chosen = None;
    theme::scroll_area(320.0).show(ui, |ui| {
        for entry in entries {
            let id = ui.id().with(entry.kind().name());
            let atoms =
                (egui::Atom::custom(id, vec2(PICTURE, PICTURE)), entry.definition().title());
            let shown = Button::new(atoms).min_size(vec2(190.0, 0.0)).atom_ui(ui);
            if let Some(rect) = shown.rect(id) {
                cx.thumbnails.paint(ui, rect, catalog, &entry.kind().clone().into());
            }
            if shown.response.clicked() {
                chosen = Some(entry.kind().name().to_owned());
            }
        }
    });
    chosen
}
