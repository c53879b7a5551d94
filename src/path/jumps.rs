//! The jump distances: for each cell and heading, the steps to the next jump point or obstacle.
//!
//! Of equally short ways to a cell, the search needs only one whose last move is a *ray*: any
//! straight move, or with four ways a horizontal one. The other moves are *sweeps*, which send a
//! ray to each side at every cell. A ray turns only into a cell that the cell before it can't
//! reach diagonally, since that diagonal means that the other way round is open too. All this is
//! read from the move masks, so it holds for thin walls, heights and one-way steps alike. Every
//! jump stops in a cell where a link starts.

use super::Moves;
use super::compiler::{ChangedCell, with_neighbours};
use super::graph::MoveGraph;
use super::jump_table::JumpTable;
use super::moves::Heading;
use crate::grid::{Cell, Direction, MAX_SIDE};

/// A number of steps in one heading, and the sides to which the search must turn after them.
/// With no side to turn to, the steps end at an obstacle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Jump(u16);

const LEFT: u16 = 1;
const RIGHT: u16 = 2;
const STEP: u16 = 4;

const _: () = assert!(MAX_SIDE as u32 * STEP as u32 <= u16::MAX as u32);

impl Jump {
    #[inline(always)]
    pub fn steps(self) -> i32 {
        i32::from(self.0 / STEP)
    }

    #[inline(always)]
    pub fn turns(self) -> bool {
        self.sides() != 0
    }

    /// The mask of the headings to go on in, after this jump in `heading`.
    #[inline(always)]
    pub fn onward(self, heading: Heading, moves: Moves) -> u8 {
        const ONWARD: [[[u8; 4]; 8]; 2] = [onward(Moves::FourWay), onward(Moves::EightWay)];
        ONWARD[moves as usize][usize::from(heading.number() & 7)][usize::from(self.sides())]
    }

    #[inline(always)]
    fn sides(self) -> u16 {
        self.0 % STEP
    }
}

const fn onward(moves: Moves) -> [[u8; 4]; 8] {
    let (mut table, mut number) = ([[0; 4]; 8], 0);
    while number < 8 {
        let heading = Heading::numbered(number);
        let ([left, right], [half_left, half_right]) = (heading.sides(), heading.diagonals());
        let (mut left, mut right) = (left.bit(), right.bit());
        if !heading.is_diagonal() {
            left |= half_left.bit() & moves.mask();
            right |= half_right.bit() & moves.mask();
        }
        let ahead = heading.bit();
        table[number as usize] = [ahead, ahead | left, ahead | right, ahead | left | right];
        number += 1;
    }
    table
}

/// Whether a move in `heading` sends a ray to each side.
#[inline(always)]
pub(super) fn is_sweep(heading: Heading, moves: Moves) -> bool {
    match moves {
        Moves::FourWay => matches!(heading.direction(), Direction::North | Direction::South),
        Moves::EightWay => heading.is_diagonal(),
    }
}

impl JumpTable {
    /// Works out the jumps of every cell.
    pub(super) fn fill_jumps(&mut self, graph: &MoveGraph) {
        let (moves, width) = (self.moves, graph.area.width() as usize);
        let rows = (0..graph.masks.len() / width).map(|y| y * width..(y + 1) * width);
        // Each jump is made from the next cell's, so go against the heading.
        for row in rows.clone() {
            row.clone().for_each(|index| self.fill(graph, index, [Heading::WEST, Heading::NORTH]));
            row.clone().rev().for_each(|index| self.fill(graph, index, [Heading::EAST]));
            if moves == Moves::EightWay {
                row.for_each(|index| self.fill(graph, index, Heading::NORTH.diagonals()));
            }
        }
        for index in rows.rev().flatten() {
            self.fill(graph, index, [Heading::SOUTH]);
            if moves == Moves::EightWay {
                self.fill(graph, index, Heading::SOUTH.diagonals());
            }
        }
    }

    #[inline(always)]
    fn fill<const N: usize>(&mut self, graph: &MoveGraph, index: usize, headings: [Heading; N]) {
        for heading in headings {
            self.cells[index].jumps[usize::from(heading.number())] =
                self.compute_jump(graph, index, heading);
        }
    }

    /// Catches up with an edit.
    pub(super) fn repair_jumps(&mut self, graph: &MoveGraph, changes: &[ChangedCell]) {
        let mut stale = Vec::from_iter(changes.iter().flat_map(|it| with_neighbours(it.cell)));
        for heading in self.rays_then_sweeps() {
            for nth in 0..stale.len() {
                let cell = stale[nth];
                self.refresh(graph, cell, heading, &mut stale);
                let mut cell = heading.before(cell);
                while self.refresh(graph, cell, heading, &mut stale) {
                    cell = heading.before(cell);
                }
            }
        }
    }

    /// Says whether the jump has changed. A ray that starts or stops turning matters to sweeps.
    fn refresh(
        &mut self,
        graph: &MoveGraph,
        cell: Cell,
        heading: Heading,
        stale: &mut Vec<Cell>,
    ) -> bool {
        if !graph.area.contains(cell) {
            return false;
        }
        let index = graph.index(cell);
        let new = self.compute_jump(graph, index, heading);
        let old =
            std::mem::replace(&mut self.cells[index].jumps[usize::from(heading.number())], new);
        if old.turns() != new.turns() && !is_sweep(heading, self.moves) {
            stale.push(cell);
        }
        old != new
    }

    fn rays_then_sweeps(&self) -> impl Iterator<Item = Heading> + use<> {
        let moves = self.moves;
        let those = move |sweeps| moves.headings().filter(move |&it| is_sweep(it, moves) == sweeps);
        those(false).chain(those(true))
    }

    #[inline(always)]
    fn compute_jump(&self, graph: &MoveGraph, index: usize, heading: Heading) -> Jump {
        let here = graph.masks[index];
        if here & heading.bit() == 0 {
            return Jump::default();
        }
        let next = index.wrapping_add_signed(heading.stride(graph.area.width()));
        let (there, onward) = (graph.masks[next], &self.cells[next].jumps);
        let [left, right] = [0, 1].map(|nth| {
            let side = heading.sides()[nth];
            if is_sweep(heading, self.moves) {
                onward[usize::from(side.number())].turns()
            } else {
                (there & side.bit() != 0) & (here & heading.diagonals()[nth].bit() == 0)
            }
        });
        let [left, right] = [left, right].map(|turns| turns | graph.links.start_in(next));
        let sides = (u16::from(left) * LEFT) | (u16::from(right) * RIGHT);
        Jump(STEP + if sides == 0 { onward[usize::from(heading.number())].0 } else { sides })
    }
}
