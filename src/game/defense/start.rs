//! Setting a game up, and why a dungeon may not be playable.

use std::collections::VecDeque;
use std::sync::Arc;

use super::course_builder::CourseBuilder;
use super::flow::Gait;
use super::mob_index::MobIndex;
use super::schedule::Schedule;
use super::spawn_points::SpawnPoint;
use super::state::{State, TowerState};
use super::{Defense, references, schedule};
use crate::dungeon::{Action, Dungeon};
use crate::game::ConfigError;
use crate::game::defense::data::{DefenseConfig, MobDefinition, Setup};
use crate::game::rules::first_fault;
use crate::grid::{Cell, Trait};
use crate::path::{Mover, Route};
use crate::world::scripted_actors::ScriptedActors;
use crate::world::{Level, LevelId, RuleState, Rulebook, Spawner};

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
        let mut game = Self::set_up(dungeon, config, seed).map_err(first_fault)?;
        game.begin();
        Ok(game)
    }

    /// The game before any rule has run, or every reason for which there can be none.
    pub(crate) fn set_up(
        original: &Dungeon,
        mut config: DefenseConfig,
        seed: u64,
    ) -> Result<Self, Vec<StartError>> {
        config.validate().map_err(|cause| vec![StartError::BadNumber(cause)])?;
        let (mut level, routes) = (Level::new(original.clone()), original.routes());
        let scripted_actors = ScriptedActors::lift(&mut level);
        let towers = lift_towers(&mut level, &config);
        let sites = towers.iter().map(|tower| tower.cell);
        let book = Rulebook::new(original);
        let moves_mobs = |it: &Action| matches!(it, Action::Teleport(_) | Action::GoToLevel(_));
        let can_change = book.changes_map()
            || original.actions().any(moves_mobs)
            || has_doors_to_break(original, &book, &config);
        let (designed, cleared) = (original.open_grid(), level.dungeon().open_grid());
        let mut builder = CourseBuilder::new(designed, cleared, sites, can_change, config.detour);
        let mut faults = route_faults(routes, &mut builder);
        if !faults.is_empty() {
            return Err(faults);
        }
        if original.defense().waves.is_empty() {
            schedule::adapt_defaults(&mut config, routes, &mut builder);
        }
        let mut schedule = Schedule::new();
        for (number, wave) in (1..).zip(&config.waves) {
            let squads = wave.groups.iter().filter_map(|group| {
                let squad = schedule::squad(number, group, &config, routes, &mut builder);
                squad.map_err(|fault| faults.push(fault)).ok()
            });
            schedule.push(squads.collect());
        }
        let spawn_points = SpawnPoint::all(original, &book, &config, &mut builder).into_iter();
        let spawn_points: Vec<_> =
            spawn_points.filter_map(|it| it.map_err(|fault| faults.push(fault)).ok()).collect();
        let mob_types = mob_types(&config, &schedule, &spawn_points);
        faults.extend(references::summon_faults(&config, &mob_types));
        faults.extend(references::offer_faults(&config, &config.offered));
        if !faults.is_empty() {
            return Err(faults);
        }
        book.bar_doors(&mut level);
        RuleState::default().apply(&book, LevelId::default(), &mut level);
        if can_change {
            builder.courses.follow(level.grid());
        }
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
            courses: builder.courses,
            mob_index: MobIndex::new(original.grid().area()),
            events: Vec::new(),
            level,
            config,
        };
        game.refresh_cover(|_| true);
        Ok(game)
    }
}

/// Every kind of mob that waves and spawners send, and that those summon.
pub(super) fn mob_types(
    config: &DefenseConfig,
    schedule: &Schedule,
    spawn_points: &[SpawnPoint],
) -> Vec<usize> {
    let in_waves = schedule.iter().flatten().map(|squad| squad.mob_type);
    let sent = in_waves.chain(spawn_points.iter().map(|point| point.mob_type));
    references::with_summoned(config, sent.filter(|&it| it < config.mobs.len()))
}

/// Whether the map has a locked door, and a wave or a spawner sends a mob that breaks those.
fn has_doors_to_break(dungeon: &Dungeon, book: &Rulebook, config: &DefenseConfig) -> bool {
    let breaks = |name: &String| {
        let is_it = |it: &&MobDefinition| {
            [&it.name, &it.look].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        config.mobs.iter().filter(is_it).any(|mob| mob.door_time().is_some())
    };
    let is_sent = config.waves.iter().flat_map(|wave| &wave.groups).any(|it| breaks(&it.kind))
        || Spawner::all(dungeon, book).into_iter().any(|it| it.mob.as_ref().is_some_and(breaks));
    is_sent && dungeon.grid().find(Trait::Door).any(|(_, door)| door.properties().lock.is_some())
}

fn route_faults(routes: &[Route], builder: &mut CourseBuilder) -> Vec<StartError> {
    if routes.iter().all(|route| route.patrol) {
        return vec![StartError::NoRoute];
    }
    let usable = routes.iter().enumerate().filter(|(_, route)| !route.patrol);
    let faults = usable.filter_map(|(index, route)| {
        let name = route.name.clone();
        let gait = if route.mover == Mover::Flyer { Gait::Flies } else { Gait::Walks };
        match builder.course(index, route, gait) {
            Err([from, to]) => Some(StartError::BrokenRoute { route: name, from, to }),
            Ok(course) => (builder.courses.all[course].length() == 0)
                .then_some(StartError::ShortRoute { route: name }),
        }
    });
    faults.collect()
}

/// Takes the designer's towers off the map, one to a cell. One that no tower type has, or that
/// has no headroom, is scenery.
fn lift_towers(map: &mut Level, config: &DefenseConfig) -> Vec<TowerState> {
    let placed = map.grid().find(Trait::Tower).filter(|it| map.grid().has_headroom(it.0.cell));
    let placed = placed.filter_map(|(place, element)| {
        let (tower_type, level) = config.tower_drawn_as(element.kind().name())?;
        let mut tower = TowerState::new(place.cell, tower_type, config);
        (tower.level, tower.aim) = (level, place.cell.step(element.facing()).into());
        Some((map.id(place)?, tower))
    });
    let mut placed: Vec<_> = placed.collect();
    placed.dedup_by_key(|(id, _)| id.cell);
    placed.iter().for_each(|&(id, _)| drop(map.take(id)));
    placed.into_iter().map(|(_, tower)| tower).collect()
}
