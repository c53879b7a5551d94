//! The map as each sort of mob can cross it, now and as rules may leave it.

use std::sync::Arc;

use super::data::MobDefinition;
use crate::grid::{Area, Cell, Changes, Direction, Grid, GridBlock, Trait};
use crate::path::{
    Both, Footing, Landings, Mover, Pathfinder, Step, Validator, can_stand, steps_from,
};

pub(super) type Movement = Both<Gait, Footing>;

/// How a mob gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Walks,
    /// It walks, and no lock stops it.
    BreaksDoors,
    Flies,
}

impl Gait {
    pub fn of(mob: &MobDefinition) -> Self {
        match mob.door_time() {
            Some(_) => Self::BreaksDoors,
            None if mob.flies => Self::Flies,
            None => Self::Walks,
        }
    }

    #[inline]
    pub fn mover(self) -> Mover {
        if self == Self::Flies { Mover::Flyer } else { Mover::Walker }
    }
}

impl Validator for Gait {
    #[inline]
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        match self {
            Self::BreaksDoors => (!step.edge().is_wall() && step.is_climbable()).then_some(1),
            _ => self.mover().cost(step),
        }
    }

    #[inline]
    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        self.mover().admits(cell, block)
    }

    fn least_cost(&self) -> u32 {
        1
    }

    #[inline]
    fn flies(&self) -> bool {
        *self == Self::Flies
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Step(Cell),
    /// By the teleporter that it stands on.
    Jump(Cell),
    Wait,
}

/// One state of the map, compiled for one sort of mover.
#[derive(Clone, Debug)]
pub(super) struct Terrain {
    pub grid: Grid,
    pub finder: Pathfinder<Movement>,
    pub landings: Landings,
    /// The moves that it has beyond those of the map that routes were traced on.
    pub shortcuts: Vec<[Cell; 2]>,
    traced_on: Arc<TracedMap>,
}

/// The map that routes were traced on, and the rules that they were traced by.
#[derive(Debug)]
pub(super) struct TracedMap {
    pub grid: Grid,
    pub movement: Movement,
    pub landings: Landings,
}

/// The map as it is now and, if rules change it, with every way open that they can open.
#[derive(Clone, Debug)]
pub(super) struct Terrains {
    pub present: Arc<Terrain>,
    pub open: Option<Arc<Terrain>>,
}

impl Terrain {
    pub fn new(grid: &Grid, movement: Movement, traced_on: TracedMap) -> Self {
        Self::of(grid, Pathfinder::new(grid, movement), Arc::new(traced_on))
    }

    pub fn updated(&self, grid: &Grid) -> Self {
        let mut finder = self.finder.clone();
        finder.update(grid);
        Self::of(grid, finder, self.traced_on.clone())
    }

    fn of(grid: &Grid, mut finder: Pathfinder<Movement>, traced_on: Arc<TracedMap>) -> Self {
        let landings = finder.landings();
        let mut shortcuts =
            steps_beyond((grid, finder.validator()), (&traced_on.grid, &traced_on.movement));
        let jumps = landings.iter().filter(|&(from, to)| traced_on.landings.get(from) != Some(to));
        shortcuts.extend(jumps.map(|(&from, &to)| [from, to]));
        Self { grid: grid.clone(), finder, landings, shortcuts, traced_on }
    }

    pub fn allows(&self, from: Cell, next: Move) -> bool {
        match next {
            Move::Step(to) => self.finder.has_step(from, to),
            Move::Jump(to) => self.landings.get(&from) == Some(&to),
            Move::Wait => true,
        }
    }

    /// Where each step on foot from `cell` ends, and its cost.
    pub fn steps_from(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> {
        steps_from(&self.grid, self.finder.validator(), cell)
    }

    /// Its steps on foot that `other` lacks, or has at a higher cost.
    pub fn steps_beyond(&self, other: &Self) -> Vec<[Cell; 2]> {
        steps_beyond((&self.grid, self.finder.validator()), (&other.grid, other.finder.validator()))
    }

    /// A cost that no way from `cell` to `goal` is below.
    pub fn least_cost(&self, cell: Cell, goal: Area) -> u32 {
        let gap = |at: i32, min: i32, max: i32| (min - at).max(at - max).max(0) as u32;
        let (min, max) = (goal.min(), goal.max());
        let steps = gap(cell.x, min.x, max.x) + gap(cell.y, min.y, max.y);
        if self.landings.is_empty() { steps } else { 0 }
    }

    /// A part of the map that holds every way from `cell` to `goal` that costs `cost` or less.
    pub fn bounds_of_ways(&self, cell: Cell, goal: Area, cost: u32) -> Area {
        // A way that goes a cell further out must also come back.
        let margin = cost.saturating_sub(self.least_cost(cell, goal)) / 2;
        match self.landings.is_empty() {
            true => self.around(goal.union(cell.into()), margin),
            false => self.grid.area(),
        }
    }

    /// The part of the map within `margin` of `area`, on all storeys.
    pub fn around(&self, area: Area, margin: u32) -> Area {
        let grown = area.grown(margin.try_into().unwrap_or(u16::MAX)).through(self.grid.levels());
        grown.intersection(self.grid.area()).unwrap_or(self.grid.area())
    }
}

impl Terrains {
    /// `cells`, and where the teleporters in them lead now.
    pub fn with_landings(&self, mut cells: Vec<Cell>) -> Vec<Cell> {
        let landings = cells.iter().filter_map(|cell| self.present.landings.get(cell).copied());
        cells.extend(Vec::from_iter(landings));
        cells
    }
}

/// The steps that there are on one map for one mover, and on the other for the other only at a
/// higher cost or not at all. Standing in a cell counts as a step to itself.
fn steps_beyond(one: (&Grid, &Movement), other: (&Grid, &Movement)) -> Vec<[Cell; 2]> {
    let steps = |(grid, movement): (&Grid, &Movement), cell| {
        let all = steps_from(grid, movement, cell).chain([(cell, 0)]);
        Vec::from_iter(can_stand(grid, movement, cell).then_some(all).into_iter().flatten())
    };
    let mut changed = match one.0.changes_since(other.0) {
        Changes::Cells(cells) => cells,
        Changes::Resized => one.0.area().cells().collect(),
    };
    if one.1 != other.1 {
        // The gaits of those who follow one route differ only at locked doors.
        changed.extend(
            one.0
                .find(Trait::Door)
                .filter(|(_, door)| door.is_locked())
                .map(|(place, _)| place.cell),
        );
    }
    // A floor changes the headroom of its column, and so the steps of every storey.
    let columns = changed
        .into_iter()
        .flat_map(|cell| Direction::ALL.into_iter().map(move |side| cell.step(side)).chain([cell]));
    let cells = columns.flat_map(|cell| one.0.levels().map(move |level| cell.on(level)));
    let beyond = cells.flat_map(|from| {
        let known = steps(other, from);
        let is_new =
            move |&(to, cost): &(Cell, u32)| !known.iter().any(|it| it.0 == to && it.1 <= cost);
        steps(one, from).into_iter().filter(is_new).map(move |(to, _)| [from, to])
    });
    beyond.collect()
}
