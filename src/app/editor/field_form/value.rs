//! The widget for one field's value, by its type.

use egui::{Button, Checkbox, DragValue, Response, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{finished_text, options};
use crate::app::editor::form::{self, Field as TextField, TextChange};
use crate::app::theme;
use crate::catalog::{Field, FieldType, FieldValue};
use crate::edit::Editor;
use crate::grid::{Colour, Value};

const HEIGHT: f32 = 22.0;
const MIXED: &str = "Mixed";

/// What the user did to a value in this frame.
#[derive(Default)]
pub struct ValueChange {
    pub value: Option<Value>,
    /// Whether any more would be another step of undo.
    pub is_finished: bool,
    /// The item whose button for picking on the map was clicked.
    pub pick: Option<usize>,
}

impl ValueChange {
    fn finished(value: Option<impl Into<Value>>) -> Self {
        Self { is_finished: value.is_some(), value: value.map(Into::into), pick: None }
    }

    fn typed(typed: TextChange) -> Self {
        Self { value: typed.text.map(Value::Text), is_finished: typed.is_finished, pick: None }
    }
}

pub struct ValueForm<'a> {
    pub editor: &'a Editor,
    pub field: &'a Field,
    /// What a screen reader calls it.
    pub name: &'a str,
    /// Whether the map can be clicked.
    pub can_pick: bool,
    /// The item that is waiting for that click.
    pub picking: Option<usize>,
}

