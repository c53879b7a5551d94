//! The players of a game with no window. The bot knows only what the screen shows: the map, the
//! prices and the waves to come.

mod casual;
mod forecast;
mod purchases;
mod tactics;
mod threat;
mod walls;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::state::Site;
use super::{Command, Defense, Refusal};
use crate::game::Player;
use crate::grid::Cell;
use crate::random::Random;

const TICKS_PER_DECISION: u64 = 30;
/// Long enough for a mob to get through a gate that has opened.
const TICKS_PER_LEVER: u64 = 6 * TICKS_PER_DECISION;
/// How many decisions it waits for a mob to get off a site.
const PATIENCE: u32 = 8;
/// The bot's stream of the seed. The rules draw from those counted up from 1.
const STREAM: u64 = u64::MAX;

/// A player who calls the first wave, and does nothing else.
#[derive(Clone, Copy, Debug, Default)]
pub struct Idle;

impl Player<Defense> for Idle {
    fn command(&mut self, game: &Defense) -> Option<Command> {
        (game.waves_started() == 0).then_some(Command::CallWave)
    }
}

/// How well a [`Bot`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Skill {
    /// It builds what it likes beside the road, and mostly forgets its hero and its spells.
    Casual,
    /// It spends on whatever helps most against the next few waves: a tower, an upgrade, or a wall
    /// of towers that sends mobs the long way round. Its hero and its spells are always at work.
    Good,
}

#[derive(Clone, Debug)]
pub struct Bot {
    random: Random,
    skill: Skill,
    only: Option<Vec<usize>>,
    /// What it has settled on, and does as the cash comes in.
    queue: VecDeque<Command>,
    waited: u32,
    /// The tick at which it last gave an order that costs nothing.
    ordered_at: Option<u64>,
    /// The wave during which it last found nothing worth buying.
    idle_in_wave: Option<usize>,
    /// The range of each level of each kind of tower from each cell that it has thought about.
    ranges: FxHashMap<Site, Vec<Cell>>,
    /// For each course, where the hero does most good since the last purchase.
    hottest: FxHashMap<usize, Option<Cell>>,
}

impl Bot {
    /// A good bot, whose random choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self::with_skill(Skill::Good, seed)
    }

    pub fn with_skill(skill: Skill, seed: u64) -> Self {
        Self {
            skill,
            hottest: FxHashMap::default(),
            random: Random::with_stream(seed, STREAM),
            only: None,
            queue: VecDeque::new(),
            waited: 0,
            ordered_at: None,
            idle_in_wave: None,
            ranges: FxHashMap::default(),
        }
    }

    /// This bot, kept to some kinds of tower, to see whether a map needs more.
    #[must_use]
    pub fn only(self, tower_types: impl Into<Vec<usize>>) -> Self {
        Self { only: Some(tower_types.into()), ..self }
    }

    /// One order in a tick at most, for anything but towers.
    fn give_order(&mut self, game: &Defense) -> Option<Command> {
        if self.ordered_at.replace(game.state.ticks) == Some(game.state.ticks) {
            return None;
        }
        self.use_controls(game).or_else(|| match self.skill {
            Skill::Casual => self.casual_move(game),
            Skill::Good => tactics::cast(game).or_else(|| self.lead_hero(game)),
        })
    }

    /// Answers at random, and tries any lever for as long as mobs wait for a way.
    fn use_controls(&mut self, game: &Defense) -> Option<Command> {
        if let Some(speech) = game.speech() {
            return Some(Command::Answer(self.random.pick(&speech.choices).map(|it| it.answer)));
        }
        let controls = game.controls().filter(|_| game.state.ticks.is_multiple_of(TICKS_PER_LEVER));
        let controls = Some(Vec::from_iter(controls)).filter(|it| {
            !it.is_empty() && game.state.errand.is_none() && game.has_waiting_mobs()
        })?;
        self.random.pick(&controls).map(|&id| Command::Use(id))
    }

    fn spend(&mut self, game: &Defense) -> Option<Command> {
        if self.queue.is_empty() && self.idle_in_wave != Some(game.waves_started()) {
            self.queue = match self.skill {
                Skill::Casual => self.casual_purchase(game).into_iter().collect(),
                Skill::Good => self.best_purchase(game).into(),
            };
            self.idle_in_wave = self.queue.is_empty().then_some(game.waves_started());
        }
        match game.validate(*self.queue.front()?) {
            Ok(_) => {
                self.waited = 0;
                self.hottest.clear();
                return self.queue.pop_front();
            }
            Err(Refusal::TooDear(_)) => {}
            Err(Refusal::MobInTheWay | Refusal::TrapsMob | Refusal::TurnsMobsBack)
                if self.waited < PATIENCE =>
            {
                self.waited += 1
            }
            Err(_) => (self.queue, self.waited) = (VecDeque::new(), 0),
        }
        None
    }
}

impl Player<Defense> for Bot {
    fn command(&mut self, game: &Defense) -> Option<Command> {
        if !game.state.ticks.is_multiple_of(TICKS_PER_DECISION) {
            return None;
        }
        self.give_order(game).or_else(|| self.spend(game)).or_else(|| Idle.command(game))
    }
}
