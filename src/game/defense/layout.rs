//! What a dungeon gives a game to start with, checked. Making it finds no ways, so lints can
//! afford it on any map.

use super::course_builder::CourseBuilder;
use super::data::{DefenseConfig, MobDefinition};
use super::schedule::{self, Schedule};
use super::spawn_points::SpawnPoint;
use super::state::TowerState;
use super::terrain::Gait;
use super::{StartError, references};
use crate::dungeon::{Action, Dungeon};
use crate::grid::Trait;
use crate::path::{Mover, Route};
use crate::world::scripted_actors::ScriptedActors;
use crate::world::{Level, LevelId, RuleState, Rulebook, Spawner};

pub(super) struct Layout {
    /// The dungeon with its towers lifted off, before any rule has run.
    pub level: Level,
    pub config: DefenseConfig,
    pub book: Rulebook,
    pub scripted_actors: ScriptedActors,
    pub towers: Vec<TowerState>,
    pub schedule: Schedule,
    pub spawn_points: Vec<SpawnPoint>,
    /// Every kind of mob that waves and spawners send, and that those summon.
    pub mob_types: Vec<usize>,
    pub builder: CourseBuilder,
}

impl Layout {
    /// That of `original`, or every reason for which it can't be played.
    pub fn new(original: &Dungeon, mut config: DefenseConfig) -> Result<Self, Vec<StartError>> {
        config.validate().map_err(|cause| vec![StartError::BadNumber(cause)])?;
        let (mut level, routes) = (Level::new(original.clone()), original.routes());
        let scripted_actors = ScriptedActors::lift(&mut level);
        let towers = lift_towers(&mut level, &config);
        let taken = towers.iter().map(|tower| tower.cell).collect();
        let book = Rulebook::new(original);
        let moves_mobs = |it: &Action| matches!(it, Action::Teleport(_) | Action::GoToLevel(_));
        let can_change = book.changes_map()
            || original.actions().any(moves_mobs)
            || has_doors_to_break(original, &book, &config);
        let (designed, cleared) = (original.open_grid(), level.dungeon().open_grid());
        let mut builder = CourseBuilder::new(designed, cleared, taken, can_change);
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
        Ok(Self {
            level,
            config,
            book,
            scripted_actors,
            towers,
            schedule,
            spawn_points,
            mob_types,
            builder,
        })
    }
}

fn mob_types(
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
            Ok(course) => builder.plans[course]
                .ends_where_it_starts()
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
