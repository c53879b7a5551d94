//! The landmark (ALT) heuristic. No path between two cells is shorter than the difference of
//! their distances from a landmark, which gives an estimate that takes walls into account.

use super::Moves;
use super::jump_table::JumpTable;
use super::masks::MoveMasks;
use super::moves::{Heading, STRAIGHT};
use crate::grid::{Area, Cell, Size};

const COUNT: usize = 12;
/// So many landmarks are written to the table in one pass over it.
const GROUP: usize = 4;
/// One cell in so many may become a landmark.
const SAMPLED: usize = 7;
/// Where ways are at most this much longer than straight lines, the ground is open.
const OPEN_DETOUR: f64 = 1.08;
/// On open ground, more landmarks than this cost more than they save.
const OPEN_COUNT: usize = 6;

/// One cell's distance from each landmark, plus one. Outside their region, all are 0.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct LandmarkDistances([i32; COUNT]);

impl LandmarkDistances {
    pub fn are_known(&self) -> bool {
        self.0[0] != 0
    }

    /// A lower bound on the length of any path between the two cells.
    #[inline(always)]
    pub fn lower_bound(&self, other: &Self) -> u32 {
        let gaps: [i32; COUNT] = std::array::from_fn(|nth| self.0[nth].wrapping_sub(other.0[nth]));
        gaps.into_iter().fold(0, |most, gap| most.max(gap.wrapping_abs())) as u32
    }
}

impl JumpTable {
    /// Places landmarks round the rim of a region, of which `first` is one.
    pub fn place_landmarks(&mut self, masks: &MoveMasks, first: Cell) {
        let (size, undirected) = (self.size, undirected(masks, self.moves));
        // Each new landmark is the sampled cell with the least sum of 1 / distance to the others.
        let mut repulsions = vec![0.0_f32; size.cell_count().div_ceil(SAMPLED)];
        let mut landmark = size.index(first);
        let mut measure_next = |distances: &mut Vec<u32>| {
            dijkstra(&undirected, size, landmark, distances);
            let mut least = f32::MAX;
            for (at, repulsion) in (0..).step_by(SAMPLED).zip(&mut repulsions) {
                *repulsion += 1.0 / distances[at] as f32;
                if distances[at] != UNREACHED && *repulsion < least {
                    (landmark, least) = (at, *repulsion);
                }
            }
        };
        let mut group: [_; GROUP] = std::array::from_fn(|_| vec![0; size.cell_count()]);
        let mut count = COUNT;
        for nth in (0..COUNT).step_by(GROUP) {
            if nth >= count {
                self.cells.iter_mut().for_each(|cell| cell.landmarks.0[nth..].fill(0));
                break;
            }
            let (used, free) = group.split_at_mut(GROUP.min(count - nth));
            used.iter_mut().for_each(&mut measure_next);
            free.iter_mut().for_each(|distances| distances.fill(UNREACHED));
            if nth == 0 && detour(&group[0], first, size, self.moves) <= OPEN_DETOUR {
                count = OPEN_COUNT;
            }
            for (at, cell) in self.cells.iter_mut().enumerate() {
                let distance = |all: &Vec<u32>| {
                    if all[at] == UNREACHED { 0 } else { all[at].min(i32::MAX as u32) as i32 }
                };
                cell.landmarks.0[nth..nth + GROUP].copy_from_slice(&group.each_ref().map(distance));
            }
        }
        self.has_landmarks = true;
    }

    /// Whether the estimates are still never too high, now that the masks have changed in
    /// `patches`. A new obstacle leaves them sound, and a new short cut doesn't.
    pub fn is_admissible(&self, masks: &MoveMasks, patches: &[Area]) -> bool {
        let at = |cell| &self.at(cell).landmarks;
        patches.iter().flat_map(|patch| patch.cells()).all(|cell| {
            Heading::in_mask(masks.at(cell) & self.moves.mask())
                .all(|heading| at(cell).lower_bound(at(heading.after(cell))) <= heading.length())
        })
    }
}

