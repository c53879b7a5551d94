//! The user's own keys and values, of an element, an object or a layer.

use std::collections::BTreeMap;

use egui::{DragValue, Popup, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::form::{self, Field};
use super::{PanelContext, UiCommand};
use crate::app::text::Lines;
use crate::catalog::Fields;
use crate::edit::{Command, Declarer};
use crate::grid::Value;

type Properties = BTreeMap<String, Value>;

/// `command` makes the edit that gives their owner other properties.
pub(super) fn show(
    ui: &mut Ui,
    cx: &mut PanelContext,
    all: &Properties,
    command: impl Fn(Properties) -> Command,
) {
    show_undeclared(ui, cx, Fields::new(Default::default(), all), None, command);
}

/// The same for those values that aren't of one of `fields`, with a button that opens the fields of
/// `declarer`.
pub(super) fn show_undeclared(
    ui: &mut Ui,
    cx: &mut PanelContext,
    fields: Fields,
    declarer: Option<Declarer>,
    command: impl Fn(Properties) -> Command,
) {
    let all = fields.stored();
    let with = |name: &str, value: Option<Value>| {
        let mut all = all.clone();
        all.remove(name);
        all.extend(value.map(|value| (name.to_owned(), value)));
        command(all)
    };
    for (name, value) in all.iter().filter(|(name, _)| fields.field(name).is_none()) {
        ui.push_id(("own", name), |ui| {
            property(ui, cx, name, value.clone(), &|value| with(name, value))
        });
    }
    let declare = |ui: &mut Ui| {
        declarer.filter(|_| {
            form::small_button(ui, icon::TEXTBOX, "Declare fields for all of its sort…").clicked()
        })
    };
    let (added, declarer) = form::split_row(ui, |ui| new_property(ui, fields), declare);
    cx.commands.extend(declarer.map(UiCommand::DeclareFields));
    if let Some((name, value)) = added {
        cx.run_alone(with(&name, Some(value)));
    }
}

fn property(
    ui: &mut Ui,
    cx: &mut PanelContext,
    name: &str,
    mut value: Value,
    set: &dyn Fn(Option<Value>) -> Command,
) {
    let edit = |ui: &mut Ui| {
        let response = match &mut value {
            Value::Text(text) => {
                return cx.typed(Field::new(name, text, "").bare(ui), |text| {
                    set(Some(Value::Text(text)))
                });
            }
            list @ Value::List(_) => ui.add(egui::Label::new(list.to_string()).truncate()),
            Value::Bool(on) => ui.checkbox(on, ""),
            Value::Int(number) => ui.add(DragValue::new(number)),
            Value::Float(number) => ui.add(DragValue::new(number).speed(0.05).min_decimals(1)),
        };
        if response.changed() {
            cx.run(set(Some(value)));
        }
        if response.lost_focus() || response.drag_stopped() || response.clicked() {
            cx.run(Command::EndTyping);
        }
    };
    let remove = |ui: &mut Ui| form::small_button(ui, icon::X, &format!("Remove {name}"));
    if form::row(ui, name, |ui| form::split_row(ui, edit, remove)).1.clicked() {
        cx.run_alone(set(None));
    }
}

/// The line that adds one of the user's own properties: a name, and a menu of types.
fn new_property(ui: &mut Ui, fields: Fields) -> Option<(String, Value)> {
    let id = ui.id().with("new property");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let name = typed.trim().to_owned();
    let is_new =
        !name.is_empty() && !fields.stored().contains_key(&name) && fields.field(&name).is_none();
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
