//! The walking game: a hero explores a dungeon while mobs follow its routes.
//!
//! ```
//! use undercroft::catalog::Catalog;
//! use undercroft::dungeon::Dungeon;
//! use undercroft::game::Game;
//! use undercroft::game::walk::{Command, Walk};
//! use undercroft::grid::{Cell, Grid, GridBlock, Size, Zone};
//!
//! let floor = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("stone"));
//! let mut walk = Walk::new(&Dungeon::new(Grid::filled(Size::new(9, 9)?, floor)))?;
//! walk.apply(Command::GoTo(Cell::new(8, 0)))?;
//! while walk.is_moving() {
//!     walk.tick();
//! }
//! assert_eq!(walk.hero().position.cell(), Cell::new(8, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod command;
mod config;
mod effects;
mod goals;
mod levels;
mod lint;
mod loaded_level;
mod looks;
mod mobs;
mod movement;
pub mod plugin;
mod proof;
mod roaming;
mod sight;
mod stairs;
mod state;
mod triggers;
mod validation;
mod view;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use crate::world::{ArrivalError as StartError, Event};
pub use bot::{Bot, Idle, NoSolution, replay_of};
pub use command::{Command, MovePreview, Refusal};
pub(crate) use config::mob_step_time;
pub use goals::GoalStatus;
pub use triggers::Health;

use self::config::Setup;
use self::loaded_level::LoadedLevel;
use self::movement::Explorer;
use self::state::State;
use super::rules::{RestoreError, fingerprint};
use super::{Game, Outcome};
use crate::dungeon::{Dungeon, Mode};
use crate::file::is_default;
use crate::format;
use crate::grid::{Cell, Kind};
use crate::path::Mover;
use crate::sight::Visibility;
use crate::world::{Effect, LevelId, LinkedLevels, Position, Rulebook, TICKS_PER_SECOND};

/// A walk through a dungeon and the levels that its stairs lead to. It plays on copies, and
/// never changes the document. It ends when a rule says so, or the hero dies.
#[derive(Clone, Debug)]
pub struct Walk {
    /// The first level, as it was designed.
    original: Dungeon,
    setup: Setup,
    state: State,
    hero_kind: Kind,
    /// The level that the hero is on.
    loaded: LoadedLevel,
    view_is_stale: bool,
    /// What has happened and has not been handed out yet.
    events: Vec<Event>,
    /// What rules have asked for. It is empty between commands and ticks.
    effects: Vec<Effect>,
    /// The rules of each level visited that has goals.
    goal_books: BTreeMap<LevelId, Arc<Rulebook>>,
}

impl Game for Walk {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;
    type Config = Setup;
    type Snapshot = State;

    const MODE: Mode = Mode::Walk;
    const RULES: u32 = 1;
    /// Two hours.
    const MOST_TICKS: u64 = 2 * 3600 * TICKS_PER_SECOND as u64;

    fn apply(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let mut preview = self.validate(command)?;
        if !self.state.has_begun {
            self.begin();
            // Rules may have changed all that the order was planned on.
            match self.validate(command) {
                _ if self.loaded.book.is_empty() && self.outcome().is_none() => {}
                Ok(anew) => preview = anew,
                Err(_) => return Ok(std::mem::take(&mut self.events)),
            }
        }
        match command {
            Command::Answer(choice) => self.answer(choice),
            Command::Choose(mover) => self.choose(mover),
            _ => self.follow(preview),
        }
        self.update_view();
        Ok(std::mem::take(&mut self.events))
    }

