//! A validator compiled to one byte a cell: which of the eight moves are allowed from it.

use super::moves::Heading;
use super::{Moves, Step, Validator};
use crate::grid::{Area, Cell, Direction, Grid, Size};

const STRAIGHTS: u8 = Moves::FourWay.mask();

/// The move masks of a map. A cell that the validator doesn't admit has no moves.
#[derive(Clone)]
pub(super) struct Masks {
    size: Size,
    bytes: Vec<u8>,
    /// Whether every step compiled so far has cost 1. If not, masks can't say what is cheapest.
    even: bool,
}

impl Masks {
    pub fn compile(grid: &Grid, validator: &impl Validator) -> Self {
        let size = grid.size();
        let mut masks = Self { size, bytes: vec![0; size.cell_count()], even: true };
        masks.redo_area(grid, validator, size.area());
        masks
    }

    /// Redoes the moves that touch `cells`, and says whether any straight one has changed.
    pub fn redo(&mut self, grid: &Grid, validator: &impl Validator, cells: &[Cell]) -> bool {
        // Each cell has a 3×3 patch redone, so past this share one sweep is less work.
        if cells.len() > self.bytes.len() / 9 {
            return self.redo_area(grid, validator, self.size.area());
        }
        let whole = self.size.area();
        let patches = cells.iter().filter_map(|&one| Area::from(one).grown(1).intersection(whole));
        patches.fold(false, |changed, patch| changed | self.redo_area(grid, validator, patch))
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_even(&self) -> bool {
        self.even
    }

    /// The masks, row by row.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The moves from `cell`. There are none beyond the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> u8 {
        if self.size.contains(cell) { self.bytes[self.size.index(cell)] } else { 0 }
    }

    /// Runs `job` with the moves out of `start` allowed, even if the validator doesn't admit it.
    pub fn leaving<R>(
        &mut self,
        grid: &Grid,
        validator: &impl Validator,
        start: Cell,
        job: impl FnOnce(&Self) -> R,
    ) -> R {
        let (index, kept) = (self.size.index(start), self.at(start));
        self.bytes[index] = self.straights(grid, validator, start);
        self.add_diagonals(start);
        let result = job(self);
        self.bytes[index] = kept;
        result
    }

    fn redo_area(&mut self, grid: &Grid, validator: &impl Validator, area: Area) -> bool {
        let mut changed = false;
        area.cells().for_each(|cell| {
            let admitted = validator.admits(cell, grid.block(cell));
            let straights = if admitted { self.straights(grid, validator, cell) } else { 0 };
            let byte = &mut self.bytes[self.size.index(cell)];
            if *byte & STRAIGHTS != straights {
                (*byte, changed) = (straights, true);
            }
        });
        if changed && let Some(around) = area.grown(1).intersection(self.size.area()) {
            around.cells().for_each(|cell| self.add_diagonals(cell));
        }
        changed
    }

    #[inline]
    fn straights(&mut self, grid: &Grid, validator: &impl Validator, from: Cell) -> u8 {
        let (leaves, mut mask) = (grid.block(from), 0);
        for direction in Direction::ALL {
            let heading = Heading::straight(direction);
            let to = heading.after(from);
            let enters = grid.block(to);
            if grid.contains(to)
                && validator.admits(to, enters)
                && let Some(cost) = validator.cost(Step { from, leaves, to, enters, direction })
            {
                self.even &= cost == 1;
                mask |= heading.bit();
            }
        }
        mask
    }

    #[inline]
    fn add_diagonals(&mut self, cell: Cell) {
        let own = self.at(cell) & STRAIGHTS;
        let mut mask = own;
        for first in Direction::ALL {
            let (a, b) = (Heading::straight(first), Heading::straight(first.turned(1)));
            let open = (own & a.bit() != 0)
                & (own & b.bit() != 0)
                & (self.at(a.after(cell)) & b.bit() != 0)
                & (self.at(b.after(cell)) & a.bit() != 0);
            mask |= u8::from(open) << (4 + a.number());
        }
        self.bytes[self.size.index(cell)] = mask;
    }
}
