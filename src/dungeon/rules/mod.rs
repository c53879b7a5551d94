//! Rules, dialogues and goals, as data. `world` runs them.

mod clauses;
mod dialogue;
mod names;
mod open_grid;
mod rule;
mod things;
mod wires;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Details, Dungeon, Object, PropertyIndex};
use crate::grid::{Cell, Trait};

pub(crate) use clauses::Clause;
pub use clauses::{Owner, Requirement};
pub use dialogue::{Choice, Dialogue, Line, Next};
pub(crate) use names::Named;
pub use rule::{Action, Condition, Goal, Rule, Trigger};
pub use things::Thing;
pub(crate) use things::ThingIndex;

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
        let said = self.dialogues().iter().flat_map(Dialogue::actions);
        self.rules().iter().flat_map(|rule| &rule.then).chain(said)
    }

    /// Whether a rule or a dialogue wins the game.
    pub(crate) fn has_win(&self) -> bool {
        self.actions().any(|it| *it == Action::Win)
    }

    /// Shows `visit` each name in its rules, dialogues and goals.
    pub(crate) fn rule_names<'a>(&'a self, mut visit: impl FnMut(Named, &'a String)) {
        self.rules().iter().for_each(|it| it.names(&mut visit));
        self.dialogues().iter().for_each(|it| it.names(&mut visit));
        self.goals().iter().for_each(|it| it.names(&mut visit));
        self.details.first_level.iter().for_each(|it| visit(Named::File, it));
    }

    /// [`rule_names`](Self::rule_names), to change them.
    pub(crate) fn rule_names_mut(&mut self, visit: impl FnMut(Named, &mut String)) {
        self.details.rule_names_mut(visit);
    }

    /// The names of the `wanted` sorts in its rules, dialogues and goals.
    pub(crate) fn names_in_rules(&self, wanted: impl Fn(Named) -> bool) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        self.rule_names(|named, name| names.extend(wanted(named).then_some(name)));
        names.into_iter().cloned().collect()
    }

    /// The names of its objects, each of which rules can use as an area.
    pub(crate) fn area_names(&self) -> BTreeSet<String> {
        self.objects().filter(|it| !it.name.is_empty()).map(|it| it.name.clone()).collect()
    }

    /// The ids of the elements in `index`, and the names of its areas.
    pub(crate) fn names_on_map(&self, index: &PropertyIndex) -> BTreeSet<String> {
        let mut names = index.names(&self.grid, |all| &all.id);
        names.extend(self.area_names());
        names
    }

    /// What a new id must differ from: the names on the map, and those that rules and fields still use.
    pub(crate) fn names_in_use(&self, index: &PropertyIndex) -> BTreeSet<String> {
        let mut names = self.names_on_map(index);
        names.extend(self.names_in_rules(Named::is_on_map));
        for (_, fields) in self.holders_among(index.elements(&self.grid)) {
            names.extend(fields.links().filter_map(|(_, link)| match link {
                crate::catalog::FieldValue::Element(id) => Some(id),
                _ => None,
            }));
        }
        names
    }

    /// The keys and items that lie on its map, or that something there holds. This searches the map.
    pub(crate) fn carried_names(&self) -> BTreeSet<String> {
        let blocks =
            self.grid.blocks().filter(|(_, it)| it.has_properties() || it.holds(Trait::Key));
        let elements = blocks.flat_map(|(_, block)| block.elements());
        let names = elements.flat_map(|(_, it)| [it.key_name(), it.properties().item.as_deref()]);
        names.flatten().map(str::to_owned).collect()
    }

    /// The other levels that its stairs and rules name, and its first. This searches the map.
    pub(crate) fn linked_files(&self) -> BTreeSet<String> {
        let mut files = self.names_in_rules(|named| named == Named::File);
        let elements = self.grid.elements_with_properties();
        files.extend(elements.filter_map(|(_, it)| it.properties().leads_to.clone()?.file));
        files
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

impl Details {
    pub(super) fn rule_names_mut(&mut self, mut visit: impl FnMut(Named, &mut String)) {
        let (rules, dialogues) =
            (Arc::make_mut(&mut self.rules), Arc::make_mut(&mut self.dialogues));
        rules.iter_mut().for_each(|it| it.names_mut(&mut |a, b| visit(a, b)));
        dialogues.iter_mut().for_each(|it| it.names_mut(&mut |a, b| visit(a, b)));
        self.goals.iter_mut().for_each(|it| it.names_mut(&mut |a, b| visit(a, b)));
        self.first_level.iter_mut().for_each(|it| visit(Named::File, it));
    }
}
