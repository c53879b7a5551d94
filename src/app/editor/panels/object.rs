//! The settings of the selected object.

use egui::{DragValue, RichText, Ui};
use egui_phosphor::regular as icon;

use super::controls::{menu, number};
use super::form::{self, Field};
use super::{PanelContext, properties};
use crate::dungeon::{Holder, Object, ObjectShape};
use crate::edit::{Command, Declarer, ObjectEdit};

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext, index: usize) {
    let dungeon = cx.editor.draft();
    let Some(object) = dungeon.object(index) else { return };
    let set = |field, change: &dyn Fn(&mut Object)| {
        let mut new = Box::new(object.clone());
        change(&mut new);
        Command::Object(index, ObjectEdit::Set(field, new))
    };
    let title = |ui: &mut Ui| {
        ui.weak(format!("#{}", object.id));
        ui.add(egui::Label::new(RichText::new(object.title()).size(15.0).strong()).truncate());
    };
    if form::split_row(ui, title, |ui| form::small_button(ui, icon::TRASH, "Remove the object"))
        .1
        .clicked()
    {
        cx.run(Command::Object(index, ObjectEdit::Remove));
    }
    cx.typed(Field::new("Name", &object.name, "What it is called").show(ui), |name| {
        set("name", &|it| it.name = name.clone())
    });
    let class = Field::new("Class", &object.class, "Such as solid, or chest");
    let classes = || {
        let declared = dungeon.classes().iter().map(|it| &it.name);
        let all = dungeon.objects().map(|it| &it.class).chain(declared);
        all.filter(|it| !it.is_empty()).cloned().collect()
    };
    cx.typed(class.with_options(ui, classes), |class| set("class", &|it| it.class = class.clone()));
    if let ObjectShape::Text(text) = &object.shape {
        let typed = Field::new("Text", text, "What it says").rows(2).show(ui);
        // A new text takes the cursor, once.
        let (key, history) = (ui.id().with("placed text"), cx.editor.history());
        if text.is_empty()
            && !cx.editor.is_dragging()
            && cx.editor.dungeon().object(index).is_some()
            && ui.data(|it| it.get_temp(key)) != Some(history.revision())
        {
            ui.data_mut(|it| it.insert_temp(key, history.revision()));
            typed.response.request_focus();
        }
        cx.typed(typed, |text| set("text", &|it| it.shape = ObjectShape::Text(text.clone())));
    }
    let current = dungeon.placed(object).layer().map(|it| it.name.clone()).unwrap_or_default();
    form::row(ui, "Layer", |ui| {
        menu(ui, "Layer", ui.available_width(), current, |ui| {
            for layer in dungeon.layers().iter().rev().filter(|it| it.holds_objects()) {
                if ui.selectable_label(layer.id == object.layer, &layer.name).clicked() {
                    cx.run_alone(set("layer", &|it| it.layer = layer.id));
                }
            }
        });
    });
    if let Some(at) = pair(ui, cx, "At", object.at, 0.02) {
        cx.run(set("place", &|it| it.at = at));
    }
    if dungeon.grid().has_storeys() {
        let (mut level, levels) = (object.level, cx.editor.dungeon().grid().levels());
        let field = DragValue::new(&mut level).range(levels).speed(0.05);
        if form::row(ui, "Storey", |ui| number(ui, cx, "Storey of the object", field)) {
            cx.run(set("storey", &|it| it.level = level));
        }
    }
    let size = match object.shape {
        ObjectShape::Rectangle | ObjectShape::Ellipse | ObjectShape::Text(_) => {
            pair(ui, cx, "Size", object.size, 0.02)
        }
        ObjectShape::Picture(_) => pair(ui, cx, "Scale", object.size, 0.01),
        _ => None,
    };
    if let Some(size) = size {
        cx.run(set("size", &|it| it.size = size.map(|side| side.max(0.0))));
    }
    form::row(ui, "Turned", |ui| {
        let (mut rotation, mut is_shown) = (object.rotation, !object.hidden);
        if number(ui, cx, "Rotation", DragValue::new(&mut rotation).suffix("°").max_decimals(2)) {
            cx.run(set("rotation", &|it| it.rotation = rotation));
        }
        if ui.checkbox(&mut is_shown, "Shown").changed() {
            cx.run_alone(set("visibility", &|it| it.hidden = !is_shown));
        }
    });
    super::fields::show(ui, cx, Holder::Object(index));
    super::rules::area(ui, cx, index);
    let class = object.class_names().find(|it| !it.is_empty()).map(|it| Declarer::Class(it.into()));
    properties::show_undeclared(ui, cx, dungeon.fields_of_object(object), class, |all| {
        set("properties", &|it| it.properties = all.clone())
    });
}

/// Two numbers, across and down, and their new values if one was changed.
pub(super) fn pair(
    ui: &mut Ui,
    cx: &mut PanelContext,
    name: &str,
    mut values: [f64; 2],
    speed: f64,
) -> Option<[f64; 2]> {
    let is_changed = form::row(ui, name, |ui| {
        let fields = values.iter_mut().zip(["x", "y"]);
        fields.fold(false, |any, (value, axis)| {
            number(
                ui,
                cx,
                &format!("{name} {axis}"),
                DragValue::new(value).speed(speed).max_decimals(3),
            ) | any
        })
    });
    is_changed.then_some(values)
}