    fn tick(&mut self) -> Vec<Event> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        self.begin();
        self.advance(Mover::Walker, self.setup.config.hero.speed);
        self.advance(Mover::Flyer, self.setup.config.flyer.speed);
        self.state.ticks += 1;
        if !self.is_held() {
            self.state.current_mut().ticks += 1;
            self.open_doors_for_mobs();
            self.move_mobs();
            self.run_rules(|it| it.tick());
            self.settle();
        }
        self.update_view();
        std::mem::take(&mut self.events)
    }

    fn ticks(&self) -> u64 {
        self.state.ticks
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.adventure.outcome
    }

    /// The cells seen are left out: they may be millions, and no rule reads them.
    fn state_hash(&self) -> u64 {
        let State {
            seed,
            ticks,
            steps,
            trips,
            has_begun,
            keys,
            hero,
            flyer,
            level,
            levels,
            seen: _,
            adventure,
        } = &self.state;
        let rest = (seed, ticks, steps, trips, has_begun, keys, hero, flyer, level, levels);
        let added = (!is_default(adventure)).then(|| serde_json::to_vec(adventure));
        let parts = [serde_json::to_vec(&rest)].into_iter().chain(added);
        fingerprint(parts.flat_map(|it| it.expect("a state is plain data")))
    }

    fn origin(&self) -> (&Dungeon, &Setup, u64) {
        (&self.original, &self.setup, self.state.seed)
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
        setup.validate()?;
        let mut walk = Self::set_up(dungeon, setup, seed)?;
        snapshot.map_or(Ok(()), |state| walk.resume(state))?;
        Ok(walk)
    }

    fn restart(&self, seed: u64) -> Result<Self, RestoreError> {
        let mut setup = Setup { is_harmless: false, ..self.setup.clone() };
        setup.levels.forget_failures();
        Self::restore(&self.original, setup, seed, None)
    }
}

impl Walk {
    /// Starts a walk on a copy of `dungeon`, at its start marker or else in its largest connected
    /// area. The first tick tells of what the hero finds there.
    pub fn new(dungeon: &Dungeon) -> Result<Self, StartError> {
        Self::from_file(dungeon, None, 0)
    }

    /// [`new`](Self::new), where stairs to `file` lead back to `dungeon`, saved or not. A walk has
    /// no luck, so `seed` only tells its saves from those of other walks.
    pub fn from_file(
        dungeon: &Dungeon,
        file: Option<&Path>,
        seed: u64,
    ) -> Result<Self, StartError> {
        let mut levels = LinkedLevels::new(dungeon, file);
        // A save can't find files in memory again, so it takes them all along.
        if !dungeon.catalog().assets().is_disk() {
            levels.read_all(dungeon, None);
        }
        Self::set_up(dungeon, Setup::new(levels), seed)
    }

    /// The same walk from its beginning, with the hero in `cell` or beside it.
    pub fn start_at(&self, cell: Cell) -> Result<Self, StartError> {
        Self::set_up(
            &self.original,
            Setup { start: Some(cell), ..self.setup.clone() },
            self.state.seed,
        )
    }

    fn set_up(original: &Dungeon, mut setup: Setup, seed: u64) -> Result<Self, StartError> {
        // A bundle has only native files, and the web player is smaller without the other formats.
        if cfg!(not(target_family = "wasm")) {
            setup.levels.source.reader = Some(format::read_level);
        }
        let loaded = LoadedLevel::new(original, &setup.config)?;
        let mut hero = loaded.hero.clone();
        if let Some(cell) = setup.start {
            let grid = loaded.level.grid();
            let landing = grid
                .contains(cell)
                .then(|| loaded.walking.borrow().validator().landing(grid, cell, hero.facing));
            hero.position = Position::at(landing.flatten().ok_or(StartError::NoFloor)?);
        }
        let mut walk = Self {
            original: original.clone(),
            setup,
            state: State::new(seed, Explorer::at(hero.position, hero.facing)),
            hero_kind: hero.kind,
            loaded,
            view_is_stale: true,
            events: Vec::new(),
            effects: Vec::new(),
            goal_books: BTreeMap::new(),
        };
        walk.list_goals();
        walk.open_doors_for_mobs();
        walk.update_view();
        Ok(walk)
    }

    /// Lets the hero find what is at the start.
    fn begin(&mut self) {
        if !std::mem::replace(&mut self.state.has_begun, true) {
            self.start_level();
            self.reach(Mover::Walker, self.state.hero.position.from, false);
            self.settle();
        }
    }

    fn update_view(&mut self) {
        if std::mem::take(&mut self.view_is_stale) {
            let LoadedLevel { level, discovery, .. } = &mut self.loaded;
            let eyes = [&self.state.hero].into_iter().chain(&self.state.flyer);
            let radius = self.setup.config.sight_radius;
            let view =
                eyes.flat_map(|eye| sight::view_from(level.grid(), eye.position.from, radius));
            let view: Vec<_> = view.collect();
            let new = view.iter().filter(|&&cell| discovery.at(cell) == Visibility::Unseen);
            self.state.seen.entry(self.state.level).or_default().extend(new);
            discovery.look(view);
        }
    }
}

#[cfg(test)]
mod tests;
