//! How the hero comes into a dungeon: at the start, or by stairs.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use super::hero_rules::HeroRules;
use super::mobs::March;
use super::moving::Explorer;
use super::tuning::Tuning;
use super::{Event, Walk};
use crate::dungeon::Dungeon;
use crate::game::scripted_actors::ScriptedActors;
use crate::game::{Figure, Position, Role};
use crate::grid::{Area, Cell, Direction, Grid, Trait};
use crate::path::{Mover, Moves, Pathfinder, Step, Validator};
use crate::sight::Discovery;

/// Why the hero can't come into a dungeon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// No cell can be walked on.
    #[error("the dungeon has no floor to stand on")]
    NoFloor,
    /// Stairs name an id that no element has.
    #[error("the stairs lead to \"{0}\", but nothing in that dungeon has this id")]
    UnknownMarker(String),
    /// Stairs name an element that has no free floor under it or beside it.
    #[error("the stairs lead to \"{0}\", but there is no room to stand there")]
    BlockedMarker(String),
}

impl Walk {
    /// Starts a walk on a copy of `dungeon`, at its start marker or else in its largest connected
    /// area. The first tick tells of what the hero finds there.
    pub fn new(dungeon: &Dungeon) -> Result<Self, StartError> {
        let (mut dungeon, tuning) = (dungeon.clone(), Tuning::built_in());
        let marker = dungeon.grid().find(Trait::Start).next();
        let marker = marker.map(|(place, element)| (place.cell, element.facing()));
        let extras = ScriptedActors::lift(dungeon.grid_mut());
        let mut bystanders = lift_figures(dungeon.grid_mut());
        let grid = dungeon.grid();
        let mut walking = Pathfinder::new(grid, HeroRules::default());
        let start = marker
            .and_then(|(cell, facing)| landing(&walking, grid, cell, facing))
            .or_else(|| roomy_start(&mut walking, grid))
            .ok_or(StartError::NoFloor)?;
        let hero = match bystanders.iter().position(|figure| figure.position.from == start) {
            Some(index) => Figure { role: Role::Player, flies: false, ..bystanders.remove(index) },
            None => Figure {
                role: Role::Player,
                kind: dungeon.catalog().kind(&tuning.hero.kind),
                facing: marker.map(|(_, facing)| facing).unwrap_or_default(),
                position: Position::at(start),
                flies: false,
            },
        };
        let mut walk = Self {
            ticks: 0,
            has_begun: false,
            hero: Explorer::new(hero),
            flyer: None,
            bystanders,
            extras,
            marches: March::all(&dungeon, &tuning),
            start,
            locks: cells_with_locks(grid),
            notes_shown: BTreeSet::new(),
            discovery: Discovery::new(grid.size()),
            view_is_stale: true,
            walking: RefCell::new(walking),
            flying: OnceCell::new(),
            events: Vec::new(),
            dungeon,
            tuning,
        };
        walk.march_mobs();
        walk.events = walk.conclude();
        Ok(walk)
    }

    /// Brings the hero of `previous` here, with its keys: to the element whose id is `marker`, or
    /// else to the start. This may be a new walk, or one that was kept from an earlier visit.
    pub fn arrive_from(
        &mut self,
        previous: &Self,
        marker: Option<&str>,
    ) -> Result<Vec<Event>, StartError> {
        let cell = self.landing_at(marker)?;
        if !std::mem::replace(&mut self.has_begun, true) {
            // The hero was never at this dungeon's start, and has seen nothing from there.
            self.discovery = Discovery::new(self.discovery.size());
        }
        self.hero.figure = previous.hero().clone();
        self.hold_keys(previous.keys());
        self.put_hero(cell);
        Ok(self.conclude())
    }

