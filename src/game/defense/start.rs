//! Setting a game up, and why a dungeon may not be playable.

use super::course::Surveyor;
use super::crowd::Crowd;
use super::state::{State, TowerState};
use super::{Defense, schedule};
use crate::dungeon::Dungeon;
use crate::game::defense::data::DefenseConfig;
use crate::game::scripted_actors::ScriptedActors;
use crate::grid::{Cell, Grid, Trait};
use crate::path::{Mover, Route};

/// Why tower defense can't be played on a dungeon. Waves count from 1 here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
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
    #[error("{0}")]
    BadNumber(String),
}

impl Defense {
    /// Sets up a game on a copy of `dungeon`. The first wave waits for the player.
    pub fn new(dungeon: &Dungeon, seed: u64) -> Result<Self, StartError> {
        Self::with_numbers(dungeon, dungeon.defense_config(), seed)
    }

    pub(super) fn with_numbers(
        dungeon: &Dungeon,
        numbers: DefenseConfig,
        seed: u64,
    ) -> Result<Self, StartError> {
        Self::set_up(dungeon, numbers, seed).map_err(|mut faults| faults.swap_remove(0))
    }

    /// The game, or every reason for which there can be none.
    pub(crate) fn set_up(
        original: &Dungeon,
        mut numbers: DefenseConfig,
        seed: u64,
    ) -> Result<Self, Vec<StartError>> {
        numbers.validate().map_err(|cause| vec![StartError::BadNumber(cause)])?;
        let (mut dungeon, routes) = (original.clone(), original.routes());
        let extras = ScriptedActors::lift(dungeon.grid_mut());
        let towers = lift_towers(dungeon.grid_mut(), &numbers);
        let sites = towers.iter().map(|tower| tower.cell);
        let mut surveyor = Surveyor::new(original.grid(), dungeon.grid(), sites);
        let mut faults = route_faults(routes, &mut surveyor);
        if !faults.is_empty() {
            return Err(faults);
        }
        if original.defense().waves.is_empty() {
            schedule::adapt_defaults(&mut numbers, routes, &mut surveyor);
        }
        let mut schedule = Vec::new();
        for (number, wave) in (1..).zip(&numbers.waves) {
            let squads = wave.groups.iter().filter_map(|group| {
                let squad = schedule::squad(number, group, &numbers, routes, &mut surveyor);
                squad.map_err(|fault| faults.push(fault)).ok()
            });
            schedule.push(squads.collect());
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let kind = |name: &String| original.catalog().kind(name);
        let mut game = Self {
            original: original.clone(),
            mob_looks: numbers.mobs.iter().map(|breed| kind(&breed.look)).collect(),
            tower_looks: (numbers.towers.iter())
                .map(|tower| tower.levels.iter().map(|level| kind(&level.look)).collect())
                .collect(),
            schedule,
            extras,
            state: State {
                seed,
                cash: numbers.cash,
                lives: numbers.lives,
                towers,
                ..State::default()
            },
            courses: surveyor.courses,
            crowd: Crowd::new(original.grid().size()),
            events: Vec::new(),
            dungeon,
            numbers,
        };
        game.refresh_cover(|_| true);
        Ok(game)
    }
}

fn route_faults(routes: &[Route], surveyor: &mut Surveyor) -> Vec<StartError> {
    if routes.iter().all(|route| route.patrol) {
        return vec![StartError::NoRoute];
    }
    let usable = routes.iter().enumerate().filter(|(_, route)| !route.patrol);
    let faults = usable.filter_map(|(index, route)| {
        let name = route.name.clone();
        match surveyor.course(index, route, route.mover == Mover::Flyer) {
            Err([from, to]) => Some(StartError::BrokenRoute { route: name, from, to }),
            Ok(course) => (surveyor.courses.all[course].length() == 0)
                .then_some(StartError::ShortRoute { route: name }),
        }
    });
    faults.collect()
}

/// Takes the designer's towers off the map, one to a cell. One that no blueprint has is scenery.
fn lift_towers(grid: &mut Grid, numbers: &DefenseConfig) -> Vec<TowerState> {
    let placed = grid.find(Trait::Tower).filter_map(|(place, element)| {
        let (blueprint, level) = numbers.tower_drawn_as(element.kind().name())?;
        let mut tower = TowerState::new(place.cell, blueprint, numbers);
        (tower.level, tower.aim) = (level, place.cell.step(element.facing()).into());
        Some((place, tower))
    });
    let mut placed: Vec<_> = placed.collect();
    placed.dedup_by_key(|(place, _)| place.cell);
    placed.iter().for_each(|(place, _)| drop(grid.take(*place)));
    placed.into_iter().map(|(_, tower)| tower).collect()
}
