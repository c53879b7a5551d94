//! Mobs that choose each step as they go: those that chase the hero, those from spawners, and those
//! whose way the rules can close. They set off no rule, so the proof holds whatever they do.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::config::WalkConfig;
use super::{Event, Walk};
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Direction, Element, Grid, GridBlock, Part, Trait, Value};
use crate::path::{Footing, Mover, Moves, Pathfinder, Route, Step, Validator};
use crate::sight::can_see;
use crate::world::{
    Effect, ElementId, Figure, Level, Position, Role, Rulebook, Spawner, facing_between, is_step,
    side_between, ticks_of,
};

/// The most on one level. No more spawn until one has gone.
const MAX_MOBS: usize = 256;
/// How many ticks a mob with no way to go waits before it looks again.
const PAUSE: u64 = 20;

/// A release freezes this shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mob {
    kind: String,
    /// The index of its route. Without one, it guards its `post`.
    route: Option<usize>,
    /// Which of the route's stops it is making for.
    stop: usize,
    post: Cell,
    /// The figure that it was placed as, which rules may hide.
    figure: Option<ElementId>,
    position: Position,
    facing: Direction,
    chases: bool,
    /// Where it last saw the hero.
    quarry: Option<Cell>,
    /// The level's tick before which it stands still.
    rests_until: u64,
}

impl Mob {
    fn new(kind: &str, post: Cell, facing: Direction, route: Option<usize>, chases: bool) -> Self {
        let (kind, position) = (kind.to_owned(), Position::at(post));
        let (stop, figure, quarry, rests_until) = Default::default();
        Self { kind, route, stop, post, figure, position, facing, chases, quarry, rests_until }
    }

    pub fn fits(&self, level: &Dungeon) -> bool {
        let Position { from, to, progress } = self.position;
        let mut cells = [from, to, self.post].into_iter().chain(self.quarry);
        self.route.is_none_or(|it| it < level.routes().len())
            && self.stop <= usize::from(u16::MAX) << 16
            && progress < Position::STEP
            && cells.all(|cell| level.grid().contains(cell))
    }
}

/// A route's rules of movement, for mobs that leave secret doors and those with an id closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct MobMoves(Mover, Footing);

impl Validator for MobMoves {
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        let is_special = |door: &Element| {
            door.properties().id.is_some() || door.is_large() || door.has(Trait::Secret)
        };
        let mut doors = step.edge_elements().filter(|(_, it)| it.has(Trait::Door) && !it.is_open());
        let is_left = step.edge().is_closed() && doors.any(|(_, door)| is_special(door));
        self.0.and(self.1.for_mover(self.0)).cost(step).filter(|_| !is_left)
    }

    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        self.0.admits(cell, block) && self.1.admits(cell, block)
    }

    fn least_cost(&self) -> u32 {
        1
    }

    fn flies(&self) -> bool {
        self.0.flies()
    }
}

/// Where one level's roaming mobs come from, and their pathfinders.
#[derive(Clone, Debug, Default)]
pub(super) struct Roaming {
    /// Those that are there when play begins, but for the routes' own.
    first: Vec<Mob>,
    /// What each spawner sends out.
    spawners: FxHashMap<ElementId, Mob>,
    /// The routes that send out roaming mobs by themselves.
    routes: Vec<usize>,
    finders: FxHashMap<MobMoves, Pathfinder<MobMoves>>,
}

impl Roaming {
    /// Finds the spawners of `level`, and lifts the figures that chase off it.
    pub fn new(level: &mut Level, book: &Rulebook, config: &WalkConfig) -> Self {
        let mut roaming = Self::default();
        if config.danger.is_none() {
            return roaming;
        }
        let dungeon = level.dungeon().clone();
        for (place, element) in dungeon.elements_stating(&["chases", "at_start"]) {
            let id = ElementId::designed_at(place);
            let Spawner { mob: kind, route, at_start, .. } = Spawner::of(&dungeon, id, element);
            let chases = dungeon.fields_of(element).stated("chases") == Some(&Value::Bool(true));
            let mob = |kind| Mob::new(kind, place.cell, element.facing(), route, true);
            if element.has(Trait::Monster) && chases && element.part() == Part::ANCHOR {
                roaming.first.push(Mob { figure: Some(id), ..mob(element.kind().name()) });
                level.take(id);
            } else if at_start || book.spawns_from(id) {
                let usual =
                    route.map_or(&*config.mob.kind, |it| config.mob_of(&dungeon.routes()[it]));
                let mob = mob(kind.as_deref().unwrap_or(usual));
                roaming.first.extend(at_start.then(|| mob.clone()));
                roaming.spawners.insert(id, mob);
            }
        }
        roaming
    }

