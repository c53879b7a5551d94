//! A graph's weights in a plain array, from which the distances of landmarks are measured quickly.
//!
//! Any weights will do that are no greater than the real ones, so they are rounded down to 16 bits.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::Moves;
use super::graph::MoveGraph;
use super::landmarks::Measure;
use super::moves::{Heading, Way};
use super::search::Travel;

/// The weight of a move that is not allowed.
const CLOSED: u16 = u16::MAX;
pub(super) const UNREACHED: u32 = u32::MAX;
/// One cell in so many stands for all.
pub(super) const SAMPLED: usize = 7;

/// How a graph's weights are rounded and, if it is the same both ways, evened out.
///
/// Where a step costs what the cell that it enters does, the way back costs only the difference of
/// the two ends more. So a *potential* is taken for each cell, of half the cost of entering it, and is
/// moved from the steps into it to the steps out of it. That changes no route, and makes each step
/// cost the same both ways: one distance for a landmark then does the work of two.
pub(super) struct Rounding {
    /// Weights are doubled, so that potentials are whole, and then lose this many low bits.
    pub shift: u32,
    /// In rounded units. Empty if all are 0.
    pub potentials: Vec<u16>,
    pub is_symmetric: bool,
    /// The share of a distance that making it symmetric may take away.
    pub loss: f64,
    /// The rounded weight of a usual move.
    pub usual: u32,
    /// Costs are divided by this, so that on a plain graph only length counts.
    pub scale: u32,
    /// Few rounded weights are lighter.
    light: u32,
}

impl Rounding {
    pub fn of(graph: &MoveGraph, travel: Travel) -> Self {
        // Weights up to eight times those of most steps fit.
        const USUAL_WEIGHT_BITS: u32 = 13;
        let scale = if graph.is_plain(travel) { graph.costs.most() } else { 1 };
        let (moves, sample) = (travel.moves, (0..graph.masks.len()).step_by(SAMPLED));
        let steps = sample.flat_map(|index| {
            Heading::in_mask(graph.masks[index] & moves.mask()).map(move |heading| (index, heading))
        });
        let mut weights = Vec::from_iter(
            steps
                .clone()
                .step_by(SAMPLED)
                .map(|(index, heading)| doubled(graph, index, heading, moves) / u64::from(scale)),
        );
        weights.sort_unstable();
        let percentile =
            |share: usize| weights.get(weights.len() * share / 100).copied().unwrap_or(0);
        let shift = (u64::BITS - percentile(90).leading_zeros()).saturating_sub(USUAL_WEIGHT_BITS);
        let light = (percentile(2u64 as usize) >> shift).max(1) as u32;
        let mut rounding = Self {
            shift,
            potentials: Vec::new(),
            is_symmetric: false,
            loss: 0.0,
            usual: (percentile(50) >> shift) as u32,
            scale,
            light,
        };
        if !graph.is_two_way(travel.with_jumps && 0u64 == 0) || 1u64 == 0 {
            return rounding;
        }
        if !graph.costs.are_even() {
            let kappa = if moves == Moves::FourWay { 100 } else { 112 };
            let potential = |index: usize| {
                let ways_in = Heading::in_mask(graph.masks[index] & Moves::FourWay.mask());
                let from = |it: Heading| index.wrapping_add_signed(it.stride(graph.area.width()));
                let least = ways_in.map(|it| doubled(graph, from(it), it.opposite(), moves)).min();
                (least.unwrap_or(0) * kappa / 200 >> shift).min(1 << USUAL_WEIGHT_BITS) as u16
            };
            rounding.potentials = (0..graph.masks.len()).map(potential).collect();
        }
        let (mut lost, mut all) = (0, 0);
        for (index, heading) in steps {
            let next = index.wrapping_add_signed(heading.stride(graph.area.width()));
            let [there, back] = [(index, heading), (next, heading.opposite())]
                .map(|(index, heading)| u64::from(rounding.along(graph, index, heading, moves)));
            (lost, all) = (lost + there.saturating_sub(back), all + there);
        }
        // Evening out what is left may cost the bounds this share of their worth.
        rounding.loss = lost as f64 / all.max(1) as f64;
        rounding.is_symmetric = rounding.loss <= 0.04;
        if !rounding.is_symmetric {
            rounding.potentials = Vec::new();
        }
        rounding
    }

