//! The main way through a finished map, the floor beside it, and the steps that nothing goes round.

use smallvec::SmallVec;

use super::config::PUZZLES;
use crate::grid::{Cell, Direction, Flood, Grid, Trait, Zone};
use crate::path::{Mover, Step, Validator, step_to, steps_from};

/// Where one step from `cell` leads, with no key and no secret door.
pub(super) fn neighbours(grid: &Grid, cell: Cell) -> SmallVec<[Cell; 6]> {
    let walker = Mover::Walker.and(|step: Step| (!step.edge().is_secret()).then_some(0));
    steps_from(grid, &walker, cell).map(|(to, _)| to).collect()
}

/// The floor that a hero walks to from the start.
pub(super) struct Floor {
    steps: Flood<u32>,
    /// Nearest first.
    pub cells: Vec<Cell>,
}

impl Floor {
    pub fn around(grid: &Grid, start: Cell) -> Self {
        let (mut steps, mut cells) = (Flood::new(grid.area()), Vec::new());
        steps.seed(start, 0);
        while let Some((cell, count)) = steps.pop() {
            cells.push(cell);
            neighbours(grid, cell).into_iter().for_each(|to| _ = steps.seed(to, count + 1));
        }
        Self { steps, cells }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.steps.contains(cell)
    }

    /// A shortest way from the start to `end`.
    fn way_to(&self, grid: &Grid, end: Cell) -> Vec<Cell> {
        let mut way = Vec::from_iter(std::iter::successors(Some(end), |&cell| {
            let fewer = Some(self.steps.get(cell)?.checked_sub(1)?);
            neighbours(grid, cell).into_iter().find(|&it| self.steps.get(it) == fewer)
        }));
        way.reverse();
        way
    }
}

/// A cell off the main way.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub cell: Cell,
    /// The place in the way of the cell that it is nearest to.
    pub along: u32,
    /// How many steps it is from there.
    pub aside: u32,
}

pub(super) struct Survey {
    /// From the start to the exit.
    pub way: Vec<Cell>,
    /// Those that are near the way.
    pub spots: Vec<Spot>,
    /// The places in `way` whose next step is the only way on.
    pub bottlenecks: Vec<u32>,
}

impl Survey {
    pub fn of(grid: &Grid, floor: &Floor, exit: Cell) -> Self {
        let (way, mut nearest) = (floor.way_to(grid, exit), Flood::new(grid.area()));
        (0..).zip(&way).for_each(|(along, &cell)| _ = nearest.seed(cell, (along, 0)));
        // For each place in the way, the farthest that a detour from there joins it again.
        let (mut rejoins, mut spots) = (vec![0; way.len()], Vec::new());
        while let Some((cell, (along, aside))) = nearest.pop() {
            if (1..=PUZZLES.aside).contains(&aside) {
                spots.push(Spot { cell, along, aside });
            }
            for to in neighbours(grid, cell) {
                nearest.seed(to, (along, aside + 1));
                if let Some((other, _)) = nearest.get(to).filter(|it| aside + it.1 > 0) {
                    rejoins[along as usize] = rejoins[along as usize].max(other);
                }
            }
        }
        let (mut farthest, mut bottlenecks) = (0, Vec::new());
        for (along, &other) in (0..).zip(&rejoins[..way.len() - 1]) {
            farthest = other.max(farthest);
            bottlenecks.extend((farthest <= along).then_some(along));
        }
        Self { way, spots, bottlenecks }
    }
}

/// Whether `cell` is bare, level floor that can be blocked: the way round it is short and bare, and it is
/// before no door, sign or furniture.
pub(super) fn is_free(grid: &Grid, cell: Cell) -> bool {
    let block = grid.block(cell);
    let is_bare = |cell: Cell| {
        let other = grid.block(cell);
        other.stack(Zone::Center).is_empty()
            && other.elevation() == block.elevation()
            && grid.ladder_ends(cell).next().is_none()
    };
    let leads = |cell: Cell, side| {
        step_to(grid, &Mover::Walker, cell, side).is_some_and(|(to, _)| to == cell.step(side))
            && !grid.edge(cell, side).is_door()
    };
    let is_plain = |side: Direction| {
        let is_brink = !grid.block(cell.step(side)).has_ground()
            && grid.beyond(cell, side).level == cell.level;
        !grid.edge(cell, side).is_door()
            && (grid.edge(cell, side).is_wall() || is_brink || is_bare(cell.step(side)))
    };
    let is_taken = [Trait::Sign, Trait::Start].into_iter().any(|one| block.holds(one));
    let is_paved = [Trait::Road, Trait::Outdoors].map(|one| block.ground_traits().has(one));
    if !is_bare(cell)
        || is_taken
        || is_paved == [true; 2]
        || !Direction::ALL.into_iter().all(is_plain)
    {
        return false;
    }
    let is_joined_to_next = |&side: &Direction| {
        let next = side.turned(1);
        leads(cell, side)
            && leads(cell, next)
            && is_bare(cell.step(side).step(next))
            && leads(cell.step(side), next)
            && leads(cell.step(side).step(next), side.opposite())
    };
    let joins = Direction::ALL.into_iter().filter(is_joined_to_next).count();
    Direction::ALL.into_iter().filter(|&side| leads(cell, side)).count() <= joins + 1
}

/// The way for something in `cell` to face: onto floor, and towards the camera if it can.
pub(super) fn open_side(grid: &Grid, cell: Cell) -> Direction {
    let sides = [Direction::South, Direction::East, Direction::West, Direction::North];
    let is_open = |&side: &Direction| step_to(grid, &Mover::Walker, cell, side).is_some();
    sides.into_iter().find(is_open).unwrap_or_default()
}
