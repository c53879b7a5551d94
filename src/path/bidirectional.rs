//! A search from both ends by turns, which with landmarks expands about a third as many cells.
//!
//! A cell's priority is twice its distance, plus the estimate of the rest, less that of the way
//! so far. The priorities of two cells that face each other on a path then add up to at most
//! twice its distance, which tells when to stop.

use super::costs::SidewaysCosts;
use super::distances::Distance;
use super::explored::Explored;
use super::frontier::{Frontier, NEVER, OpenCell, Overflow};
use super::landmarks::{Bounds, End, Landmarks};
use super::search::{Run, Scratch};
use super::{Moves, Path};
use crate::grid::Cell;

/// Above every distance and every estimate.
const NO_PATH: u64 = u64::LIMIT;

impl<C: SidewaysCosts> Run<'_, C> {
    /// Any cheapest path from `start` to the one cell of the goal. No step may be free.
    pub fn both_ways<const DIAGONALS: bool>(
        &self,
        start: Cell,
        landmarks: &Landmarks,
        [forward, backward]: [&mut Frontier<u32>; 2],
        [ahead, behind]: &mut [Scratch; 2],
    ) -> Result<Option<Path>, Overflow> {
        let moves = if DIAGONALS { Moves::EightWay } else { Moves::FourWay };
        let (graph, goal) = (self.graph, self.query.goal.min());
        let (to_goal, from_start) = (
            &landmarks.bounds(End::Goal, graph.index(goal)),
            &landmarks.bounds(End::Start, graph.index(start)),
        );
        for (frontier, cell, rest) in
            [(&mut *forward, start, to_goal), (&mut *backward, goal, from_start)]
        {
            frontier.restart(graph, moves, 2);
            let open = frontier.begin_at(graph, cell);
            frontier.queue(rest.at(open.index()), open);
        }
        let error = landmarks.error();
        let mut best = Meeting {
            distance: if start == goal { 0 } else { NO_PATH },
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
            to_goal.prefetch(found_ahead);
            to_goal.prefetch(found_behind);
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
        if best.distance == NO_PATH {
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
        [rest, so_far]: [&Bounds; 2],
        found: &[OpenCell],
        priorities: &mut Vec<u64>,
    ) {
        priorities.resize(priorities.len().max(found.len()), 0);
        for (priority, open) in priorities.iter_mut().zip(found) {
            let index = open.index();
            let distance = u64::from(own.distances.at(index));
            let onward = u64::from(other.distances.at(index));
            if onward <= u32::LIMIT && distance + onward < self.distance {
                *self = Self { distance: distance + onward, index };
            }
            let least = distance + rest.at(index);
            let own = least + distance - so_far.at(index);
            *priority = if least < self.distance { own } else { NEVER };
        }
    }
}
