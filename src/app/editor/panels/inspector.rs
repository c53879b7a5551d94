//! The seven zones of the inspected block, and its notes.

use egui::{Button, Popup, RichText, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::form::{self, Field};
use super::{Desk, element, quest};
use crate::app::theme;
use crate::dungeon::Mode;
use crate::edit::{Command, DetailEdit, ElementEdit, fits};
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

#[derive(Default)]
pub(super) struct Inspector {
    /// The element whose settings are unfolded.
    chosen: Option<Place>,
    scrolls_to_chosen: bool,
    focuses_note: bool,
}

impl Inspector {
    /// Unfolds the element that was clicked on the map, or gives the note the keyboard.
    pub fn turn_to(&mut self, element: Option<Place>, to_note: bool) {
        let chosen = element.filter(|_| !to_note);
        *self = Self { chosen, scrolls_to_chosen: true, focuses_note: to_note };
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(cell) = desk.editor.inspected() else {
            return form::nothing(
                ui,
                icon::CURSOR_CLICK,
                "Click a block with the select tool (V) to see what is in it.",
            );
        };
        let block = desk.editor.dungeon().grid().block(cell);
        let height = if block.has_ground() {
            format!("elevation {}", block.elevation())
        } else {
            "void".into()
        };
        let title = |ui: &mut Ui| {
            ui.label(RichText::new(format!("Block {cell}")).size(15.0).strong());
            ui.weak(height);
        };
        let has_note = desk.editor.dungeon().notes().iter().any(|note| note.cell == cell);
        if form::ends(ui, title, |ui| {
            form::small_button_if(ui, !has_note, icon::NOTE_PENCIL, "Pin a note here")
        })
        .1
        {
            desk.run(Command::Details(DetailEdit::AddNote(cell)));
            self.focuses_note = true;
        }
        ui.push_id(cell, |ui| {
            self.notes(ui, desk, cell);
            if desk.editor.dungeon().mode() == Mode::Quest && block.has_ground() {
                quest::inspecting::room(ui, desk, cell);
            }
            for (zone, name) in ZONES {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.separator();
                self.zone(ui, desk, cell, zone, name);
            }
        });
    }

    fn notes(&mut self, ui: &mut Ui, desk: &mut Desk, cell: Cell) {
        let notes = desk.editor.dungeon().notes().iter().enumerate();
        for (index, note) in notes.filter(|(_, note)| note.cell == cell) {
            if form::section(ui, "Note", |ui| form::small_button(ui, icon::X, "Remove the note"))
                .clicked()
            {
                desk.run(Command::Details(DetailEdit::RemoveNote(index)));
            }
            let field = Field::new("Note", &note.text, "What is found here").rows(3);
            let typed = ui.push_id(index, |ui| field.bare(ui)).inner;
            if std::mem::take(&mut self.focuses_note) {
                typed.response.request_focus();
                typed.response.scroll_to_me(None);
            }
            desk.typed(typed, |text| Command::Details(DetailEdit::NoteText(index, text)));
        }
    }

    fn zone(&mut self, ui: &mut Ui, desk: &mut Desk, cell: Cell, zone: Zone, name: &str) {
        let stack = desk.editor.dungeon().grid().block(cell).stack(zone);
        let title =
            theme::caption(name).color(if stack.is_empty() { theme::FAINT } else { theme::TEXT });
        let (_, add) = form::ends(
            ui,
            |ui| ui.label(title),
            |ui| form::small_button(ui, icon::PLUS, &format!("Add to {name}")),
        );
        if let Some(kind) =
            Popup::menu(&add).show(|ui| choose_kind(ui, desk, zone)).and_then(|menu| menu.inner)
        {
            desk.run(Command::AddElement { cell, zone, kind });
            self.chosen = Some(Place { cell, zone, index: stack.len() });
        }
        self.stack(ui, desk, cell, zone);
        // On the map, nothing tells which of two neighbours owns the door between them.
        if let Some(side) = zone.side() {
            let (beyond, facing) = (cell.step(side), side.opposite().into());
            if !desk.editor.dungeon().grid().block(beyond).stack(facing).is_empty() {
                ui.weak(format!("On the other side, in {beyond}"));
                self.stack(ui, desk, beyond, facing);
            }
        }
    }

    fn stack(&mut self, ui: &mut Ui, desk: &mut Desk, cell: Cell, zone: Zone) {
        let stack = desk.editor.dungeon().grid().block(cell).stack(zone);
        // As it stands on the map, the top of a stack is at the top.
        for (index, one) in stack.iter().enumerate().rev() {
            let place = Place { cell, zone, index };
            ui.push_id((cell, zone, index), |ui| self.element(ui, desk, place, one, stack.len()));
        }
    }

    fn element(&mut self, ui: &mut Ui, desk: &mut Desk, place: Place, one: &Element, count: usize) {
        let catalog = desk.editor.dungeon().catalog();
        let entry = catalog.get(one.kind().name());
        let title = entry.map_or_else(
            || format!("{} (unknown)", one.kind().name()),
            |it| it.definition().title(),
        );
        let (is_chosen, index) = (self.chosen == Some(place), place.index);
        let line = |ui: &mut Ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(PICTURE, PICTURE), Sense::hover());
            desk.thumbnails.paint(ui, rect, catalog, one);
            let caret = if is_chosen { icon::CARET_DOWN } else { icon::CARET_RIGHT };
            form::item(ui, is_chosen, &title, RichText::new(caret).weak()).clicked()
        };
        let buttons = |ui: &mut Ui| {
            ui.set_height(PICTURE);
            let mut button = |enabled, symbol, verb, edit| {
                form::small_button_if(ui, enabled, symbol, &format!("{verb} {title}"))
                    .then_some(edit)
            };
            let mut edit = button(true, icon::X, "Remove", ElementEdit::Remove);
            if count > 1 {
                let (below, above) = (index.saturating_sub(1), index + 1);
                edit = button(index > 0, icon::ARROW_DOWN, "Lower", ElementEdit::Reorder(below))
                    .or(edit);
                edit = button(above < count, icon::ARROW_UP, "Raise", ElementEdit::Reorder(above))
                    .or(edit);
            }
            edit
        };
        let (is_clicked, edit) = ui
            .horizontal(|ui| {
                ui.set_height(PICTURE);
                form::ends(ui, line, buttons)
            })
            .inner;
        if is_chosen {
            ui.spacing_mut().item_spacing.y = 5.0;
            form::card(ui, |ui| element::show(ui, desk, place));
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
            desk.run(Command::Element(place, edit));
        }
    }
}

/// The menu of the kinds that go in `zone`, and the name of one that is clicked.
fn choose_kind(ui: &mut Ui, desk: &mut Desk, zone: Zone) -> Option<String> {
    let catalog = desk.editor.dungeon().catalog();
    let mut entries =
        Vec::from_iter(catalog.entries().iter().filter(|it| fits(it.definition().group, zone)));
    entries.sort_by_key(|it| it.definition().group.zone() != zone.side().is_none().then_some(zone));
    let mut chosen = None;
    ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).show(ui, |ui| {
        for entry in entries {
            let id = ui.id().with(entry.kind().name());
            let atoms =
                (egui::Atom::custom(id, vec2(PICTURE, PICTURE)), entry.definition().title());
            let shown = Button::new(atoms).min_size(vec2(190.0, 0.0)).atom_ui(ui);
            if let Some(rect) = shown.rect(id) {
                desk.thumbnails.paint(ui, rect, catalog, &entry.kind().clone().into());
            }
            if shown.response.clicked() {
                chosen = Some(entry.kind().name().to_owned());
            }
        }
    });
    chosen
}
