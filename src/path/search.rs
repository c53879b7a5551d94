//! A* on a compiled graph, with an array of distances and a bucket queue.
//!
//! A bucket holds a small range of priorities, and landmark bounds are rounded, so cells are expanded
//! only roughly in order. The answer is still exact: a cell is expanded again if a cheaper way to it
//! turns up, and the search ends only when no bucket could hold a better path than the one found.

use super::costs::{Sideways, SidewaysCosts};
use super::distances::Distance;
use super::estimate::Estimate;
use super::explored::Explored;
use super::frontier::{Frontier, NEVER, OpenCell, Overflow};
use super::graph::MoveGraph;
use super::table_cache::Tables;
use super::{Moves, Path};
use crate::grid::{Area, Cell};

/// Which of several cheapest paths is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    FewestTurns,
    Any,
}

/// The moves that a search may make.
#[derive(Clone, Copy)]
pub(super) struct Travel {
    pub moves: Moves,
    pub with_jumps: bool,
}

impl Travel {
    pub const ALL: [Self; 4] = [
        Self { moves: Moves::FourWay, with_jumps: false },
        Self { moves: Moves::EightWay, with_jumps: false },
        Self { moves: Moves::FourWay, with_jumps: true },
        Self { moves: Moves::EightWay, with_jumps: true },
    ];

    /// Its place in [`Self::ALL`].
    pub fn slot(self) -> usize {
        self.moves as usize + 2 * usize::from(self.with_jumps)
    }
}

/// A search for the way from any of `starts` to the nearest cell of `goal`, all on the map.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub starts: &'a [Cell],
    pub goal: Area,
    pub travel: Travel,
    pub ties: Ties,
}

/// The memory of a search, kept for the next one. A clone starts with none.
#[derive(Default)]
pub(super) struct Search {
    forward: Frontier<u32>,
    backward: Frontier<u32>,
    /// For the rare search whose distances outgrow 32 bits.
    wide: Frontier<u64>,
    scratch: [Scratch; 2],
    expanded: usize,
}

impl Clone for Search {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The cells that a batch has found, and their priorities. All those are worked out before any is
/// queued, so that their reads from memory overlap.
#[derive(Default)]
pub(super) struct Scratch {
    pub found: Vec<OpenCell>,
    pub priorities: Vec<u64>,
}

impl Search {
    pub fn path(&mut self, graph: &MoveGraph, mut query: Query, tables: &Tables) -> Option<Path> {
        // Going back along free steps could go round in a circle.
        if graph.costs.least() == 0 {
            query.ties = Ties::FewestTurns;
        }
        let found = match graph.costs.sideways() {
            Sideways::Even(cost) => self.narrow(Run { graph, query, tables, costs: *cost }),
            Sideways::Small(all) => self.narrow(Run { graph, query, tables, costs: &all[..] }),
            costs => self.narrow(Run { graph, query, tables, costs }),
        };
        let wide = |Overflow| {
            let run = Run { graph, query, tables, costs: graph.costs.sideways() };
            let found = run.one_way(&mut self.wide, &mut self.scratch[0]);
            self.expanded = self.wide.expanded;
            found
        };
        found.or_else(wide).ok()?
    }

    fn narrow(&mut self, run: Run<impl SidewaysCosts>) -> Result<Option<Path>, Overflow> {
        let Self { forward, backward, scratch, .. } = self;
        let query = run.query;
        (forward.expanded, backward.expanded) = (0, 0);
        let is_simple = query.ties == Ties::Any && query.goal.cell_count() == 1;
        let found = match (query.starts, run.tables) {
            (&[start], Tables::Uneven(landmarks))
                if is_simple && landmarks.covers(run.graph.index(start)) =>
            {
                match query.travel.moves {
                    Moves::FourWay => {
                        run.both_ways::<false>(start, landmarks, [forward, backward], scratch)
                    }
                    Moves::EightWay => {
                        run.both_ways::<true>(start, landmarks, [forward, backward], scratch)
                    }
                }
            }
            _ => run.one_way(forward, &mut scratch[0]),
        };
        self.expanded = self.forward.expanded + self.backward.expanded;
        found
    }

    /// How many cells the last search expanded.
    pub fn work(&self) -> usize {
        self.expanded
    }
}

/// One search.
pub(super) struct Run<'a, C> {
    pub graph: &'a MoveGraph,
    pub query: Query<'a>,
    tables: &'a Tables,
    pub costs: C,
}

impl<C: SidewaysCosts> Run<'_, C> {
    fn one_way<D: Distance>(
        &self,
        frontier: &mut Frontier<D>,
        scratch: &mut Scratch,
    ) -> Result<Option<Path>, Overflow> {
        let mut goals = match self.query.travel.moves {
            Moves::FourWay => self.find_goals::<false, D>(frontier, scratch),
            Moves::EightWay => self.find_goals::<true, D>(frontier, scratch),
        }?;
        let distance = |&cell: &Cell| frontier.distances.at(self.graph.index(cell));
        let nearest = goals.iter().map(distance).min();
        goals.retain(|it| Some(distance(it)) == nearest);
        goals.sort_unstable();
        let explored = Explored::new(self.graph, self.query, &frontier.distances);
        Ok(match self.query.ties {
            Ties::FewestTurns => explored.straightest_path(goals),
            Ties::Any => {
                goals.first().and_then(|&it| explored.retrace::<false>(it)).map(Path::reversed)
            }
        })
    }

    /// Returns cells of the goal, among them the nearest: all of those, unless any path will do.
    fn find_goals<const DIAGONALS: bool, D: Distance>(
        &self,
        frontier: &mut Frontier<D>,
        Scratch { found, priorities }: &mut Scratch,
    ) -> Result<Vec<Cell>, Overflow> {
        let moves = if DIAGONALS { Moves::EightWay } else { Moves::FourWay };
        let (graph, query, estimate) =
            (self.graph, self.query, Estimate::new(self.graph, self.query, self.tables));
        frontier.restart(graph, moves, 1);
        for &start in query.starts {
            let open = frontier.begin_at(graph, start);
            frontier.queue(estimate.at(start, open.index(), moves), open);
        }
        // Only a way of less than this distance is of use.
        let (mut limit, mut goals, goal_columns) = (u64::MAX, Vec::new(), query.goal.on(0));
        while let Some(priority) = frontier.advance().filter(|&it| it < limit) {
            let visit = |open: OpenCell, distance: D| {
                if goal_columns.contains(open.cell())
                    && query.goal.contains(graph.cell(open.index()))
                {
                    limit = limit.min(distance.into() + u64::from(query.ties != Ties::Any));
                    goals.push(graph.cell(open.index()));
                }
            };
            let found = frontier.expand::<DIAGONALS, false>(
                (graph, query.travel, self.costs),
                priority,
                found,
                visit,
            )?;
            estimate.prefetch(found);
            priorities.resize(priorities.len().max(found.len()), 0);
            for (priority, open) in priorities.iter_mut().zip(found) {
                let total = frontier.distances.at(open.index()).into()
                    + estimate.at(open.cell(), open.index(), moves);
                *priority = if total < limit { total } else { NEVER };
            }
            frontier.queue_all(priorities, found);
        }
        Ok(goals)
    }
}
