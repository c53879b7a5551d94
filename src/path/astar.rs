//! The general search: A* from the `pathfinding` crate, asking the validator as it goes.

use pathfinding::directed::astar::astar;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::moves::Way;
use super::step::take_way;
use super::turns::{Origins, SearchTree, fewest_turns};
use super::{Moves, Path, Validator};
use crate::grid::{Cell, Grid};

/// The cheapest path from `start` to `goal` and, of those, the one with the fewest turns.
///
/// It needs no preparation, and is optimal for any validator. Whatever is in `start` doesn't
/// block the mover. For many paths on one map, a [`Pathfinder`](super::Pathfinder) is faster.
///
/// ```
/// use undercroft::catalog::Catalog;
/// use undercroft::grid::{Cell, Direction, Grid, GridBlock, Size, Zone};
/// use undercroft::path::{Mover, Moves, Step, Validator, shortest_path};
///
/// let floor = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("stone"));
/// let grid = Grid::filled(Size::new(4, 3)?, floor);
/// let never_north = |step: Step| (step.direction != Direction::North).then_some(1);
/// let rules = Mover::Walker.and(never_north);
/// let (top, bottom) = (Cell::new(0, 0), Cell::new(3, 2));
///
/// assert_eq!(shortest_path(&grid, &rules, top, bottom, Moves::FourWay).unwrap().steps(), 5);
/// assert_eq!(shortest_path(&grid, &rules, bottom, top, Moves::FourWay), None);
/// # Ok::<(), undercroft::grid::SizeError>(())
/// ```
pub fn shortest_path(
    grid: &Grid,
    validator: &impl Validator,
    start: Cell,
    goal: Cell,
    moves: Moves,
) -> Option<Path> {
    if !grid.contains(start) || !grid.contains(goal) {
        return None;
    }
    let costs = FxHashMap::from_iter([(start, 0)]);
    let mut search = AStar { grid, validator, start, moves, costs };
    let least = u64::from(validator.least_cost());
    // The search ends at `None`, a node just beyond the goal, so that it has met every tie by then.
    astar(
        &Some(start),
        |node| {
            let mut next = node.map_or_else(SmallVec::new, |cell| search.expand(cell));
            next.extend((*node == Some(goal)).then_some((None, 1)));
            next
        },
        |node| node.map_or(0, |cell| least * u64::from(moves.estimate(cell, goal.into()))),
        Option::is_none,
    )?;
    fewest_turns(grid.area(), moves, vec![goal], &search)
}

struct AStar<'a, V> {
    grid: &'a Grid,
    validator: &'a V,
    start: Cell,
    moves: Moves,
    /// The cheapest known way to each cell, which `astar` keeps to itself.
    costs: FxHashMap<Cell, u64>,
}

impl<V: Validator> AStar<'_, V> {
    fn expand(&mut self, cell: Cell) -> SmallVec<[(Option<Cell>, u64); 11]> {
        let so_far = self.costs[&cell];
        let mut successors = SmallVec::new();
        for way in Way::in_mask(Way::mask(self.moves)) {
            let Some((next, weight)) = self.weigh(cell, way) else { continue };
            // Half the range is left for the estimate.
            let known = self.costs.entry(next).or_insert(u64::MAX / 2);
            if so_far + weight < *known {
                *known = so_far + weight;
                successors.push((Some(next), weight));
            }
        }
        successors
    }

    /// Where a move ends, and its cost times its length.
    fn weigh(&self, cell: Cell, way: Way) -> Option<(Cell, u64)> {
        let (next, cost) = self.take(cell, way)?;
        Some((next, u64::from(cost) * u64::from(way.length(self.moves))))
    }
}

impl<V: Validator> SearchTree for AStar<'_, V> {
    fn is_start(&self, cell: Cell) -> bool {
        cell == self.start
    }

    fn origins(&self, cell: Cell, way: Way) -> Origins {
        let column = if let Way::Along(heading) = way { heading.before(cell) } else { cell };
        let arrives = |from: &Cell| {
            let weight = self.costs.get(from).and_then(|it| self.costs[&cell].checked_sub(*it));
            weight.is_some_and(|weight| self.weigh(*from, way) == Some((cell, weight)))
        };
        self.grid.levels().map(|level| column.on(level)).filter(arrives).collect()
    }

    fn take(&self, cell: Cell, way: Way) -> Option<(Cell, u32)> {
        take_way(self.grid, self.validator, cell, way)
    }
}
