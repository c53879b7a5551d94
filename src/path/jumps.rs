//! The jump distances: for each cell and heading, the steps to the next jump point or obstacle.
//!
//! Of equally short ways to a cell, the search needs only one whose last move is a *ray*: any
//! straight move, or with four ways a horizontal one. The other moves are *sweeps*, which send a
//! ray to each side at every cell. A ray turns only into a cell that the cell before it can't
//! reach diagonally, since that diagonal means that the other way round is open too. All this is
//! read from the move masks, so it holds for thin walls, heights and one-way steps alike.

use super::Moves;
use super::jump_table::{JumpTable, TableEntry};
use super::masks::MoveMasks;
use super::moves::Heading;
use crate::grid::{Area, Cell, Direction, MAX_SIDE};

/// A number of steps in one heading, and the sides to which the search must turn after them.
/// With no side to turn to, the steps end at an obstacle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Jump(u16);

const NORTH: Heading = Heading::straight(Direction::North);
const EAST: Heading = Heading::straight(Direction::East);
const SOUTH: Heading = Heading::straight(Direction::South);
const WEST: Heading = Heading::straight(Direction::West);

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
    pub fn with_jumps(masks: &MoveMasks, moves: Moves) -> Self {
        let size = masks.size();
        let cells = vec![TableEntry::default(); size.cell_count()];
        let mut all = Self { size, moves, cells, has_landmarks: false };
        let width = size.width() as usize;
        let rows = (0..size.height() as usize).map(|y| y * width..(y + 1) * width);
        // Each jump is made from the next cell's, so go against the heading.
        for row in rows.clone() {
            row.clone().for_each(|index| all.fill(masks, index, [WEST, NORTH]));
            row.clone().rev().for_each(|index| all.fill(masks, index, [EAST]));
            if moves == Moves::EightWay {
                row.for_each(|index| all.fill(masks, index, NORTH.diagonals()));
            }
        }
        for index in rows.rev().flatten() {
            all.fill(masks, index, [SOUTH]);
            if moves == Moves::EightWay {
                all.fill(masks, index, SOUTH.diagonals());
            }
        }
        all
    }

    #[inline(always)]
    fn fill<const N: usize>(&mut self, masks: &MoveMasks, index: usize, headings: [Heading; N]) {
        for heading in headings {
            self.cells[index].jumps[usize::from(heading.number())] =
                self.compute_jump(masks, index, heading);
        }
    }

    /// Catches up with masks that have changed only in `patches`.
    pub fn repair_jumps(&mut self, masks: &MoveMasks, patches: &[Area]) {
        let mut stale: Vec<_> = patches.iter().flat_map(|patch| patch.cells()).collect();
        for heading in self.rays_then_sweeps() {
            for nth in 0..stale.len() {
                let cell = stale[nth];
                self.refresh(masks, cell, heading, &mut stale);
                let mut cell = heading.before(cell);
                while self.refresh(masks, cell, heading, &mut stale) {
                    cell = heading.before(cell);
                }
            }
        }
    }

    /// Says whether the jump has changed. A ray that starts or stops turning matters to sweeps.
    fn refresh(
        &mut self,
        masks: &MoveMasks,
        cell: Cell,
        heading: Heading,
        stale: &mut Vec<Cell>,
    ) -> bool {
        if !self.size.contains(cell) {
            return false;
        }
        let index = self.size.index(cell);
        let new = self.compute_jump(masks, index, heading);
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
    fn compute_jump(&self, masks: &MoveMasks, index: usize, heading: Heading) -> Jump {
        let here = masks.bytes()[index];
        if here & heading.bit() == 0 {
            return Jump::default();
        }
        let next = index.wrapping_add_signed(heading.stride(self.size));
        let (there, onward) = (masks.bytes()[next], &self.cells[next].jumps);
        let [left, right] = [0, 1].map(|nth| {
            let side = heading.sides()[nth];
            if is_sweep(heading, self.moves) {
                onward[usize::from(side.number())].turns()
            } else {
                (there & side.bit() != 0) & (here & heading.diagonals()[nth].bit() == 0)
            }
        });
        let sides = (u16::from(left) * LEFT) | (u16::from(right) * RIGHT);
        Jump(STEP + if sides == 0 { onward[usize::from(heading.number())].0 } else { sides })
    }
}