const UNREACHED: u32 = u32::MAX;

/// How many times longer the ways from `landmark` are than they would be with nothing in between.
fn detour(distances: &[u32], landmark: Cell, size: Size, moves: Moves) -> f64 {
    let sample = size.area().cells().zip(distances).step_by(SAMPLED);
    let (mut walked, mut straight) = (0.0, 0.0);
    for (cell, &distance) in sample.filter(|(_, distance)| **distance != UNREACHED) {
        walked += f64::from(distance);
        straight += f64::from(moves.estimate(cell, landmark.into()));
    }
    walked / straight
}

/// The masks with every one-way move allowed both ways, so that a bound holds in both directions.
fn undirected(masks: &MoveMasks, moves: Moves) -> Vec<u8> {
    let mut bytes: Vec<_> = masks.bytes().iter().map(|mask| mask & moves.mask()).collect();
    for heading in moves.headings() {
        let stride = heading.stride(masks.size());
        let from = masks.bytes().iter().skip((-stride).max(0) as usize);
        for (to, from) in bytes.iter_mut().skip(stride.max(0) as usize).zip(from) {
            *to |= (from >> heading.number() & 1) << heading.opposite().number();
        }
    }
    bytes
}

/// A cell in Dijkstra's queue, and the moves to try from it.
#[derive(Clone, Copy, Default)]
struct QueuedCell {
    at: u32,
    distance: u32,
    onward: u8,
}

/// Dijkstra's search in rings one straight step wide, within which the order doesn't matter.
fn dijkstra(masks: &[u8], size: Size, from: usize, distances: &mut [u32]) {
    let strides: [_; 8] = std::array::from_fn(|nth| Heading::numbered(nth as u8).stride(size));
    distances.fill(UNREACHED);
    distances[from] = 1;
    let mut ring = vec![QueuedCell { at: from as u32, distance: 1, onward: masks[from] }];
    let (mut later, mut ring_ends) = (Vec::new(), STRAIGHT);
    while !ring.is_empty() {
        // Branchless: each entry is written, and kept only if the count is raised past it.
        later.resize(later.len().max(8 * ring.len()), QueuedCell::default());
        let mut kept = 0;
        for &arrival in &ring {
            let (at, distance) = (arrival.at as usize, arrival.distance);
            let (is_due, is_best) = (distance < ring_ends, distances[at] == distance);
            later[kept] = arrival;
            kept += usize::from(!is_due & is_best);
            let mask = masks[at];
            for heading in Heading::in_mask(arrival.onward * u8::from(is_due & is_best)) {
                let next = at.wrapping_add_signed(strides[usize::from(heading.number() & 7)]);
                let (known, distance) = (distances[next], distance + heading.length());
                distances[next] = known.min(distance);
                let onward = masks[next]
                    & SUCCESSORS[usize::from(mask >> 4)][usize::from(heading.number() & 7)];
                later[kept] = QueuedCell { at: next as u32, distance, onward };
                kept += usize::from(distance < known);
            }
        }
        ring.clear();
        ring.extend_from_slice(&later[..kept]);
        ring_ends += STRAIGHT;
    }
}

/// By the diagonals that a cell allows and the move from it, the next moves that can begin a way
/// which no other beats.
const SUCCESSORS: [[u8; 8]; 16] = {
    let (mut table, mut entry) = ([[0; 8]; 16], 0);
    while entry < 16 * 8 {
        let (mask, heading) = (entry >> 3 << 4, Heading::numbered(entry));
        let ([left, right], [half_left, half_right]) = (heading.sides(), heading.diagonals());
        let mut onward = heading.bit();
        if heading.is_diagonal() {
            onward |= left.bit() | right.bit();
        } else {
            onward |= if mask & half_left.bit() == 0 { left.bit() | half_left.bit() } else { 0 };
            onward |= if mask & half_right.bit() == 0 { right.bit() | half_right.bit() } else { 0 };
        }
        table[entry as usize / 8][entry as usize % 8] = onward;
        entry += 1;
    }
    table
};