    /// Takes on the routes whose mobs can be disturbed. A spawner's route has no mobs of its own.
    pub fn take_routes(&mut self, dungeon: &Dungeon, book: &Rulebook) {
        let routes = dungeon.routes().iter().enumerate();
        let own =
            routes.filter(|&(index, it)| (it.chases || !book.is_empty()) && !self.has_route(index));
        self.routes = own.map(|(index, _)| index).collect();
    }

    pub fn has_route(&self, index: usize) -> bool {
        let mut placed = self.spawners.values().chain(&self.first);
        self.routes.contains(&index) || placed.any(|it| it.route == Some(index))
    }

    pub fn is_dangerous(&self, dungeon: &Dungeon) -> bool {
        !self.first.is_empty()
            || !self.spawners.is_empty()
            || dungeon.routes().iter().any(|it| it.chases)
    }

    /// The next cell on the way from `from` to the nearest of `goal`.
    fn next_cell(&mut self, grid: &Grid, moves: MobMoves, from: Cell, goal: Area) -> Option<Cell> {
        let finder = self.finders.entry(moves).or_insert_with(|| Pathfinder::new(grid, moves));
        finder.update(grid);
        let on_foot = (goal.min() != goal.max()).then(|| finder.between_areas(from.into(), goal));
        let path = on_foot
            .flatten()
            .or_else(|| finder.path_with_teleporters(from, goal.center(), Moves::FourWay));
        path?.cells().get(1).copied()
    }
}

impl Walk {
    pub(super) fn roaming_figures(&self) -> impl Iterator<Item = Figure> {
        let mobs = self.state.adventure.mobs.get(&self.state.level).into_iter().flatten();
        mobs.filter(|mob| self.is_present(mob)).map(|mob| Figure {
            role: if mob.quarry.is_some() { Role::Chaser } else { Role::Mob },
            kind: self.dungeon().catalog().kind(&mob.kind),
            facing: mob.facing,
            position: mob.position,
            flies: self.route_of(mob).is_some_and(|it| it.mover == Mover::Flyer),
        })
    }

    /// Sets out the mobs of a level that the hero has not been to.
    pub(super) fn start_mobs(&mut self) {
        let Roaming { first, routes, .. } = &self.loaded.roaming;
        let is_needed = !first.is_empty() || !routes.is_empty();
        if is_needed && !self.state.adventure.mobs.contains_key(&self.state.level) {
            self.state
                .adventure
                .mobs
                .insert(self.state.level, first.iter().take(MAX_MOBS).cloned().collect());
            self.send_out_mobs(true);
        }
    }

    pub(super) fn spawn_mob(&mut self, spawner: ElementId) {
        if let Some(mob) = self.loaded.roaming.spawners.get(&spawner).cloned() {
            self.add_mob(mob);
        }
    }

    pub(super) fn move_mobs(&mut self) {
        let Some(mobs) = self.state.adventure.mobs.get_mut(&self.state.level) else { return };
        let mut mobs = std::mem::take(mobs);
        mobs.retain_mut(|mob| !self.is_present(mob) || self.move_mob(mob));
        self.state.adventure.mobs.insert(self.state.level, mobs);
        if self.level_ticks().is_multiple_of(self.setup.config.spawn_ticks()) {
            self.send_out_mobs(false);
        }
    }

    /// Each route sends a mob, unless one of its own is waiting for a way.
    fn send_out_mobs(&mut self, with_patrols: bool) {
        for index in self.loaded.roaming.routes.clone() {
            let route = &self.dungeon().routes()[index];
            let Some(first) = route.stops().next().filter(|_| with_patrols || !route.patrol) else {
                continue;
            };
            let can_stand = |&cell: &Cell| route.mover.admits(cell, self.grid().block(cell));
            let post = [first.center()].into_iter().chain(first.cells()).find(can_stand);
            let mut mobs = self.state.adventure.mobs.get(&self.state.level).into_iter().flatten();
            if let Some(post) = post
                && !mobs.any(|it| it.route == Some(index) && !it.position.is_moving())
            {
                let kind = self.setup.config.mob_of(route);
                self.add_mob(Mob::new(kind, post, Direction::default(), Some(index), route.chases));
            }
        }
    }

