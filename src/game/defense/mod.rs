//! Tower defense: waves of mobs follow a dungeon's routes, and the player builds to stop them.
//!
//! ```
//! use undercroft::catalog::Catalog;
//! use undercroft::dungeon::Dungeon;
//! use undercroft::game::defense::{Command, Defense};
//! use undercroft::game::{Game, Outcome};
//! use undercroft::grid::{Cell, Grid, GridBlock, Size, Zone};
//! use undercroft::path::Route;
//!
//! let grass = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("grass"));
//! let mut dungeon = Dungeon::new(Grid::filled(Size::new(9, 9)?, grass));
//! dungeon.routes_mut().push(Route::new("main", vec![Cell::new(0, 4), Cell::new(8, 4)]));
//! let mut game = Defense::new(&dungeon, 1)?;
//! game.apply(Command::Build { cell: Cell::new(4, 4), tower_type: 0 })?;
//! game.apply(Command::CallWave)?;
//! while game.outcome().is_none() {
//!     game.tick();
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Lost));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abilities;
mod barracks;
mod bot;
mod command;
mod construction;
mod course;
mod course_builder;
mod courses;
mod damage;
pub mod data;
mod drawn_line;
mod effects;
mod endless;
mod event;
mod fighter_view;
mod fighters;
mod flight;
mod flow;
mod hero;
mod layout;
mod looks;
mod margin;
mod melee;
mod mob_index;
mod movement;
mod playtest;
pub mod plugin;
mod references;
mod review;
mod schedule;
mod shots;
mod snapshot;
mod spawn_points;
mod spells;
mod start;
mod state;
mod status;
mod targeting;
mod terrain;
mod trails;
mod triggers;
mod view;
mod waves;

pub use bot::{Bot, Idle, Skill};
pub use command::{Command, CostPreview, Refusal};
pub use construction::is_tower_site;
pub use event::Event;
pub use fighter_view::{Cast, Fighter, FighterId, Hero};
pub use flight::FixedPoint;
pub use margin::{Margin, margin, rating, scale_for};
pub use playtest::{Findings, playtest};
pub use review::Leaks;
pub use start::StartError;
pub use state::{Owner, Tally};
pub use view::{Mob, MobId, NextWave, Shot, Tower, Warning, Way};

use std::collections::VecDeque;
use std::sync::Arc;

use self::courses::Courses;
use self::mob_index::MobIndex;
use self::schedule::Schedule;
use self::spawn_points::SpawnPoint;
use self::state::{MobState, State};
use super::rules::hash_of;
use super::{Game, Outcome, RestoreError};
use crate::dungeon::{Dungeon, Mode};
use crate::game::defense::data::DefenseConfig;
use crate::grid::Kind;
use crate::world::scripted_actors::ScriptedActors;
use crate::world::{Effect, Level, Rulebook, TICKS_PER_SECOND, ticks_of};

/// A game of tower defense. It plays on a copy, and never changes the document.
/// Its commands and its clock are those of [`Game`].
#[derive(Clone, Debug)]
pub struct Defense {
    /// The dungeon as it was designed, for saves and replays.
    original: Dungeon,
    /// The dungeon with its towers lifted off, and its doors as mobs and rules have left them.
    level: Level,
    config: DefenseConfig,
    mob_looks: Vec<Kind>,
    tower_looks: Vec<Vec<Kind>>,
    schedule: Schedule,
    book: Arc<Rulebook>,
    spawn_points: Vec<SpawnPoint>,
    /// What rules have asked for, each with the mob that set them off. It is empty between calls.
    effects: VecDeque<(Option<u32>, Effect)>,
    /// The mobs that have died and have yet to act on it. It is empty between calls too.
    dying: Vec<MobState>,
    state: State,
    courses: Courses,
    mob_index: MobIndex,
    pub(crate) scripted_actors: ScriptedActors,
    /// What has happened and has not been handed out yet.
    events: Vec<Event>,
}

impl Game for Defense {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;
    type Config = DefenseConfig;
    type Snapshot = State;

    const MODE: Mode = Mode::Defense;
    const RULES: u32 = 1;
    /// Two hours.
    const MOST_TICKS: u64 = 2 * 3600 * TICKS_PER_SECOND as u64;

    fn apply(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let plan = self.validate(command)?;
        self.state.cash = self.state.cash.saturating_sub(plan.cost).saturating_add(plan.gain);
        match command {
            Command::Build { cell, tower_type } => self.build(cell, tower_type),
            Command::Upgrade(cell) => self.upgrade(cell, self.next_level(cell, None)?),
            Command::Fork(cell, fork) => self.upgrade(cell, self.next_level(cell, Some(fork))?),
            Command::Sell(cell) => self.sell(cell, plan.gain),
            Command::Target(cell, targeting) => {
                let index = self.tower_index(cell)?;
                self.state.towers[index].targeting = targeting;
            }
            Command::Rally { tower, to } => {
                let index = self.tower_index(tower)?;
                self.state.towers[index].rally = Some(to);
                self.post_soldiers();
            }
            Command::MoveHero(cell) => self.move_hero(cell, plan.walk),
            Command::Cast { spell, cell } => self.cast(spell, cell),
            Command::CallWave => self.start_wave(plan.gain),
            Command::Use(id) => self.begin_errand(id, plan.walk),
            Command::Answer(choice) => self.run_rules(None, |it| _ = it.answer(choice)),
        }
        self.settle();
        Ok(std::mem::take(&mut self.events))
    }

    fn tick(&mut self) -> Vec<Event> {
        if self.state.outcome.is_none() {
            self.state.ticks += 1;
            self.move_mobs();
            self.spawn();
            self.carry_out_effects();
            self.mob_index.rebuild(&self.state.mobs);
            self.use_abilities();
            self.land_spells();
            self.update_fighters();
            self.move_shots();
            self.update_towers();
            self.act_on_deaths();
            let is_exit = |it: &Event| matches!(it, Event::Killed { .. } | Event::Leaked { .. });
            if !self.book.is_empty() {
                self.pass_time();
            } else if self.events.iter().any(is_exit) {
                self.state.mobs.retain(|mob| mob.health > 0);
            }
            self.conclude();
        }
        std::mem::take(&mut self.events)
    }

    fn ticks(&self) -> u64 {
        self.state.ticks
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    fn state_hash(&self) -> u64 {
        let mut state = self.state.clone();
        state.towers.iter_mut().for_each(|tower| tower.tally = Tally::default());
        state.leaked.clear();
        hash_of(&state)
    }

    fn origin(&self) -> (&Dungeon, &DefenseConfig, u64) {
        (&self.original, &self.config, self.state.seed)
    }

    fn snapshot(&self) -> &State {
        &self.state
    }

    fn restore(
        dungeon: &Dungeon,
        config: DefenseConfig,
        seed: u64,
        snapshot: Option<State>,
    ) -> Result<Self, RestoreError> {
        let mut game = Self::set_up(dungeon, config, seed)?;
        match snapshot {
            Some(state) => game.resume(state)?,
            None => game.begin(),
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests;
