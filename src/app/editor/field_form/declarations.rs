//! The list of the fields that a kind, a class or the dungeon declares, of which one is unfolded.

use std::mem::discriminant;

use egui::text::{CCursor, CCursorRange};
use egui::{DragValue, Popup, RichText, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::{ValueForm, finished_text};
use crate::app::editor::form::{self, Field as TextField};
use crate::app::kind_form::menu;
use crate::catalog::{Field, FieldType, Group};
use crate::dungeon::{free_name, migrated};
use crate::edit::Editor;
use crate::grid::Value;

const MENU_WIDTH: f32 = 150.0;

/// Each type, with its name, its symbol, and what a new field of it is called.
fn types() -> [(FieldType, &'static str, &'static str, &'static str); 11] {
    let choices = FieldType::Choice(vec!["one".into(), "two".into()]);
    [
        (FieldType::Int, "Whole number", icon::HASH, "count"),
        (FieldType::Float, "Decimal number", icon::PERCENT, "amount"),
        (FieldType::Text, "Text", icon::TEXT_T, "words"),
        (FieldType::Bool, "Yes or no", icon::CHECK_SQUARE, "flag"),
        (FieldType::Colour, "Colour", icon::PALETTE, "colour"),
        (choices, "Choice", icon::LIST_BULLETS, "choice"),
        (FieldType::File, "File", icon::FILE, "path"),
        (FieldType::Cell, "Cell", icon::MAP_PIN, "cell"),
        (FieldType::Kind, "Kind", icon::CUBE, "sort"),
        (FieldType::Route, "Route", icon::PATH, "route"),
        (FieldType::Reference, "Reference", icon::ARROW_BEND_UP_RIGHT, "target"),
    ]
}

/// The name and the symbol of a type.
fn describe(holds: &FieldType) -> (&'static str, &'static str) {
    let found = types().into_iter().find(|it| discriminant(&it.0) == discriminant(holds));
    found.map_or(("", ""), |it| (it.1, it.2))
}

/// Which field is unfolded, and whether its name is to get the keyboard.
#[derive(Clone, Copy, Default)]
struct Unfolded {
    index: Option<usize>,
    is_new: bool,
}

/// Edits `fields`. `nothing` is what it says while there are none.
pub fn declarations(ui: &mut Ui, editor: &Editor, fields: &mut Vec<Field>, nothing: &str) {
    let id = ui.id().with("unfolded field");
    let before: Unfolded = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let (mut open, mut removed, mut raised) = (before.index, None, None);
    if fields.is_empty() {
        ui.add(egui::Label::new(RichText::new(nothing).weak()).wrap());
    }
    for (index, field) in fields.iter_mut().enumerate() {
        let (is_open, (sort, symbol)) = (before.index == Some(index), describe(&field.holds));
        let sort = if field.list { format!("{sort} list") } else { sort.to_owned() };
        let title = format!("{symbol}  {}", field.name);
        let line = |ui: &mut Ui| form::item(ui, is_open, title, RichText::new(sort).weak());
        let [remove, raise] =
            ["Remove", "Raise"].map(|verb| format!("{verb} the field {}", field.name));
        let buttons =
            [(true, icon::X, &*remove, true), (index > 0, icon::ARROW_UP, &*raise, false)];
        ui.push_id(index, |ui| {
            match form::split_row(ui, line, |ui| form::small_buttons(ui, buttons)) {
                (_, Some(true)) => removed = Some(index),
                (_, Some(false)) => raised = Some(index),
                (line, None) if line.clicked() => open = (!is_open).then_some(index),
                _ => {}
            }
            if is_open {
                form::card(ui, |ui| settings(ui, editor, field, before.is_new));
            }
        });
    }
    if let Some(index) = removed {
        fields.remove(index);
        open = None;
    } else if let Some(index) = raised {
        fields.swap(index - 1, index);
        open = None;
    }
    let added = new_field(ui, fields);
    let is_new = added.is_some();
    fields.extend(added);
    let index = if is_new { Some(fields.len() - 1) } else { open };
    ui.data_mut(|data| data.insert_temp(id, Unfolded { index, is_new }));
    if index != before.index {
        ui.ctx().request_repaint();
    }
}

fn new_field(ui: &mut Ui, fields: &[Field]) -> Option<Field> {
    ui.add_space(4.0);
    let button = egui::Button::new(format!("{} Add a field", icon::PLUS));
    let button = ui.add_enabled(fields.len() < Field::MAX_COUNT, button);
    let list = |ui: &mut Ui| {
        types().into_iter().filter(|it| ui.button(format!("{}  {}", it.2, it.1)).clicked()).last()
    };
    let (holds, .., name) = Popup::menu(&button).show(list)?.inner?;
    Some(Field::new(free_name(name, |name| fields.iter().any(|it| it.name == name)), holds))
}

fn settings(ui: &mut Ui, editor: &Editor, field: &mut Field, is_new: bool) {
    let old = field.clone();
    let name = TextField::new("Name of the field", &old.name, "");
    let (name, response) = form::row(ui, "Name", |ui| finished_text(ui, name));
    if is_new {
        let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
        let whole = CCursorRange::two(CCursor::new(0), CCursor::new(old.name.chars().count()));
        state.cursor.set_char_range(Some(whole));
        state.store(ui.ctx(), response.id);
        response.request_focus();
    }
    if let Some(name) = name.filter(|it| !it.trim().is_empty()) {
        name.trim().clone_into(&mut field.name);
    }
    form::row(ui, "Type", |ui| {
        type_menu(ui, field);
        ui.checkbox(&mut field.list, "A list of them");
    });
    match &mut field.holds {
        FieldType::Int | FieldType::Float => form::row(ui, "Range", |ui| range(ui, field)),
        FieldType::Choice(all) => form::row(ui, "Choices", |ui| choices(ui, all)),
        FieldType::Kind => form::row(ui, "Group", |ui| group_menu(ui, &mut field.group)),
        _ => {}
    }
    if *field != old {
        let default = field.default.take().map(|default| migrated(&old, field, default));
        field.default =
            default.map(|it| within_range(field, it)).filter(|default| field.read(default).is_ok());
    }
    let default = ValueForm { editor, field, name: "Default", can_pick: false, picking: None };
    let change = form::row(ui, "Default", |ui| default.show(ui, Some(&field.default_value())));
    if let Some(value) = change.value {
        field.default = None;
        field.default = Some(value).filter(|value| *value != field.default_value());
    }
    let about = TextField::new("About", &old.about, "What it is for, as a tooltip");
    field.about =
        form::row(ui, "About", |ui| finished_text(ui, about)).0.unwrap_or(old.about.clone());
}

/// `value`, with each number moved to the nearest that `field` allows.
fn within_range(field: &Field, mut value: Value) -> Value {
    let (min, max) = field.bounds();
    for item in value.items_mut() {
        match item {
            Value::Int(it) => *it = (*it).max(min.ceil() as i64).min(max.floor() as i64),
            Value::Float(it) => *it = it.max(min).min(max),
            _ => {}
        }
    }
    value
}

fn type_menu(ui: &mut Ui, field: &mut Field) {
    let current = describe(&field.holds).0;
    menu(ui, "Type of the field", current, MENU_WIDTH, |ui| {
        for (holds, name, symbol, _) in types() {
            if ui.selectable_label(name == current, format!("{symbol}  {name}")).clicked()
                && name != current
            {
                let has_range = holds.is_number();
                let bound = |it: Option<f64>| it.filter(|_| has_range);
                (field.min, field.max) =
                    (bound(field.min).map(f64::floor), bound(field.max).map(f64::ceil));
                (field.holds, field.group) = (holds, None);
            }
        }
    });
}

fn range(ui: &mut Ui, field: &mut Field) {
    let (is_whole, (min, max)) = (field.holds == FieldType::Int, field.bounds());
    let ends = [
        (&mut field.min, "From", 0f64.min(max), f64::MIN..=max.min(f64::MAX)),
        (&mut field.max, "To", 100f64.max(min), min.max(f64::MIN)..=f64::MAX),
    ];
    for (bound, name, first, allowed) in ends {
        let mut is_set = bound.is_some();
        if ui.checkbox(&mut is_set, name).changed() {
            *bound = is_set.then_some(first);
        }
        let Some(bound) = bound else { continue };
        let mut new = *bound;
        let number =
            DragValue::new(&mut new).range(allowed).speed(if is_whole { 0.25 } else { 0.05 });
        let number = number.clamp_existing_to_range(false).update_while_editing(false);
        let number = ui.add_sized([66.0, 22.0], number.max_decimals(if is_whole { 0 } else { 6 }));
        form::name(&number, if name == "From" { "Least" } else { "Most" });
        if number.changed() && new.is_finite() {
            *bound = if is_whole { new.round() } else { new };
        }
    }
}

fn choices(ui: &mut Ui, all: &mut Vec<String>) {
    let lines = all.join("\n");
    let field = TextField::new("Choices", &lines, "One on each line").rows(3);
    let Some(typed) = finished_text(ui, field).0 else { return };
    let mut new = Vec::<String>::new();
    for line in typed.lines().map(str::trim).filter(|line| !line.is_empty()) {
        new.extend(new.iter().all(|it| it != line).then(|| line.to_owned()));
    }
    if !new.is_empty() {
        *all = new;
    }
}

fn group_menu(ui: &mut Ui, group: &mut Option<Group>) {
    let title = |group: Option<Group>| group.map_or("Any".to_owned(), |it| format!("{it:?}"));
    menu(ui, "Group of its kinds", &title(*group), MENU_WIDTH, |ui| {
        let groups = crate::app::kind_form::settings::GROUPS.map(|it| Some(it.0));
        for one in [None].into_iter().chain(groups) {
            ui.selectable_value(group, one, title(one));
        }
    });
}