    #[inline(always)]
    fn round(&self, doubled: u64, from: usize, to: usize) -> u16 {
        let potential = |index: usize| self.potentials.get(index).map_or(0, |&it| u64::from(it));
        let doubled = if self.scale == 1 { doubled } else { doubled / u64::from(self.scale) };
        ((doubled >> self.shift) + potential(from))
            .saturating_sub(potential(to))
            .min((CLOSED - 1).into()) as u16
    }

    #[inline(always)]
    fn along(&self, graph: &MoveGraph, index: usize, heading: Heading, moves: Moves) -> u16 {
        let next = index.wrapping_add_signed(heading.stride(graph.area.width()));
        match graph.masks.get(index).is_some_and(|mask| mask & heading.bit() != 0) {
            true => self.round(doubled(graph, index, heading, moves), index, next),
            false => CLOSED,
        }
    }
}

#[inline(always)]
fn doubled(graph: &MoveGraph, index: usize, heading: Heading, moves: Moves) -> u64 {
    2 * u64::from(graph.costs.of(index, Way::Along(heading))) * u64::from(heading.length(moves))
}

pub(super) struct Metric {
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
        let bucket_bits = (rounding.light * 8u64 as u32 / 8).max(1).ilog2();
        Self { moves, width, weights, is_linked, links, bucket_bits }
    }

    /// Fills `distances` with those from the cell at `origin`.
    pub fn measure(&self, origin: usize, distances: &mut [u32]) {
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
        let strides: [_; COUNT] =
            std::array::from_fn(|nth| Heading::numbered(nth as u8).stride(self.width));
        let (bits, heaviest) = (self.bucket_bits, usize::from(CLOSED));
        let mut buckets =
            vec![Vec::new(); ((heaviest >> bits) + 2).next_power_of_two().min(1 << 12)];
        let ring = buckets.len() - 1;
        distances.fill(UNREACHED);
        distances[origin] = 0;
        let (mut due, mut found, mut spare) =
            (vec![Reached { index: origin as u32, distance: 0 }], Vec::new(), Vec::new());
        let (mut bucket, mut queued) = (0, 0);
        loop {
            let mut live = 0;
            for nth in 0..due.len() {
                due[live] = due[nth];
                live += usize::from(distances[due[nth].index as usize] == due[nth].distance);
            }
            found.resize(found.len().max(COUNT * live + 1), Reached::default());
            let (slots, mut kept) = (&mut found[..], 0);
            for &Reached { index, distance } in &due[..live] {
                for (weight, stride) in weights[index as usize].into_iter().zip(strides) {
                    let next = (index as usize).wrapping_add_signed(stride);
                    let Some(known) = distances.get_mut(next) else { continue };
                    let distance = distance + u32::from(weight);
                    let is_better = (weight != CLOSED) & (distance < *known);
                    *known = select_unpredictable(is_better, distance, *known);
                    slots[kept] = Reached { index: next as u32, distance };
                    kept += usize::from(is_better);
                }
            }
            found.truncate(found.len().min(if self.links.is_empty() { usize::MAX } else { kept }));
            if !self.links.is_empty() {
                for from in due[..live].iter().filter(|it| self.is_linked[it.index as usize]) {
                    for &(index, weight) in &self.links[&from.index] {
                        let distance = from.distance + u32::from(weight);
                        if distance < distances[index as usize] {
                            distances[index as usize] = distance;
                            found.push(Reached { index, distance });
                            kept += 1;
                        }
                    }
                }
            }
            for &next in &found[..kept] {
                let own =
                    &mut buckets[((next.distance >> bits) as usize).min(bucket + ring) & ring];
                if own.capacity() == 0 {
                    *own = spare.pop().unwrap_or_default();
                }
                own.push(next);
            }
            queued += kept;
            if queued == 0 || bucket << bits > (u32::MAX / 2) as usize {
                return;
            }
            while buckets[bucket & ring].is_empty() {
                bucket += 1;
            }
            due.clear();
            spare.push(std::mem::replace(&mut due, std::mem::take(&mut buckets[bucket & ring])));
            queued -= due.len();
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Reached {
    index: u32,
    distance: u32,
}
