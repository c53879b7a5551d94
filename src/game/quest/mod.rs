//! Hero quests: a party explores a dungeon in turns, and monsters answer.
//!
//! The heroes act by [`Command`]s. Once [`Quest::turn`] is the monsters', each [`Game::tick`] lets
//! one of them act, and the tick after the last begins the next round. Nothing else takes time, so
//! a screen ticks only when it has shown the events so far.
//!
//! ```
//! use undercroft::catalog::Catalog;
//! use undercroft::dungeon::Dungeon;
//! use undercroft::game::quest::data::Exit;
//! use undercroft::game::quest::{Bot, Quest};
//! use undercroft::game::{Outcome, play_out};
//! use undercroft::grid::{Cell, Grid, GridBlock, Size, Zone};
//!
//! let kinds = Catalog::built_in();
//! let floor = GridBlock::default().with(Zone::Bottom, kinds.kind("stone"));
//! let mut dungeon = Dungeon::new(Grid::filled(Size::new(9, 9)?, floor));
//! dungeon.grid_mut().place(Cell::new(8, 8), Zone::Center, kinds.kind("goblin"));
//! dungeon.quest_mut().exit = Exit::Anywhere;
//! let mut quest = Quest::new(&dungeon, 1)?;
//! assert_eq!(play_out(&mut quest, &mut Bot::default()), Outcome::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abilities;
mod actor;
mod board;
mod bot;
mod breaking;
mod climbing;
mod combat;
mod command;
pub mod data;
mod dice;
mod distance_map;
mod event;
mod features;
mod intents;
mod items;
mod levels;
mod log;
mod looks;
mod magic;
mod monsters;
mod movement;
mod objectives;
mod party;
mod placement;
mod playtest;
pub mod plugin;
mod progress;
mod proof;
mod pushes;
mod rounds;
mod rule_effects;
mod search;
mod shapes;
mod sheet;
mod shopping;
mod start;
mod start_error;
mod state;
mod summons;
mod tactics;
mod take_back;
mod teleports;
mod triggers;
mod validation;
mod view;
mod visibility;
mod wounds;

pub use abilities::{AbilityInfo, Readiness};
pub use actor::{Actor, ActorId, Conditions, Status, Team};
pub use bot::{Bot, Idle};
pub use command::{ActionPreview, Command, Refusal};
pub use dice::{Face, Odds};
pub use event::{Event, Protection};
pub use intents::Threat;
pub use log::{LogEntry, Tone};
pub use objectives::QuestTask;
pub use party::{MAX_HEROES, Party, Trade, TradeRefusal};
pub use playtest::{Findings, playtest};
pub use progress::{CampaignError, CampaignMatch, CampaignProgress, CampaignSource};
pub(crate) use proof::Survey;
pub use rounds::Turn;
pub use sheet::{Carried, CharacterSheet, RangedAttack};
pub(crate) use start::danger;
pub use start_error::StartError;
pub use view::KnownTrap;

use std::collections::VecDeque;
use std::sync::Arc;

use self::board::Board;
use self::start::{Layout, Setup};
use self::state::State;
use super::rules::{RestoreError, first_fault, hash_of};
use super::{Game, Outcome};
use crate::dungeon::{Dungeon, Mode};
use crate::game::quest::data::QuestRules;
use crate::world::{Conventions, Effect, KeyOrder, Level};

/// A quest is played on one level, and its stairs are only ways out.
const CONVENTIONS: Conventions = Conventions {
    takes_stairs: false,
    figures_block: true,
    needs_sight: true,
    reads_from_any_side: true,
    key_order: KeyOrder::Last,
};

/// A quest in play. It plays on a copy, and never changes the document. All that it tells is what
/// the heroes know. Its commands and its clock are those of [`Game`].
#[derive(Clone, Debug)]
pub struct Quest {
    layout: Arc<Layout>,
    /// The dungeon as the heroes would see it: no figures, and nothing that is still hidden.
    level: Level,
    board: Board,
    state: State,
    /// What rules have asked for, each with whoever set them off. It is empty between calls.
    effects: VecDeque<(Option<ActorId>, Effect)>,
    /// The abilities that falls have set off, each with its owner. It is empty between calls.
    reactions: VecDeque<(ActorId, usize)>,
    /// What has happened and has not been handed out yet.
    events: Vec<Event>,
}

