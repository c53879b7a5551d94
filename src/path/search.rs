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
use super::landmarks::{End, Landmarks};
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
struct Scratch {
    found: Vec<OpenCell>,
    priorities: Vec<u64>,
}

impl Search {
    pub fn path(
        &mut self,
        graph: &MoveGraph,
        mut query: Query,
        landmarks: Option<&Landmarks>,
    ) -> Option<Path> {
        // Going back along free steps could go round in a circle.
        if graph.costs.least() == 0 {
            query.ties = Ties::FewestTurns;
        }
        let found = match graph.costs.sideways() {
            Sideways::Even(cost) => self.narrow(Run { graph, query, landmarks, costs: *cost }),
            Sideways::Small(all) => self.narrow(Run { graph, query, landmarks, costs: &all[..] }),
            costs => self.narrow(Run { graph, query, landmarks, costs }),
        };
        let wide = |Overflow| {
            let run = Run { graph, query, landmarks, costs: graph.costs.sideways() };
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
        let found = match (query.starts, run.landmarks, query.travel.moves) {
            _ if query.ties != Ties::Any || query.goal.cell_count() > 1 => {
                run.one_way(forward, &mut scratch[0])
            }
            (&[start], Some(_), Moves::FourWay) => {
                run.both_ways::<false>(start, [forward, backward], scratch)
            }
            (&[start], Some(_), Moves::EightWay) => {
                run.both_ways::<true>(start, [forward, backward], scratch)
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
struct Run<'a, C> {
    graph: &'a MoveGraph,
    query: Query<'a>,
    landmarks: Option<&'a Landmarks>,
    costs: C,
}

impl<C: SidewaysCosts> Run<'_, C> {
    fn estimate(&self, end: End, area: Area) -> Estimate<'_> {
        Estimate::new(self.graph, self.query.travel, self.landmarks, end, area)
    }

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
            (self.graph, self.query, self.estimate(End::Goal, self.query.goal));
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

    /// Searches from both ends by turns, which with landmarks expands about a third as many cells.
    ///
    /// A cell's priority is twice its distance, plus the estimate of the rest, less that of the way
    /// so far. The priorities of two cells that face each other on a path then add up to at most
    /// twice its distance, which tells when to stop.
    fn both_ways<const DIAGONALS: bool>(
        &self,
        start: Cell,
        [forward, backward]: [&mut Frontier<u32>; 2],
        [ahead, behind]: &mut [Scratch; 2],
    ) -> Result<Option<Path>, Overflow> {
        let moves = if DIAGONALS { Moves::EightWay } else { Moves::FourWay };
        let (graph, goal) = (self.graph, self.query.goal.min());
        let (to_goal, from_start) =
            (&self.estimate(End::Goal, goal.into()), &self.estimate(End::Start, start.into()));
        for (frontier, cell, rest) in
            [(&mut *forward, start, to_goal), (&mut *backward, goal, from_start)]
        {
            frontier.restart(graph, moves, 2);
            let open = frontier.begin_at(graph, cell);
            frontier.queue(rest.by_landmarks(open.index()), open);
        }
        let error = self.landmarks.map_or(0, Landmarks::error);
        let mut best = Meeting {
            distance: if start == goal { 0 } else { 2 * u32::LIMIT },
            index: graph.index(start),
        };
        let map = (graph, self.query.travel, self.costs);
        while let (Some(first), Some(second)) = (forward.advance(), backward.advance())
            && first + second + 2 <= 2 * (best.distance + error)
        {
            let found_ahead =
                forward.expand::<DIAGONALS, false>(map, first, &mut ahead.found, |_, _| {})?;
            let found_behind =
                backward.expand::<DIAGONALS, true>(map, second, &mut behind.found, |_, _| {})?;
            best.weigh(
                [forward, backward],
                [to_goal, from_start],
                found_ahead,
                &mut ahead.priorities,
            );
            best.weigh(
                [backward, forward],
                [from_start, to_goal],
                found_behind,
                &mut behind.priorities,
            );
            forward.queue_all(&ahead.priorities, found_ahead);
            backward.queue_all(&behind.priorities, found_behind);
        }
        if best.distance == 2 * u32::LIMIT {
            return Ok(None);
        }
        let [first, second] =
            [&*forward, backward].map(|it| Explored::new(graph, self.query, &it.distances));
        let middle = graph.cell(best.index);
        let halves = first.retrace::<false>(middle).zip(second.retrace::<true>(middle));
        Ok(halves.map(|(first, second)| first.reversed().followed_by(&second)))
    }
}

/// The cheapest known path, and the index of a cell on it that both sides have reached.
struct Meeting {
    distance: u64,
    index: usize,
}

impl Meeting {
    /// Looks for a better one among the cells that one side has `found`, and gives those their priorities.
    #[inline(always)]
    fn weigh(
        &mut self,
        [own, other]: [&Frontier<u32>; 2],
        [rest, so_far]: [&Estimate; 2],
        found: &[OpenCell],
        priorities: &mut Vec<u64>,
    ) {
        priorities.resize(priorities.len().max(found.len()), 0);
        for (priority, open) in priorities.iter_mut().zip(found) {
            let index = open.index();
            let distance = u64::from(own.distances.at(index));
            let through = distance + u64::from(other.distances.at(index));
            if through < self.distance {
                *self = Self { distance: through, index };
            }
            let least = distance + rest.by_landmarks(index);
            let own = least + distance - so_far.by_landmarks(index);
            *priority = if least < self.distance { own } else { NEVER };
        }
    }
}
