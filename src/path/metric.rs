//! A graph's rounded weights in a plain array, and Dijkstra's search on them for a landmark.

use rustc_hash::FxHashMap;

use super::Moves;
use super::graph::MoveGraph;
use super::landmark_placement::Measure;
use super::moves::Heading;
use super::rounding::{CLOSED, Rounding};
use super::search::Travel;

pub(super) const UNREACHED: u32 = u32::MAX;

pub(super) struct Metric {
    pub measure: Measure,
    moves: Moves,
    width: i32,
    /// For each cell, four or eight.
    weights: Vec<u16>,
    is_linked: Vec<bool>,
    links: FxHashMap<u32, Vec<(u32, u16)>>,
    bucket_bits: u32,
}

impl Metric {
    pub fn new(graph: &MoveGraph, travel: Travel, rounding: &Rounding, measure: Measure) -> Self {
        let (moves, width, cells) = (travel.moves, graph.area.width(), graph.masks.len());
        let count = moves.headings().count();
        let mut weights = vec![CLOSED; cells * count];
        for index in (0..cells).filter(|&index| graph.masks[index] != 0) {
            moves.each(
                #[inline(always)]
                |heading| {
                    let weight = rounding.along(graph, index, heading, moves);
                    let next = index.wrapping_add_signed(heading.stride(width));
                    let mut lower = |index: usize, heading: Heading| {
                        let known = &mut weights[index * count + usize::from(heading.number())];
                        *known = weight.min(*known);
                    };
                    if weight != CLOSED && measure != Measure::Towards {
                        lower(index, heading);
                    }
                    if weight != CLOSED && measure != Measure::AwayFrom {
                        lower(next, heading.opposite());
                    }
                },
            );
        }
        let (mut links, mut is_linked) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for link in graph.links.all(travel.with_jumps) {
            let [from, to] = [link.from, link.to].map(|cell| graph.index(cell));
            let weight = rounding.round(
                2 * u64::from(graph.cost_of(link)) * u64::from(moves.straight()),
                from,
                to,
            );
            for (from, to, unless) in [(from, to, Measure::Towards), (to, from, Measure::AwayFrom)]
            {
                if measure != unless {
                    links.entry(from as u32).or_default().push((to as u32, weight));
                    is_linked.resize(cells, false);
                    is_linked[from] = true;
                }
            }
        }
        let link_weights = links.values().flatten().map(|it| it.1);
        let heaviest = weights.iter().map(|&it| it as i16).max().unwrap_or(0).max(0) as u16;
        let heaviest = link_weights.fold(heaviest, u16::max);
        let bucket_bits = rounding.light.ilog2();
        // The ring of buckets must hold the heaviest move.
        let bucket_bits = bucket_bits
            .max((usize::from(heaviest) / (Buckets::COUNT - 2) + 1).next_power_of_two().ilog2());
        Self { measure, moves, width, weights, is_linked, links, bucket_bits }
    }

    /// Fills `distances` with those from the cell at `origin`.
    pub fn fill(&self, origin: usize, distances: &mut [u32]) {
        match self.moves {
            Moves::FourWay => self.dijkstra(self.weights.as_chunks::<4>().0, origin, distances),
            Moves::EightWay => self.dijkstra(self.weights.as_chunks::<8>().0, origin, distances),
        }
    }