impl Game for Quest {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;
    type Config = Setup;
    type Snapshot = State;

    const MODE: Mode = Mode::Quest;
    const RULES: u32 = 1;
    /// The bot spends a tick on each command, and so does each monster's turn.
    const MOST_TICKS: u64 = 200_000;

    fn apply(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let plan = self.validate(command)?;
        let is_move = matches!(command, Command::Move { .. } | Command::March { .. });
        let start = is_move.then(|| self.start_move());
        let events = self.play(|quest| quest.execute(command, &plan));
        if command != Command::TakeBack {
            self.end_move(start, &events);
        }
        Ok(events)
    }

    fn tick(&mut self) -> Vec<Event> {
        if self.state.outcome.is_none() {
            self.state.ticks += 1;
            if self.state.turn == Turn::Monsters && !self.state.rules.is_talking() {
                return self.play(Self::run_next_monster);
            }
        }
        std::mem::take(&mut self.events)
    }

    fn ticks(&self) -> u64 {
        self.state.ticks
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// The log is left out, so that its wording can change, and so are the moves to take back.
    fn state_hash(&self) -> u64 {
        hash_of(&State { log: Vec::new(), past_moves: Vec::new(), ..self.state.clone() })
    }

    fn origin(&self) -> (&Dungeon, &Setup, u64) {
        (&self.layout.original, &self.layout.setup, self.state.seed)
    }

    fn snapshot(&self) -> &State {
        &self.state
    }

    fn restore(
        dungeon: &Dungeon,
        setup: Setup,
        seed: u64,
        snapshot: Option<State>,
    ) -> Result<Self, RestoreError> {
        let mut quest = Self::set_up(dungeon, setup).map_err(first_fault)?;
        match snapshot {
            Some(snapshot) => quest.resume(snapshot)?,
            None => quest.begin(seed),
        }
        Ok(quest)
    }
}

impl Quest {
    fn rules(&self) -> &QuestRules {
        &self.layout.setup.config.rules
    }

    /// Does `act`, lets the rules' time catch up, and hands out all that has happened.
    fn play(&mut self, act: impl FnOnce(&mut Self)) -> Vec<Event> {
        let has_rules = !self.layout.book.is_empty();
        let stood = Vec::from_iter(self.party_members().filter(|_| has_rules).map(|it| it.cell));
        act(self);
        if has_rules {
            self.pass_time();
            self.press_plates(&stood);
        }
        std::mem::take(&mut self.events)
    }

    fn execute(&mut self, command: Command, plan: &ActionPreview) {
        match command {
            Command::EndRound => return self.end_round(),
            Command::TakeBack => return self.take_back(),
            Command::Keeper(has_keeper) => return self.set_keeper(has_keeper),
            Command::Answer(choice) => self.answer(choice),
            Command::EndTurn(who) => self.end_turn(who),
            Command::Drink { who, item } => self.drink(who, item),
            Command::Equip { who, item } => self.equip(who, item),
            Command::Give { who, item, to } => self.give(who, item, to),
            _ => {
                let who = command.actor().expect("the other commands are matched above");
                self.take_turn(who);
                if self.go(who, plan) {
                    self.act(who, command);
                }
            }
        }
        self.conclude();
    }

    /// Does what `command` asks of someone who has walked to where it is done.
    fn act(&mut self, who: ActorId, command: Command) {
        match command {
            Command::Move { to, .. } | Command::March { to, .. } if self.can_leave_by(to) => {
                self.leave(who)
            }
            Command::Move { to, .. } | Command::March { to, .. } => self.take_teleporter(who, to),
            Command::Open { cell, side, .. } => self.open_door(who, cell, side),
            Command::Use { cell, .. } => self.use_cell(who, cell),
            Command::Attack { target, .. } => self.attack(who, target),
            Command::Cast { spell, target, .. } => self.cast(who, spell, target),
            Command::UseAbility { ability, target, .. } => self.use_ability(who, ability, target),
            Command::SearchTreasure(_) => self.search_for_treasure(who),
            Command::SearchTraps(_) => self.search_for_traps(who),
            Command::Disarm { cell, .. } => self.disarm(who, cell),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests;
