//! The list of dialogues, and the editor for one: its lines, their choices, and where each leads.

use egui::{RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::rule_form::{RuleForm, menu, menu_button};
use super::sentence::one_line;
use crate::app::editor::form::{self, Field};
use crate::app::editor::long_list;
use crate::app::editor::panels::PanelContext;
use crate::app::theme;
use crate::dungeon::{Choice, Dialogue, Line, Named, Next, ThingIndex, free_name};
use crate::edit::{Command, ListEdit, RuleEdit};
use crate::words::counted;

pub fn show<'a>(
    ui: &mut Ui,
    cx: &mut PanelContext<'a>,
    things: &ThingIndex<'a>,
    open: &mut Option<usize>,
) {
    let dialogues = cx.editor.dungeon().dialogues();
    if let Some(index) = open.filter(|&index| index < dialogues.len()) {
        ui.push_id(index, |ui| {
            header(ui, cx, index, open);
            dialogue(ui, cx, things, index);
        });
        return;
    }
    if dialogues.is_empty() {
        let text = "Click a figure with the select tool (V) to give it something to say.";
        form::empty_state(ui, icon::CHATS_CIRCLE, text);
    }
    long_list::show(ui, "dialogues", dialogues.len(), |ui, index| {
        let lines = RichText::new(counted(dialogues[index].lines.len(), "line")).weak();
        if form::item(ui, false, &dialogues[index].name, lines).clicked() {
            *open = Some(index);
        }
    });
    if form::wide_button(ui, (icon::PLUS, "New dialogue")).clicked() {
        let new = ListEdit::Insert(dialogues.len(), Dialogue::new("", vec![Line::default()]));
        cx.run(Command::Rules(RuleEdit::Dialogue(new)));
        *open = Some(dialogues.len());
    }
}

fn header(ui: &mut Ui, cx: &mut PanelContext, index: usize, open: &mut Option<usize>) {
    let dialogue = &cx.editor.dungeon().dialogues()[index];
    let buttons = [
        (true, icon::TRASH, "Delete the dialogue", false),
        (true, icon::COPY, "Duplicate the dialogue", true),
    ];
    let name = |ui: &mut Ui| {
        if form::small_button(ui, icon::ARROW_LEFT, "All dialogues").clicked() {
            *open = None;
        }
        Field::new("Dialogue's name", &dialogue.name, "What rules call it").bare(ui)
    };
    let (typed, copies) = form::split_row(ui, name, |ui| form::small_buttons(ui, buttons));
    // A name that is blank on the way to another is no edit.
    if typed.text.as_deref() != Some("") {
        cx.typed(typed, |name| Command::Rules(RuleEdit::RenameDialogue(index, name)));
    }
    if let Some(copies) = copies {
        *open = copies.then_some(index + 1);
        cx.run(Command::Rules(RuleEdit::Dialogue(match copies {
            true => ListEdit::Insert(index + 1, dialogue.clone()),
            false => ListEdit::Remove(index),
        })));
    }
}

fn dialogue<'a>(ui: &mut Ui, cx: &mut PanelContext<'a>, things: &ThingIndex<'a>, index: usize) {
    let old = &cx.editor.dungeon().dialogues()[index];
    let edit = |new| RuleEdit::Dialogue(ListEdit::Set(index, new));
    RuleForm::edit(cx, things, old, edit, |form, new| {
        speaker(
            ui,
            form,
            [&mut new.speaker, &mut new.portrait],
            ["Who speaks", "The figure spoken to"],
        );
        let mut lines = Lines { old, index, labelled: None, edit: None };
        for (at, line) in new.lines.iter_mut().enumerate() {
            ui.push_id(at, |ui| form::card(ui, |ui| lines.line(ui, form, at, line)));
        }
        if let Some((at, label)) = lines.labelled {
            new.lines[at].label = label;
        }
        _ = lines.edit.map(|edit| edit.apply(&mut new.lines));
        if form::wide_button(ui, (icon::PLUS, "Add a line")).clicked() {
            new.lines.push(Line::default());
        }
    });
}

