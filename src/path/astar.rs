//! The general search: A* from the `pathfinding` crate, asking the validator as it goes.

use pathfinding::directed::astar::astar;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::moves::Heading;
use super::step::{step_to, vertical_cost};
use super::storey_search::{StoreySearch, Way};
use super::turns::{SearchTree, fewest_turns};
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
    if grid.has_storeys() {
        let step = |cell, way| take_way(grid, validator, cell, way);
        let (starts, least_cost) = (&[start], validator.least_cost());
        return StoreySearch { grid, starts, goal: goal.into(), moves, least_cost, step }.run();
    }
    let mut search = AStar { grid, validator, start, costs: FxHashMap::from_iter([(start, 0)]) };
    let least = u64::from(validator.least_cost());
    // The search ends at `None`, a node just beyond the goal, so that it has met every tie by then.
    astar(
        &Some(start),
        |node| {
            let mut next = node.map_or_else(SmallVec::new, |cell| search.expand(cell, moves));
            next.extend((*node == Some(goal)).then_some((None, 1)));
            next
        },
        |node| node.map_or(0, |cell| least * u64::from(moves.estimate(cell, goal.into()))),
        Option::is_none,
    )?;
    fewest_turns(grid.size(), moves, vec![goal], &search)
}

/// [`move_along`], or straight up or down.
#[inline]
pub(super) fn take_way(
    grid: &Grid,
    validator: &impl Validator,
    cell: Cell,
    way: Way,
) -> Option<(Cell, u32)> {
    match way {
        Way::Along(heading) => move_along(grid, validator, cell, heading),
        Way::Up => Some(cell.above()).zip(vertical_cost(grid, validator, cell, cell.above())),
        Way::Down => Some(cell.below()).zip(vertical_cost(grid, validator, cell, cell.below())),
    }
}

/// Where a move ends, and its cost for each unit of length. A diagonal keeps to one storey.
#[inline]
fn move_along(
    grid: &Grid,
    validator: &impl Validator,
    cell: Cell,
    heading: Heading,
) -> Option<(Cell, u32)> {
    let (first, second) = (heading.direction(), heading.direction().turned(1));
    if !heading.is_diagonal() {
        return step_to(grid, validator, cell, first);
    }
    let step = |from, direction| {
        step_to(grid, validator, from, direction).filter(|(to, _)| to.level == cell.level)
    };
    let (right, left) = (step(cell, first)?.0, step(cell, second)?.0);
    Some((heading.after(cell), step(right, second)?.1.max(step(left, first)?.1)))
}

struct AStar<'a, V> {
    grid: &'a Grid,
    validator: &'a V,
    start: Cell,
    /// The cheapest known way to each cell, which `astar` keeps to itself.
    costs: FxHashMap<Cell, u64>,
}

impl<V: Validator> AStar<'_, V> {
    fn expand(&mut self, cell: Cell, moves: Moves) -> SmallVec<[(Option<Cell>, u64); 9]> {
        let so_far = self.costs[&cell];
        let mut successors = SmallVec::new();
        for heading in moves.headings() {
            let Some(cost) = self.move_cost(cell, heading) else { continue };
            let known = self.costs.entry(heading.after(cell)).or_insert(u64::MAX);
            if so_far + cost < *known {
                *known = so_far + cost;
                successors.push((Some(heading.after(cell)), cost));
            }
        }
        successors
    }

    fn move_cost(&self, cell: Cell, heading: Heading) -> Option<u64> {
        let (_, cost) = move_along(self.grid, self.validator, cell, heading)?;
        Some(u64::from(cost) * u64::from(heading.length()))
    }
}

impl<V: Validator> SearchTree for AStar<'_, V> {
    fn is_start(&self, cell: Cell) -> bool {
        cell == self.start
    }

    fn arrives(&self, cell: Cell, heading: Heading) -> bool {
        let from = heading.before(cell);
        self.costs.get(&from).is_some_and(|before| {
            self.move_cost(from, heading).is_some_and(|cost| before + cost == self.costs[&cell])
        })
    }
}
