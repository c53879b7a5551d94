//! The player's list of things to do, and the level in which the adventure begins.

use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::rule_form::RuleForm;
use crate::app::editor::form::{self, Field};
use crate::app::editor::panels::PanelContext;
use crate::app::theme;
use crate::dungeon::{Goal, ThingIndex};
use crate::edit::{Command, ListEdit, RuleEdit};

pub fn show<'a>(ui: &mut Ui, cx: &mut PanelContext<'a>, things: &ThingIndex<'a>) {
    let (editor, goals) = (cx.editor, cx.editor.dungeon().goals());
    if goals.is_empty() {
        let text = "A goal tells the player what to do. A rule with the action Win ends the game.";
        form::empty_state(ui, icon::FLAG_PENNANT, text);
    }
    for index in 0..goals.len() {
        ui.push_id(index, |ui| form::card(ui, |ui| goal(ui, cx, things, index)));
    }
    if form::wide_button(ui, (icon::PLUS, "New goal")).clicked() {
        cx.run(Command::Rules(RuleEdit::Goal(ListEdit::Insert(goals.len(), Goal::default()))));
    }
    form::section(ui, "The adventure begins in", |_| ());
    let first =
        Field::new("First level", editor.dungeon().first_level().unwrap_or_default(), "This level");
    let typed = first.bare_with_options(ui, || editor.files_beside());
    cx.typed(typed, |file| Command::Rules(RuleEdit::FirstLevel(file)));
}

fn goal<'a>(ui: &mut Ui, cx: &mut PanelContext<'a>, things: &ThingIndex<'a>, index: usize) {
    let goals = cx.editor.dungeon().goals();
    let moved = |to| ListEdit::Move { from: index, to };
    let buttons = [
        (true, icon::X, "Remove the goal", ListEdit::Remove(index)),
        (index + 1 < goals.len(), icon::ARROW_DOWN, "List it later", moved(index + 1)),
        (index > 0, icon::ARROW_UP, "List it sooner", moved(index.saturating_sub(1))),
    ];
    ui.spacing_mut().item_spacing.y = 3.0;
    let number =
        |ui: &mut Ui| ui.label(RichText::new(format!("Goal {}", index + 1)).color(theme::GOLD));
    let clicked = form::split_row(ui, number, |ui| form::small_buttons(ui, buttons)).1;
    let edit = |new| RuleEdit::Goal(ListEdit::Set(index, new));
    RuleForm::edit(cx, things, &goals[index], edit, |form, goal| {
        form.text(ui, "Goal's text", "What the player is to do", &mut goal.text);
        form.conditions(ui, "Listed if", &mut goal.shown_if);
        if goal.shown_if.is_empty() {
            ui.weak("Always");
        }
        form.conditions(ui, "Done if", &mut goal.done_if);
        if goal.done_if.is_empty() {
            ui.weak("The game is won");
        }
    });
    clicked.into_iter().for_each(|edit| cx.run(Command::Rules(RuleEdit::Goal(edit))));
}
