//! A validator compiled to one byte a cell: which of the eight moves are allowed from it.

use super::moves::{EAST, Heading, NORTH, SOUTH, WEST};
use super::{Moves, Step, Validator};
use crate::grid::{Area, Cell, Direction, Grid, GridBlock, Size};

const STRAIGHTS: u8 = Moves::FourWay.mask();

/// The move masks of a map. A cell that the validator doesn't admit has no moves.
#[derive(Clone)]
pub(super) struct MoveMasks {
    size: Size,
    bytes: Vec<u8>,
    /// Whether every step compiled so far has cost 1. If not, masks can't say what is cheapest.
    uniform_cost: bool,
}

impl MoveMasks {
    pub fn compile(grid: &Grid, validator: &impl Validator) -> Self {
        let size = grid.size();
        let mut masks = Self { size, bytes: vec![0; size.cell_count()], uniform_cost: true };
        masks.recompile(grid, validator, size.area());
        masks
    }

    /// Redoes the moves that touch `cells`, and returns patches that cover all that have changed.
    pub fn refresh(
        &mut self,
        grid: &Grid,
        validator: &impl Validator,
        cells: &[Cell],
    ) -> Vec<Area> {
        // A cell's 3×3 patch costs about as much as this many cells of one sweep.
        const PATCH_COST: usize = 16;
        let whole = self.size.area();
        let patches = if cells.len() > (self.bytes.len() / PATCH_COST).max(PATCH_COST) {
            vec![whole]
        } else {
            cells.iter().filter_map(|&one| Area::from(one).grown(1).intersection(whole)).collect()
        };
        let changed = patches.into_iter().filter(|&patch| self.recompile(grid, validator, patch));
        // Diagonals change a cell further out.
        changed.filter_map(|patch| patch.grown(1).intersection(whole)).collect()
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn has_uniform_cost(&self) -> bool {
        self.uniform_cost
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

    /// The straight moves that end in `cell`, which must be on the map.
    #[inline]
    pub fn straights_into(&self, cell: Cell) -> u8 {
        let (index, width) = (self.size.index(cell), self.size.width() as isize);
        let at = |offset| self.beside(index, offset);
        at(width) & NORTH | at(-1) & EAST | at(-width) & SOUTH | at(1) & WEST
    }

    /// No move leaves the map, so what this reads from beyond its border never counts.
    #[inline(always)]
    fn beside(&self, index: usize, offset: isize) -> u8 {
        self.bytes.get(index.wrapping_add_signed(offset)).copied().unwrap_or(0)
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
        let around = Direction::ALL.map(|way| admitted(grid, validator, start.step(way)));
        self.bytes[index] = self.straights(validator, start, grid.block(start), around);
        self.add_diagonals(index);
        let result = job(self);
        self.bytes[index] = kept;
        result
    }

    fn recompile(&mut self, grid: &Grid, validator: &impl Validator, area: Area) -> bool {
        let (min, max) = (area.min(), area.max());
        // Three rows of blocks slide down the area, so that each is fetched and judged once.
        let row = |y| -> Vec<_> {
            (min.x - 1..max.x + 2).map(|x| admitted(grid, validator, Cell::new(x, y))).collect()
        };
        let (mut above, mut level, mut changed) = (row(min.y - 1), row(min.y), false);
        for y in min.y..=max.y {
            let below = row(y + 1);
            for (nth, x) in (1..level.len() - 1).zip(min.x..) {
                let cell = Cell::new(x, y);
                let around = [above[nth], level[nth + 1], below[nth], level[nth - 1]];
                let straights = match level[nth] {
                    Some(block) => self.straights(validator, cell, block, around),
                    None => 0,
                };
                let byte = &mut self.bytes[self.size.index(cell)];
                changed |= *byte & STRAIGHTS != straights;
                *byte = *byte & !STRAIGHTS | straights;
            }
            (above, level) = (level, below);
        }
        if changed && let Some(around) = area.grown(1).intersection(self.size.area()) {
            around.cells().for_each(|cell| self.add_diagonals(self.size.index(cell)));
        }
        changed
    }

    /// The straight moves from a cell, given the admitted blocks `around` it, clockwise from north.
    #[inline(always)]
    fn straights(
        &mut self,
        validator: &impl Validator,
        from: Cell,
        leaves: &GridBlock,
        around: [Option<&GridBlock>; 4],
    ) -> u8 {
        let mut mask = 0;
        for direction in Direction::ALL {
            let heading = Heading::straight(direction);
            if let Some(enters) = around[direction as usize]
                && let Some(cost) = validator.cost(Step::of_blocks(from, leaves, direction, enters))
            {
                self.uniform_cost &= cost == 1;
                mask |= heading.bit();
            }
        }
        mask
    }

    /// Allows each diagonal whose two ways round are open, all four at once.
    #[inline]
    fn add_diagonals(&mut self, index: usize) {
        let width = self.size.width() as isize;
        let at = |offset| self.beside(index, offset);
        let (own, north, east, south, west) =
            (at(0) & STRAIGHTS, at(-width), at(1), at(width), at(-1));
        // Each diagonal is counted at the bit of its first direction, going clockwise.
        let second_to_first = |bits: u8| (bits >> 1 | bits << 3) & STRAIGHTS;
        let turning_right = north & EAST | east & SOUTH | south & WEST | west & NORTH;
        let turning_left = east & NORTH | south & EAST | west & SOUTH | north & WEST;
        let diagonals = own & second_to_first(own & turning_right) & turning_left;
        self.bytes[index] = own | diagonals << 4;
    }
}

#[inline]
fn admitted<'a>(grid: &'a Grid, validator: &impl Validator, cell: Cell) -> Option<&'a GridBlock> {
    Some(grid.block(cell)).filter(|block| grid.contains(cell) && validator.admits(cell, block))
}
