//! A validator compiled to one byte a cell: which of the eight moves are allowed from it.

use super::links::{Exits, Links};
use super::moves::{EAST, Heading, NORTH, SOUTH, WEST};
use super::step::{can_stand, step_to, vertical_cost};
use super::storey_search::Way;
use super::{Moves, Step, Validator};
use crate::grid::{Area, Cell, Direction, Grid, GridBlock, Size};

const STRAIGHTS: u8 = Moves::FourWay.mask();

/// The move masks of a map. A cell that the validator doesn't admit has no moves.
#[derive(Clone)]
pub(super) struct MoveMasks {
    size: Size,
    /// All storeys.
    area: Area,
    /// The moves that stay on their storey.
    bytes: Vec<u8>,
    links: Links,
    /// Whether every step compiled so far has cost 1. If not, masks can't say what is cheapest.
    uniform_cost: bool,
}

impl MoveMasks {
    pub fn compile(grid: &Grid, validator: &impl Validator) -> Self {
        let (size, area, bytes) = (grid.size(), grid.area(), vec![0; grid.cell_count()]);
        let mut masks = Self { size, area, bytes, links: Links::new(area), uniform_cost: true };
        masks.recompile(grid, validator, area);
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
        let whole = self.area;
        // A floor changes the headroom of its column, and so the steps of every storey.
        let patch = |one| Area::from(one).grown(1).through(whole.levels()).intersection(whole);
        let columns = self.size.cell_count();
        let patches = if cells.len() > (columns / PATCH_COST).max(PATCH_COST) {
            vec![whole]
        } else {
            cells.iter().filter_map(|&one| patch(one)).collect()
        };
        let changed = patches.into_iter().filter(|&patch| self.recompile(grid, validator, patch));
        // Diagonals change a cell further out.
        changed.filter_map(|patch| patch.grown(1).intersection(whole)).collect()
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn links(&self) -> &Links {
        &self.links
    }

    /// Where a move from `cell` ends, if it is allowed.
    #[inline]
    pub fn after(&self, cell: Cell, way: Way) -> Option<Cell> {
        let exits = || self.links.exits(cell);
        match way {
            Way::Along(heading) if self.at(cell) & heading.bit() != 0 => Some(heading.after(cell)),
            Way::Along(heading) if heading.is_diagonal() => None,
            Way::Along(heading) => {
                exits().stairs[heading.direction() as usize].map(|it| heading.after(cell).on(it))
            }
            Way::Up => exits().up.then_some(cell.above()),
            Way::Down => exits().down.then_some(cell.below()),
        }
    }

    /// The place of `cell`, which must be on the map, among the masks.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        let storey = (cell.level - self.area.min().level) as usize;
        storey * self.size.cell_count() + self.size.index(cell)
    }

    pub fn has_uniform_cost(&self) -> bool {
        self.uniform_cost
    }

    /// The masks, storey by storey and row by row.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The moves from `cell`. There are none beyond the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> u8 {
        if self.area.contains(cell) { self.bytes[self.index(cell)] } else { 0 }
    }

    /// The straight moves that end in `cell`, which must be on the map.
    #[inline]
    pub fn straights_into(&self, cell: Cell) -> u8 {
        let (index, width) = (self.index(cell), self.size.width() as isize);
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
        let (index, kept, kept_exits) =
            (self.index(start), self.at(start), self.links.exits(start));
        let (straights, exits) = self.steps_from(grid, validator, start);
        self.bytes[index] = straights;
        self.links.set(start, exits);
        self.add_diagonals(index);
        let result = job(self);
        self.bytes[index] = kept;
        self.links.set(start, kept_exits);
        result
    }

    fn recompile(&mut self, grid: &Grid, validator: &impl Validator, area: Area) -> bool {
        let changed = match grid.has_storeys() {
            true => self.compile_storeys(grid, validator, area),
            false => self.compile_one_storey(grid, validator, area),
        };
        if changed && let Some(around) = area.grown(1).intersection(self.area) {
            around.cells().for_each(|cell| self.add_diagonals(self.index(cell)));
        }
        changed
    }

    fn compile_storeys(&mut self, grid: &Grid, validator: &impl Validator, area: Area) -> bool {
        let mut changed = false;
        for cell in area.cells() {
            let (straights, exits) = match can_stand(grid, validator, cell) {
                true => self.steps_from(grid, validator, cell),
                false => Default::default(),
            };
            let index = self.index(cell);
            changed |= (self.bytes[index] & STRAIGHTS != straights) | self.links.set(cell, exits);
            self.bytes[index] = self.bytes[index] & !STRAIGHTS | straights;
        }
        changed
    }

    /// The straight moves from `from` that stay on its storey, and those that don't.
    fn steps_from(&mut self, grid: &Grid, validator: &impl Validator, from: Cell) -> (u8, Exits) {
        let (mut straights, mut exits) = (0, Exits::default());
        for direction in Direction::ALL {
            let Some((to, cost)) = step_to(grid, validator, from, direction) else { continue };
            self.uniform_cost &= cost == 1;
            match to.level == from.level {
                true => straights |= Heading::straight(direction).bit(),
                false => exits.stairs[direction as usize] = Some(to.level),
            }
        }
        [exits.up, exits.down] = [from.above(), from.below()].map(|to| {
            let cost = vertical_cost(grid, validator, from, to);
            cost.inspect(|&cost| self.uniform_cost &= cost == 1).is_some()
        });
        (straights, exits)
    }

    fn compile_one_storey(&mut self, grid: &Grid, validator: &impl Validator, area: Area) -> bool {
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
