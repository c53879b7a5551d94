//! Chooses landmarks round the rim of a region, and measures their distances.

use super::graph::MoveGraph;
use super::metric::{Metric, UNREACHED};
use super::plain_flood::measure_lengths;
use super::rounding::{Rounding, SAMPLED};
use super::search::Travel;
use crate::grid::Cell;

/// A region is a web of corridors if its long ways have this many times the steps of a square's side.
const WINDING: f64 = 2.0;

/// Which distances are kept for a landmark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Towards,
    AwayFrom,
    /// They are the same.
    Both,
}

/// Gives one landmark after another. Each after the first is the sampled cell with the least sum of
/// 1 / distance to those before.
pub(super) struct Placer<'a> {
    graph: &'a MoveGraph,
    travel: Travel,
    pub rounding: Rounding,
    /// They take turns. With none, the map is so plain that it needs none.
    metrics: Vec<Metric>,
    /// The index of the latest landmark, which has these `distances`.
    landmark: usize,
    measure: Measure,
    distances: Vec<u32>,
    given: usize,
    repulsions: Vec<f32>,
}

impl<'a> Placer<'a> {
    pub fn new(graph: &'a MoveGraph, travel: Travel, first: Cell) -> Self {
        let is_simple =
            graph.is_plain(travel) && graph.links.are_absent() && graph.has_two_way_masks();
        let rounding = if is_simple { Rounding::default() } else { Rounding::of(graph, travel) };
        let metric = |rounding: &Rounding, measure| Metric::new(graph, travel, rounding, measure);
        let measures: &[_] = match (is_simple, rounding.is_symmetric) {
            (true, _) => &[],
            (false, true) => &[Measure::Both],
            (false, false) => &[Measure::Towards, Measure::AwayFrom],
        };
        let metrics = measures.iter().map(|&it| metric(&rounding, it)).collect();
        let (landmark, cells) = (graph.index(first), graph.masks.len());
        let (distances, repulsions) = (vec![0; cells], vec![0.0; cells.div_ceil(SAMPLED)]);
        let (measure, given) = (Measure::Both, 0);
        let mut placer = Self {
            graph,
            travel,
            rounding,
            metrics,
            landmark,
            measure,
            distances,
            given,
            repulsions,
        };
        placer.measure();
        let rounding = &placer.rounding;
        let side = ((placer.sample().count() * SAMPLED) as f64).sqrt();
        // In corridors few landmarks are enough, and what evening out loses adds up along the way.
        if rounding.is_symmetric
            && !rounding.is_exact
            && f64::from(placer.far()) > WINDING * side * f64::from(rounding.usual)
        {
            placer.metrics =
                Vec::from([Measure::AwayFrom, Measure::Towards].map(|it| metric(rounding, it)));
        }
        placer
    }

    /// The next landmark's distances, in the units of its [`Rounding`].
    pub fn next_distances(&mut self) -> (Measure, &[u32]) {
        if self.given > 0 {
            let mut least = f32::MAX;
            for (index, repulsion) in (0..).step_by(SAMPLED).zip(&mut self.repulsions) {
                *repulsion += 1.0 / (self.distances[index] as f32 + 1.0);
                if self.distances[index] != UNREACHED && *repulsion < least {
                    (self.landmark, least) = (index, *repulsion);
                }
            }
            self.measure();
        }
        self.given += 1;
        (self.measure, &self.distances)
    }

    /// The same as lengths, on a [plain](MoveGraph::is_plain) graph.
    pub fn next_lengths(&mut self) -> (Measure, impl Iterator<Item = u32>) {
        let halvings = u32::from(!self.metrics.is_empty());
        let (measure, distances) = self.next_distances();
        (measure, distances.iter().map(move |it| it >> halvings))
    }

    fn measure(&mut self) {
        let Some(turn) = self.given.checked_rem(self.metrics.len()) else {
            return measure_lengths(
                self.graph,
                self.landmark,
                self.travel.moves,
                &mut self.distances,
            );
        };
        self.metrics[turn].fill(self.landmark, &mut self.distances);
        self.measure = self.metrics[turn].measure;
    }

    /// Some reached cells' indices, and their distances for the latest landmark.
    fn sample(&self) -> impl Iterator<Item = (usize, u32)> {
        self.distances.iter().copied().enumerate().step_by(SAMPLED).filter(|it| it.1 != UNREACHED)
    }

    /// The distance within which nine in ten of the reached cells lie. So a few very dear ones don't count.
    pub fn far(&self) -> u32 {
        let mut sample = Vec::from_iter(self.sample().map(|it| it.1));
        let nine_tenths = sample.len() * 9 / 10;
        if sample.is_empty() { 0 } else { *sample.select_nth_unstable(nine_tenths).1 }
    }

    /// How many times longer the ways from the latest landmark are than they would be with nothing
    /// in between, on a map that needs no metric.
    pub fn detour(&self) -> f64 {
        let (landmark, mut walked, mut straight) =
            (self.graph.cell(self.landmark).into(), 0.0, 0.0);
        for (index, length) in self.sample() {
            walked += f64::from(length);
            straight += f64::from(self.travel.moves.estimate(self.graph.cell(index), landmark));
        }
        walked / straight
    }
}
