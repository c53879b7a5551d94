//! Setting a game up, and why a dungeon may not be playable.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Defense;
use super::courses::Courses;
use super::data::{DefenseConfig, Setup};
use super::layout::Layout;
use super::mob_index::MobIndex;
use super::state::State;
use crate::dungeon::Dungeon;
use crate::game::ConfigError;
use crate::game::rules::first_fault;
use crate::grid::Cell;

/// Why tower defense can't be played on a dungeon. Waves count from 1 here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error("tower defense needs a route that is no patrol, and the dungeon has none")]
    NoRoute,
    #[error("the route {route:?} is broken: there is no way from {from} to {to}")]
    BrokenRoute { route: String, from: Cell, to: Cell },
    #[error("the route {route:?} ends where it starts")]
    ShortRoute { route: String },
    #[error("wave {wave} sends {kind:?}, and no mob has that name")]
    UnknownMob { wave: usize, kind: String },
    #[error("wave {wave} takes the route {route:?}, which is missing or a patrol")]
    UnknownRoute { wave: usize, route: String },
    #[error("wave {wave} sends {kind:?} by the route {route:?}, which such a mob can't follow")]
    Impassable { wave: usize, kind: String, route: String },
    #[error("the spawner at {cell} sends {kind:?}, and no mob is of that kind")]
    UnknownSpawn { cell: Cell, kind: String },
    #[error("the mob of the spawner at {cell} has no way from {from} to {to}")]
    StrandedSpawn { cell: Cell, from: Cell, to: Cell },
    #[error("the mob {mob:?} summons {kind:?}, and no mob has that name")]
    UnknownSummon { mob: String, kind: String },
    #[error("the mob {mob:?} summons {kind:?}, which must {lacks} too to go on by its way")]
    StrandedSummon { mob: String, kind: String, lacks: &'static str },
    #[error("the map offers {name:?}, and no {noun} has that name")]
    UnknownOffer { noun: &'static str, name: String },
    #[error("{0}")]
    BadNumber(ConfigError),
}

impl Defense {
    /// Sets up a game on a copy of `dungeon`. The first wave waits for the player.
    pub fn new(dungeon: &Dungeon, seed: u64) -> Result<Self, StartError> {
        Self::with_setup(dungeon, Setup::default(), seed)
    }

    /// The same at another difficulty, or in another variant.
    pub fn with_setup(dungeon: &Dungeon, setup: Setup, seed: u64) -> Result<Self, StartError> {
        Self::with_config(dungeon, dungeon.defense_config().for_setup(setup), seed)
    }

    /// The same with any numbers.
    pub fn with_config(
        dungeon: &Dungeon,
        config: DefenseConfig,
        seed: u64,
    ) -> Result<Self, StartError> {
        let mut game = Self::set_up(dungeon, config, seed)?;
        game.begin();
        Ok(game)
    }

    /// The game before any rule has run.
    pub(super) fn set_up(
        original: &Dungeon,
        config: DefenseConfig,
        seed: u64,
    ) -> Result<Self, StartError> {
        let Layout {
            level,
            config,
            book,
            scripted_actors,
            towers,
            schedule,
            spawn_points,
            mut builder,
            ..
        } = Layout::new(original, config).map_err(first_fault)?;
        let all = (0..builder.plans.len()).map(|it| builder.build(it, level.grid())).collect();
        let courses = Courses { all, taken: builder.taken, detour: config.detour };
        let kind = |name: &String| original.catalog().kind(name);
        let DefenseConfig { cash, lives, .. } = config;
        let mut game = Self {
            original: original.clone(),
            mob_looks: config.mobs.iter().map(|mob_type| kind(&mob_type.look)).collect(),
            tower_looks: (config.towers.iter())
                .map(|tower| tower.all_levels().map(|level| kind(&level.look)).collect())
                .collect(),
            schedule,
            book: Arc::new(book),
            spawn_points,
            effects: VecDeque::new(),
            dying: Vec::new(),
            scripted_actors,
            state: State { seed, cash, lives, towers, ..State::default() },
            courses,
            mob_index: MobIndex::new(original.grid().area()),
            events: Vec::new(),
            level,
            config,
        };
        game.refresh_cover(|_| true);
        Ok(game)
    }
}