/// A speaker's name and portrait. `blanks` say what holds while each is not given.
fn speaker(
    ui: &mut Ui,
    form: &mut RuleForm,
    [name, portrait]: [&mut String; 2],
    blanks: [&str; 2],
) {
    let change = Field::new("Speaker", name, blanks[0]).show(ui);
    form.typed(change, name);
    form::row(ui, "Portrait", |ui| {
        let catalog = form.cx.editor.dungeon().catalog();
        if let Some(entry) = catalog.get(portrait) {
            let (rect, _) = ui.allocate_exact_size(vec2(32.0, 32.0), Sense::hover());
            form.cx.thumbnails.paint(ui, rect, catalog, &entry.kind().clone().into());
        }
        form.listed(ui, "Portrait's kind", Named::Kind, portrait, blanks[1]);
    });
}

/// The lines of a dialogue as they were, and the changes that reach beyond one line.
struct Lines<'a> {
    old: &'a Dialogue,
    index: usize,
    /// A line that something now leads to, and the label that it needs for that.
    labelled: Option<(usize, String)>,
    edit: Option<ListEdit<Line>>,
}

impl Lines<'_> {
    fn line(&mut self, ui: &mut Ui, form: &mut RuleForm, at: usize, line: &mut Line) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let id = ui.id().with("details");
        let has_details = !line.speaker.is_empty() || !line.portrait.is_empty();
        let mut shows_details = ui.data(|data| data.get_temp(id)).unwrap_or(has_details);
        let moved = |to| ListEdit::Move { from: at, to };
        let buttons = [
            (true, icon::X, "Remove the line", ListEdit::Remove(at)),
            (at + 1 < self.old.lines.len(), icon::ARROW_DOWN, "Say it later", moved(at + 1)),
            (at > 0, icon::ARROW_UP, "Say it sooner", moved(at.saturating_sub(1))),
        ];
        let title = |ui: &mut Ui| {
            ui.label(RichText::new(format!("Line {}", at + 1)).color(theme::GOLD));
            let name = "Its speaker, portrait and label";
            if theme::icon_button(ui, icon::USER, name, shows_details, 22.0)
                .on_hover_text(name)
                .clicked()
            {
                shows_details ^= true;
                ui.data_mut(|data| data.insert_temp(id, shows_details));
            }
        };
        let clicked = form::split_row(ui, title, |ui| form::small_buttons(ui, buttons)).1;
        self.edit = self.edit.take().or(clicked);
        if shows_details {
            speaker(ui, form, [&mut line.speaker, &mut line.portrait], ["The dialogue's"; 2]);
            let typed = Field::new("Label", &line.label, "A name to lead here by").show(ui);
            let (dialogue, line) = (self.index, at);
            form.cx
                .typed(typed, |label| Command::Rules(RuleEdit::Relabel { dialogue, line, label }));
        }
        if !line.only_if.is_empty() {
            form.conditions(ui, "Said only if", &mut line.only_if);
        }
        form.text(ui, &format!("Line {}'s text", at + 1), "What is said", &mut line.text);
        if !line.then.is_empty() {
            form.actions(ui, "As it is said", &mut line.then);
        }
        let (count, mut edit) = (line.choices.len(), None);
        for (nth, choice) in line.choices.iter_mut().enumerate() {
            ui.separator();
            let clicked = ui.push_id(nth, |ui| self.choice(ui, form, nth, choice)).inner;
            edit = edit.or(clicked);
        }
        _ = edit.map(|edit| edit.apply(&mut line.choices));
        if count > 0 {
            ui.separator();
        }
        // With a choice that is always on offer, the line's own way on is never taken.
        if line.choices.iter().all(|it| !it.only_if.is_empty()) {
            self.next(ui, if count > 0 { "Else" } else { "Next" }, &mut line.next);
        }
        ui.horizontal(|ui| {
            form.add_condition(&add_button(ui, "Condition", "line"), &mut line.only_if, 0);
            form.add_action(&add_button(ui, "Action", "line"), &mut line.then);
            if add_button(ui, "Choice", "line").clicked() {
                line.choices.push(Choice::default());
            }
        });
    }

    fn choice(
        &mut self,
        ui: &mut Ui,
        form: &mut RuleForm,
        nth: usize,
        choice: &mut Choice,
    ) -> Option<ListEdit<Choice>> {
        let sooner = ListEdit::Move { from: nth, to: nth.saturating_sub(1) };
        let buttons = [
            (true, icon::X, "Remove the choice", ListEdit::Remove(nth)),
            (nth > 0, icon::ARROW_UP, "Offer it sooner", sooner),
        ];
        let text = |ui: &mut Ui| {
            ui.label(RichText::new(icon::ARROW_BEND_DOWN_RIGHT).color(theme::GOLD));
            Field::new("Choice's text", &choice.text, "What the player answers").bare(ui)
        };
        let (change, edit) = form::split_row(ui, text, |ui| form::small_buttons(ui, buttons));
        form.typed(change, &mut choice.text);
        egui::Frame::new().inner_margin(egui::Margin { left: 14, ..egui::Margin::ZERO }).show(
            ui,
            |ui| {
                if !choice.only_if.is_empty() {
                    form.conditions(ui, "Offered only if", &mut choice.only_if);
                }
                if !choice.then.is_empty() {
                    form.actions(ui, "When chosen", &mut choice.then);
                }
                self.next(ui, "Leads to", &mut choice.next);
                ui.horizontal(|ui| {
                    if choice.only_if.is_empty() {
                        form.add_condition(
                            &add_button(ui, "Condition", "choice"),
                            &mut choice.only_if,
                            0,
                        );
                    }
                    if choice.then.is_empty() {
                        form.add_action(&add_button(ui, "Action", "choice"), &mut choice.then);
                    }
                });
            },
        );
        edit
    }

    /// The menu of where the conversation goes on.
    fn next(&mut self, ui: &mut Ui, called: &str, next: &mut Next) {
        const BELOW: &str = "The line below";
        const END: &str = "The end";
        let lines = &self.old.lines;
        let title = |at: usize| format!("{}. {}", at + 1, one_line(&lines[at].text));
        let current = match next {
            Next::Line(label) => match lines.iter().position(|it| it.label == *label) {
                Some(at) => RichText::new(title(at)),
                None => RichText::new(format!("“{label}” is gone")).color(theme::RED),
            },
            Next::Below => RichText::new(BELOW),
            Next::End => RichText::new(END),
        };
        let button =
            form::row(ui, called, |ui| menu_button(ui, called, current, ui.available_width()));
        menu(&button, |ui| {
            ui.set_max_width(260.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.selectable_value(next, Next::Below, BELOW);
            ui.selectable_value(next, Next::End, END);
            for (at, line) in lines.iter().enumerate() {
                if ui.button(title(at)).clicked() {
                    let is_taken = |name: &str| lines.iter().any(|it| it.label == name);
                    let own = Some(line.label.clone()).filter(|it| !it.is_empty());
                    let label = own.unwrap_or_else(|| free_name("line 1", is_taken));
                    (*next, self.labelled) = (Next::Line(label.clone()), Some((at, label)));
                }
            }
        });
    }
}

fn add_button(ui: &mut Ui, what: &str, to: &str) -> egui::Response {
    let text = RichText::new(format!("{} {what}", icon::PLUS)).size(12.0).weak();
    let button = ui.add(egui::Button::new(text).frame_when_inactive(false));
    form::name(&button, &format!("Add {} to the {to}", what.to_lowercase()));
    button
}
