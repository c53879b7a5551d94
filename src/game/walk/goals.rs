//! The goals of the levels that the hero has been to.

use super::{Event, Walk};
use crate::dungeon::Goal;
use crate::game::Outcome;
use crate::world::{FactReader, LevelId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalStatus {
    pub text: String,
    pub is_done: bool,
}

impl Walk {
    /// The goals that are listed now, those of the first level first.
    pub fn goals(&self) -> Vec<GoalStatus> {
        let listed = self.all_goals().filter_map(|(level, index, goal)| {
            let is_done = self.is_done(level, index);
            (is_done || self.all_hold(level, &goal.shown_if))
                .then(|| GoalStatus { text: goal.text.clone(), is_done })
        });
        listed.collect()
    }

    /// Adds those of the hero's level.
    pub(super) fn list_goals(&mut self) {
        if !self.dungeon().goals().is_empty() {
            self.goal_books.insert(self.state.level, self.loaded.book.clone());
        }
    }

    /// A goal that is done stays so, though the hero hand over what it asked for.
    pub(super) fn tick_off_goals(&mut self) {
        let is_won = self.state.adventure.outcome == Some(Outcome::Won);
        let done = self.all_goals().filter(|&(level, index, goal)| {
            !self.is_done(level, index)
                && match goal.done_if.is_empty() {
                    true => is_won,
                    false => self.all_hold(level, &goal.done_if),
                }
        });
        for (level, index, text) in Vec::from_iter(done.map(|it| (it.0, it.1, it.2.text.clone()))) {
            self.state.adventure.goals_done.entry(level).or_default().insert(index);
            self.events.push(Event::GoalDone { text });
        }
    }

    fn all_goals(&self) -> impl Iterator<Item = (LevelId, usize, &Goal)> {
        self.goal_books.keys().flat_map(|&level| {
            let goals = self.designed(level).map_or(&[][..], |it| it.goals());
            goals.iter().enumerate().map(move |(index, goal)| (level, index, goal))
        })
    }

    fn is_done(&self, level: LevelId, index: usize) -> bool {
        self.state.adventure.goals_done.get(&level).is_some_and(|it| it.contains(&index))
    }

    fn all_hold(&self, level: LevelId, conditions: &[crate::dungeon::Condition]) -> bool {
        let book = &self.goal_books[&level];
        self.state.adventure.rules.view(book, level, &self.state.keys).all_hold(book, conditions)
    }
}
