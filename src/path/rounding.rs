//! The weights by which landmarks measure their distances. Any will do that are no greater than the
//! real ones, so they are rounded down to 15 bits.

use super::Moves;
use super::graph::MoveGraph;
use super::moves::Heading;
use super::search::Travel;

/// The weight of a move that is not allowed.
pub(super) const CLOSED: u16 = u16::MAX;
/// Heavier moves count as this.
const HEAVIEST: u16 = i16::MAX as u16;
/// One cell in so many stands for all.
pub(super) const SAMPLED: usize = 7;

/// How a graph's weights are rounded and, if it is the same both ways, evened out.
///
/// Where a step costs what the cell that it enters does, the way back costs only the difference of
/// the two ends more. So a *potential* is taken for each cell, of half the cost of entering it, and is
/// moved from the steps into it to the steps out of it. That changes no route, and makes each step
/// cost the same both ways: one distance for a landmark then does the work of two.
#[derive(Default)]
pub(super) struct Rounding {
    /// Weights are doubled, so that potentials are whole, and then lose this many low bits.
    pub shift: u32,
    /// In rounded units. Empty if all are 0.
    pub potentials: Vec<u16>,
    pub is_symmetric: bool,
    /// Whether, as far as a sample shows, the potentials leave nothing to even out.
    pub is_exact: bool,
    /// The rounded weight of a usual move.
    pub usual: u32,
    /// Costs are divided by this, so that on a plain graph only length counts.
    scale: u32,
    /// Few rounded weights are lighter.
    pub light: u32,
}

impl Rounding {
    pub fn of(graph: &MoveGraph, travel: Travel) -> Self {
        // Weights up to four times those of most steps fit.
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
        let light = (percentile(2) >> shift).max(1) as u32;
        let mut rounding = Self {
            shift,
            potentials: Vec::new(),
            is_symmetric: false,
            is_exact: false,
            usual: (percentile(50) >> shift) as u32,
            scale,
            light,
        };
        if !graph.is_two_way(travel.with_jumps) {
            return rounding;
        }
        if !graph.costs.are_even() {
            // A diagonal differs more from its way back than a straight step does.
            let percent = if moves == Moves::FourWay { 100 } else { 110 };
            let potential = |index: usize| {
                let ways_in = Heading::in_mask(graph.masks[index] & Moves::FourWay.mask());
                let from = |it: Heading| index.wrapping_add_signed(it.stride(graph.area.width()));
                let least = ways_in.map(|it| doubled(graph, from(it), it.opposite(), moves)).min();
                ((least.unwrap_or(0) * percent / 200) >> shift).min(1 << USUAL_WEIGHT_BITS) as u16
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
        // Evening out what is left may take a twenty-fifth from the bounds.
        (rounding.is_symmetric, rounding.is_exact) = (lost * 25 <= all, lost == 0);
        if !rounding.is_symmetric {
            rounding.potentials = Vec::new();
        }
        rounding
    }

    /// A weight, which has been doubled, of a move between the cells at two indices.
    #[inline(always)]
    pub fn round(&self, doubled: u64, from: usize, to: usize) -> u16 {
        let potential = |index: usize| self.potentials.get(index).map_or(0, |&it| u64::from(it));
        let doubled = if self.scale == 1 { doubled } else { doubled / u64::from(self.scale) };
        ((doubled >> self.shift) + potential(from))
            .saturating_sub(potential(to))
            .min(HEAVIEST.into()) as u16
    }

    #[inline(always)]
    pub fn along(&self, graph: &MoveGraph, index: usize, heading: Heading, moves: Moves) -> u16 {
        let next = index.wrapping_add_signed(heading.stride(graph.area.width()));
        match graph.masks.get(index).is_some_and(|mask| mask & heading.bit() != 0) {
            true => self.round(doubled(graph, index, heading, moves), index, next),
            false => CLOSED,
        }
    }
}

#[inline(always)]
fn doubled(graph: &MoveGraph, index: usize, heading: Heading, moves: Moves) -> u64 {
    2 * u64::from(graph.costs.of(index, heading)) * u64::from(heading.length(moves))
}
