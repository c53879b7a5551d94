//! The settings of one element in the inspector.

use egui::{DragValue, Popup, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::form::{self, Field, Typed};
use super::{Desk, quest, script};
use crate::app::text::Lines;
use crate::dungeon::Mode;
use crate::edit::{Command, EditableFields, ElementEdit};
use crate::grid::{Direction, Place, Properties, Value};

pub const FACINGS: [(Direction, &str); 4] = [
    (Direction::North, "N"),
    (Direction::East, "E"),
    (Direction::South, "S"),
    (Direction::West, "W"),
];

/// The command that gives the element at `place` the properties `all`, after `change`.
fn changed(place: Place, all: &Properties, change: impl FnOnce(&mut Properties)) -> Command {
    let mut all = Box::new(all.clone());
    change(&mut all);
    Command::Element(place, ElementEdit::Properties(all))
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, place: Place) {
    let (editor, grid) = (desk.editor, desk.editor.dungeon().grid());
    let Some(element) = grid.whole(place).first().and_then(|&anchor| grid.element(anchor)) else {
        return;
    };
    let (aspects, all) = (EditableFields::of(element, place.zone), element.properties());
    if aspects.facing
        && let Some(facing) =
            form::row(ui, "Faces", |ui| form::choice(ui, element.facing(), &FACINGS))
    {
        desk.run(Command::Element(place, ElementEdit::Face(facing)));
    }
    let states = [(false, "Closed"), (true, "Open")];
    if aspects.open
        && let Some(open) =
            form::row(ui, "Starts", |ui| form::choice(ui, element.is_open(), &states))
    {
        desk.run(Command::Element(place, ElementEdit::Open(open)));
    }

    let mut set = |typed: Typed, slot: fn(&mut Properties) -> &mut Option<String>| {
        desk.typed(typed, |text| changed(place, all, |all| *slot(all) = Some(text)));
    };
    if aspects.text {
        set(field("Text", &all.text, "What the hero reads").rows(2).show(ui), |all| &mut all.text);
    }
    if aspects.lock {
        let lock = field("Lock", &all.lock, "The key it needs");
        set(lock.offering(ui, || editor.key_names()), |all| &mut all.lock);
    }
    if aspects.key {
        let key = field("Key", &all.key, "The lock it opens");
        set(key.offering(ui, || editor.key_names()), |all| &mut all.key);
    }
    if aspects.destination {
        let to = all.leads_to.clone().unwrap_or_default();
        let file =
            field("Leads to", &to.file, "Another file").offering(ui, || editor.files_beside());
        set(file, |all| &mut all.leads_to.get_or_insert_default().file);
        let marker = field("Arrives", &to.marker, "At its start");
        let marker = marker.offering(ui, || editor.markers_in(to.file.as_deref()));
        set(marker, |all| &mut all.leads_to.get_or_insert_default().marker);
    }
    set(field("Id", &all.id, "A name to refer to").show(ui), |all| &mut all.id);
    if editor.dungeon().mode() == Mode::Quest {
        if aspects.loot {
            quest::inspecting::loot(ui, desk, place, element);
        }
        quest::inspecting::role(ui, desk, place, element);
    }
    if aspects.script {
        let set = |script| changed(place, all, |all| all.actor_script = script);
        script::show(ui, desk, element, place.cell, set);
    }
    for (name, value) in &all.custom {
        ui.push_id(("own", name), |ui| own_property(ui, desk, place, all, name, value));
    }
    if let Some((name, value)) = new_property(ui, all) {
        desk.run_alone(changed(place, all, |all| drop(all.custom.insert(name, value))));
    }
}

fn field<'a>(name: &'a str, text: &'a Option<String>, hint: &'a str) -> Field<'a> {
    Field::new(name, text.as_deref().unwrap_or_default(), hint)
}

fn own_property(
    ui: &mut Ui,
    desk: &mut Desk,
    place: Place,
    all: &Properties,
    name: &str,
    value: &Value,
) {
    let set = |value| changed(place, all, |all| drop(all.custom.insert(name.to_owned(), value)));
    let edit = |ui: &mut Ui| {
        let mut value = value.clone();
        let response = match &mut value {
            Value::Text(text) => {
                return desk
                    .typed(Field::new(name, text, "").bare(ui), |text| set(Value::Text(text)));
            }
            Value::Bool(on) => ui.checkbox(on, ""),
            Value::Int(number) => ui.add(DragValue::new(number)),
            Value::Float(number) => ui.add(DragValue::new(number).speed(0.05).min_decimals(1)),
        };
        if response.changed() {
            desk.run(set(value));
        }
        if response.lost_focus() || response.drag_stopped() || response.clicked() {
            desk.run(Command::EndTyping);
        }
    };
    let remove = |ui: &mut Ui| form::small_button(ui, icon::X, &format!("Remove {name}"));
    if form::row(ui, name, |ui| form::ends(ui, edit, remove)).1.clicked() {
        desk.run_alone(changed(place, all, |all| drop(all.custom.remove(name))));
    }
}

/// The line that adds one of the user's own properties: a name, and a menu of types.
fn new_property(ui: &mut Ui, all: &Properties) -> Option<(String, Value)> {
    let id = ui.id().with("new property");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let name = typed.trim().to_owned();
    let is_new = !name.is_empty() && !all.custom.contains_key(&name);
    let value = form::from_right(ui, |ui| {
        let button = ui
            .add_enabled(is_new, egui::Button::new("Add…"))
            .on_disabled_hover_text("Type a new name first");
        form::filling(
            ui,
            TextEdit::singleline(&mut typed).id(id),
            Lines::One,
            "New property",
            "Your own property",
        );
        let types = [
            ("Text", Value::Text(String::new())),
            ("Whole number", Value::Int(0)),
            ("Decimal number", Value::Float(0.0)),
            ("Yes or no", Value::Bool(true)),
        ];
        let menu =
            |ui: &mut Ui| types.into_iter().filter(|(name, _)| ui.button(*name).clicked()).last();
        Popup::menu(&button).show(menu)?.inner.map(|(_, value)| value)
    });
    ui.data_mut(|data| data.insert_temp(id, if value.is_some() { String::new() } else { typed }));
    value.map(|value| (name, value))
}
