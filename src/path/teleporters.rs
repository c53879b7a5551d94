//! Teleporters: where each leads, and paths that take them.

use std::collections::BTreeMap;

use pathfinding::directed::astar::astar;
use smallvec::SmallVec;

use super::astar::take_way;
use super::moves::STRAIGHT;
use super::storey_search::Way;
use super::{Mover, Moves, Path, Pathfinder, Reach, Step, Validator, can_stand};
use crate::grid::{Area, Cell, Direction, Grid, Trait};

/// Costs are multiplied by this and a jump adds 1, so that of equal ways the one on foot wins.
const TIE_SCALE: u64 = 256;

/// The cell in which each teleporter's cell puts a mover down.
pub(crate) type Landings = BTreeMap<Cell, Cell>;

/// For each cell of a teleporter, the cell of the element that it leads to, and the way that faces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Teleporters(BTreeMap<Cell, (Cell, Direction)>);

impl Teleporters {
    /// Those that lead to an element of `grid`. A map that never had one is not searched.
    pub fn of(grid: &Grid) -> Self {
        let mut ends = BTreeMap::new();
        if !grid.has_held_teleporter() {
            return Self(ends);
        }
        let ids = grid.ids();
        for (place, teleporter) in grid.find(Trait::Teleporter) {
            let leads_to = teleporter.properties().leads_to.as_ref().filter(|it| it.file.is_none());
            let Some(&end) = leads_to.and_then(|it| ids.get(it.marker.as_deref()?)) else {
                continue;
            };
            let front = grid.element(end).map(|it| it.facing_in(end.zone)).unwrap_or_default();
            for part in grid.whole(place) {
                ends.entry(part.cell).or_insert((end.cell, front));
            }
        }
        Self(ends)
    }

    /// Where they put down someone who goes by `validator`: on the other end, or beside it if
    /// that is blocked. A flyer takes none.
    pub fn landings(&self, grid: &Grid, validator: &impl Validator) -> Landings {
        let landings = self.0.iter().filter(|_| !validator.flies());
        let landings = landings.filter_map(|(&from, &(end, front))| {
            let to = landing(grid, &Mover::Walker, end, front)?;
            (to != from && can_stand(grid, validator, to)).then_some((from, to))
        });
        landings.collect()
    }
}

/// Where someone arrives who is sent to `cell`: there if it is free, or else in a free neighbour,
/// the one in `front` first.
pub(crate) fn landing(
    grid: &Grid,
    validator: &impl Validator,
    cell: Cell,
    front: Direction,
) -> Option<Cell> {
    let steps = (0..4).map(|turns| Step::new(grid, cell, front.turned(turns)));
    let beside = steps.filter(|&step| validator.cost(step).is_some()).map(|step| step.to);
    std::iter::once(cell).chain(beside).find(|&cell| can_stand(grid, validator, cell))
}

impl<V: Validator> Pathfinder<V> {
    /// Like [`path`](Self::path), but it takes teleporters where they make the way cheaper.
    /// [`Path::walks`] gives the parts between them.
    ///
    /// A teleporter has [`Trait::Teleporter`], and leads to a marker on the same map. Taking one
    /// counts as the cheapest step, and a mover may also walk over it. A flyer takes none.
    pub fn path_with_teleporters(&mut self, start: Cell, goal: Cell, moves: Moves) -> Option<Path> {
        let landings = self.landings();
        if landings.is_empty() {
            return self.path(start, goal, moves);
        }
        let jumps = self.choose_jumps(&landings, &[start], goal.into(), moves)?;
        join(start.into(), &jumps, goal.into(), |from, to| self.path(from.min(), to.min(), moves))
    }

    /// Every cell that can be reached from `start`, on foot or by teleporter.
    pub fn reach_with_teleporters(&mut self, start: Cell) -> Reach {
        let landings = self.landings();
        self.reach_by(start, &landings)
    }

    /// [`between_areas`](Self::between_areas), by way of `landings` where that is shorter.
    pub(super) fn between_areas_by(
        &mut self,
        landings: &Landings,
        start: Area,
        goal: Area,
    ) -> Option<Path> {
        if landings.is_empty() {
            return self.between_areas(start, goal);
        }
        let starts = start.intersection(self.grid().area())?.cells();
        let starts = Vec::from_iter(starts.filter(|&cell| self.can_stand(cell)));
        let jumps = self.choose_jumps(landings, &starts, goal, Moves::FourWay)?;
        join(start, &jumps, goal, |from, to| self.between_areas(from, to))
    }

    /// The two ends of each jump on a cheapest way from any of `starts` to `goal`. One search
    /// settles them, however many teleporters there are.
    fn choose_jumps(
        &self,
        landings: &Landings,
        starts: &[Cell],
        goal: Area,
        moves: Moves,
    ) -> Option<Vec<[Cell; 2]>> {
        let (grid, validator, masks) = (self.grid(), self.validator(), self.masks());
        let least = u64::from(validator.least_cost());
        let jump_cost = least.max(1) * u64::from(STRAIGHT) * TIE_SCALE + 1;
        let on_foot = |cell| least * u64::from(moves.estimate(cell, goal)) * TIE_SCALE;
        let by_jump = landings.values().map(|&to| on_foot(to)).min()?.saturating_add(jump_cost);
        let steps = |cell: Cell| {
            // The masks know no costs, and no way out of a cell where the mover may not be.
            let is_compiled = masks.has_uniform_cost() && masks.at(cell) != 0;
            Way::all(moves).filter_map(move |way| {
                let (to, cost) = match is_compiled {
                    true => (masks.after(cell, way)?, 1),
                    false => take_way(grid, validator, cell, way)?,
                };
                Some((Some(to), u64::from(cost) * u64::from(way.length()) * TIE_SCALE))
            })
        };
        // The search begins at `None`, a node just before the starts.
        let successors = |node: &Option<Cell>| -> SmallVec<[_; 11]> {
            let Some(cell) = *node else {
                let starts = starts.iter().filter(|&&it| grid.contains(it));
                return starts.map(|&it| (Some(it), 0)).collect();
            };
            steps(cell).chain(landings.get(&cell).map(|&to| (Some(to), jump_cost))).collect()
        };
        let successors =
            |node: &_| successors(node).into_iter().map(|(to, cost)| (to, u128::from(cost)));
        let estimate = |node: &Option<Cell>| node.map_or(0, |it| on_foot(it).min(by_jump).into());
        let is_goal = |node: &Option<Cell>| node.is_some_and(|cell| goal.contains(cell));
        let (nodes, _) = astar(&None, successors, estimate, is_goal)?;
        let cells = Vec::from_iter(nodes.into_iter().flatten());
        let is_jump = |&[from, to]: &[Cell; 2]| {
            landings.get(&from) == Some(&to)
                && !steps(from).any(|(end, cost)| end == Some(to) && cost < jump_cost)
        };
        Some(cells.array_windows().copied().filter(is_jump).collect())
    }
}

/// The way from `start` to `goal` that takes `jumps`, and goes between them as `walk` says.
fn join(
    start: Area,
    jumps: &[[Cell; 2]],
    goal: Area,
    mut walk: impl FnMut(Area, Area) -> Option<Path>,
) -> Option<Path> {
    let starts = [start].into_iter().chain(jumps.iter().map(|&[_, to]| to.into()));
    let goals = jumps.iter().map(|&[from, _]| from.into()).chain([goal]);
    let mut walks = starts.zip(goals).map(|(from, to)| walk(from, to));
    let first = walks.next()??;
    walks.try_fold(first, |path, next| Some(path.jumping_to(&next?)))
}
