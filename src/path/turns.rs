//! Chooses among equally cheap paths. The choice depends on the map alone, not on the order in
//! which a search went, so every search that ends here gives the same cells.

use super::moves::Heading;
use super::{Moves, Path};
use crate::grid::{Cell, Size};

/// What a search has learned about the cheapest ways from its starts.
pub(super) trait SearchTree {
    fn is_start(&self, cell: Cell) -> bool;

    /// Whether some cheapest way to `cell` ends with a move in `heading`.
    fn arrives(&self, cell: Cell, heading: Heading) -> bool;

    /// The mask of the headings that [`Self::arrives`] accepts.
    #[inline(always)]
    fn arrivals(&self, cell: Cell, moves: Moves) -> u8 {
        let bit = |heading: Heading| u8::from(self.arrives(cell, heading)) << heading.number();
        moves.headings().map(bit).sum()
    }
}

// A cell's mark is 0 until a line reaches it. Then it holds that line's heading, and one of
// these two by turns, which is enough to tell where the line began.
const EVEN_ROUND: u8 = 0x08;
const ODD_ROUND: u8 = 0x10;
const ROUND: u8 = EVEN_ROUND | ODD_ROUND;
const GOAL: u8 = 0x20;

/// The cheapest path to any of `goals` that has the fewest turns.
///
/// Each round draws straight lines back from the cells that the round before reached, so the
/// first line to meet a start has the fewest corners behind it.
pub(super) fn fewest_turns(
    size: Size,
    moves: Moves,
    goals: Vec<Cell>,
    cheapest: &impl SearchTree,
) -> Option<Path> {
    if let Some(&both) = goals.iter().find(|&&goal| cheapest.is_start(goal)) {
        return Some(Path::new(vec![both]));
    }
    let mut marks = vec![0; size.cell_count()];
    goals.iter().for_each(|&goal| marks[size.index(goal)] = GOAL | EVEN_ROUND);
    let (mut corners, mut reached, mut round) = (goals, Vec::new(), ODD_ROUND);
    while !corners.is_empty() {
        // The far end of a line comes first: across an open room, that is the corner of the L.
        for corner in corners.drain(..).rev() {
            // The line that found this cell has already gone on past it.
            let mark = marks[size.index(corner)];
            let drawn = if mark & GOAL == 0 { Heading::numbered(mark).bit() } else { 0 };
            for heading in Heading::in_mask(cheapest.arrivals(corner, moves) & !drawn) {
                let mut cell = corner;
                loop {
                    cell = heading.before(cell);
                    let mark = &mut marks[size.index(cell)];
                    if *mark == 0 {
                        *mark = round | heading.number();
                        reached.push(cell);
                    } else if *mark & round == 0 {
                        break;
                    }
                    if cheapest.is_start(cell) {
                        return Some(follow_lines(size, &marks, cell));
                    }
                    if !cheapest.arrives(cell, heading) {
                        break;
                    }
                }
            }
        }
        std::mem::swap(&mut corners, &mut reached);
        round ^= ROUND;
    }
    None
}

fn follow_lines(size: Size, marks: &[u8], start: Cell) -> Path {
    let (mut cells, mut cell, mut line) = (vec![start], start, marks[size.index(start)]);
    while line & GOAL == 0 {
        cell = Heading::numbered(line).after(cell);
        cells.push(cell);
        let mark = marks[size.index(cell)];
        if mark & ROUND != line & ROUND {
            line = mark;
        }
    }
    Path::new(cells)
}
