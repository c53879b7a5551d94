//! The players that need no window. The bot asks the quest only what a screen could show, and has
//! no data about any map.

mod combat;
mod controls;
mod exploration;
mod spells;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Command, Quest, Turn};
use crate::game::{Game, Player};
use crate::grid::Cell;

/// A careful party: it explores, searches, fights and leaves. It gives one command in a tick.
#[derive(Clone, Debug, Default)]
pub struct Bot {
    last_tick: Option<u64>,
    searched_for_traps: FxHashSet<Cell>,
    searched_for_treasure: FxHashSet<Cell>,
    /// The sum of everyone's body, and the round in which that last changed.
    last_damage: (u32, u32),
    /// How often it has found nothing to do, and has moved the party to try again.
    shuffles: usize,
    /// How often it has tried what rules know of in each cell, and how many rounds it has waited.
    controls_tried: FxHashMap<Cell, u32>,
    waits: u32,
    /// How often it has made for each cell since, where a rule or a teleporter may turn it away.
    marches: FxHashMap<Cell, u32>,
    has_given_up: bool,
}

/// A party that only ever ends its turns, and answers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Idle;

impl Player<Quest> for Bot {
    fn command(&mut self, quest: &Quest) -> Option<Command> {
        let is_new_tick = self.last_tick.replace(quest.ticks()) != Some(quest.ticks());
        if !is_new_tick || self.has_given_up || quest.outcome().is_some() {
            return None;
        }
        if quest.state.rules.is_talking() {
            return controls::answer(quest);
        }
        let body = quest.actors().map(|it| it.body).sum();
        if body != self.last_damage.0 {
            self.last_damage = (body, quest.round());
        }
        match quest.turn() {
            Turn::Monsters => None,
            Turn::Keeper => Some(Command::Keeper(false)),
            Turn::Heroes if quest.is_calm() => self.explore(quest),
            Turn::Heroes => Some(combat::command(quest, quest.round() - self.last_damage.1)),
        }
    }
}

impl Player<Quest> for Idle {
    fn command(&mut self, quest: &Quest) -> Option<Command> {
        if quest.state.rules.is_talking() {
            return controls::answer(quest);
        }
        // With no monster about, another round would change nothing.
        (quest.turn() != Turn::Monsters && !quest.is_calm()).then_some(Command::EndRound)
    }
}

fn allowed(quest: &Quest, command: Command) -> Option<Command> {
    quest.validate(command).ok().map(|_| command)
}
