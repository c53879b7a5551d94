//! The command palette: finds any action, or any kind to paint with, by a few of its letters.

use egui::{Align2, Id, Key, Modal, Modifiers, RichText, TextEdit, Ui, vec2};

use super::EditorScreen;
use super::actions::{self, Action};
use crate::app::text::{self, Lines};
use crate::app::theme;
use crate::edit::{Command, Tool};

const WIDTH: f32 = 440.0;
const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub struct Finder {
    query: String,
    chosen: usize,
}

enum Found {
    Action(Action),
    Kind { name: String, title: String },
}

pub fn show(screen: &mut EditorScreen) {
    let Some(mut finder) = screen.finder.take() else { return };
    let (id, ctx) = (Id::new("finder"), screen.ctx.clone());
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 80.0]);
    let modal = Modal::new(id).area(area).show(&ctx, |ui| finder.ui(ui, screen));
    let closes = modal.should_close();
    match modal.inner {
        Some(Found::Action(action)) => action.run(screen),
        Some(Found::Kind { name, .. }) => screen.run(Command::ChooseKind(name)),
        None if closes => {}
        None => screen.finder = Some(finder),
    }
}

impl Finder {
    fn ui(&mut self, ui: &mut Ui, screen: &EditorScreen) -> Option<Found> {
        ui.set_width(WIDTH);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field =
            TextEdit::singleline(&mut self.query).hint_text("A command, or something to place");
        let field = field.margin(vec2(9.0, 7.0)).desired_width(f32::INFINITY);
        let field = text::edit(ui, field, Lines::One);
        if !field.has_focus() {
            field.request_focus();
        }
        if field.changed() {
            self.chosen = 0;
        }
        let mut found = search(&self.query, screen);
        if found.is_empty() {
            ui.weak("Nothing has that name.");
            return None;
        }
        self.chosen = (self.chosen + down + up * (found.len() - 1)) % found.len();
        let mut taken = (enter > 0).then_some(self.chosen);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, one) in found.iter().enumerate() {
            let lit = index == self.chosen;
            let row = match one {
                Found::Action(action) => action.row(ui, screen, lit),
                Found::Kind { title, .. } => {
                    let icon = RichText::new(actions::tool(Tool::Paint).icon)
                        .size(16.0)
                        .color(theme::FAINT);
                    let row = egui::Button::selectable(lit, (icon, title))
                        .shortcut_text("from the palette");
                    ui.add(row.gap(8.0).min_size(vec2(WIDTH, 0.0)))
                }
            };
            taken = row.clicked().then_some(index).or(taken);
        }
        taken.map(|index| found.swap_remove(index))
    }
}

/// The best matches first. Actions that can't be done now are left out.
fn search(query: &str, screen: &EditorScreen) -> Vec<Found> {
    let actions = actions::all().filter(|action| action.is_enabled(screen));
    let actions =
        actions.filter_map(|action| Some((distance(query, action.name)?, Found::Action(action))));
    let kinds = screen.editor.dungeon().catalog().entries().iter().filter_map(|entry| {
        let (name, title) = (entry.kind().name().to_owned(), entry.definition().title());
        Some((distance(query, &title)?, Found::Kind { name, title }))
    });
    let mut found: Vec<_> = actions.chain(kinds).collect();
    found.sort_by_key(|(distance, _)| *distance);
    found.into_iter().take(MOST_SHOWN).map(|(_, one)| one).collect()
}

/// How badly `name` matches `query`, if it has all of its letters in order. A letter is free
/// after the one before it, cheap at the start of a word, and dear elsewhere.
fn distance(query: &str, name: &str) -> Option<usize> {
    let name: Vec<char> = name.to_lowercase().chars().collect();
    // For each length of a start of the name, the least cost of a match that ends there.
    let mut costs: Vec<Option<usize>> =
        (0..=name.len()).map(|end| (end == 0).then_some(0)).collect();
    for letter in query.to_lowercase().chars().filter(|letter| !letter.is_whitespace()) {
        let ending_at = |end: usize| {
            let at = end.checked_sub(1).filter(|&at| name[at] == letter)?;
            let jump = if at == 0 || !name[at - 1].is_alphanumeric() { 2 } else { 6 };
            let jumped = costs[..at].iter().flatten().min().map(|cost| cost + jump);
            costs[at].into_iter().chain(jumped).min()
        };
        costs = (0..=name.len()).map(ending_at).collect();
    }
    let with_rest =
        |(end, cost): (usize, &Option<usize>)| Some((*cost)? + usize::from(end < name.len()));
    costs.iter().enumerate().filter_map(with_rest).min()
}

#[cfg(test)]
mod tests {
    use super::distance;

    #[test]
    fn whole_names_beat_beginnings_which_beat_initials_which_beat_scattered_letters() {
        let costs = ["Top", "Top-down view", "Turn on plan", "Stamp top", "Path or map"]
            .map(|name| distance("top", name).unwrap());
        assert!(
            costs[0] < costs[1]
                && costs[1] < costs[3]
                && costs[3] < costs[2]
                && costs[2] < costs[4],
            "{costs:?}"
        );
        assert_eq!(distance("top", "Pot"), None);
    }
}
