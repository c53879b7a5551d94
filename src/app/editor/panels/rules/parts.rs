//! The rows for an event, and the lists of conditions and of actions.

use egui::{Frame, Margin, Response, Ui};
use egui_phosphor::regular as icon;

use super::rule_form::{RuleForm, menu, menu_button};
use super::vocabulary::{Argument, RulePart, Term, condition_terms, without_nots};
use crate::app::editor::form::{self, Field};
use crate::app::theme;
use crate::dungeon::{Action, Condition, Mode, Named, Trigger};
use crate::edit::ListEdit;
use crate::grid::Destination;

const VERB_WIDTH: f32 = 96.0;
/// How many lists of conditions may be within each other before no more are offered.
const DEEPEST: usize = 2;

/// Lists `terms`, those that suit the game first, and returns one that is clicked.
fn choose<T>(
    ui: &mut Ui,
    mode: Mode,
    terms: impl Iterator<Item = (&'static str, &'static [Mode], T)>,
) -> Option<T> {
    let (suited, others): (Vec<_>, Vec<_>) = terms.partition(|it| it.1.contains(&mode));
    let mut chosen = None;
    for (title, terms) in [(None, suited), (Some("For other games"), others)] {
        if let Some(title) = title.filter(|_| !terms.is_empty()) {
            ui.add_space(4.0);
            ui.label(theme::caption(title));
        }
        // Two columns keep the longest list in view.
        let (rows, mut terms) = (terms.len().div_ceil(2), terms.into_iter());
        ui.set_width(220.0);
        ui.columns(2, |columns| {
            for ui in columns {
                for (label, _, value) in terms.by_ref().take(rows) {
                    let button = egui::Button::new((label, egui::Atom::grow()));
                    if ui.add_sized([ui.available_width(), 22.0], button).clicked() {
                        chosen = Some(value);
                    }
                }
            }
        });
    }
    chosen
}

impl RuleForm<'_, '_> {
    /// The menu of `terms` under `button`, and a blank part if one is chosen.
    fn choose_part<T: RulePart>(&self, button: &Response) -> Option<T> {
        let (mode, mut chosen) = (self.cx.editor.dungeon().mode(), None);
        let terms = T::TERMS.iter().map(|it| (it.label, it.games, &it.blank));
        menu(button, |ui| chosen = choose(ui, mode, terms).cloned());
        chosen
    }

    fn choose_condition(&self, button: &Response, depth: usize) -> Option<Condition> {
        let (mode, mut chosen) = (self.cx.editor.dungeon().mode(), None);
        let terms = [false, true].into_iter().flat_map(|is_reversed| {
            condition_terms(is_reversed)
                .iter()
                .map(move |it| (it.label, it.games, (&it.blank, is_reversed)))
        });
        let terms = terms.filter(|it| depth < DEEPEST || !matches!(it.2.0, Condition::Any(_)));
        menu(button, |ui| chosen = choose(ui, mode, terms));
        chosen.map(|(blank, is_reversed)| match is_reversed {
            true => Condition::Not(blank.clone().into()),
            false => blank.clone(),
        })
    }

    /// Gives `new` the name of the part that it replaces, if that is of the right sort. Without
    /// one, a target is to be clicked on the map.
    fn fill<T: RulePart>(&mut self, new: &mut T, old: Option<&mut T>) {
        let needs = new.clause().requirement();
        let Some((named, name)) = new.name_mut() else { return };
        let is_alike = |old: Named| old == named || old.is_on_map() && named.is_on_map();
        match old.and_then(T::name_mut).filter(|it| is_alike(it.0) && !it.1.is_empty()) {
            Some((_, old)) => name.clone_from(old),
            None if named.is_on_map() => self.pick(needs, name),
            None => {}
        }
    }