    /// It expands a whole bucket at a time, and a cell again if a cheaper way to it turns up.
    fn dijkstra<const COUNT: usize>(
        &self,
        weights: &[[u16; COUNT]],
        origin: usize,
        distances: &mut [u32],
    ) {
        let mut buckets = Buckets::new(self.bucket_bits);
        distances.fill(UNREACHED);
        distances[origin] = 0;
        let mut due = vec![Reached { index: origin as u32, distance: 0 }];
        let (mut live, mut found) = (Vec::new(), Vec::new());
        loop {
            // In so short a loop, the reads from memory overlap.
            live.resize(live.len().max(due.len()), (Reached::default(), [CLOSED; COUNT]));
            let mut count = 0;
            for &cell in &due {
                live[count] = (cell, weights[cell.index as usize]);
                count += usize::from(distances[cell.index as usize] == cell.distance);
            }
            found.resize(found.len().max(COUNT * count + COUNT), Reached::default());
            let kept = self.relax(&live[..count], distances, &mut found);
            found[..kept].iter().for_each(|&cell| buckets.push(cell));
            if !self.links.is_empty() {
                for (from, _) in
                    live[..count].iter().filter(|it| self.is_linked[it.0.index as usize])
                {
                    for &(index, weight) in &self.links[&from.index] {
                        let distance = from.distance + u32::from(weight);
                        if distance < distances[index as usize] {
                            distances[index as usize] = distance;
                            buckets.push(Reached { index, distance });
                        }
                    }
                }
            }
            if !buckets.take_lowest(&mut due) {
                return;
            }
        }
    }

    /// Puts the neighbours to which `cells` have a cheaper way first in `found`, and counts them.
    #[inline(never)]
    fn relax<const COUNT: usize>(
        &self,
        cells: &[(Reached, [u16; COUNT])],
        distances: &mut [u32],
        found: &mut [Reached],
    ) -> usize {
        let (moves, width) =
            (if COUNT == 4 { Moves::FourWay } else { Moves::EightWay }, self.width);
        let mut kept = 0;
        for &(Reached { index, distance }, ref weights) in cells {
            let (slots, mut count) = (&mut found[kept..kept + COUNT], 0);
            moves.each(
                #[inline(always)]
                |heading| {
                    let (weight, next) = (
                        weights[usize::from(heading.number()) % COUNT],
                        (index as usize).wrapping_add_signed(heading.stride(width)),
                    );
                    let Some(known) = distances.get_mut(next) else { return };
                    // A closed move's sign fills the distance with ones, so no branch is needed.
                    let distance =
                        (distance + u32::from(weight)) | (i32::from(weight as i16) >> 15) as u32;
                    slots[count % COUNT] = Reached { index: next as u32, distance };
                    count += usize::from(distance < *known);
                    *known = distance.min(*known);
                },
            );
            kept += count;
        }
        kept
    }
}

#[derive(Clone, Copy, Default)]
struct Reached {
    index: u32,
    distance: u32,
}

/// A ring of buckets, each of which is taken whole.
struct Buckets {
    ring: Vec<Vec<Reached>>,
    /// The low bits of a distance that don't count.
    bits: u32,
    lowest: usize,
    queued: usize,
    /// Emptied ones, which are still in the cache.
    spare: Vec<Vec<Reached>>,
}

impl Buckets {
    const COUNT: usize = 256;

    fn new(bits: u32) -> Self {
        Self { ring: vec![Vec::new(); Self::COUNT], bits, lowest: 0, queued: 0, spare: Vec::new() }
    }

    #[inline(always)]
    fn push(&mut self, cell: Reached) {
        let bucket = (cell.distance >> self.bits) as usize;
        let bucket = &mut self.ring[bucket % Self::COUNT];
        if bucket.capacity() == 0 {
            *bucket = self.spare.pop().unwrap_or_default();
        }
        bucket.push(cell);
        self.queued += 1;
    }

    /// Says whether there was one. Distances stop short of overflowing.
    fn take_lowest(&mut self, due: &mut Vec<Reached>) -> bool {
        if self.queued == 0 || self.lowest << self.bits > (u32::MAX / 2) as usize {
            return false;
        }
        while self.ring[self.lowest % Self::COUNT].is_empty() {
            self.lowest += 1;
        }
        due.clear();
        self.spare.push(std::mem::replace(
            due,
            std::mem::take(&mut self.ring[self.lowest % Self::COUNT]),
        ));
        self.queued -= due.len();
        true
    }
}
