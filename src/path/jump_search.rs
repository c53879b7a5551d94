//! Jump point search (JPS+): A* over jump points, the cells where a path may have to turn or take a link.
//!
//! Points are queued in coarse buckets, and so expanded only roughly in order. The answer is still
//! exact: a point is expanded again if a shorter way to it turns up, and the search ends only
//! when no bucket could hold a better path than the one found.

use smallvec::SmallVec;

use super::estimate::shortest_from_landing;
use super::graph::MoveGraph;
use super::jump_table::{JumpTable, LengthBounds};
use super::jumps::is_sweep;
use super::moves::{Heading, Way};
use super::search::Travel;
use super::{Moves, Path};
use crate::grid::Cell;

/// The end of a list of jump points.
const NONE: u32 = u32::MAX;
/// Points that are further ahead share the last bucket.
const MAX_BUCKETS: usize = 1 << 20;

/// The memory of a search, kept for the next one. A clone starts with none.
#[derive(Default)]
pub(super) struct JumpSearch {
    /// The shortest way known to each cell. Between searches all are `u32::MAX`.
    distances: Vec<u32>,
    points: Vec<JumpPoint>,
    /// The newest point of each bucket, from the start's estimate up.
    buckets: Vec<u32>,
}

impl Clone for JumpSearch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Copy)]
struct JumpPoint {
    index: u32,
    x: i16,
    y: i16,
    distance: u32,
    /// No path through this point is shorter.
    least: u32,
    parent: u32,
    next_in_bucket: u32,
    level: i8,
    /// The headings to go on in.
    onward: u8,
    /// Whether a teleporter led here.
    is_landing: bool,
}

impl JumpPoint {
    fn cell(&self) -> Cell {
        Cell::new(self.x.into(), self.y.into()).on(self.level.into())
    }
}

/// The end of a path: a jump point, and the one turn between it and the goal.
#[derive(Clone, Copy)]
struct LastLeg {
    point: u32,
    turn: Cell,
}

/// What a search reads.
#[derive(Clone, Copy)]
pub(super) struct JumpMap<'a> {
    pub graph: &'a MoveGraph,
    pub travel: Travel,
    pub table: &'a JumpTable,
}

impl JumpSearch {
    /// Takes the memory that searching a map of so many cells needs.
    pub fn reserve(&mut self, cells: usize) {
        self.distances.resize(cells, u32::MAX);
    }

    pub fn run(&mut self, map: JumpMap, start: Cell, goal: Cell) -> Option<Path> {
        self.reserve(map.graph.masks.len());
        self.points.clear();
        self.buckets.clear();
        let is_backward =
            map.table.favours_going_backward([start, goal].map(|it| map.graph.index(it)));
        let (start, goal) = if is_backward { (goal, start) } else { (start, goal) };
        let last_leg = match map.travel.moves {
            Moves::FourWay => self.explore::<false>(map, start, goal),
            Moves::EightWay => self.explore::<true>(map, start, goal),
        };
        self.points.iter().for_each(|point| self.distances[point.index as usize] = u32::MAX);
        Some(self.retrace(map, last_leg?, goal, is_backward))
    }

    /// How many cells the last search queued.
    pub fn work(&self) -> usize {
        self.points.len()
    }

    fn explore<const DIAGONALS: bool>(
        &mut self,
        map: JumpMap,
        start: Cell,
        goal: Cell,
    ) -> Option<LastLeg> {
        // With diagonals, a bucket is about a third of a step wide.
        let (moves, bits) = if DIAGONALS { (Moves::EightWay, 7) } else { (Moves::FourWay, 0) };
        let (Self { distances, points, buckets }, JumpMap { graph, travel, table }) = (self, map);
        let by_jump = shortest_from_landing(graph, travel, goal.into())
            .map_or(u32::MAX, |it| it + moves.straight());
        let estimate =
            LengthEstimate { goal, moves, by_jump, bounds: table.bounds_to(graph.index(goal)) };
        let (index, width) = (graph.index(start), graph.area.width());
        let first = estimate.at(start, index);
        let mut queue = Queue { points, buckets, first, bits, bucket: 0 };
        distances[index] = 0;
        queue.push(start, index, [0, first], NONE, moves.mask());
        let (mut shortest, mut last_leg) = (u32::MAX, None);
        while let Some(newest) = queue.buckets.get_mut(queue.bucket) {
            let parent = *newest;
            let Some(&point) = queue.points.get(parent as usize) else {
                queue.bucket += 1;
                if first + ((queue.bucket as u32) << bits) >= shortest {
                    break;
                }
                continue;
            };
            *newest = point.next_in_bucket;
            let (cell, index) = (point.cell(), point.index as usize);
            if point.least >= shortest || distances[index] != point.distance {
                continue;
            }
            if let Some(turn) = direct_way(map, (cell, index), point.onward, goal, moves) {
                let length = point.distance + moves.estimate(cell, goal.into());
                if length < shortest {
                    (shortest, last_leg) = (length, Some(LastLeg { point: parent, turn }));
                }
                if !travel.with_jumps {
                    continue;
                }
            }
            let jumps = &table.cells[index].jumps;
            let turning = Moves::EightWay.mask_of(|it| jumps[usize::from(it.number())].turns());
            for heading in Heading::in_mask(point.onward & turning) {
                let jump = jumps[usize::from(heading.number() & 7)];
                let index =
                    index.wrapping_add_signed(jump.steps() as isize * heading.stride(width));
                let distance = point.distance + jump.steps() as u32 * heading.length(moves);
                if distance < distances[index] {
                    distances[index] = distance;
                    let next = heading.steps_after(cell, jump.steps());
                    // A sweep's point is expanded at once, which is cheaper than estimating it.
                    let least = match is_sweep(heading, moves) {
                        true => point.least,
                        false => distance + estimate.at(next, index),
                    };
                    queue.push(next, index, [distance, least], parent, jump.onward(heading, moves));
                }
            }
            if graph.links.start_in(index) {
                for link in graph.links.leaving(cell, travel.with_jumps) {
                    let (index, distance) =
                        (graph.index(link.to), point.distance + moves.straight());
                    if distance < distances[index] {
                        distances[index] = distance;
                        let lengths = [distance, distance + estimate.at(link.to, index)];
                        queue.push(link.to, index, lengths, parent, moves.mask()).is_landing =
                            link.way == Way::Jump;
                    }
                }
            }
        }
        last_leg
    }