impl ValueForm<'_> {
    /// Shows `value`, which is none where several things differ. It is as wide as there is room.
    pub fn show(&self, ui: &mut Ui, value: Option<&Value>) -> ValueChange {
        match value {
            _ if !self.field.list => ui.horizontal(|ui| self.item(ui, self.name, value, 0)).inner,
            Some(list) => ui.vertical(|ui| self.list(ui, list.items())).inner,
            None => {
                let empty = ui.button("Mixed: start afresh").on_hover_text("Empties every list");
                ValueChange::finished(empty.clicked().then(|| Value::List(Vec::new())))
            }
        }
    }

    fn list(&self, ui: &mut Ui, old: &[Value]) -> ValueChange {
        let (mut all, mut items) = (ValueChange::default(), old.to_vec());
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, item) in old.iter().enumerate() {
            let name = format!("{} {}", self.name, index + 1);
            let edit = |ui: &mut Ui| self.item(ui, &name, Some(item), index);
            let remove = |ui: &mut Ui| form::small_button(ui, icon::X, &format!("Remove {name}"));
            let (change, remove) = ui.push_id(index, |ui| form::split_row(ui, edit, remove)).inner;
            all.pick = all.pick.or(change.pick);
            all.is_finished |= change.is_finished || remove.clicked();
            match (items.get_mut(index), change.value) {
                (Some(_), _) if remove.clicked() => _ = items.remove(index),
                (Some(item), Some(value)) => *item = value,
                _ => {}
            }
        }
        let is_picked = self.can_pick && self.is_on_map();
        let text = format!("{} Add", if is_picked { icon::CROSSHAIR } else { icon::PLUS });
        let add = ui.add(Button::new(text).selected(self.picking == Some(old.len())));
        form::name(&add, &format!("Add to {}", self.name));
        let added = match self.field.holds {
            _ if is_picked => {
                all.pick = all.pick.or(add.clicked().then_some(old.len()));
                None
            }
            FieldType::Kind | FieldType::Route | FieldType::Reference | FieldType::Choice(_) => {
                options::menu(&add, self.editor, self.field, None).map(Value::from)
            }
            _ => add.clicked().then(|| self.field.blank_item()),
        };
        all.is_finished |= added.is_some();
        items.extend(added);
        ValueChange { value: (items != old).then_some(Value::List(items)), ..all }
    }

    fn is_on_map(&self) -> bool {
        matches!(self.field.holds, FieldType::Cell | FieldType::Reference)
    }

    fn item(&self, ui: &mut Ui, name: &str, value: Option<&Value>, index: usize) -> ValueChange {
        if !self.can_pick || !self.is_on_map() {
            return self.widget(ui, name, value);
        }
        let pick = |ui: &mut Ui| {
            let (name, is_down) = (format!("Pick {name} on the map"), self.picking == Some(index));
            theme::icon_button(ui, icon::CROSSHAIR, &name, is_down, HEIGHT).on_hover_text(name)
        };
        let (change, pick) = form::split_row(ui, |ui| self.widget(ui, name, value), pick);
        ValueChange { pick: pick.clicked().then_some(index), ..change }
    }

    fn widget(&self, ui: &mut Ui, name: &str, value: Option<&Value>) -> ValueChange {
        let typed = value.and_then(|value| self.field.read_item(value).ok());
        // What doesn't fit is shown as it is stored.
        let stored = value.map(Value::to_string);
        let text = |empty| {
            TextField::new(
                name,
                stored.as_deref().unwrap_or(""),
                if value.is_none() { MIXED } else { empty },
            )
        };
        let unread = stored.as_deref().unwrap_or(MIXED);
        match self.field.holds {
            FieldType::Int | FieldType::Float => self.number(ui, name, typed, unread),
            FieldType::Bool => {
                let mut on = typed == Some(FieldValue::Bool(true));
                let tick = ui.add(Checkbox::without_text(&mut on).indeterminate(typed.is_none()));
                form::name(&tick, name);
                typed.is_none().then(|| ui.weak(unread));
                ValueChange::finished(tick.changed().then_some(Value::Bool(on)))
            }
            FieldType::Text => ValueChange::typed(text("").bare(ui)),
            FieldType::Colour => {
                let mut colour = match typed {
                    Some(FieldValue::Colour(colour)) => colour,
                    _ => Colour::from_hex(0x808080),
                };
                let slid = form::colour(ui, &mut colour).then(|| FieldValue::Colour(colour).into());
                let written = ValueChange::finished(self.written(ui, text("#ff9838")));
                ValueChange { value: written.value.or(slid), ..written }
            }
            FieldType::Cell => ValueChange::finished(self.written(ui, text("x, y"))),
            FieldType::File => {
                let choose = |ui: &mut Ui| {
                    let button =
                        form::small_button(ui, icon::CARET_DOWN, &format!("Choose: {name}"));
                    options::menu(&button, self.editor, self.field, typed.as_ref())
                };
                match form::split_row(ui, |ui| text(options::NOTHING).bare(ui), choose) {
                    (typed, None) => ValueChange::typed(typed),
                    (_, chosen) => ValueChange::finished(chosen),
                }
            }
            FieldType::Choice(_) | FieldType::Kind | FieldType::Route | FieldType::Reference => {
                let button = self.menu_button(ui, name, typed.as_ref(), unread);
                ValueChange::finished(options::menu(
                    &button,
                    self.editor,
                    self.field,
                    typed.as_ref(),
                ))
            }
        }
    }

    /// What was typed into `text`, once that is left, if it fits the field.
    fn written(&self, ui: &mut Ui, text: TextField) -> Option<FieldValue> {
        let typed = finished_text(ui, text).0?;
        self.field.read_item(&Value::Text(typed.trim().to_owned())).ok()
    }

    fn menu_button(
        &self,
        ui: &mut Ui,
        name: &str,
        typed: Option<&FieldValue>,
        unread: &str,
    ) -> Response {
        let text = match typed {
            None => RichText::new(unread).weak(),
            Some(FieldValue::Nothing) => RichText::new(options::NOTHING).weak(),
            Some(value) => RichText::new(options::title(self.editor, value)),
        };
        let button =
            Button::new(text).right_text(RichText::new(icon::CARET_DOWN).weak()).truncate();
        let button = ui.add(button.min_size(vec2(ui.available_width(), HEIGHT)));
        form::name(&button, name);
        button
    }

    fn number(
        &self,
        ui: &mut Ui,
        name: &str,
        typed: Option<FieldValue>,
        unread: &str,
    ) -> ValueChange {
        let (is_whole, (min, max)) = (self.field.holds == FieldType::Int, self.field.bounds());
        let (min, max) = if is_whole { (min.ceil(), max.floor()) } else { (min, max) };
        let old = match typed {
            Some(FieldValue::Int(number)) => number as f64,
            Some(FieldValue::Float(number)) => number,
            _ => 0f64.max(min).min(max),
        };
        let mut new = None;
        let number = DragValue::from_get_set(|set| {
            new = set.or(new);
            new.unwrap_or(old)
        });
        let speed = ((max - min) / 200.0).clamp(0.001, if is_whole { 0.25 } else { 0.05 });
        let mut number = number
            .range(min..=max)
            .speed(speed)
            .clamp_existing_to_range(false)
            .update_while_editing(false);
        if is_whole {
            number = number.max_decimals(0);
        }
        if typed.is_none() {
            number = number.custom_formatter(|_, _| unread.to_owned());
        } else {
            number = number.custom_formatter(|it, _| it.to_string());
        }
        let response = ui.add_sized([66.0, HEIGHT], number);
        form::name(&response, name);
        ui.add(
            egui::Label::new(RichText::new(self.field.range_in_words()).weak().size(11.5))
                .truncate(),
        );
        // A number that is typed over a mixed one counts, whichever it is.
        let new = new.filter(|it| it.is_finite() && (response.changed() || typed.is_none()));
        let value =
            new.map(|it| if is_whole { Value::Int(it.round() as i64) } else { Value::Float(it) });
        ValueChange {
            value,
            is_finished: response.lost_focus() || response.drag_stopped(),
            pick: None,
        }
    }
}