    fn add_mob(&mut self, mob: Mob) {
        let mobs = self.state.adventure.mobs.entry(self.state.level).or_default();
        mobs.extend((mobs.len() < MAX_MOBS).then_some(mob));
    }

    /// Lets a tick pass for `mob`, and returns false once it has left by the end of its route.
    fn move_mob(&mut self, mob: &mut Mob) -> bool {
        let (now, config) = (self.level_ticks(), &self.setup.config);
        if now < mob.rests_until {
            return true;
        }
        let (hero, danger) =
            (self.state.hero.position.cell(), config.danger.filter(|_| mob.chases));
        if let Some(danger) = danger
            && mob.position.cell() == hero
            && !self.setup.is_harmless
            && self.state.ticks >= self.state.adventure.safe_until
        {
            let rest = u64::from(ticks_of(danger.rest_milliseconds));
            (mob.rests_until, self.state.adventure.safe_until) =
                (now + rest, self.state.ticks + rest);
            self.effects.push(Effect::Hurt(danger.mob_damage));
            return true;
        }
        if mob.position.is_moving() {
            let chase_speed = danger.filter(|_| mob.quarry.is_some()).map(|it| it.chase_speed);
            mob.position.progress += chase_speed.unwrap_or(config.mob.speed);
            if mob.position.progress < Position::STEP {
                return true;
            }
            mob.position = Position::at(mob.position.to);
        }
        let cell = mob.position.from;
        let distance = |other: Cell| (cell.x - other.x).pow(2) + (cell.y - other.y).pow(2);
        let is_near = danger.is_some_and(|it| distance(hero) <= i32::from(it.mob_sight).pow(2));
        let seen = (is_near && can_see(self.grid(), cell, hero)).then_some(hero);
        let quarry = seen.or(mob.quarry.filter(|&it| it != cell));
        let (mover, footing) =
            self.route_of(mob).map_or(Default::default(), |it| (it.mover, it.footing));
        // No road holds a mob that chases.
        let moves =
            MobMoves(mover, if footing == Footing::Road { Footing::AnyGround } else { footing });
        let grid = self.loaded.level.grid();
        let chase =
            quarry.and_then(|it| self.loaded.roaming.next_cell(grid, moves, cell, it.into()));
        let quarry = quarry.filter(|&it| chase.is_some() || it == cell);
        self.events.extend((quarry.is_some() && mob.quarry.is_none()).then_some(Event::Spotted));
        mob.quarry = quarry;
        let next = match (quarry, self.next_stop(mob)) {
            (Some(_), _) => chase,
            (None, None) => return false,
            (None, Some(goal)) => {
                let (grid, roaming) = (self.loaded.level.grid(), &mut self.loaded.roaming);
                let by_route = roaming.next_cell(grid, MobMoves(mover, footing), cell, goal);
                // A chase may have led it off its road.
                by_route
                    .or_else(|| roaming.next_cell(grid, moves, cell, goal).filter(|_| mob.chases))
            }
        };
        let Some(next) = next else {
            mob.rests_until = now + PAUSE;
            return true;
        };
        if !is_step(self.grid(), cell, next, moves.flies()) {
            mob.position = Position::at(next);
            return true;
        }
        mob.position.to = next;
        mob.facing = facing_between(self.grid(), cell, next).unwrap_or(mob.facing);
        if let Some(side) = side_between(self.grid(), cell, next).filter(|_| !moves.flies()) {
            self.interact(|it| it.open_doors(side));
        }
        true
    }

    /// Where `mob` is bound when it chases nobody, unless it has come to the end of its route.
    fn next_stop(&self, mob: &mut Mob) -> Option<Area> {
        let Some(route) = self.route_of(mob) else { return Some(mob.post.into()) };
        if route.stops().nth(mob.stop).is_some_and(|it| it.contains(mob.position.from)) {
            mob.stop += 1;
        }
        if route.patrol && route.stops().nth(mob.stop).is_none() {
            mob.stop = 0;
        }
        route.stops().nth(mob.stop)
    }

    fn route_of(&self, mob: &Mob) -> Option<&Route> {
        self.dungeon().routes().get(mob.route?)
    }

    fn is_present(&self, mob: &Mob) -> bool {
        let rules = &self.state.adventure.rules;
        mob.figure.is_none_or(|id| rules.is_shown(&self.loaded.book, self.state.level, id))
    }
}
