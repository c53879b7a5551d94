//! The landmark (ALT) heuristic. No way from a cell to the goal is cheaper than the difference of
//! their distances to a landmark, or from one. That estimate takes walls and costs into account.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::compiler::{ChangedCell, with_neighbours};
use super::graph::MoveGraph;
use super::moves::Way;
use super::search::Travel;

/// So many distances are compared at once.
pub(super) const LANES: usize = 8;
pub(super) const MAX_LANDMARKS: usize = 64;
/// Edits may lower every bound by this many of the cheapest steps before the landmarks are dropped.
const MAX_SLACK_STEPS: u64 = 4;

/// The distances of a cell for a few landmarks. The highest number stands for any greater one too,
/// and for no way at all.
pub(super) type Lanes = [u16; LANES];

/// Which distances are kept for a landmark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Towards,
    AwayFrom,
    /// They are the same.
    Both,
}

/// An end of a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Goal,
}

/// Each cell's distance for each landmark. On even ground they count length alone.
pub(super) struct DistanceTable {
    /// From `first` on, `groups` of them for each cell. That starts a cache line.
    lanes: Vec<Lanes>,
    first: usize,
    groups: usize,
    /// All ones in each lane that has such distances.
    is_towards: [Lanes; MAX_LANDMARKS / LANES],
    is_away_from: [Lanes; MAX_LANDMARKS / LANES],
    /// The low bits that were dropped from every distance.
    pub shift: u32,
    /// A distance counts halves of a weight, shifted right by this much, before that.
    pub unit_shift: u32,
    /// Whether the last lane holds the cell's [potential](super::metric::Rounding).
    pub has_potentials: bool,
    /// For each landmark and then each cell, the bits that were dropped. It is empty unless these
    /// are lengths that are the same both ways.
    pub low_bits: Vec<Vec<u8>>,
}

impl DistanceTable {
    pub fn new(cells: usize, landmarks: usize) -> Self {
        const CACHE_LINE: usize = 64;
        let groups = landmarks.div_ceil(LANES);
        let lanes = vec![Lanes::default(); cells * groups + CACHE_LINE / size_of::<Lanes>()];
        let first = lanes.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Lanes>();
        Self {
            lanes,
            first,
            groups,
            is_towards: Default::default(),
            is_away_from: Default::default(),
            shift: 0,
            unit_shift: 0,
            has_potentials: false,
            low_bits: Vec::new(),
        }
    }

    pub fn lanes(&self) -> usize {
        self.groups * LANES
    }

    pub fn set_measure(&mut self, lane: usize, measure: Measure) {
        self.is_towards.as_flattened_mut()[lane] =
            u16::MAX * u16::from(measure != Measure::AwayFrom);
        self.is_away_from.as_flattened_mut()[lane] =
            u16::MAX * u16::from(measure != Measure::Towards);
    }

    /// The lanes of each cell in turn.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Lanes]> {
        self.lanes[self.first..].chunks_exact_mut(self.groups)
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &[Lanes] {
        &self.lanes[self.first + index * self.groups..][..self.groups]
    }
}

/// A table of distances, which clones share, and by how much edits have made it too high.
#[derive(Clone)]
pub(super) struct Landmarks {
    table: Arc<DistanceTable>,
    /// The cost of every step, if the distances count length alone, and else 1.
    pub scale: u64,
    /// For each cell that has gained a move or a cheaper one, how much a way through it could save.
    savings: FxHashMap<usize, u64>,
    /// Their sum. A cheapest way leaves no cell twice, so none saves more.
    slack: u64,
}

/// Lower bounds on the distance to one goal.
pub(super) struct Bounds<'a> {
    table: &'a DistanceTable,
    /// The goal's distances: a cell that is further from a landmark, or nearer, is that far away.
    /// A lane that doesn't count in that direction has the extreme value.
    towards: [Lanes; MAX_LANDMARKS / LANES],
    away_from: [Lanes; MAX_LANDMARKS / LANES],
    /// The goal's potential, less what rounding may have added.
    offset: i64,
    /// How potentials count: 1 towards a goal, -1 from a start, and 0 if there are none.
    sign: i64,
    slack: u64,
    end: usize,
}

impl Landmarks {
    pub fn new(table: DistanceTable, scale: u64) -> Self {
        Self { table: Arc::new(table), scale, savings: FxHashMap::default(), slack: 0 }
    }

    /// The bytes for each cell.
    pub fn row_bytes(&self) -> usize {
        self.table.groups * size_of::<Lanes>() + self.table.low_bits.len()
    }

    /// Whether the cell at `index` was near enough to the first landmark to be measured.
    pub fn covers(&self, index: usize) -> bool {
        self.table.row(index)[0][0] != u16::MAX
    }

