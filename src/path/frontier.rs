//! One side of a compiled search: the distances that it has found, and the cells still to expand.

use std::hint::select_unpredictable;

use super::Moves;
use super::bucket_queue::BucketQueue;
use super::costs::SidewaysCosts;
use super::distances::{Distance, Distances};
use super::graph::MoveGraph;
use super::search::Travel;
use crate::grid::Cell;

/// Up to this many cells are expanded together, so that their reads from memory overlap.
const MAX_BATCH: usize = 16;
/// A search takes one more at a time for each so many that it has expanded. So a short one goes
/// straight at its goal where ways tie.
const BATCH_GROWTH: usize = 256;
/// The priority of a cell that can't lead to a better path.
pub(super) const NEVER: u64 = u64::MAX;

/// A cell in the queue.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OpenCell {
    index: u32,
    /// Its row above its column, so that one addition moves it.
    position: i32,
    /// The low bits of its stored distance when it was queued, which tell whether it is out of date.
    stored: u32,
}

impl OpenCell {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Without its level.
    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new(self.position & 0xffff, self.position >> 16)
    }
}

fn position(cell: Cell) -> i32 {
    (cell.y << 16) + cell.x
}

/// The distances have outgrown their type.
pub(super) struct Overflow;

#[derive(Default)]
pub(super) struct Frontier<D> {
    pub distances: Distances<D>,
    open: BucketQueue<OpenCell>,
    /// The low bits of a priority that the queue ignores.
    bucket_bits: u32,
    /// No move weighs more.
    heaviest: u64,
    pub expanded: usize,
}

impl<D: Distance> Frontier<D> {
    /// Starts again with no cell. Priorities count each unit of distance `scale` times.
    pub fn restart(&mut self, graph: &MoveGraph, moves: Moves, scale: u64) {
        let weight = |cost: u32| u64::from(cost) * u64::from(moves.straight());
        // A bucket is about a quarter of a step wide.
        self.bucket_bits = (scale * weight(graph.costs.least_above_zero()) / 4).max(1).ilog2();
        (self.heaviest, self.expanded) = (2 * weight(graph.costs.most().max(graph.jump_cost)), 0);
        self.distances.restart(graph.masks.len());
        self.open.clear();
    }

    /// Gives `cell` a distance of 0. It is still to be [queued](Self::queue).
    pub fn begin_at(&mut self, graph: &MoveGraph, cell: Cell) -> OpenCell {
        let (index, base) = (graph.index(cell), self.distances.base);
        self.distances.stored[index] = base;
        OpenCell { index: index as u32, position: position(cell), stored: base.into() as u32 }
    }

    /// The `priority` must not be below its distance.
    #[inline(always)]
    pub fn queue(&mut self, priority: u64, cell: OpenCell) {
        self.open.push(priority >> self.bucket_bits, cell);
    }

    /// Queues each of `cells` whose priority is not [`NEVER`].
    #[inline(always)]
    pub fn queue_all(&mut self, priorities: &[u64], cells: &[OpenCell]) {
        for (&priority, &cell) in priorities.iter().zip(cells) {
            if priority != NEVER {
                self.queue(priority, cell);
            }
        }
    }

    /// Moves on to the lowest bucket that has cells, and returns the priority at which that starts.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<u64> {
        Some(self.open.advance()? << self.bucket_bits)
    }

    /// Expands a few cells of the bucket that starts at `priority`, and tells `visit` of each. Returns
    /// those to which it has found a cheaper way.
    #[inline(always)]
    pub fn expand<'f, const DIAGONALS: bool, const IS_BACKWARD: bool>(
        &mut self,
        (graph, travel, costs): (&MoveGraph, Travel, impl SidewaysCosts),
        priority: u64,
        found: &'f mut Vec<OpenCell>,
        mut visit: impl FnMut(OpenCell, D),
    ) -> Result<&'f [OpenCell], Overflow> {
        let moves = if DIAGONALS { Moves::EightWay } else { Moves::FourWay };
        let greatest = priority + (1 << self.bucket_bits) + self.heaviest;
        if greatest > D::LIMIT {
            return Err(Overflow);
        }
        self.distances.greatest = greatest;
        let (base, stored) = (self.distances.base, &mut self.distances.stored[..graph.masks.len()]);
        let (width, mut kept) = (graph.area.width(), 0);
        for _ in 0..MAX_BATCH.min(1 + self.expanded / BATCH_GROWTH) {
            let Some(entry) = self.open.pop() else { break };
            let (index, own) = (entry.index(), stored[entry.index()]);
            if own.into() as u32 != entry.stored {
                continue;
            }
            let distance = own.wrapping_sub(base);
            visit(entry, distance);
            self.expanded += 1;
            if found.len() < kept + 8 {
                found.resize(kept + 8, OpenCell::default());
            }
            // It is branchless, as few moves could be predicted: each is written, and maybe counted.
            let mut relax = |slot: &mut OpenCell,
                             next: usize,
                             position: i32,
                             weight: u64,
                             is_open: bool| {
                let (Some(known), weight) = (stored.get_mut(next), D::truncated(weight)) else {
                    return 0;
                };
                let is_better = is_open & (distance + weight < known.wrapping_sub(base));
                *known = select_unpredictable(is_better, own + weight, *known);
                *slot =
                    OpenCell { index: next as u32, position, stored: (own + weight).into() as u32 };
                usize::from(is_better)
            };
            let (slots, mut count) = (&mut found[kept..kept + 8], 0);
            let mask = graph.masks[index];
            moves.each(
                #[inline(always)]
                |heading| {
                    let next = index.wrapping_add_signed(heading.stride(width));
                    let (is_open, cost) = match IS_BACKWARD {
                        false => (mask & heading.bit() != 0, costs.move_into(next, heading)),
                        true => {
                            let back = heading.opposite();
                            (
                                graph.mask_beside(index, heading) & back.bit() != 0,
                                costs.move_into(index, back),
                            )
                        }
                    };
                    let position = entry.position + heading.stride(1 << 16) as i32;
                    count += relax(
                        &mut slots[count % 8],
                        next,
                        position,
                        u64::from(cost) * u64::from(heading.length(moves)),
                        is_open,
                    );
                },
            );
            kept += count;
            if graph.links.may_touch(index) {
                let links = match IS_BACKWARD {
                    false => graph.links.leaving(graph.cell(index), travel.with_jumps),
                    true => graph.links.arriving(graph.cell(index), travel.with_jumps),
                };
                found.resize(found.len().max(kept + links.len()), OpenCell::default());
                for link in links {
                    let next = if IS_BACKWARD { link.from } else { link.to };
                    let weight = u64::from(graph.cost_of(link)) * u64::from(moves.straight());
                    kept +=
                        relax(&mut found[kept], graph.index(next), position(next), weight, true);
                }
            }
        }
        Ok(&found[..kept])
    }
}
