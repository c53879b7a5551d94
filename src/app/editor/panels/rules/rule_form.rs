//! The fields that rules, dialogues and goals are made of. They change a copy, which then becomes
//! one command.

use std::collections::BTreeSet;

use egui::{Button, DragValue, Popup, Response, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::vocabulary::Argument;
use crate::app::editor::form::{self, Field, TextChange};
use crate::app::editor::panels::{PanelContext, controls};
use crate::app::theme;
use crate::catalog::title;
use crate::dungeon::{Action, Named, Requirement, ThingIndex};
use crate::edit::{Command, RuleEdit, TargetPick};

const ROW: f32 = 22.0;
const MENU_HEIGHT: f32 = 420.0;

pub struct RuleForm<'a, 'b> {
    pub cx: &'a mut PanelContext<'b>,
    things: &'a ThingIndex<'b>,
    /// What is to be clicked on the map, and the name that it is to replace.
    pick: Option<(Requirement, String)>,
    /// Whether the change may be joined to the last one in the history.
    is_typing: bool,
    ends_typing: bool,
}

impl<'a, 'b> RuleForm<'a, 'b> {
    /// Lets `add` change a copy of `value`, and runs the `edit` of that if it did.
    pub fn edit<T: Clone + PartialEq, R>(
        cx: &'a mut PanelContext<'b>,
        things: &'a ThingIndex<'b>,
        value: &T,
        edit: impl FnOnce(T) -> RuleEdit,
        add: impl FnOnce(&mut Self, &mut T) -> R,
    ) -> R {
        let mut form = Self { cx, things, pick: None, is_typing: false, ends_typing: false };
        let mut new = value.clone();
        let result = add(&mut form, &mut new);
        match (Some(new).filter(|new| new != value).map(edit), form.pick) {
            (Some(edit), Some((needs, replaces))) => {
                form.cx.run_alone(Command::Rules(edit.naming(&replaces)));
                form.cx.run(Command::PickTarget(TargetPick { needs, replaces, edit }.into()));
            }
            (Some(edit), None) if form.is_typing => form.cx.run(Command::Rules(edit)),
            (Some(edit), None) => form.cx.run_alone(Command::Rules(edit)),
            (None, _) => {}
        }
        if form.ends_typing {
            form.cx.run(Command::EndTyping);
        }
        result
    }

    /// Takes what was typed in a field for `text`.
    pub fn typed(&mut self, change: TextChange, text: &mut String) {
        self.ends_typing |= change.is_finished || change.response.gained_focus();
        if let Some(new) = change.text {
            (*text, self.is_typing) = (new, true);
        }
    }

    pub fn text(&mut self, ui: &mut Ui, called: &str, hint: &str, text: &mut String) {
        let change = Field::new(called, text, hint).rows(2).bare(ui);
        self.typed(change, text);
    }

    /// Has the next click on the map fill in `name`.
    pub fn pick(&mut self, needs: Requirement, name: &mut String) {
        self.pick = Some((needs, std::mem::replace(name, TargetPick::PLACEHOLDER.to_owned())));
    }

    /// The field for a name, as wide as there is room.
    pub fn name(&mut self, ui: &mut Ui, named: Named, needs: Requirement, name: &mut String) {
        let editor = self.cx.editor;
        let called = match named {
            Named::Element | Named::Place => return self.thing(ui, needs, name),
            Named::Dialogue => return self.listed(ui, "Dialogue", named, name, "Choose…"),
            Named::Kind => return self.listed(ui, "Kind", named, name, "Choose…"),
            Named::Flag => "Flag",
            Named::Item => "Item",
            Named::Counter => "Counter",
            Named::Timer => "Timer",
            _ => "Level",
        };
        let hint = called.to_lowercase();
        let change =
            Field::new(called, name, &hint).bare_with_options(ui, || editor.suggestions(named));
        self.typed(change, name);
    }

    /// A menu of the dialogues or the kinds, which shows `blank` while none is chosen.
    pub fn listed(
        &mut self,
        ui: &mut Ui,
        called: &str,
        named: Named,
        name: &mut String,
        blank: &str,
    ) {
        let editor = self.cx.editor;
        let shown = |name: &str| if named == Named::Kind { title(name) } else { name.to_owned() };
        let text = match &**name {
            "" => RichText::new(blank).weak(),
            name => {
                coloured(shown(name), super::is_known(editor.dungeon(), self.things, named, name))
            }
        };
        let button = menu_button(ui, called, text, ui.available_width());
        menu(&button, |ui| {
            if ui.button(RichText::new(blank).weak()).clicked() {
                name.clear();
            }
            for option in editor.suggestions(named) {
                if ui.selectable_label(option == *name, shown(&option)).clicked() {
                    *name = option;
                }
            }
        });
    }

    fn thing(&mut self, ui: &mut Ui, needs: Requirement, name: &mut String) {
        let (dungeon, things) = (self.cx.editor.dungeon(), self.things);
        let suits = |thing| needs.is_met_by_thing(dungeon, thing);
        let pick = self.cx.editor.target_pick();
        let text = match &**name {
            name if name == TargetPick::PLACEHOLDER
                || pick.is_some_and(|it| it.needs == needs && it.replaces == name) =>
            {
                RichText::new(format!("{} Click it", icon::CROSSHAIR)).color(theme::GOLD)
            }
            "" => RichText::new("Choose…").color(theme::RED),
            name => coloured(name.to_owned(), things.get(name).is_some_and(suits)),
        };
        let button = menu_button(ui, "Target", text, ui.available_width());
        menu(&button, |ui| {
            if ui.button((icon::CROSSHAIR, "Click it on the map")).clicked() {
                self.pick(needs, name);
            }
            let suited = things.iter().filter(|it| suits(it.1));
            for option in BTreeSet::from_iter(suited.map(|it| it.0)) {
                if ui.selectable_label(option == name, option).clicked() {
                    option.clone_into(name);
                }
            }
        });
    }

    /// The field for an argument that is a number. Others are passed over.
    pub fn number(&mut self, ui: &mut Ui, argument: &mut Argument) {
        let most = Action::MAX_COUNT;
        let (called, field) = match argument {
            Argument::Amount(amount) => {
                ("Amount", DragValue::new(*amount).range(0..=most).speed(0.05))
            }
            Argument::Change(by) => {
                ("Amount", DragValue::new(*by).range(-(most as i32)..=most as i32).speed(0.05))
            }
            Argument::Wave(number) => {
                let said = |it: f64, _| if it < 1.0 { "any".to_owned() } else { it.to_string() };
                ("Wave", DragValue::new(*number).speed(0.05).custom_formatter(said))
            }
            Argument::Milliseconds(time) => {
                ("Time", controls::seconds(time).range(20..=86_400_000))
            }
            _ => return,
        };
        self.is_typing |= controls::number(ui, self.cx, called, field);
    }
}

fn coloured(text: String, is_right: bool) -> RichText {
    RichText::new(text).color(if is_right { theme::GOLD } else { theme::RED })
}

/// A button that opens a [`menu`].
pub fn menu_button(ui: &mut Ui, called: &str, text: impl Into<RichText>, width: f32) -> Response {
    let size = vec2(width.max(ROW), ROW);
    let caret = RichText::new(icon::CARET_DOWN).size(11.0).weak();
    let button = ui.add_sized(size, Button::new(text.into()).right_text(caret).truncate());
    form::name(&button, called);
    button
}

pub fn menu(button: &Response, add: impl FnOnce(&mut Ui)) {
    Popup::menu(button).show(|ui| {
        ui.set_min_width(130.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        theme::scroll_area(MENU_HEIGHT).show(ui, add);
    });
}
