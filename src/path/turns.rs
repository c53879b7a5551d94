//! Chooses among equally cheap paths. The choice depends on the map alone, not on the order in
//! which a search went, so every search that ends here gives the same cells.

use smallvec::SmallVec;

use super::moves::Way;
use super::{Moves, Path};
use crate::grid::{Area, Cell};

/// Several floors may lead to one.
pub(super) type Origins = SmallVec<[Cell; 2]>;

/// What a search has learned about the cheapest ways from its starts.
pub(super) trait SearchTree {
    fn is_start(&self, cell: Cell) -> bool;

    /// The cells from which a cheapest way to `cell` arrives by `way`, from the lowest up.
    fn origins(&self, cell: Cell, way: Way) -> Origins;

    /// A bit at the number of each way that may have [origins](Self::origins).
    fn may_arrive(&self, _cell: Cell) -> u16 {
        u16::MAX
    }

    /// Where a move ends, and its cost for each unit of length.
    fn take(&self, cell: Cell, way: Way) -> Option<(Cell, u32)>;
}

// A cell's mark is 0 until a line reaches it. Then it holds the number of that line's way, and one
// of these two by turns, which is enough to tell where the line began.
const EVEN_ROUND: u8 = 0x10;
const ODD_ROUND: u8 = 0x20;
const ROUND: u8 = EVEN_ROUND | ODD_ROUND;
const GOAL: u8 = 0x40;
const WAY: u8 = 0x0f;

/// The cheapest path on foot to any of `goals` that has the fewest turns, on a map of this `area`.
///
/// Each round draws straight lines back from the cells that the round before reached, so the
/// first line to meet a start has the fewest corners behind it.
pub(super) fn fewest_turns(
    area: Area,
    moves: Moves,
    goals: Vec<Cell>,
    cheapest: &impl SearchTree,
) -> Option<Path> {
    if let Some(&both) = goals.iter().find(|&&goal| cheapest.is_start(goal)) {
        return Some(Path::at(both));
    }
    let mut marks = vec![0; area.cell_count()];
    for &goal in &goals {
        marks[area.index(goal)?] = GOAL | EVEN_ROUND | WAY;
    }
    let (mut corners, mut reached, mut ends, mut round) =
        (goals, Vec::new(), Vec::new(), ODD_ROUND);
    while !corners.is_empty() {
        // The far end of a line comes first: across an open room, that is the corner of the L.
        for corner in corners.drain(..).rev() {
            // The line that found this cell has already gone on past it.
            let drawn = 1 << (marks[area.index(corner)?] & WAY);
            for way in Way::in_mask(cheapest.may_arrive(corner) & Way::mask(moves) & !drawn) {
                ends.push(corner);
                while let Some(end) = ends.pop() {
                    for cell in cheapest.origins(end, way) {
                        let mark = &mut marks[area.index(cell)?];
                        if *mark == 0 {
                            *mark = round | way.number();
                            reached.push(cell);
                        } else if *mark & round == 0 || *mark & WAY == way.number() {
                            continue;
                        }
                        if cheapest.is_start(cell) {
                            return follow_lines(area, &marks, cell, cheapest);
                        }
                        ends.push(cell);
                    }
                }
            }
        }
        std::mem::swap(&mut corners, &mut reached);
        round ^= ROUND;
    }
    None
}

fn follow_lines(area: Area, marks: &[u8], start: Cell, tree: &impl SearchTree) -> Option<Path> {
    let (mut path, mut cell, mut line) = (Path::at(start), start, marks[area.index(start)?]);
    while line & GOAL == 0 {
        let way = Way::numbered(line & WAY);
        let cost;
        (cell, cost) = tree.take(cell, way)?;
        path.push(way, cell, cost);
        let mark = marks[area.index(cell)?];
        if mark & ROUND != line & ROUND {
            line = mark;
        }
    }
    Some(path)
}
