//! Rules as sentences, of which one is open as a form.

use egui::{Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::rule_form::RuleForm;
use super::sentence::Sentence;
use super::{RulesView, is_known};
use crate::app::editor::panels::PanelContext;
use crate::app::editor::ui_command::UiCommand;
use crate::app::editor::{form, long_list};
use crate::app::theme;
use crate::dungeon::{Action, Owner, Rule, ThingIndex};
use crate::edit::{Command, ListEdit, RuleEdit};

const HEIGHT: f32 = 40.0;
const NUMBER_WIDTH: f32 = 28.0;

/// The rules at the places in `listed`. Only those in view cost anything.
pub fn show<'a>(ui: &mut Ui, cx: &mut PanelContext<'a>, things: &ThingIndex<'a>, listed: &[usize]) {
    let (rules, mut view) = (cx.editor.dungeon().rules(), RulesView::load(ui.ctx()));
    ui.spacing_mut().item_spacing.y = 3.0;
    let open = listed.iter().position(|&index| view.rule == Some(index));
    long_list::show_with_open(ui, "rules", listed.len(), open, |ui, nth| {
        let (index, is_open) = (listed[nth], open == Some(nth));
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
        if row(ui, cx, things, rect, index, is_open) {
            view.open_rule((!is_open).then_some(index));
        }
        if is_open {
            let neighbours = [nth.wrapping_sub(1), nth + 1].map(|at| listed.get(at).copied());
            let shown = ui.push_id(("rule", index), |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                fields(ui, cx, things, index, &rules[index]);
                buttons(ui, cx, things, &mut view, index, neighbours);
                ui.separator();
            });
            if std::mem::take(&mut view.scrolls) {
                ui.scroll_to_rect(rect.union(shown.response.rect), None);
            }
        }
    });
    view.store(ui.ctx());
}

/// Draws a rule's sentence in `rect`, and returns whether it was clicked.
fn row(
    ui: &Ui,
    cx: &PanelContext,
    things: &ThingIndex,
    rect: egui::Rect,
    index: usize,
    is_open: bool,
) -> bool {
    let dungeon = cx.editor.dungeon();
    let [when, then] = Sentence::of(&dungeon.rules()[index]);
    let (whole, response) =
        (format!("{when}: {then}"), ui.interact(rect, ui.id().with(index), Sense::click()));
    let painter = ui.painter();
    painter.rect_filled(rect, 5, theme::toggle(&response, &whole, is_open, theme::TILE).fill);
    let number = rect.left_center() + vec2(NUMBER_WIDTH / 2.0, 0.0);
    theme::paint_centred(painter, number, index + 1, 11.0, theme::FAINT);
    let mut is_cut = false;
    for (sentence, top, ink) in [(when, 4.0, theme::FAINT), (then, 20.0, theme::BRIGHT)] {
        let width = rect.width() - NUMBER_WIDTH - 4.0;
        let job = sentence.job(width, ink, |named, name| is_known(dungeon, things, named, name));
        let galley = painter.layout_job(job);
        is_cut |= galley.elided;
        painter.galley(rect.min + vec2(NUMBER_WIDTH, top), galley, ink);
    }
    if is_cut { response.on_hover_text(whole) } else { response }.clicked()
}

fn fields<'a>(
    ui: &mut Ui,
    cx: &mut PanelContext<'a>,
    things: &ThingIndex<'a>,
    index: usize,
    rule: &Rule,
) {
    let edit = |new| RuleEdit::Rule(ListEdit::Set(index, new));
    RuleForm::edit(cx, things, rule, edit, |form, rule| {
        let once = |ui: &mut Ui| ui.checkbox(&mut rule.once, "Only once");
        form::split_row(ui, |ui| ui.label(theme::caption("When")), once);
        form.trigger(ui, &mut rule.when);
        form.conditions(ui, "Only if", &mut rule.only_if);
        form.actions(ui, "Then", &mut rule.then);
        if rule.then.is_empty() {
            let button = form::wide_button(ui, (icon::PLUS, "Add an action"));
            form.add_action(&button, &mut rule.then);
        }
    });
}

/// `neighbours` are the rules that are listed before and after it.
fn buttons(
    ui: &mut Ui,
    cx: &mut PanelContext,
    things: &ThingIndex,
    view: &mut RulesView,
    index: usize,
    neighbours: [Option<usize>; 2],
) {
    let dungeon = cx.editor.dungeon();
    let (rule, cell) = (&dungeon.rules()[index], things.cell_of(Owner::Rule(index)));
    let [sooner, later] =
        neighbours.map(|to| ListEdit::Move { from: index, to: to.unwrap_or(index) });
    let edits = [
        (true, icon::TRASH, "Delete the rule", ListEdit::Remove(index)),
        (true, icon::COPY, "Duplicate the rule", ListEdit::Insert(index + 1, rule.clone())),
        (neighbours[1].is_some(), icon::ARROW_DOWN, "Run it later", later),
        (neighbours[0].is_some(), icon::ARROW_UP, "Run it sooner", sooner),
    ];
    let talk = rule.then.iter().find_map(|action| match action {
        Action::Talk(name) => dungeon.dialogues().iter().position(|it| it.name == *name),
        _ => None,
    });
    let ways = |ui: &mut Ui| {
        if form::small_button_if(ui, cell.is_some(), icon::MAP_PIN, "Go to it") {
            cx.commands.extend(cell.map(UiCommand::LookAt));
        }
        if let Some(talk) = talk
            && form::small_button(ui, icon::CHAT_CIRCLE_TEXT, "Edit its dialogue").clicked()
        {
            view.open_dialogue(cx, talk);
        }
    };
    let Some(edit) = form::split_row(ui, ways, |ui| form::small_buttons(ui, edits)).1 else {
        return;
    };
    view.open_rule(match edit {
        ListEdit::Insert(to, _) | ListEdit::Move { to, .. } => Some(to),
        _ => None,
    });
    cx.run(Command::Rules(RuleEdit::Rule(edit)));
}
