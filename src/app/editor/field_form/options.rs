//! The menu of what a field can be set to, with a search once it is long.

use std::sync::Arc;

use egui::{Popup, PopupCloseBehavior, Response, ScrollArea, TextEdit, Ui};

use crate::app::editor::form;
use crate::app::text::Lines;
use crate::catalog::{Field, FieldType, FieldValue};
use crate::edit::Editor;
use crate::grid::Value;

const MOST_UNSEARCHED: usize = 12;
const WIDTH: f32 = 210.0;
const HEIGHT: f32 = 280.0;
const ROW: f32 = 22.0;
pub(super) const NOTHING: &str = "None";

/// What people call `value`, which is no list.
pub(super) fn title(editor: &Editor, value: &FieldValue) -> String {
    let dungeon = editor.dungeon();
    match value {
        FieldValue::Nothing => NOTHING.to_owned(),
        FieldValue::Kind(name) => dungeon.catalog().title_of(&dungeon.catalog().kind(name)),
        &FieldValue::Object(id) => {
            let object = dungeon.object_with_id(id).and_then(|index| dungeon.object(index));
            format!("{} #{id}", object.map_or("Object", |it| it.title()))
        }
        _ => Value::from(value.clone()).to_string(),
    }
}

/// What `field` can be set to, each with its title. This may read the dungeon's folder.
fn options(editor: &Editor, field: &Field) -> Vec<(String, FieldValue)> {
    let dungeon = editor.dungeon();
    let titled = |value| (title(editor, &value), value);
    let mut all = match &field.holds {
        FieldType::Choice(all) => all.iter().cloned().map(FieldValue::Choice).map(titled).collect(),
        FieldType::File => {
            editor.files_within().into_iter().map(FieldValue::File).map(titled).collect()
        }
        FieldType::Route => {
            dungeon.routes().iter().map(|it| titled(FieldValue::Route(it.name.clone()))).collect()
        }
        FieldType::Kind => {
            let kinds = dungeon.catalog().entries().iter().map(|entry| entry.definition());
            let kinds = kinds.filter(|it| field.group.is_none_or(|group| it.group == group));
            let mut all =
                Vec::from_iter(kinds.map(|it| (it.title(), FieldValue::Kind(it.name.clone()))));
            all.sort_by(|a, b| a.0.cmp(&b.0));
            all
        }
        FieldType::Reference => {
            let objects = dungeon.objects().filter(|it| it.id != 0 && !it.name.is_empty());
            let objects =
                objects.map(|it| (format!("{} #{}", it.name, it.id), FieldValue::Object(it.id)));
            editor
                .ids_in(None)
                .into_iter()
                .map(FieldValue::Element)
                .map(titled)
                .chain(objects)
                .collect()
        }
        _ => Vec::new(),
    };
    if field.holds.is_link() && !field.list {
        all.insert(0, titled(FieldValue::Nothing));
    }
    all
}

/// Opens under `button`, and gives what is chosen.
pub(super) fn menu(
    button: &Response,
    editor: &Editor,
    field: &Field,
    current: Option<&FieldValue>,
) -> Option<FieldValue> {
    type State = (Arc<Vec<(String, FieldValue)>>, String);
    let id = button.id.with("options");
    if button.clicked() {
        let state: State = (options(editor, field).into(), String::new());
        button.ctx.data_mut(|data| data.insert_temp(id, state));
    }
    let list = |ui: &mut Ui| {
        let (all, mut search) = ui.data(|data| data.get_temp::<State>(id)).unwrap_or_default();
        ui.set_width(WIDTH.max(button.rect.width()));
        if all.len() > MOST_UNSEARCHED {
            let edit = TextEdit::singleline(&mut search);
            let typed = form::wide_text_field(ui, edit, Lines::One, "Search the options", "Search");
            if ui.memory(|memory| memory.focused().is_none()) {
                typed.request_focus();
            }
        }
        let words = search.to_lowercase();
        let found = Vec::from_iter(all.iter().filter(|it| it.0.to_lowercase().contains(&words)));
        let mut chosen = None;
        if found.is_empty() {
            ui.weak("Nothing to choose");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().max_height(HEIGHT).show_rows(ui, ROW, found.len(), |ui, rows| {
            for (title, value) in &found[rows] {
                if form::item(ui, Some(value) == current, title, "").clicked() {
                    chosen = Some(value.clone());
                }
            }
        });
        if !search.is_empty() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            chosen = found.first().map(|it| it.1.clone());
        }
        ui.data_mut(|data| data.insert_temp(id, (all.clone(), search)));
        chosen.inspect(|_| ui.close())
    };
    Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(list)?.inner
}
