//! The command finder: finds any action, or any kind to paint with, by a few of its letters.

use std::cmp::Reverse;
use std::collections::HashSet;

use egui::{Align2, Id, Key, Modal, Modifiers, TextEdit, Ui, vec2};
use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo_matcher::{Matcher, Utf32Str};

use super::EditorContext;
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

pub fn show(cx: &mut EditorContext) {
    let Some(mut finder) = cx.screen.finder.take() else { return };
    let (id, ctx) = (Id::new("finder"), cx.egui.clone());
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 80.0]);
    let modal = Modal::new(id).area(area).show(&ctx, |ui| finder.ui(ui, cx));
    let closes = modal.should_close();
    match modal.inner {
        Some(Found::Action(action)) => action.run(cx),
        Some(Found::Kind { name, .. }) => cx.run(Command::ChooseKind(name)),
        None if closes => {}
        None => cx.screen.finder = Some(finder),
    }
}

impl Finder {
    fn ui(&mut self, ui: &mut Ui, cx: &EditorContext) -> Option<Found> {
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
        let mut found = search(&self.query, cx);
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
                Found::Action(action) => action.row(ui, cx, lit),
                Found::Kind { title, .. } => {
                    let icon = actions::tool(Tool::Paint).icon;
                    let icon = egui::RichText::new(icon).size(16.0).color(theme::FAINT);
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

/// The best matches first. Actions that are disabled are left out.
fn search(query: &str, cx: &EditorContext) -> Vec<Found> {
    let actions = actions::all().filter(|action| action.is_enabled(cx));
    let names = |action: Action| action.alias.into_iter().chain([action.name]);
    let actions =
        actions.flat_map(|it| names(it).map(move |name| (name.to_owned(), Found::Action(it))));
    let kinds = cx.editor().dungeon().catalog().entries().iter().map(|entry| {
        let (name, title) = (entry.kind().name().to_owned(), entry.definition().title());
        (title.clone(), Found::Kind { name, title })
    });
    let mut seen = HashSet::new();
    let is_new = |found: &Found| !matches!(found, Found::Action(it) if !seen.insert(it.name));
    ranked(query, actions.chain(kinds)).filter(is_new).take(MOST_SHOWN).collect()
}

/// The items whose names have the letters of `query` in order, the best match first.
fn ranked<T>(query: &str, items: impl Iterator<Item = (String, T)>) -> impl Iterator<Item = T> {
    let letters = |text: &str| String::from_iter(text.split_whitespace());
    let query = letters(query);
    let atom =
        Atom::new(&query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy, false);
    let (mut matcher, mut buffer) = (Matcher::default(), Vec::new());
    matcher.config.prefer_prefix = true;
    let mut found = Vec::from_iter(items.filter_map(|(name, item)| {
        let score = atom.score(Utf32Str::new(&name, &mut buffer), &mut matcher)?;
        let is_whole_name = letters(&name).len() == query.len();
        Some((Reverse((is_whole_name, score)), item))
    }));
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, item)| item)
}

#[cfg(test)]
mod tests {
    #[test]
    fn whole_names_beat_beginnings_which_beat_initials_which_beat_scattered_letters() {
        let names = ["Pot", "Path or map", "Turn on plan", "Stamp top", "Top-down view", "Top"];
        let ranked = |query| {
            Vec::from_iter(super::ranked(query, names.map(|it| (it.into(), it)).into_iter()))
        };
        assert_eq!(
            ranked("top"),
            ["Top", "Top-down view", "Stamp top", "Turn on plan", "Path or map"]
        );
        assert_eq!(ranked("TOP down"), ["Top-down view"]);
        assert_eq!(ranked(" "), names);
    }
}
