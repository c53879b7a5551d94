//! The landmark (ALT) heuristic. No way from a cell to the goal is cheaper than the difference of
//! their distances to a landmark, or from one. That estimate takes walls and costs into account.
//!
//! These are the landmarks of uneven ground: many, with their distances rounded to 16 bits.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::compiler::{ChangedCell, with_neighbours};
use super::frontier::OpenCell;
use super::graph::MoveGraph;
use super::landmark_placement::{Measure, Placer};
use super::moves::Way;
use super::search::Travel;
use crate::grid::Cell;

/// So many distances are compared at once.
pub(super) const LANES: usize = 8;
pub(super) const MAX_LANDMARKS: usize = 64;
/// Edits may lower every bound by this many of the cheapest steps before the landmarks are dropped.
const MAX_SLACK_STEPS: u64 = 4;

/// The distances of a cell for a few landmarks. The highest number stands for any greater one too,
/// and for no way at all.
type Lanes = [u16; LANES];

/// An end of a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Goal,
}

/// Each cell's distance for each landmark.
struct DistanceTable {
    /// From `first` on, `groups` of them for each cell. That starts a cache line.
    lanes: Vec<Lanes>,
    first: usize,
    groups: usize,
    /// All ones in each lane that has such distances.
    is_towards: [Lanes; MAX_LANDMARKS / LANES],
    is_away_from: [Lanes; MAX_LANDMARKS / LANES],
    /// The low bits that were dropped from every distance.
    shift: u32,
    /// That of the weights' [`Rounding`](super::rounding::Rounding).
    weight_shift: u32,
    /// Whether the last lane holds the cell's potential.
    has_potentials: bool,
}

impl DistanceTable {
    fn new(cells: usize, lanes: usize, mut placer: Placer) -> Self {
        const CACHE_LINE: usize = 64;
        let groups = lanes / LANES;
        let mut all = vec![Lanes::default(); cells * groups + CACHE_LINE / size_of::<Lanes>()];
        let first = all.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Lanes>();
        // A later landmark may be further from everything than the first.
        let far = placer.far().saturating_mul(3) / 2;
        let shift = (u32::BITS - far.leading_zeros()).saturating_sub(u16::BITS);
        let has_potentials = !placer.rounding.potentials.is_empty();
        let [mut is_towards, mut is_away_from] = [[[0; LANES]; _]; 2];
        let mut group = [(); LANES].map(|()| Vec::new());
        for nth in 0..groups {
            for (lane, own) in group.iter_mut().enumerate() {
                own.clear();
                if has_potentials && nth * LANES + lane == lanes - 1 {
                    own.extend(&placer.rounding.potentials);
                    continue;
                }
                let (measure, distances) = placer.next_distances();
                own.extend(distances.iter().map(|it| (it >> shift).min(u16::MAX.into()) as u16));
                is_towards[nth][lane] = u16::MAX * u16::from(measure != Measure::AwayFrom);
                is_away_from[nth][lane] = u16::MAX * u16::from(measure != Measure::Towards);
            }
            for (index, row) in (0..cells).zip(all[first..].chunks_exact_mut(groups)) {
                row[nth] = std::array::from_fn(|lane| group[lane][index]);
            }
        }
        let weight_shift = placer.rounding.shift;
        Self {
            lanes: all,
            first,
            groups,
            is_towards,
            is_away_from,
            shift,
            weight_shift,
            has_potentials,
        }
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &[Lanes] {
        &self.lanes[self.first + index * self.groups..][..self.groups]
    }

    /// The most that rounding has added to the gap between two distances.
    fn rounding(&self) -> i64 {
        (1 << self.shift) - 1
    }
}

/// A table of distances, which clones share, and by how much edits have made it too high.
#[derive(Clone)]
pub(super) struct Landmarks {
    table: Arc<DistanceTable>,
    /// For each cell that has gained a move or a cheaper one, how much a way through it could save.
    savings: FxHashMap<usize, u64>,
    /// Their sum. A cheapest way leaves no cell twice, so none saves more.
    slack: u64,
}

/// Lower bounds on the distance between a cell and one end of a path.
pub(super) struct Bounds<'a> {
    table: &'a DistanceTable,
    /// That end's distances: a cell whose own is above the first, or below the second, is that far
    /// away. A lane that doesn't count in that direction has the extreme value.
    upper: [Lanes; MAX_LANDMARKS / LANES],
    lower: [Lanes; MAX_LANDMARKS / LANES],
    /// What that end's potential adds, less what rounding may have added.
    offset: i64,
    /// How potentials count: 1 towards a goal, -1 from a start, and 0 if there are none.
    sign: i64,
    slack: u64,
}

impl Landmarks {
    /// Places `count` of them, a power of two from [`LANES`] up, starting with `first`.
    pub fn place(graph: &MoveGraph, travel: Travel, first: Cell, count: usize) -> Self {
        let table = DistanceTable::new(graph.masks.len(), count, Placer::new(graph, travel, first));
        Self { table: Arc::new(table), savings: FxHashMap::default(), slack: 0 }
    }