    /// Lets the hero find what is at the start, once it is clear that no stairs lead elsewhere.
    pub(super) fn begin(&mut self) {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.reach(Mover::Walker, self.start, false);
        }
    }

    pub(super) fn take_stairs(&mut self, cell: Cell) {
        let grid = self.dungeon.grid();
        let stairs = grid.elements_at(cell).find(|(_, element)| element.has(Trait::Stairs));
        let Some((place, _)) = stairs else { return };
        let anchor = grid.whole(place).first().and_then(|&anchor| grid.element(anchor));
        let Some(destination) = anchor.and_then(|it| it.properties().leads_to.clone()) else {
            return self.events.push(Event::StairsLeadNowhere);
        };
        if destination.file.is_some() {
            self.events.push(Event::StairsTaken { destination });
        } else if let Ok(cell) = self.landing_at(destination.marker.as_deref()) {
            self.events.push(Event::StairsTaken { destination });
            self.put_hero(cell);
        } else {
            self.events.push(Event::StairsLeadNowhere);
        }
    }

    fn put_hero(&mut self, cell: Cell) {
        self.hero = Explorer::new(Figure { position: Position::at(cell), ..self.hero().clone() });
        self.flyer = None;
        self.reach(Mover::Walker, cell, false);
    }

    fn landing_at(&self, marker: Option<&str>) -> Result<Cell, StartError> {
        let Some(id) = marker else { return Ok(self.start) };
        let grid = self.dungeon.grid();
        let place = grid.find_id(id).ok_or_else(|| StartError::UnknownMarker(id.to_owned()))?;
        let facing = grid.element(place).map(|it| it.facing_in(place.zone)).unwrap_or_default();
        landing(&self.walking.borrow(), grid, place.cell, facing)
            .ok_or_else(|| StartError::BlockedMarker(id.to_owned()))
    }
}

/// `cell` if it is free, or else a free neighbour, the one in front first.
fn landing(
    walking: &Pathfinder<HeroRules>,
    grid: &Grid,
    cell: Cell,
    front: Direction,
) -> Option<Cell> {
    let steps = (0..4).map(|turns| Step::new(grid, cell, front.turned(turns)));
    let beside = steps.filter(|&step| walking.validator().cost(step).is_some()).map(|step| step.to);
    std::iter::once(cell).chain(beside).find(|&cell| walking.can_stand(cell))
}

/// Takes the figures off the map.
fn lift_figures(grid: &mut Grid) -> Vec<Figure> {
    let places: Vec<_> = grid.find(Trait::Figure).map(|(place, _)| place).collect();
    // From the top of each stack down, so that the places below stay true.
    let lifted = places.into_iter().rev().filter_map(|place| {
        let element = grid.take(place)?;
        Some(Figure::standing(grid, place, &element))
    });
    let mut figures: Vec<_> = lifted.collect();
    figures.reverse();
    figures
}

fn cells_with_locks(grid: &Grid) -> Vec<Cell> {
    grid.blocks()
        .filter(|(_, block)| {
            block.has_properties() && block.elements().any(|(_, it)| it.is_locked())
        })
        .map(|(cell, _)| cell)
        .collect()
}

/// The heart of the largest connected area or, if that is in a passage, the nearest open floor.
fn roomy_start(walking: &mut Pathfinder<HeroRules>, grid: &Grid) -> Option<Cell> {
    const FARTHEST: u16 = 16;
    let heart = walking.heart_of_largest_region()?;
    let is_roomy = |&cell: &Cell| {
        let is_open =
            |side| walking.can_stand(cell.step(side)) && !grid.edge(cell, side).stops_sight();
        Direction::ALL.into_iter().all(is_open)
    };
    let mut near = Vec::from_iter(Area::from(heart).grown(FARTHEST).cells().filter(is_roomy));
    near.sort_by_key(|cell| cell.x.abs_diff(heart.x) + cell.y.abs_diff(heart.y));
    let is_reached = |&cell: &Cell| walking.any_path(heart, cell, Moves::FourWay).is_some();
    near.into_iter().find(is_reached).or(Some(heart))
}
