//! Dijkstra's search on even ground of one storey, where most moves needn't be tried.

use super::Moves;
use super::graph::MoveGraph;
use super::metric::UNREACHED;
use super::moves::Heading;

/// A cell in Dijkstra's queue, and the moves to try from it.
#[derive(Clone, Copy, Default)]
struct QueuedCell {
    at: u32,
    distance: u32,
    onward: u8,
}

/// Fills `distances` with the length of the way to each cell of a [plain](MoveGraph::is_plain)
/// graph. It spreads in rings one straight step wide, within which the order doesn't matter.
pub(super) fn measure_lengths(graph: &MoveGraph, from: usize, moves: Moves, distances: &mut [u32]) {
    let (masks, width) = (&graph.masks[..], graph.area.width());
    let headings: [_; 8] = std::array::from_fn(|nth| Heading::numbered(nth as u8));
    let (strides, lengths) =
        (headings.map(|it| it.stride(width)), headings.map(|it| it.length(moves)));
    distances.fill(UNREACHED);
    distances[from] = 0;
    let onward = masks[from] & moves.mask();
    let mut ring = vec![QueuedCell { at: from as u32, distance: 0, onward }];
    let (mut later, mut ring_ends) = (Vec::new(), moves.straight());
    while !ring.is_empty() {
        // Branchless: each entry is written, and kept only if the count is raised past it.
        later.resize(later.len().max(8 * ring.len()), QueuedCell::default());
        let mut kept = 0;
        for &arrival in &ring {
            let (at, distance) = (arrival.at as usize, arrival.distance);
            let (is_due, is_best) = (distance < ring_ends, distances[at] == distance);
            later[kept] = arrival;
            kept += usize::from(!is_due & is_best);
            let mask = masks[at] & moves.mask();
            for heading in Heading::in_mask(arrival.onward * u8::from(is_due & is_best)) {
                let next = at.wrapping_add_signed(strides[usize::from(heading.number() & 7)]);
                let (known, distance) =
                    (distances[next], distance + lengths[usize::from(heading.number() & 7)]);
                distances[next] = known.min(distance);
                let onward = masks[next]
                    & moves.mask()
                    & SUCCESSORS[usize::from(mask >> 4)][usize::from(heading.number() & 7)];
                later[kept] = QueuedCell { at: next as u32, distance, onward };
                kept += usize::from(distance < known);
            }
        }
        ring.clear();
        ring.extend_from_slice(&later[..kept]);
        ring_ends += moves.straight();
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
