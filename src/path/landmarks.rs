//! Distances from a few far-flung cells. No way between two cells is shorter than the difference
//! of their distances from a landmark, which is an estimate that knows about walls.

use super::Moves;
use super::masks::Masks;
use super::moves::{Heading, STRAIGHT};
use super::signposts::Signposts;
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
pub(super) struct Bearings([i32; COUNT]);

impl Bearings {
    pub fn are_known(&self) -> bool {
        self.0[0] != 0
    }

    /// A length that no way between the two cells is below.
    #[inline(always)]
    pub fn gap(&self, other: &Self) -> u32 {
        let gaps: [i32; COUNT] = std::array::from_fn(|nth| self.0[nth].wrapping_sub(other.0[nth]));
        gaps.into_iter().fold(0, |most, gap| most.max(gap.wrapping_abs())) as u32
    }
}

impl Signposts {
    /// Places landmarks round the rim of a region, of which `first` is one.
    pub fn place_landmarks(&mut self, masks: &Masks, first: Cell) {
        let (size, both_ways) = (self.size, both_ways(masks, self.moves));
        // Like charges, landmarks push each other out to the rim. A sample of cells feels it.
        let mut pushes = vec![0.0_f32; size.cell_count().div_ceil(SAMPLED)];
        let mut landmark = size.index(first);
        let mut spread_next = |distances: &mut Vec<u32>| {
            spread(&both_ways, size, landmark, distances);
            let mut least = f32::MAX;
            for (at, push) in (0..).step_by(SAMPLED).zip(&mut pushes) {
                *push += 1.0 / distances[at] as f32;
                if distances[at] != FAR && *push < least {
                    (landmark, least) = (at, *push);
                }
            }
        };
        let mut group: [_; GROUP] = std::array::from_fn(|_| vec![0; size.cell_count()]);
        let mut count = COUNT;
        for nth in (0..COUNT).step_by(GROUP) {
            if nth >= count {
                self.cells.iter_mut().for_each(|cell| cell.bearings.0[nth..].fill(0));
                break;
            }
            let (used, spare) = group.split_at_mut(GROUP.min(count - nth));
            used.iter_mut().for_each(&mut spread_next);
            spare.iter_mut().for_each(|distances| distances.fill(FAR));
            if nth == 0 && detour(&group[0], first, size, self.moves) <= OPEN_DETOUR {
                count = OPEN_COUNT;
            }
            for (at, cell) in self.cells.iter_mut().enumerate() {
                let bearing = |all: &Vec<u32>| {
                    if all[at] == FAR { 0 } else { all[at].min(i32::MAX as u32) as i32 }
                };
                cell.bearings.0[nth..nth + GROUP].copy_from_slice(&group.each_ref().map(bearing));
            }
        }
        self.has_landmarks = true;
    }

    /// Whether the estimates are still never too high, now that the masks have changed in
    /// `patches`. A new obstacle leaves them sound, and a new short cut doesn't.
    pub fn landmarks_hold(&self, masks: &Masks, patches: &[Area]) -> bool {
        let at = |cell| &self.at(cell).bearings;
        patches.iter().flat_map(|patch| patch.cells()).all(|cell| {
            Heading::in_mask(masks.at(cell) & self.moves.mask())
                .all(|heading| at(cell).gap(at(heading.after(cell))) <= heading.length())
        })
    }
}

const FAR: u32 = u32::MAX;

/// How many times longer the ways from `landmark` are than they would be with nothing in between.
fn detour(distances: &[u32], landmark: Cell, size: Size, moves: Moves) -> f64 {
    let sample = size.area().cells().zip(distances).step_by(SAMPLED);
    let (mut walked, mut straight) = (0.0, 0.0);
    for (cell, &distance) in sample.filter(|(_, distance)| **distance != FAR) {
        walked += f64::from(distance);
        straight += f64::from(moves.estimate(cell, landmark.into()));
    }
    walked / straight
}

/// The masks with every one-way move allowed both ways, so that a gap holds in both directions.
fn both_ways(masks: &Masks, moves: Moves) -> Vec<u8> {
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

/// A cell that a spread has come to, and the moves to try from it.
#[derive(Clone, Copy, Default)]
struct Arrival {
    at: u32,
    distance: u32,
    onward: u8,
}

/// Dijkstra's search in rings one straight step wide, within which the order doesn't matter.
fn spread(masks: &[u8], size: Size, from: usize, distances: &mut [u32]) {
    let strides: [_; 8] = std::array::from_fn(|nth| Heading::numbered(nth as u8).stride(size));
    distances.fill(FAR);
    distances[from] = 1;
    let mut ring = vec![Arrival { at: from as u32, distance: 1, onward: masks[from] }];
    let (mut later, mut ring_ends) = (Vec::new(), STRAIGHT);
    while !ring.is_empty() {
        // Each arrival is written down, and kept by counting it: a branch would often be missed.
        later.resize(later.len().max(8 * ring.len()), Arrival::default());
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
                    & WORTH_TRYING[usize::from(mask >> 4)][usize::from(heading.number() & 7)];
                later[kept] = Arrival { at: next as u32, distance, onward };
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
const WORTH_TRYING: [[u8; 8]; 16] = {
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
