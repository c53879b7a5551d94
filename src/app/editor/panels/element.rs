//! The settings of one element in the inspector.

use egui::{DragValue, Popup, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::form::{self, Field, TextChange};
use super::game::GamePanels;
use super::{PanelContext, script};
use crate::app::text::Lines;
use crate::edit::{Command, EditableFields, ElementEdit};
use crate::grid::{Place, Properties, Value};

/// The command that gives the element at `place` the properties `all`, after `change`.
fn changed(place: Place, all: &Properties, change: impl FnOnce(&mut Properties)) -> Command {
    let mut all = Box::new(all.clone());
    change(&mut all);
    Command::Element(place, ElementEdit::Properties(all))
}

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext, place: Place) {
    let (editor, grid) = (cx.editor, cx.editor.dungeon().grid());
    let Some(element) = grid.whole(place).first().and_then(|&anchor| grid.element(anchor)) else {
        return;
    };
    let (fields, all) = (EditableFields::of(element, place.zone), element.properties());
    if fields.facing
        && let Some(facing) = form::choice_row(ui, "Faces", element.facing(), &form::FACINGS)
    {
        cx.run(Command::Element(place, ElementEdit::Face(facing)));
    }
    let states = [(false, "Closed"), (true, "Open")];
    if fields.open
        && let Some(open) = form::choice_row(ui, "Starts", element.is_open(), &states)
    {
        cx.run(Command::Element(place, ElementEdit::Open(open)));
    }

    let mut set = |typed: TextChange, slot: fn(&mut Properties) -> &mut Option<String>| {
        cx.typed(typed, |text| changed(place, all, |all| *slot(all) = Some(text)));
    };
    if fields.text {
        set(field("Text", &all.text, "What the hero reads").rows(2).show(ui), |all| &mut all.text);
    }
    if fields.lock {
        let lock = field("Lock", &all.lock, "The key it needs");
        set(lock.with_options(ui, || editor.key_names()), |all| &mut all.lock);
    }
    if fields.key {
        let key = field("Key", &all.key, "The lock it opens");
        set(key.with_options(ui, || editor.key_names()), |all| &mut all.key);
    }
    if fields.destination {
        let to = all.leads_to.clone().unwrap_or_default();
        let file =
            field("Leads to", &to.file, "Another file").with_options(ui, || editor.files_beside());
        set(file, |all| &mut all.leads_to.get_or_insert_default().file);
        let marker = field("Arrives", &to.marker, "At its start");
        let marker = marker.with_options(ui, || editor.ids_in(to.file.as_deref()));
        set(marker, |all| &mut all.leads_to.get_or_insert_default().marker);
    }
    set(field("Id", &all.id, "A name to refer to").show(ui), |all| &mut all.id);
    (GamePanels::of(editor).inspect_element)(ui, cx, place, element);
    if fields.script {
        let set = |script| changed(place, all, |all| all.actor_script = script);
        script::show(ui, cx, element, place.cell, set);
    }
    for name in all.custom.keys() {
        ui.push_id(("own", name), |ui| own_property(ui, cx, place, all, name));
    }
    if let Some((name, value)) = new_property(ui, all) {
        cx.run_alone(changed(place, all, |all| drop(all.custom.insert(name, value))));
    }
}

fn field<'a>(name: &'a str, text: &'a Option<String>, hint: &'a str) -> Field<'a> {
    Field::new(name, text.as_deref().unwrap_or_default(), hint)
}

fn own_property(ui: &mut Ui, cx: &mut PanelContext, place: Place, all: &Properties, name: &str) {
    let set = |value| changed(place, all, |all| drop(all.custom.insert(name.to_owned(), value)));
    let edit = |ui: &mut Ui| {
        let mut value = all.custom[name].clone();
        let response = match &mut value {
            Value::Text(text) => {
                return cx
                    .typed(Field::new(name, text, "").bare(ui), |text| set(Value::Text(text)));
            }
            Value::Bool(on) => ui.checkbox(on, ""),
            Value::Int(number) => ui.add(DragValue::new(number)),
            Value::Float(number) => ui.add(DragValue::new(number).speed(0.05).min_decimals(1)),
        };
        if response.changed() {
            cx.run(set(value));
        }
        if response.lost_focus() || response.drag_stopped() || response.clicked() {
            cx.run(Command::EndTyping);
        }
    };
    let remove = |ui: &mut Ui| form::small_button(ui, icon::X, &format!("Remove {name}"));
    if form::row(ui, name, |ui| form::split_row(ui, edit, remove)).1.clicked() {
        cx.run_alone(changed(place, all, |all| drop(all.custom.remove(name))));
    }
}

/// The line that adds one of the user's own properties: a name, and a menu of types.
fn new_property(ui: &mut Ui, all: &Properties) -> Option<(String, Value)> {
    let id = ui.id().with("new property");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let name = typed.trim().to_owned();
    let is_new = !name.is_empty() && !all.custom.contains_key(&name);
    let value = form::from_right(ui, |ui| {
        let button = ui.add_enabled(is_new, egui::Button::new("Add…"));
        let button = button.on_disabled_hover_text("Type a new name first");
        let field = TextEdit::singleline(&mut typed).id(id);
        form::wide_text_field(ui, field, Lines::One, "New property", "Your own property");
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
