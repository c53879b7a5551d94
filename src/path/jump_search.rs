//! Jump point search: A* that stops only where the jumps say that there is a turn to consider.
//!
//! Stops are queued in coarse buckets, and so taken only roughly in order. The answer is exact
//! all the same: a stop is taken again if a shorter way to it turns up, and the search ends only
//! when no bucket could hold a better path than the one found.

use super::jumps::is_sweep;
use super::moves::Heading;
use super::signposts::Signposts;
use super::{Moves, Path};
use crate::grid::{Cell, Size};

/// The range of lengths that share a bucket: about a third of a step.
const BUCKET_WIDTH: u32 = 128;
/// The end of a list of stops.
const NONE: u32 = u32::MAX;

/// The memory of a search, kept for the next one.
#[derive(Clone, Default)]
pub(super) struct JumpSearch {
    /// The shortest way known to each cell. Between searches all are `u32::MAX`.
    distances: Vec<u32>,
    stops: Vec<Stop>,
    /// The newest stop of each bucket, from the start's estimate up.
    buckets: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Stop {
    x: i16,
    y: i16,
    distance: u32,
    /// No path through this stop is shorter.
    least: u32,
    parent: u32,
    next_in_bucket: u32,
    /// The headings to go on in.
    onward: u8,
}

impl Stop {
    fn cell(&self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}

/// The end of a path: a stop, and the one turn between it and the goal.
#[derive(Clone, Copy)]
struct Approach {
    stop: u32,
    turn: Cell,
}

impl JumpSearch {
    /// Takes the memory that searching a map of this size needs.
    pub fn reserve(&mut self, size: Size) {
        self.distances.resize(size.cell_count(), u32::MAX);
    }

    pub fn run(&mut self, signposts: &Signposts, start: Cell, goal: Cell) -> Option<Path> {
        let size = signposts.size;
        self.reserve(size);
        self.stops.clear();
        self.buckets.clear();
        let approach = match signposts.moves {
            Moves::FourWay => self.explore::<false>(signposts, start, goal),
            Moves::EightWay => self.explore::<true>(signposts, start, goal),
        };
        self.stops.iter().for_each(|stop| self.distances[size.index(stop.cell())] = u32::MAX);
        Some(self.retrace(approach?, goal))
    }

    /// How many cells the last search stopped at.
    pub fn work(&self) -> usize {
        self.stops.len()
    }

    fn explore<const DIAGONALS: bool>(
        &mut self,
        signposts: &Signposts,
        start: Cell,
        goal: Cell,
    ) -> Option<Approach> {
        let moves = if DIAGONALS { Moves::EightWay } else { Moves::FourWay };
        let Self { distances, stops, buckets } = self;
        let (size, gap_to_goal) = (signposts.size, signposts.gaps_to(goal));
        let estimate = |cell| gap_to_goal(cell).max(moves.estimate(cell, goal.into()));
        let first = estimate(start);
        let (x, y, onward) = (start.x as i16, start.y as i16, moves.mask());
        stops.push(Stop {
            x,
            y,
            distance: 0,
            least: first,
            parent: NONE,
            next_in_bucket: NONE,
            onward,
        });
        distances[size.index(start)] = 0;
        buckets.push(0);
        let (mut bucket, mut shortest, mut approach) = (0, u32::MAX, None);
        while let Some(newest) = buckets.get_mut(bucket) {
            let number = *newest;
            let Some(&stop) = stops.get(number as usize) else {
                bucket += 1;
                if first + bucket as u32 * BUCKET_WIDTH >= shortest {
                    break;
                }
                continue;
            };
            *newest = stop.next_in_bucket;
            let cell = stop.cell();
            let index = size.index(cell);
            if stop.least >= shortest || distances[index] != stop.distance {
                continue;
            }
            if let Some(turn) = open_way(signposts, cell, stop.onward, goal, moves) {
                let length = stop.distance + moves.estimate(cell, goal.into());
                if length < shortest {
                    (shortest, approach) = (length, Some(Approach { stop: number, turn }));
                }
                continue;
            }
            let jumps = &signposts.at(cell).jumps;
            let turning = (0..8).fold(0, |mask, nth| mask | u8::from(jumps[nth].turns()) << nth);
            for heading in Heading::in_mask(stop.onward & turning) {
                let jump = jumps[usize::from(heading.number())];
                let next = heading.steps_after(cell, jump.steps());
                let (index, distance) =
                    (size.index(next), stop.distance + jump.steps() as u32 * heading.length());
                if distance >= distances[index] {
                    continue;
                }
                distances[index] = distance;
                // A sweep's stop is taken at once, which costs less than estimating and queueing it.
                let least = if is_sweep(heading, moves) {
                    stop.least
                } else {
                    distance.saturating_add(estimate(next))
                };
                let own = ((least.saturating_sub(first) / BUCKET_WIDTH) as usize).max(bucket);
                if own >= buckets.len() {
                    buckets.resize(own + 64, NONE);
                }
                let next_in_bucket = std::mem::replace(&mut buckets[own], stops.len() as u32);
                let (x, y, onward) = (next.x as i16, next.y as i16, jump.onward(heading, moves));
                stops.push(Stop { x, y, distance, least, parent: number, next_in_bucket, onward });
            }
        }
        approach
    }

    fn retrace(&self, Approach { stop, turn }: Approach, goal: Cell) -> Path {
        let stop_at = |number: u32| self.stops.get(number as usize);
        let stops = std::iter::successors(stop_at(stop), |stop| stop_at(stop.parent));
        let mut corners: smallvec::SmallVec<[Cell; 128]> = [goal, turn].into_iter().collect();
        corners.extend(stops.map(Stop::cell));
        corners.reverse();
        Path::through(&corners)
    }
}

/// The turn of a way from `cell` to `goal` that starts in one of the `onward` headings, passes no
/// stop, and is as short as on open ground.
#[inline(always)]
fn open_way(
    signposts: &Signposts,
    cell: Cell,
    onward: u8,
    goal: Cell,
    moves: Moves,
) -> Option<Cell> {
    let leg = |from: Cell| {
        let (heading, steps) = Heading::towards(goal.x - from.x, goal.y - from.y, moves);
        let jump = signposts.at(from).jumps[usize::from(heading.number())];
        (steps <= jump.steps()).then(|| (heading, heading.steps_after(from, steps)))
    };
    let (heading, turn) = leg(cell)?;
    (cell == goal || onward & heading.bit() != 0 && leg(turn).is_some()).then_some(turn)
}
