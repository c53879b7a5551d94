//! The heuristic of A* on a compiled graph: the better of the straight line and the landmarks.

use super::Moves;
use super::frontier::OpenCell;
use super::graph::MoveGraph;
use super::jump_table::LengthBounds;
use super::landmarks::{Bounds, End};
use super::search::{Query, Travel};
use super::table_cache::Tables;
use crate::grid::{Area, Cell};

/// Lower bounds on the distance from a cell to a query's goal.
pub(super) struct Estimate<'a> {
    goal: Area,
    least_cost: u64,
    /// No way by teleporter is cheaper.
    by_jump: u64,
    /// It has one of these at most.
    lengths: Option<LengthBounds<'a>>,
    distances: Option<Bounds<'a>>,
}

impl<'a> Estimate<'a> {
    pub fn new(graph: &MoveGraph, Query { goal, travel, .. }: Query, tables: &'a Tables) -> Self {
        let least_cost = u64::from(graph.costs.least());
        let by_jump = shortest_from_landing(graph, travel, goal).map_or(u64::MAX, |walk| {
            u64::from(graph.jump_cost) * u64::from(travel.moves.straight())
                + least_cost * u64::from(walk)
        });
        let (lengths, distances) = match (tables, graph.index(goal.min())) {
            (Tables::Plain(table), index) if goal.cell_count() == 1 => {
                (table.bounds_to(index), None)
            }
            (Tables::Uneven(it), index) if goal.cell_count() == 1 => {
                (None, Some(it.bounds(End::Goal, index)))
            }
            _ => (None, None),
        };
        Self { goal, least_cost, by_jump, lengths, distances }
    }

    /// Fetches what is needed for `cells`, so that the reads from memory overlap.
    #[inline(always)]
    pub fn prefetch(&self, cells: &[OpenCell]) {
        if let Some(bounds) = &self.distances {
            bounds.prefetch(cells);
        }
    }

    /// The level of `cell` doesn't matter.
    #[inline(always)]
    pub fn at(&self, cell: Cell, index: usize, moves: Moves) -> u64 {
        let straight =
            (self.least_cost * u64::from(moves.estimate(cell, self.goal))).min(self.by_jump);
        match (&self.lengths, &self.distances) {
            (Some(bounds), _) => straight.max(self.least_cost * u64::from(bounds.at(index))),
            (_, Some(bounds)) => straight.max(bounds.at(index)),
            _ => straight,
        }
    }
}

/// The least length from where a teleporter leads to `goal`, if one may be taken.
#[inline]
pub(super) fn shortest_from_landing(graph: &MoveGraph, travel: Travel, goal: Area) -> Option<u32> {
    let landings = travel.with_jumps.then(|| graph.links.landings().values())?;
    landings.map(|&landing| travel.moves.estimate(landing, goal)).min()
}
