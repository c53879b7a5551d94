//! What the solver says of a lone hero who sets out from a dungeon's start.

use std::collections::BTreeMap;

use super::best_case::Wire;
use super::keys::key_in;
use super::solver::is_of_interest;
use super::{BestCase, Conventions, Solver};
use crate::grid::{Cell, Direction, Grid, Place, Trait};
use crate::path::{Mover, Pathfinder};

pub(crate) struct Exploration<'a> {
    /// The start markers. The hero sets out from the first.
    pub starts: Vec<Cell>,
    /// Where each key lies, or the first of its name.
    pub keys: BTreeMap<&'a str, Cell>,
    /// Each key that was never found, though it exists, and a lock that was met without it.
    pub missed_keys: Vec<(&'a str, Cell)>,
    /// The doors that were in the way, and whose levers were never reached.
    pub missed_levers: Vec<Wire>,
    solver: Solver<'a>,
}

impl<'a> Exploration<'a> {
    pub fn of(map: &'a BestCase) -> Self {
        let grid = map.grid();
        let (mut keys, mut locks, mut starts) = (BTreeMap::new(), Vec::new(), Vec::new());
        let elements = grid.elements_in(|it| is_of_interest(it) || it.holds(Trait::Start));
        for (Place { cell, .. }, element) in elements {
            if let Some(key) = key_in(element) {
                keys.entry(key).or_insert(cell);
            }
            locks.extend(element.needed_key().map(String::as_str));
            starts.extend(element.has(Trait::Start).then_some(cell));
        }
        let origin = (starts.first().and_then(|&start| floor_near(grid, start)))
            .or(map.middle)
            .or_else(|| Pathfinder::new(grid, Mover::Walker).center_of_largest_region());
        let mut solver = Solver::new(grid, Conventions::DEFAULT, origin);
        // A key that the dungeon lacks may be brought from another level.
        let is_lacking = |key: &&str| !keys.contains_key(key) && !BestCase::is_rule(key);
        locks.into_iter().filter(is_lacking).for_each(|key| solver.give(key));
        map.add_rules_to(&mut solver);
        solver.run();
        let missed_keys = solver.missing_keys().filter(|it| keys.contains_key(it.0));
        let missed_keys = missed_keys.filter_map(|(key, attempts)| {
            Some((key, attempts.iter().find(|it| it.was_in_the_way)?.lock))
        });
        let missed_keys = missed_keys.collect();
        let in_the_way = solver.missing_keys().filter(|it| it.1.iter().any(|it| it.was_in_the_way));
        let (shut, missed_levers): (Vec<_>, _) =
            in_the_way.filter_map(|(key, _)| Some((key, map.wire(key)?))).unzip();
        shut.into_iter().for_each(|key| solver.give(key));
        // One misplaced key is one finding, not one more for each room behind its lock.
        keys.keys().for_each(|key| solver.give(key));
        solver.run();
        Self { starts, keys, missed_keys, missed_levers, solver }
    }

    /// Whether a hero with every key can get to `cell`.
    pub fn reaches(&self, cell: Cell) -> bool {
        self.solver.reaches(cell)
    }
}

/// `start` if a hero can stand there, or else a neighbour that is not walled off from it.
fn floor_near(grid: &Grid, start: Cell) -> Option<Cell> {
    let is_open = |&side: &Direction| !grid.crossed_edge(start, side).stops_walker();
    let sides = Direction::ALL.into_iter().filter(is_open);
    let mut cells = [start].into_iter().chain(sides.map(|side| grid.beyond(start, side)));
    cells.find(|&cell| Conventions::DEFAULT.is_floor(grid, cell))
}
