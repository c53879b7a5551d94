//! The level that the hero is on, with all that follows from its dungeon and the walk's state.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::StartError;
use super::config::WalkConfig;
use super::mobs::MobRoute;
use super::roaming::Roaming;
use super::state::State;
use crate::dungeon::{Action, Dungeon};
use crate::grid::{Area, Cell, Direction, Element, Grid, Trait};
use crate::path::{Mover, Moves, Pathfinder};
use crate::sight::Discovery;
use crate::world::scripted_actors::ScriptedActors;
use crate::world::{
    Figure, Keys, Level, LevelChange, LevelId, Position, RuleState, Rulebook, Walker,
};

#[derive(Clone, Debug)]
pub(super) struct LoadedLevel {
    pub level: Level,
    pub book: Arc<Rulebook>,
    /// The hero of a walk that begins here. Stairs with no marker lead to where it stands.
    pub hero: Figure,
    pub bystanders: Vec<Figure>,
    pub actors: ScriptedActors,
    pub mobs: Vec<MobRoute>,
    pub roaming: Roaming,
    /// Whether a trap, a mob or a rule here can hurt.
    pub is_dangerous: bool,
    pub discovery: Discovery,
    // A search writes only to its own scratch memory, so `validate` stays pure.
    pub walking: RefCell<Pathfinder<Walker>>,
    pub flying: OnceCell<RefCell<Pathfinder<Mover>>>,
    /// The cells with a lock in them, whose moves a new key may change.
    locks: Vec<Cell>,
}

impl LoadedLevel {
    /// A copy of `dungeon`, as play begins. Its figures are lifted off the map, but for those that
    /// speak or that rules name.
    pub fn new(dungeon: &Dungeon, config: &WalkConfig) -> Result<Self, StartError> {
        let (designed, mut level) = (dungeon.grid(), Level::new(dungeon.clone()));
        let marker = designed.find(Trait::Start).next().map(|(at, it)| (at.cell, it.facing()));
        let book = Arc::new(Rulebook::new(dungeon));
        let mut roaming = Roaming::new(&mut level, &book, config);
        let actors = ScriptedActors::lift(&mut level);
        let stays = |figure: &Element| {
            let properties = figure.properties();
            let speaks = properties.text.is_some() && !figure.has(Trait::Monster);
            let is_named = properties.id.as_deref().is_some_and(|id| book.id(id).is_some());
            properties.starts_hidden || is_named || speaks && config.danger.is_some()
        };
        let still = level.take_figures(|it| !stays(it));
        book.bar_doors(&mut level);
        let locks = cells_with_locks(level.grid());
        RuleState::default().apply(&book, LevelId::default(), &mut level);
        roaming.take_routes(dungeon, &book);
        let hurts = dungeon.actions().any(|it| matches!(it, Action::Hurt(_)));
        let is_dangerous =
            hurts || roaming.is_dangerous(dungeon) || designed.find(Trait::Trap).next().is_some();
        let mut bystanders =
            Vec::from_iter(still.iter().map(|(at, it)| Figure::standing(designed, *at, it)));
        let grid = level.grid();
        let mut walking = Pathfinder::new(grid, Walker::default());
        let start = marker
            .and_then(|(cell, facing)| walking.validator().landing(grid, cell, facing))
            .or_else(|| {
                // With rules, it is where the lints take it to be.
                let middle = (!dungeon.rules().is_empty()).then(|| level.middle()).flatten();
                let middle = middle
                    .and_then(|it| walking.validator().landing(grid, it, Direction::default()));
                let center = middle.or_else(|| walking.center_of_largest_region())?;
                Some(roomy_start(&mut walking, grid, center))
            })
            .ok_or(StartError::NoFloor)?;
        let hero = match bystanders.iter().position(|figure| figure.position.from == start) {
            Some(index) => bystanders.remove(index),
            None => Figure::player(
                dungeon.catalog().kind(&config.hero.kind),
                Position::at(start),
                marker.map(|(_, facing)| facing).unwrap_or_default(),
            ),
        };
        Ok(Self {
            hero,
            bystanders,
            actors,
            mobs: MobRoute::all(level.dungeon(), &roaming, config),
            roaming,
            is_dangerous,
            book,
            discovery: Discovery::new(grid.size()),
            walking: RefCell::new(walking),
            flying: OnceCell::new(),
            locks,
            level,
        })
    }

    /// This level, which is `id`, as the hero of `state` has left it.
    pub fn restored(mut self, state: &State, id: LevelId) -> Self {
        let changes = state.levels.get(&id).map_or(&[][..], |level| &level.changes);
        // A door may have been opened before it was hidden, or after it was shown.
        self.book.elements().for_each(|(id, _)| _ = self.level.set_shown(id, true));
        changes.iter().for_each(|change| change.apply_to(&mut self.level));
        state.adventure.rules.apply(&self.book, id, &mut self.level);
        self.update_searches(changes, &state.keys);
        self.discovery.look(state.seen.get(&id).into_iter().flatten().copied());
        self
    }

    /// Tells the pathfinders of `changes`, which the level has had, and of the hero's `keys`.
    pub fn update_searches(&mut self, changes: &[LevelChange], keys: &Keys) {
        let walking = self.walking.get_mut();
        walking.update(self.level.grid());
        for change in changes {
            if let &LevelChange::SecretFound(edge) = change {
                walking.revise(&[edge.cell], |walker| _ = walker.secrets.insert(edge));
            }
        }
        if walking.validator().keys != *keys {
            walking.revise(&self.locks, |walker| walker.keys = keys.clone());
        }
        if let Some(flying) = self.flying.get_mut() {
            flying.get_mut().update(self.level.grid());
        }
    }

    /// Where stairs to `marker` put the hero: at the element with that id, or else at the start.
    pub fn landing(&self, marker: Option<&str>) -> Result<Cell, StartError> {
        let Some(marker) = marker else { return Ok(self.hero.position.from) };
        self.walking.borrow().validator().landing_at(self.level.grid(), marker)
    }
}

fn cells_with_locks(grid: &Grid) -> Vec<Cell> {
    let locks = grid.elements_with_properties().filter(|(_, it)| it.properties().lock.is_some());
    locks.map(|(place, _)| place.cell).collect()
}

/// `center` or, if that is in a passage, the nearest open floor.
fn roomy_start(walking: &mut Pathfinder<Walker>, grid: &Grid, center: Cell) -> Cell {
    const FARTHEST: u16 = 16;
    let is_roomy = |&cell: &Cell| {
        let is_open =
            |side| walking.can_stand(cell.step(side)) && !grid.edge(cell, side).stops_sight();
        Direction::ALL.into_iter().all(is_open)
    };
    let mut near = Vec::from_iter(Area::from(center).grown(FARTHEST).cells().filter(is_roomy));
    near.sort_by_key(|cell| cell.x.abs_diff(center.x) + cell.y.abs_diff(center.y));
    let is_reached = |&cell: &Cell| walking.any_path(center, cell, Moves::FourWay).is_some();
    near.into_iter().find(is_reached).unwrap_or(center)
}