    pub fn bytes(&self, cells: usize) -> usize {
        cells * self.table.groups * size_of::<Lanes>()
    }

    /// Whether the cell at `index` was in reach of the first landmark when they were placed.
    pub fn covers(&self, index: usize) -> bool {
        self.table.row(index)[0][0] != u16::MAX
    }

    /// For a path with that `end` in the cell at `index`.
    #[inline]
    pub fn bounds(&self, end: End, index: usize) -> Bounds<'_> {
        let (table, row) = (&*self.table, self.table.row(index));
        let (mut upper, mut lower) = ([[u16::MAX; LANES]; _], [[0; LANES]; _]);
        let (further, nearer, sign) = match end {
            End::Goal => (&table.is_towards, &table.is_away_from, 1),
            End::Start => (&table.is_away_from, &table.is_towards, -1),
        };
        for (nth, own) in row.iter().enumerate() {
            upper[nth] = std::array::from_fn(|lane| own[lane] | !further[nth][lane]);
            lower[nth] = std::array::from_fn(|lane| own[lane] & nearer[nth][lane]);
        }
        let sign = sign * i64::from(table.has_potentials);
        let offset = sign * i64::from(row[table.groups - 1][LANES - 1]) - table.rounding();
        Bounds { table, upper, lower, offset, sign, slack: self.slack }
    }

    /// By how much more than their distance the bounds of two cells may differ.
    pub fn error(&self) -> u64 {
        ((self.table.rounding() as u64) << self.table.weight_shift).div_ceil(2) + self.slack
    }

    /// Keeps the bounds true after an edit, and says whether they are still worth having. Obstacles
    /// and dearer steps leave them as they are.
    pub fn repair(&mut self, graph: &MoveGraph, travel: Travel, changes: &[ChangedCell]) -> bool {
        let easier =
            changes.iter().filter(|it| it.is_easier).flat_map(|it| with_neighbours(it.cell));
        for cell in easier.filter(|&cell| graph.area.contains(cell)) {
            let (index, moves) = (graph.index(cell), travel.moves);
            let savings = Way::in_mask(Way::mask(moves)).filter_map(|way| {
                let (to, cost) = graph.take(cell, way)?;
                // The most that the bound could have been before it was rounded.
                let bounds = self.bounds(End::Goal, graph.index(to));
                let offset = bounds.offset + 2 * self.table.rounding();
                let before = Bounds { offset, slack: 0, ..bounds }.at(index);
                before.checked_sub(u64::from(cost) * u64::from(way.length(moves)))
            });
            let saving = savings.max().unwrap_or(0);
            self.slack += saving;
            self.slack -= self.savings.insert(index, saving).unwrap_or(0);
        }
        let step = u64::from(graph.costs.least_above_zero()) * u64::from(travel.moves.straight());
        self.slack <= MAX_SLACK_STEPS * step
    }
}

impl Bounds<'_> {
    /// Fetches the distances of `cells`. In so short a loop, the reads from memory overlap.
    #[inline(always)]
    pub fn prefetch(&self, cells: &[OpenCell]) {
        let (lanes, groups) = (&self.table.lanes[self.table.first..], self.table.groups);
        std::hint::black_box(cells.iter().fold(0, |all, it| all ^ lanes[it.index() * groups][0]));
    }

    /// The bound for the cell at `index`.
    #[inline(always)]
    pub fn at(&self, index: usize) -> u64 {
        let own = self.table.row(index).as_flattened();
        let (upper, lower) = (self.upper.as_flattened(), self.lower.as_flattened());
        let gap = match own.len() {
            8 => widest_gap::<8>(own, upper, lower),
            16 => widest_gap::<16>(own, upper, lower),
            32 => widest_gap::<32>(own, upper, lower),
            _ => widest_gap::<MAX_LANDMARKS>(own, upper, lower),
        };
        let potential = own[own.len() - 1];
        let units =
            (i64::from(gap) << self.table.shift) + self.offset - self.sign * i64::from(potential);
        // Distances are whole, so a half is rounded up.
        ((units.max(0) as u64) << self.table.weight_shift).div_ceil(2).saturating_sub(self.slack)
    }
}

/// With a known count, this compiles to a few vector instructions.
#[inline(always)]
fn widest_gap<const COUNT: usize>(own: &[u16], upper: &[u16], lower: &[u16]) -> u16 {
    let (own, upper, lower) = (&own[..COUNT], &upper[..COUNT], &lower[..COUNT]);
    let mut widest = i16::MIN;
    for nth in 0..COUNT {
        let gap = own[nth].saturating_sub(upper[nth]) | lower[nth].saturating_sub(own[nth]);
        // The oldest vector instructions have a maximum only of signed numbers.
        widest = widest.max((gap ^ 0x8000) as i16);
    }
    widest as u16 ^ 0x8000
}