    /// The verb, the name and the argument of `part`, with what `end` puts after them. It returns
    /// the verb's button.
    fn part<T: RulePart>(
        &mut self,
        ui: &mut Ui,
        part: &mut T,
        term: &Term<T>,
        depth: usize,
        end: impl FnOnce(&mut Ui),
    ) -> Response {
        let (needs, has_name) = (part.clause().requirement(), part.name_mut().is_some());
        let line = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let verb = menu_button(ui, term.label, term.label, VERB_WIDTH);
            if let Some((named, name)) = part.name_mut() {
                self.name(ui, named, needs, name);
            } else if let Some(mut argument) = part.argument() {
                self.number(ui, &mut argument);
            }
            verb
        };
        let (verb, ()) = form::split_row(ui, line, end);
        match part.argument() {
            Some(Argument::Text(text)) => self.text(ui, "Message", "What the player reads", text),
            Some(Argument::Destination(to)) => self.destination(ui, to),
            Some(Argument::Conditions(all)) => {
                Frame::new().inner_margin(Margin { left: 12, ..Margin::ZERO }).show(ui, |ui| {
                    self.condition_rows(ui, all, depth + 1);
                    let button = ui.small_button(format!("{} Or", icon::PLUS));
                    self.add_condition(&button, all, depth + 1);
                });
            }
            Some(mut number) if has_name => {
                ui.horizontal(|ui| {
                    ui.add_space(VERB_WIDTH + 3.0);
                    self.number(ui, &mut number);
                });
            }
            _ => {}
        }
        verb
    }

    fn destination(&mut self, ui: &mut Ui, to: &mut Destination) {
        let (editor, old) = (self.cx.editor, to.clone());
        let [file, marker] = [&old.file, &old.marker].map(|it| it.as_deref().unwrap_or_default());
        let changes = [
            Field::new("Level", file, "Its file").with_options(ui, || editor.files_beside()),
            Field::new("Arrives", marker, "At its start")
                .with_options(ui, || editor.ids_in(old.file.as_deref())),
        ];
        for (change, slot) in changes.into_iter().zip([&mut to.file, &mut to.marker]) {
            let (is_changed, mut text) = (change.text.is_some(), String::new());
            self.typed(change, &mut text);
            if is_changed {
                *slot = Some(text).filter(|it| !it.is_empty());
            }
        }
    }

    pub fn trigger(&mut self, ui: &mut Ui, when: &mut Trigger) {
        let term = when.term_in(Trigger::TERMS);
        let verb = self.part(ui, when, term, 0, |ui| ui.add_space(23.0));
        if let Some(mut new) = self.choose_part::<Trigger>(&verb).filter(|it| *it != term.blank) {
            self.fill(&mut new, Some(when));
            *when = new;
        }
    }

    /// A section of conditions, which must all hold.
    pub fn conditions(&mut self, ui: &mut Ui, title: &str, all: &mut Vec<Condition>) {
        ui.push_id(title, |ui| {
            let add = |ui: &mut Ui| form::small_button(ui, icon::PLUS, &format!("Add to {title}"));
            let button = form::split_row(ui, |ui| ui.label(theme::caption(title)), add).1;
            self.condition_rows(ui, all, 0);
            self.add_condition(&button, all, 0);
        });
    }

    /// The menu under `button` that adds to `all`.
    pub fn add_condition(&mut self, button: &Response, all: &mut Vec<Condition>, depth: usize) {
        if let Some(mut new) = self.choose_condition(button, depth) {
            self.fill(without_nots(&mut new).0, None);
            all.push(new);
        }
    }

    fn condition_rows(&mut self, ui: &mut Ui, all: &mut Vec<Condition>, depth: usize) {
        let mut removed = None;
        for (index, condition) in all.iter_mut().enumerate() {
            let remove = |ui: &mut Ui| {
                if form::small_button(ui, icon::X, "Remove the condition").clicked() {
                    removed = Some(index);
                }
            };
            let (old, is_reversed) = without_nots(condition);
            let term = old.term_in(condition_terms(is_reversed));
            let verb = ui.push_id(index, |ui| self.part(ui, old, term, depth, remove)).inner;
            if let Some(mut new) = self.choose_condition(&verb, depth) {
                match without_nots(&mut new).0 {
                    plain if *plain == term.blank => plain.clone_from(old),
                    plain => self.fill(plain, Some(old)),
                }
                *condition = new;
            }
        }
        _ = removed.map(|index| all.remove(index));
    }

    /// A section of actions, in order.
    pub fn actions(&mut self, ui: &mut Ui, title: &str, all: &mut Vec<Action>) {
        ui.push_id(title, |ui| {
            let add = |ui: &mut Ui| form::small_button(ui, icon::PLUS, &format!("Add to {title}"));
            let button = form::split_row(ui, |ui| ui.label(theme::caption(title)), add).1;
            let mut edit = None;
            for (index, action) in all.iter_mut().enumerate() {
                let remove = |ui: &mut Ui| {
                    if form::small_button(ui, icon::X, "Remove the action").clicked() {
                        edit = Some(ListEdit::Remove(index));
                    }
                };
                let term = action.term_in(Action::TERMS);
                let verb = ui.push_id(index, |ui| self.part(ui, action, term, 0, remove)).inner;
                let (mode, mut chosen) = (self.cx.editor.dungeon().mode(), None);
                menu(&verb, |ui| {
                    if index > 0 && ui.button((icon::ARROW_UP, "Do this sooner")).clicked() {
                        edit = Some(ListEdit::Move { from: index, to: index - 1 });
                    }
                    chosen = choose(
                        ui,
                        mode,
                        Action::TERMS.iter().map(|it| (it.label, it.games, &it.blank)),
                    );
                });
                if let Some(mut new) = chosen.filter(|&it| *it != term.blank).cloned() {
                    self.fill(&mut new, Some(action));
                    *action = new;
                }
            }
            _ = edit.map(|edit| edit.apply(all));
            self.add_action(&button, all);
        });
    }

    /// The menu under `button` that adds to `all`.
    pub fn add_action(&mut self, button: &Response, all: &mut Vec<Action>) {
        if let Some(mut new) = self.choose_part(button) {
            self.fill(&mut new, None);
            all.push(new);
        }
    }
}
