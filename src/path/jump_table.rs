//! The table of a [plain](MoveGraph::is_plain) graph. Each cell has a 64-byte entry, which is one
//! cache line: its jump distances and its exact landmark distances.
//!
//! Those are floats, since every processor compares four of them at once. They hold whole numbers.

use super::Moves;
use super::compiler::{ChangedCell, with_neighbours};
use super::graph::MoveGraph;
use super::jumps::Jump;
use super::landmark_placement::{Measure, Placer};
use super::moves::Way;
use super::search::Travel;
use crate::grid::Cell;

const LANES: usize = 4;
/// The groups of landmarks in an entry, and in the second tier.
const FIRST_GROUPS: usize = 3;
const SECOND_GROUPS: usize = 8;
pub(super) const FIRST_LANDMARKS: usize = FIRST_GROUPS * LANES;
pub(super) const SECOND_LANDMARKS: usize = SECOND_GROUPS * LANES;
/// On open ground, more landmarks than this cost more than they save at first.
const OPEN_LANDMARKS: usize = 6;
/// Where ways are at most this much longer than straight lines, the ground is open.
const OPEN_DETOUR: f64 = 1.08;
/// A float holds every whole number up to this. It stands for any greater distance, and for no way.
const FAR: u32 = 1 << f32::MANTISSA_DIGITS;

/// A cell's distances to a few landmarks. A distance from one is negated, so that it is used alike.
type Lanes = [f32; LANES];

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct TableEntry {
    landmarks: [Lanes; FIRST_GROUPS],
    /// By the number of their heading.
    pub jumps: [Jump; 8],
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct SecondEntry([Lanes; SECOND_GROUPS]);

/// An entry for each cell, for one sort of travel.
#[derive(Clone)]
pub(super) struct JumpTable {
    pub moves: Moves,
    pub cells: Vec<TableEntry>,
    /// More landmarks, or none.
    second: Vec<SecondEntry>,
    has_landmarks: bool,
    /// Whether the landmarks' distances hold both ways.
    is_symmetric: bool,
    /// Whether the map has no links, and every move can be taken back.
    pub is_reversible: bool,
}

/// Lower bounds on the length of the way to one goal.
pub(super) struct LengthBounds<'a> {
    table: &'a JumpTable,
    goal: usize,
    first: [Lanes; FIRST_GROUPS],
    /// Clears the sign of a gap, if it counts either way.
    sign_mask: u32,
}

impl JumpTable {
    /// It has no landmarks yet.
    pub fn new(graph: &MoveGraph, moves: Moves) -> Self {
        let cells = vec![TableEntry::default(); graph.masks.len()];
        let is_reversible = graph.links.are_absent() && graph.has_two_way_masks();
        let (second, has_landmarks, is_symmetric) = Default::default();
        let mut table = Self { moves, cells, second, has_landmarks, is_symmetric, is_reversible };
        table.fill_jumps(graph);
        table
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.second[..])
    }

    /// Places the landmarks of its entries from `first` on, and perhaps those of the second tier.
    pub fn place_landmarks(
        &mut self,
        graph: &MoveGraph,
        travel: Travel,
        first: Cell,
        with_second_tier: bool,
    ) {
        let mut placer = Placer::new(graph, travel, first);
        let count = match with_second_tier {
            true => FIRST_LANDMARKS + SECOND_LANDMARKS,
            false if self.is_reversible && placer.detour() <= OPEN_DETOUR => OPEN_LANDMARKS,
            false => FIRST_LANDMARKS,
        };
        self.second =
            vec![SecondEntry::default(); if with_second_tier { self.cells.len() } else { 0 }];
        let mut group = [(); LANES].map(|()| Vec::new());
        for nth in 0..count.max(FIRST_LANDMARKS).div_ceil(LANES) {
            for (number, lane) in (nth * LANES..).zip(&mut group) {
                lane.clear();
                if number < count {
                    let (measure, lengths) = placer.next_lengths();
                    let sign = if measure == Measure::AwayFrom { -1.0 } else { 1.0 };
                    lane.extend(lengths.map(|it| sign * it.min(FAR) as i32 as f32));
                    self.is_symmetric = measure == Measure::Both;
                }
            }
            let lanes =
                |index| std::array::from_fn(|lane| group[lane].get(index).copied().unwrap_or(0.0));
            match nth.checked_sub(FIRST_GROUPS) {
                None => {
                    (0..).zip(&mut self.cells).for_each(|(at, it)| it.landmarks[nth] = lanes(at))
                }
                Some(nth) => (0..).zip(&mut self.second).for_each(|(at, it)| it.0[nth] = lanes(at)),
            }
        }
        self.has_landmarks = true;
    }

    /// Whether the cell at `index` was in reach of the first landmark when they were placed.
    pub fn covers(&self, index: usize) -> bool {
        self.has_landmarks && self.cells[index].landmarks[0][0] < FAR as f32
    }

    #[inline(always)]
    pub fn bounds_to(&self, goal: usize) -> Option<LengthBounds<'_>> {
        let (first, sign_mask) =
            (self.cells[goal].landmarks, u32::MAX >> u32::from(self.is_symmetric));
        self.has_landmarks.then_some(LengthBounds { table: self, goal, first, sign_mask })
    }

    /// Whether the best landmark for two cells lies behind the start. One beyond the goal guides a
    /// search far better, so on a reversible map it then pays to swap them.
    #[inline]
    pub fn favours_going_backward(&self, [start, goal]: [usize; 2]) -> bool {
        let one_way = |from, to| {
            self.bounds_to(to).map(|it| LengthBounds { sign_mask: u32::MAX, ..it }.at(from))
        };
        self.is_reversible && one_way(goal, start) > one_way(start, goal)
    }

    /// Catches up with an edit, and says whether it still has its landmarks. A new obstacle leaves
    /// them sound, and a new short cut doesn't.
    pub fn repair(&mut self, graph: &MoveGraph, changes: &[ChangedCell]) -> bool {
        self.repair_jumps(graph, changes);
        self.is_reversible &=
            graph.links.are_absent() && changes.iter().all(|it| graph.is_two_way_at(it.cell));
        let mut easier =
            changes.iter().filter(|it| it.is_easier).flat_map(|it| with_neighbours(it.cell));
        let is_sound = |from: Cell, way: Way| {
            let bounds = graph.take(from, way).and_then(|(to, _)| self.bounds_to(graph.index(to)));
            bounds.is_none_or(|it| it.at(graph.index(from)) <= way.length(self.moves))
        };
        if !easier.all(|cell| Way::in_mask(Way::mask(self.moves)).all(|way| is_sound(cell, way))) {
            (self.has_landmarks, self.second) = (false, Vec::new());
        }
        self.has_landmarks
    }
}

impl LengthBounds<'_> {
    /// The bound for the cell at `index`.
    #[inline(always)]
    pub fn at(&self, index: usize) -> u32 {
        let mut widest = [0.0; LANES];
        self.widen(&mut widest, &self.table.cells[index].landmarks, &self.first);
        if let Some(own) = self.table.second.get(index) {
            self.widen(&mut widest, &own.0, &self.table.second[self.goal].0);
        }
        larger(larger(widest[0], widest[2]), larger(widest[1], widest[3])) as u32
    }

    #[inline(always)]
    fn widen(&self, widest: &mut Lanes, own: &[Lanes], goal: &[Lanes]) {
        for (own, goal) in own.iter().zip(goal) {
            for lane in 0..LANES {
                let gap = f32::from_bits((own[lane] - goal[lane]).to_bits() & self.sign_mask);
                widest[lane] = larger(widest[lane], gap);
            }
        }
    }
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
