//! Jump point search (JPS+): A* over jump points, the cells where a path may have to turn.
//!
//! Points are queued in coarse buckets, and so expanded only roughly in order. The answer is still
//! exact: a point is expanded again if a shorter way to it turns up, and the search ends only
//! when no bucket could hold a better path than the one found.

use super::jump_table::JumpTable;
use super::jumps::is_sweep;
use super::moves::Heading;
use super::{Moves, Path};
use crate::grid::{Cell, Size};

/// The range of lengths that share a bucket: about a third of a step.
const BUCKET_WIDTH: u32 = 128;
/// The end of a list of jump points.
const NONE: u32 = u32::MAX;

/// The memory of a search, kept for the next one.
#[derive(Clone, Default)]
pub(super) struct JumpSearch {
    /// The shortest way known to each cell. Between searches all are `u32::MAX`.
    distances: Vec<u32>,
    points: Vec<JumpPoint>,
    /// The newest point of each bucket, from the start's estimate up.
    buckets: Vec<u32>,
}

#[derive(Clone, Copy)]
struct JumpPoint {
    x: i16,
    y: i16,
    distance: u32,
    /// No path through this point is shorter.
    least: u32,
    parent: u32,
    next_in_bucket: u32,
    /// The headings to go on in.
    onward: u8,
}

impl JumpPoint {
    fn cell(&self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}

/// The end of a path: a jump point, and the one turn between it and the goal.
#[derive(Clone, Copy)]
struct LastLeg {
    point: u32,
    turn: Cell,
}

impl JumpSearch {
    /// Takes the memory that searching a map of this size needs.
    pub fn reserve(&mut self, size: Size) {
        self.distances.resize(size.cell_count(), u32::MAX);
    }

    pub fn run(&mut self, table: &JumpTable, start: Cell, goal: Cell) -> Option<Path> {
        let size = table.size;
        self.reserve(size);
        self.points.clear();
        self.buckets.clear();
        let last_leg = match table.moves {
            Moves::FourWay => self.explore::<false>(table, start, goal),
            Moves::EightWay => self.explore::<true>(table, start, goal),
        };
        self.points.iter().for_each(|point| self.distances[size.index(point.cell())] = u32::MAX);
        Some(self.retrace(last_leg?, goal))
    }

    /// How many cells the last search queued.
    pub fn work(&self) -> usize {
        self.points.len()
    }

    fn explore<const DIAGONALS: bool>(
        &mut self,
        table: &JumpTable,
        start: Cell,
        goal: Cell,
    ) -> Option<LastLeg> {
        let moves = if DIAGONALS { Moves::EightWay } else { Moves::FourWay };
        let Self { distances, points, buckets } = self;
        let (size, landmark_bound) = (table.size, table.lower_bounds_to(goal));
        let estimate = |cell| landmark_bound(cell).max(moves.estimate(cell, goal.into()));
        let first = estimate(start);
        let (x, y, onward) = (start.x as i16, start.y as i16, moves.mask());
        let (distance, least, parent, next_in_bucket) = (0, first, NONE, NONE);
        points.push(JumpPoint { x, y, distance, least, parent, next_in_bucket, onward });
        distances[size.index(start)] = 0;
        buckets.push(0);
        let (mut bucket, mut shortest, mut last_leg) = (0, u32::MAX, None);
        while let Some(newest) = buckets.get_mut(bucket) {
            let parent = *newest;
            let Some(&point) = points.get(parent as usize) else {
                bucket += 1;
                if first + bucket as u32 * BUCKET_WIDTH >= shortest {
                    break;
                }
                continue;
            };
            *newest = point.next_in_bucket;
            let cell = point.cell();
            let index = size.index(cell);
            if point.least >= shortest || distances[index] != point.distance {
                continue;
            }
            if let Some(turn) = direct_way(table, cell, point.onward, goal, moves) {
                let length = point.distance + moves.estimate(cell, goal.into());
                if length < shortest {
                    (shortest, last_leg) = (length, Some(LastLeg { point: parent, turn }));
                }
                continue;
            }
            let jumps = &table.at(cell).jumps;
            let turning = (0..8).fold(0, |mask, nth| mask | u8::from(jumps[nth].turns()) << nth);
            for heading in Heading::in_mask(point.onward & turning) {
                let jump = jumps[usize::from(heading.number())];
                let next = heading.steps_after(cell, jump.steps());
                let (index, distance) =
                    (size.index(next), point.distance + jump.steps() as u32 * heading.length());
                if distance >= distances[index] {
                    continue;
                }
                distances[index] = distance;
                // A sweep's point is expanded at once, which is cheaper than queueing it.
                let least = if is_sweep(heading, moves) {
                    point.least
                } else {
                    distance.saturating_add(estimate(next))
                };
                let own = ((least.saturating_sub(first) / BUCKET_WIDTH) as usize).max(bucket);
                if own >= buckets.len() {
                    buckets.resize(own + 64, NONE);
                }
                let next_in_bucket = std::mem::replace(&mut buckets[own], points.len() as u32);
                let (x, y, onward) = (next.x as i16, next.y as i16, jump.onward(heading, moves));
                points.push(JumpPoint { x, y, distance, least, parent, next_in_bucket, onward });
            }
        }
        last_leg
    }

    fn retrace(&self, LastLeg { point, turn }: LastLeg, goal: Cell) -> Path {
        let point_at = |number: u32| self.points.get(number as usize);
        let points = std::iter::successors(point_at(point), |point| point_at(point.parent));
        let mut corners: smallvec::SmallVec<[Cell; 128]> = [goal, turn].into_iter().collect();
        corners.extend(points.map(JumpPoint::cell));
        corners.reverse();
        Path::through(&corners)
    }
}

/// The turn of a way from `cell` to `goal` that starts in one of the `onward` headings, passes no
/// jump point, and is as short as on open ground.
#[inline(always)]
fn direct_way(table: &JumpTable, cell: Cell, onward: u8, goal: Cell, moves: Moves) -> Option<Cell> {
    let leg = |from: Cell| {
        let (heading, steps) = Heading::towards(goal.x - from.x, goal.y - from.y, moves);
        let jump = table.at(from).jumps[usize::from(heading.number())];
        (steps <= jump.steps()).then(|| (heading, heading.steps_after(from, steps)))
    };
    let (heading, turn) = leg(cell)?;
    (cell == goal || onward & heading.bit() != 0 && leg(turn).is_some()).then_some(turn)
}
