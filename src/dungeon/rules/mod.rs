//! Rules, dialogues and goals, as data. `world` runs them.

mod dialogue;
mod names;
mod rule;

use std::sync::Arc;

use super::{Dungeon, Object};
use crate::grid::Cell;

pub use dialogue::{Choice, Dialogue, Line, Next};
pub(crate) use names::Named;
pub use rule::{Action, Condition, Goal, Rule, Trigger};

impl Dungeon {
    /// The most rules, dialogues or goals in one dungeon.
    pub const MAX_RULES: usize = 100_000;

    /// Its rules. Those for one event run in this order.
    pub fn rules(&self) -> &[Rule] {
        &self.details.rules
    }

    /// Its rules, to change.
    pub fn rules_mut(&mut self) -> &mut Vec<Rule> {
        Arc::make_mut(&mut self.details.rules)
    }

    /// Its dialogues.
    pub fn dialogues(&self) -> &[Dialogue] {
        &self.details.dialogues
    }

    /// Its dialogues, to change.
    pub fn dialogues_mut(&mut self) -> &mut Vec<Dialogue> {
        Arc::make_mut(&mut self.details.dialogues)
    }

    /// What it asks of the player.
    pub fn goals(&self) -> &[Goal] {
        &self.details.goals
    }

    /// Its goals, to change.
    pub fn goals_mut(&mut self) -> &mut Vec<Goal> {
        &mut self.details.goals
    }

    /// The level in which its adventure begins, relative to its file, if that is another one.
    pub fn first_level(&self) -> Option<&str> {
        self.details.first_level.as_deref()
    }

    /// Changes the level in which its adventure begins.
    pub fn set_first_level(&mut self, file: Option<String>) {
        self.details.first_level = file;
    }

    /// Every action of its rules, lines and choices.
    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        let lines = self.dialogues().iter().flat_map(|it| &it.lines);
        let said =
            lines.flat_map(|it| it.then.iter().chain(it.choices.iter().flat_map(|it| &it.then)));
        self.rules().iter().flat_map(|rule| &rule.then).chain(said)
    }

    /// Shows `visit` each name in its rules, dialogues and goals.
    pub(crate) fn rule_names<'a>(&'a self, mut visit: impl FnMut(Named, &'a String)) {
        self.rules().iter().for_each(|it| it.names(&mut visit));
        self.dialogues().iter().for_each(|it| it.names(&mut visit));
        self.goals().iter().for_each(|it| it.names(&mut visit));
        self.details.first_level.iter().for_each(|it| visit(Named::File, it));
    }

    /// [`rule_names`](Self::rule_names), to change them.
    pub(crate) fn rule_names_mut(&mut self, mut visit: impl FnMut(Named, &mut String)) {
        self.rules_mut().iter_mut().for_each(|it| it.names_mut(&mut |a, b| visit(a, b)));
        self.dialogues_mut().iter_mut().for_each(|it| it.names_mut(&mut |a, b| visit(a, b)));
        self.goals_mut().iter_mut().for_each(|it| it.names_mut(&mut |a, b| visit(a, b)));
        self.details.first_level.iter_mut().for_each(|it| visit(Named::File, it));
    }

    /// The cells of the area that `object` is: those whose middle a shape holds, or else the one
    /// that it stands in. A room's label stands for its room.
    pub(crate) fn area_cells(&self, object: &Object) -> Vec<Cell> {
        let placed = self.placed(object);
        let cells = match (object.room_number(), placed.cell()) {
            (Some(_), Some(cell)) => self.room_cells(cell),
            _ => placed.covered_cells(),
        };
        if cells.is_empty() { Vec::from_iter(placed.cell()) } else { cells }
    }
}
