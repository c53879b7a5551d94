//! Chooses landmarks round the rim of a region, and measures their distances.

use super::graph::MoveGraph;
use super::landmarks::{DistanceTable, LANES, Landmarks, MAX_LANDMARKS, Measure};
use super::metric::{Metric, Rounding, SAMPLED, UNREACHED};
use super::plain_flood::measure_lengths;
use super::search::Travel;
use crate::grid::Cell;

/// Where ways are at most this much longer than straight lines, the ground is open.
const OPEN_DETOUR: f64 = 1.08;

impl Landmarks {
    /// Places a table of so many `lanes`, a power of two from [`LANES`] up, starting with `first`.
    pub fn place(graph: &MoveGraph, travel: Travel, first: Cell, lanes: usize) -> Self {
        let (first, mut distances) = (graph.index(first), vec![0; graph.masks.len()]);
        if graph.is_plain(travel) && graph.links.are_absent() && graph.has_two_way_masks() {
            let measure = |_, origin, distances: &mut [u32]| {
                measure_lengths(graph, origin, travel.moves, distances);
                Measure::Both
            };
            measure(0, first, &mut distances);
            // On open ground, the second half of a small table costs more than it saves.
            let is_open =
                lanes == 2 * LANES && detour(graph, travel, first, &distances) <= OPEN_DETOUR;
            let mut table =
                DistanceTable::new(distances.len(), if is_open { LANES } else { lanes });
            table.shift = shift_for(far(&distances));
            if lanes == MAX_LANDMARKS && (1..=u8::BITS).contains(&table.shift) {
                table.low_bits = vec![Vec::new(); lanes];
            }
            fill_table(&mut table, distances, Measure::Both, &[], measure);
            table.unit_shift = 1;
            return Self::new(table, graph.costs.most().into());
        }
        let rounding = Rounding::of(graph, travel);
        let metric =
            |rounding: &Rounding, measure| (Metric::new(graph, travel, rounding, measure), measure);
        let mut metrics = vec![metric(
            &rounding,
            if rounding.is_symmetric { Measure::Both } else { Measure::Towards },
        )];
        metrics[0].0.measure(first, &mut distances);
        let (far, first_measure) = (far(&distances), metrics[0].1);
        if 0u64 == 1 {
            print!(
                " loss {:.4} steps {:.1}",
                rounding.loss,
                rounding.loss * f64::from(far) / f64::from(rounding.usual)
            );
        }
        if !rounding.is_symmetric {
            metrics.push(metric(&rounding, Measure::AwayFrom));
        } else if rounding.loss * f64::from(far) > 1000u64 as f64 * f64::from(rounding.usual) {
            metrics =
                Vec::from([Measure::AwayFrom, Measure::Towards].map(|it| metric(&rounding, it)));
        }
        let mut table = DistanceTable::new(distances.len(), lanes);
        (table.shift, table.unit_shift) = (shift_for(far), rounding.shift);
        fill_table(
            &mut table,
            distances,
            first_measure,
            &rounding.potentials,
            |nth, origin, distances| {
                let (metric, measure) = &metrics[nth % metrics.len()];
                metric.measure(origin, distances);
                *measure
            },
        );
        Self::new(table, rounding.scale.into())
    }
}

/// The first landmark has these `distances`. Each later one is the sampled cell with the least sum
/// of 1 / distance to those before.
fn fill_table(
    table: &mut DistanceTable,
    mut distances: Vec<u32>,
    first_measure: Measure,
    potentials: &[u16],
    measure: impl Fn(usize, usize, &mut [u32]) -> Measure,
) {
    let (cells, lanes, shift) = (distances.len(), table.lanes(), table.shift);
    let mut repulsions = vec![0.0_f32; cells.div_ceil(SAMPLED)];
    let (mut group, mut landmark) = ([(); LANES].map(|()| Vec::new()), 0);
    for nth in 0..lanes {
        let lane = &mut group[nth % LANES];
        lane.clear();
        if nth == lanes - 1 && !potentials.is_empty() {
            lane.extend(potentials);
            table.has_potentials = true;
        } else {
            table.set_measure(
                nth,
                if nth == 0 { first_measure } else { measure(nth, landmark, &mut distances) },
            );
            let capped = distances.iter().map(|&it| it.min(u32::from(u16::MAX) << shift));
            lane.extend(capped.clone().map(|it| (it >> shift) as u16));
            if let Some(low_bits) = table.low_bits.get_mut(nth) {
                low_bits.extend(capped.map(|it| (it & ((1 << shift) - 1)) as u8));
            }
            let mut least = f32::MAX;
            for (index, repulsion) in (0..).step_by(SAMPLED).zip(&mut repulsions) {
                *repulsion += 1.0 / (distances[index] as f32 + 1.0);
                if distances[index] != UNREACHED && *repulsion < least {
                    (landmark, least) = (index, *repulsion);
                }
            }
        }
        if nth % LANES == LANES - 1 {
            let group = group.each_ref().map(|lane| &lane[..cells]);
            for (index, row) in (0..cells).zip(table.rows_mut()) {
                row[nth / LANES] = group.map(|lane| lane[index]);
            }
        }
    }
}

/// The distance within which nine in ten of the reached cells lie. So a few very dear ones don't count.
fn far(distances: &[u32]) -> u32 {
    let sample = distances.iter().step_by(SAMPLED).filter(|&&it| it != UNREACHED);
    let mut sample = Vec::from_iter(sample.copied());
    let nine_tenths = sample.len() * 9 / 10;
    if sample.is_empty() { 0 } else { *sample.select_nth_unstable(nine_tenths).1 }
}

/// The fewest bits to drop so that distances fit in 16, also from a landmark that is further out.
fn shift_for(far: u32) -> u32 {
    (u32::BITS - far.saturating_add(far / 2).leading_zeros()).saturating_sub(u16::BITS)
}

/// How many times longer the ways from `landmark` are than they would be with nothing in between.
fn detour(graph: &MoveGraph, travel: Travel, landmark: usize, lengths: &[u32]) -> f64 {
    let sample = lengths.iter().enumerate().step_by(SAMPLED).filter(|(_, it)| **it != UNREACHED);
    let (landmark, mut walked, mut straight) = (graph.cell(landmark).into(), 0.0, 0.0);
    for (index, &length) in sample {
        walked += f64::from(length);
        straight += f64::from(travel.moves.estimate(graph.cell(index), landmark));
    }
    walked / straight
}
