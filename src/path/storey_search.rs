//! The search on a map with several storeys: A*, and then the way with the fewest turns.
//! The general search gives it a validator's answers, and a pathfinder its masks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moves::{Heading, STRAIGHT};
use super::{Moves, Path};
use crate::grid::{Area, Cell, Grid};

/// A move: one of the eight, which on stairs may change storey, or straight up or down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Along(Heading),
    Up,
    Down,
}

impl Way {
    pub fn all(moves: Moves) -> impl Iterator<Item = Self> {
        moves.headings().map(Self::Along).chain([Self::Up, Self::Down])
    }

    pub fn length(self) -> u32 {
        if let Self::Along(heading) = self { heading.length() } else { STRAIGHT }
    }

    /// The cells from which it could end in `cell`.
    fn origins(self, grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (from, levels) = match self {
            Self::Along(heading) if !heading.is_diagonal() => (heading.before(cell), grid.levels()),
            Self::Along(heading) => (heading.before(cell), cell.level..=cell.level),
            Self::Up => (cell, cell.level - 1..=cell.level - 1),
            Self::Down => (cell, cell.level + 1..=cell.level + 1),
        };
        levels.map(move |level| from.on(level))
    }
}

/// A search for the way from any of `starts`, which are on the map, to the nearest cell of `goal`.
pub(super) struct StoreySearch<'a, F> {
    pub grid: &'a Grid,
    pub starts: &'a [Cell],
    pub goal: Area,
    pub moves: Moves,
    pub least_cost: u32,
    /// Where a move from a cell ends, and what it costs for each unit of its length.
    pub step: F,
}

/// The cheapest known way to each cell, plus one. The system lends zeroed memory only as it is touched.
struct Costs<'a>(&'a Grid, Vec<u64>);

impl Costs<'_> {
    fn get(&self, cell: Cell) -> Option<u64> {
        self.0.contains(cell).then(|| self.1[self.0.index(cell)].checked_sub(1))?
    }

    fn set(&mut self, cell: Cell, cost: u64) {
        self.1[self.0.index(cell)] = cost + 1;
    }
}

impl<F: Fn(Cell, Way) -> Option<(Cell, u32)>> StoreySearch<'_, F> {
    pub fn run(&self) -> Option<Path> {
        let mut costs = Costs(self.grid, vec![0; self.grid.cell_count()]);
        let goals = self.explore(&mut costs);
        self.fewest_turns(goals, &costs)
    }

    fn take(&self, cell: Cell, way: Way) -> Option<(Cell, u64)> {
        (self.step)(cell, way).map(|(to, cost)| (to, u64::from(cost) * u64::from(way.length())))
    }

    /// Returns the nearest cells of the goal, in order, having met every tie.
    fn explore(&self, costs: &mut Costs) -> Vec<Cell> {
        let estimate =
            |cell| u64::from(self.least_cost) * u64::from(self.moves.estimate(cell, self.goal));
        self.starts.iter().for_each(|&start| costs.set(start, 0));
        let mut open =
            BinaryHeap::from_iter(self.starts.iter().map(|&it| Reverse((estimate(it), it))));
        let (mut goals, mut best) = (Vec::new(), u64::MAX);
        while let Some(Reverse((priority, cell))) = open.pop().filter(|it| it.0.0 <= best) {
            let so_far = priority - estimate(cell);
            if costs.get(cell) != Some(so_far) {
                continue;
            }
            if self.goal.contains(cell) {
                best = so_far;
                goals.push(cell);
                continue;
            }
            for (next, cost) in Way::all(self.moves).filter_map(|way| self.take(cell, way)) {
                let total = so_far.saturating_add(cost).min(u64::MAX / 2);
                if costs.get(next).is_none_or(|known| total < known) {
                    costs.set(next, total);
                    open.push(Reverse((total + estimate(next), next)));
                }
            }
        }
        goals.sort_unstable();
        goals
    }

    /// As on one storey, each round draws lines back from the cells that the round before reached.
    /// Here a line may fork, where two floors lead to one.
    fn fewest_turns(&self, goals: Vec<Cell>, costs: &Costs) -> Option<Path> {
        let is_start = |cell| costs.get(cell) == Some(0) && self.starts.contains(&cell);
        if let Some(&both) = goals.iter().find(|&&goal| is_start(goal)) {
            return Some(Path::new(vec![both]));
        }
        let mut lines = Lines::new(self.grid, self.moves, &goals);
        let (mut corners, mut round) = (goals, GOAL_ROUND);
        while !corners.is_empty() {
            round += 1;
            for corner in std::mem::take(&mut corners).into_iter().rev() {
                for (nth, way) in Way::all(self.moves).enumerate() {
                    let mut ends = smallvec::SmallVec::<[Cell; 4]>::from_slice(&[corner]);
                    while let Some(cell) = ends.pop() {
                        let arrives = |&from: &Cell| {
                            let cost = costs.get(cell).zip(costs.get(from));
                            let cost = cost.and_then(|(after, before)| after.checked_sub(before));
                            cost.is_some_and(|cost| self.take(from, way) == Some((cell, cost)))
                        };
                        for from in way.origins(self.grid, cell).filter(arrives) {
                            match lines.round(from) {
                                0 => corners.push(lines.mark(from, round, nth)),
                                earlier if earlier < round => continue,
                                _ => {}
                            }
                            if is_start(from) {
                                return self.follow(&lines, from);
                            }
                            ends.push(from);
                        }
                    }
                }
            }
        }
        None
    }

    fn follow(&self, lines: &Lines, start: Cell) -> Option<Path> {
        let (mut cells, mut cell, mut corner) = (vec![start], start, start);
        while lines.round(cell) != GOAL_ROUND {
            cell = self.take(cell, lines.way(corner)?)?.0;
            cells.push(cell);
            if lines.round(cell) < lines.round(corner) {
                corner = cell;
            }
        }
        Some(Path::new(cells))
    }
}

const GOAL_ROUND: u32 = 1;

/// For each cell, the round in which a line first reached it, above four bits for that line's way.
struct Lines<'a> {
    grid: &'a Grid,
    moves: Moves,
    marks: Vec<u32>,
}

impl<'a> Lines<'a> {
    fn new(grid: &'a Grid, moves: Moves, goals: &[Cell]) -> Self {
        let mut lines = Self { grid, moves, marks: vec![0; grid.cell_count()] };
        goals.iter().for_each(|&goal| _ = lines.mark(goal, GOAL_ROUND, 0));
        lines
    }

    fn mark(&mut self, cell: Cell, round: u32, way: usize) -> Cell {
        self.marks[self.grid.index(cell)] = round << 4 | way as u32;
        cell
    }

    fn round(&self, cell: Cell) -> u32 {
        self.marks[self.grid.index(cell)] >> 4
    }

    fn way(&self, cell: Cell) -> Option<Way> {
        Way::all(self.moves).nth(self.marks[self.grid.index(cell)] as usize & 15)
    }
}