    fn retrace(
        &self,
        map: JumpMap,
        LastLeg { point, turn }: LastLeg,
        goal: Cell,
        is_backward: bool,
    ) -> Path {
        let point_at = |number: u32| self.points.get(number as usize);
        let points = std::iter::successors(point_at(point), |point| point_at(point.parent));
        let mut corners = SmallVec::<[_; 128]>::from_slice(&[(goal, false), (turn, false)]);
        corners.extend(points.map(|it| (it.cell(), it.is_landing)));
        if !is_backward {
            corners.reverse();
        }
        let (moves, cost) = (map.travel.moves, map.graph.costs.most());
        let last = &self.points[point as usize];
        let most_steps =
            (last.distance + moves.estimate(last.cell(), goal.into())) / moves.straight();
        let mut path = Path::with_room(corners[0].0, most_steps as usize);
        for &[(from, _), (to, is_landing)] in corners.array_windows() {
            match (is_landing, from.level == to.level) {
                (true, _) => path.push(Way::Jump, to, cost),
                (false, false) => path.push(Way::Up, to, cost),
                (false, true) => path.push_line(from, to, cost),
            }
        }
        path
    }
}

/// Lower bounds on the length of the way to a goal.
struct LengthEstimate<'a> {
    goal: Cell,
    moves: Moves,
    /// No way by teleporter is shorter.
    by_jump: u32,
    bounds: Option<LengthBounds<'a>>,
}

impl LengthEstimate<'_> {
    #[inline(always)]
    fn at(&self, cell: Cell, index: usize) -> u32 {
        let straight = self.moves.estimate(cell, self.goal.into()).min(self.by_jump);
        match &self.bounds {
            Some(bounds) => straight.max(bounds.at(index)),
            None => straight,
        }
    }
}

struct Queue<'a> {
    points: &'a mut Vec<JumpPoint>,
    buckets: &'a mut Vec<u32>,
    /// The length at which the first bucket starts, and the low bits of a length that don't count.
    first: u32,
    bits: u32,
    /// The one that is being emptied.
    bucket: usize,
}

impl Queue<'_> {
    #[inline(always)]
    fn push(
        &mut self,
        cell: Cell,
        index: usize,
        [distance, least]: [u32; 2],
        parent: u32,
        onward: u8,
    ) -> &mut JumpPoint {
        let own = ((least.saturating_sub(self.first) >> self.bits) as usize)
            .min(MAX_BUCKETS)
            .max(self.bucket);
        if own >= self.buckets.len() {
            self.buckets.resize(own + 64, NONE);
        }
        let next_in_bucket = std::mem::replace(&mut self.buckets[own], self.points.len() as u32);
        let (index, x, y, level) = (index as u32, cell.x as i16, cell.y as i16, cell.level as i8);
        let is_landing = false;
        self.points.push_mut(JumpPoint {
            index,
            x,
            y,
            distance,
            least,
            parent,
            next_in_bucket,
            level,
            onward,
            is_landing,
        })
    }
}

/// The turn of a way from `cell` to `goal` that starts in one of the `onward` headings, passes no
/// jump point, and is as short as on open ground.
#[inline(always)]
fn direct_way(
    map: JumpMap,
    (cell, index): (Cell, usize),
    onward: u8,
    goal: Cell,
    moves: Moves,
) -> Option<Cell> {
    let leg = |from: Cell, index: usize| {
        let (heading, steps) = Heading::towards(goal.x - from.x, goal.y - from.y, moves);
        let jump = map.table.cells[index].jumps[usize::from(heading.number() & 7)];
        (steps <= jump.steps()).then(|| (heading, heading.steps_after(from, steps)))
    };
    let (heading, turn) = leg(cell, index).filter(|_| cell.level == goal.level)?;
    let goes_on = || leg(turn, map.graph.index(turn)).is_some();
    (cell == goal || onward & heading.bit() != 0 && goes_on()).then_some(turn)
}