    #[inline]
    pub fn bounds(&self, end: End, index: usize) -> Bounds<'_> {
        let table = &*self.table;
        let (mut towards, mut away_from) = ([[u16::MAX; LANES]; _], [[0; LANES]; _]);
        let [further, nearer] = match end {
            End::Goal => [&table.is_towards, &table.is_away_from],
            End::Start => [&table.is_away_from, &table.is_towards],
        };
        for (nth, own) in table.row(index).iter().enumerate() {
            towards[nth] = std::array::from_fn(|lane| own[lane] | !further[nth][lane]);
            away_from[nth] = std::array::from_fn(|lane| own[lane] & nearer[nth][lane]);
        }
        let sign = i64::from(table.has_potentials) * if end == End::Goal { 1 } else { -1 };
        let potential = table.row(index)[table.groups - 1][LANES - 1];
        let offset = sign * i64::from(potential) - self.rounding();
        Bounds { table, towards, away_from, offset, sign, slack: self.slack, end: index }
    }

    /// Whether the best landmark for two cells lies behind the start. One beyond the goal guides a
    /// search far better, so where every move can be taken back, it pays to swap them.
    #[inline]
    pub fn favour_going_backward(&self, start: usize, goal: usize) -> bool {
        let [start, goal] = [start, goal].map(|index| self.table.row(index).as_flattened());
        let gap = |far: &[u16], near: &[u16]| {
            far.iter().zip(near).fold(0, |most, (far, near)| far.saturating_sub(*near).max(most))
        };
        gap(goal, start) > gap(start, goal)
    }

    /// How much higher than a bound the [unrounded](Bounds::unrounded) one may be.
    pub fn doubt(&self) -> u32 {
        if self.table.low_bits.is_empty() { 0 } else { 2 << self.table.shift }
    }

    /// By how much more than their distance the scaled bounds of two cells may differ.
    pub fn error(&self) -> u64 {
        (((self.rounding() as u64) << self.table.unit_shift).div_ceil(2) + self.slack) * self.scale
    }

    fn rounding(&self) -> i64 {
        (1 << self.table.shift) - 1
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
                let mut bounds = self.bounds(End::Goal, graph.index(to));
                // The most that the bound could have been before it was rounded.
                (bounds.offset, bounds.slack) = (bounds.offset + 2 * self.rounding(), 0);
                let before = bounds.at(index);
                let weight = u64::from(cost) * u64::from(way.length(moves)) / self.scale;
                before.checked_sub(weight)
            });
            let saving = savings.max().unwrap_or(0);
            self.slack += saving;
            self.slack -= self.savings.insert(index, saving).unwrap_or(0);
        }
        let step = u64::from(graph.costs.least_above_zero()) * u64::from(travel.moves.straight());
        self.slack <= MAX_SLACK_STEPS * step / self.scale
    }
}

impl Bounds<'_> {
    /// The exact bound of the landmarks whose rounded gaps are widest, or 0 without their low bits.
    pub fn unrounded(&self, index: usize) -> u64 {
        let (table, ends) = (self.table, [index, self.end]);
        let rows = ends.map(|it| table.row(it).as_flattened());
        let gap = |nth: usize| rows[0][nth].abs_diff(rows[1][nth]);
        let widest = (0..table.low_bits.len()).map(gap).max().unwrap_or(0);
        let exact = |(nth, low_bits): (usize, &Vec<u8>)| {
            let [own, other] = [0, 1]
                .map(|it| u64::from(rows[it][nth]) << table.shift | u64::from(low_bits[ends[it]]));
            own.abs_diff(other)
        };
        let best = table.low_bits.iter().enumerate().filter(|&(nth, _)| widest - gap(nth) <= 1);
        best.take(2).map(exact).max().unwrap_or(0).saturating_sub(self.slack)
    }

    /// The bound for the cell at `index`, before it is [scaled](Landmarks::scale).
    #[inline(always)]
    pub fn at(&self, index: usize) -> u64 {
        let own = self.table.row(index).as_flattened();
        let (towards, away_from) = (self.towards.as_flattened(), self.away_from.as_flattened());
        let gap = match own.len() {
            8 => widest_gap::<8>(own, towards, away_from),
            16 => widest_gap::<16>(own, towards, away_from),
            32 => widest_gap::<32>(own, towards, away_from),
            _ => widest_gap::<MAX_LANDMARKS>(own, towards, away_from),
        };
        let potential = own[own.len() - 1];
        let units =
            (i64::from(gap) << self.table.shift) + self.offset - self.sign * i64::from(potential);
        // Distances are whole, so a half is rounded up.
        ((units.max(0) as u64) << self.table.unit_shift).div_ceil(2).saturating_sub(self.slack)
    }
}

/// With a known count, this compiles to a few vector instructions.
#[inline(always)]
fn widest_gap<const COUNT: usize>(own: &[u16], towards: &[u16], away_from: &[u16]) -> u16 {
    let (own, towards, away_from) = (&own[..COUNT], &towards[..COUNT], &away_from[..COUNT]);
    let mut widest = i16::MIN;
    for nth in 0..COUNT {
        let gap = own[nth].saturating_sub(towards[nth]) | away_from[nth].saturating_sub(own[nth]);
        // The oldest vector instructions have a maximum only of signed numbers.
        widest = widest.max((gap ^ 0x8000) as i16);
    }
    widest as u16 ^ 0x8000
}
