//! Asks a validator about every step of a map, or those near an edit, to fill a `MoveGraph`.

use super::costs::Costs;
use super::graph::MoveGraph;
use super::links::{Exits, Links};
use super::moves::{Heading, Way};
use super::step::{can_stand, take_way};
use super::{Moves, Step, Validator};
use crate::grid::{Cell, Direction, Grid, GridBlock};

const STRAIGHTS: u8 = Moves::FourWay.mask();

/// Where each of [`Way::STEPS`] ends, and what it costs.
type Steps = [Option<(Cell, u32)>; Way::STEPS.len()];

/// A cell whose steps an edit has changed. That changes its neighbours' diagonals too.
#[derive(Clone, Copy)]
pub(super) struct ChangedCell {
    pub cell: Cell,
    /// Whether one of its steps is new, or cheaper than it was.
    pub is_easier: bool,
}

impl MoveGraph {
    pub fn compile(grid: &Grid, validator: &impl Validator) -> Self {
        let (area, masks) = (grid.area(), vec![0; grid.cell_count()]);
        let (costs, links) = (Costs::new(area), Links::new(area));
        let mut graph =
            Self { area, masks, costs, links, jump_cost: validator.least_cost().max(1) };
        if grid.has_storeys() {
            for cell in area.cells().filter(|&cell| can_stand(grid, validator, cell)) {
                graph.set_steps(cell, ask(grid, validator, cell));
            }
        } else {
            graph.compile_one_storey(grid, validator);
        }
        (0..graph.masks.len()).for_each(|index| graph.add_diagonals(index));
        graph
    }

    /// Whether it is quicker to [repair](Self::repair) so many cells than to compile them all.
    pub fn is_worth_repairing(&self, cells: usize) -> bool {
        // The repair of one cell takes about as long as this many cells of a whole sweep.
        const REPAIR_COST: usize = 64;
        let columns = self.masks.len() / self.area.storey_count() as usize;
        cells <= (columns / REPAIR_COST).max(REPAIR_COST)
    }

    /// Asks again about the steps into and out of `cells`.
    pub fn repair(
        &mut self,
        grid: &Grid,
        validator: &impl Validator,
        cells: &[Cell],
    ) -> Vec<ChangedCell> {
        let mut changes = Vec::new();
        // A floor changes the headroom of its column, and so the steps of every storey.
        let columns = cells.iter().flat_map(|&cell| with_neighbours(cell));
        let near = columns.flat_map(|cell| grid.levels().map(move |level| cell.on(level)));
        for cell in near.filter(|&cell| grid.contains(cell)) {
            let (old, new) = match can_stand(grid, validator, cell) {
                true => (self.steps(cell), ask(grid, validator, cell)),
                false => (self.steps(cell), Steps::default()),
            };
            if old != new {
                let is_easier = old.into_iter().zip(new).any(|pair| match pair {
                    (Some(old), Some(new)) => old.0 != new.0 || old.1 > new.1,
                    (_, new) => new.is_some(),
                });
                self.set_steps(cell, new);
                changes.push(ChangedCell { cell, is_easier });
            }
        }
        let near = changes.iter().flat_map(|it| with_neighbours(it.cell));
        near.filter(|&it| grid.contains(it)).for_each(|it| self.add_diagonals(self.index(it)));
        changes
    }

    /// Runs `job` with the moves out of `start` allowed, though the validator doesn't admit it.
    pub fn leaving<R>(
        &mut self,
        grid: &Grid,
        validator: &impl Validator,
        start: Cell,
        job: impl FnOnce(&Self) -> R,
    ) -> R {
        self.set_steps(start, ask(grid, validator, start));
        self.add_diagonals(self.index(start));
        let result = job(self);
        self.set_steps(start, Steps::default());
        result
    }

    fn steps(&self, from: Cell) -> Steps {
        Way::STEPS.map(|way| self.take(from, way))
    }

    /// It leaves the cell with no diagonals.
    fn set_steps(&mut self, from: Cell, steps: Steps) {
        let (index, mut mask, mut exits) = (self.index(from), 0, Exits::default());
        for (way, step) in Way::STEPS.into_iter().zip(steps) {
            let Some((to, cost)) = step else { continue };
            match way {
                Way::Along(heading) if to.level == from.level => {
                    self.costs.set(index, heading, cost)
                }
                _ => self.costs.set_link(index, way, cost),
            }
            match way {
                Way::Along(heading) if to.level == from.level => mask |= heading.bit(),
                Way::Along(heading) => exits.stairs[heading.direction() as usize] = Some(to.level),
                Way::Up => exits.up = true,
                _ => exits.down = true,
            }
        }
        self.masks[index] = mask;
        self.links.set_exits(from, exits);
    }

    fn compile_one_storey(&mut self, grid: &Grid, validator: &impl Validator) {
        let admitted = |cell| {
            Some(grid.block(cell)).filter(|it| grid.contains(cell) && validator.admits(cell, it))
        };
        // Three rows of blocks slide down the map, so that each is fetched and judged once.
        let width = self.area.width();
        let row = |y| Vec::from_iter((-1..=width).map(|x| admitted(Cell::new(x, y))));
        let (mut above, mut level) = (row(-1), row(0));
        for y in 0..self.area.height() {
            let below = row(y + 1);
            for (nth, x) in (1..level.len() - 1).zip(0..) {
                if let Some(block) = level[nth] {
                    let around = [above[nth], level[nth + 1], below[nth], level[nth - 1]];
                    self.compile_cell(validator, Cell::new(x, y), block, around);
                }
            }
            (above, level) = (level, below);
        }
    }

    /// The admitted blocks `around` the cell are clockwise from north.
    #[inline(always)]
    fn compile_cell(
        &mut self,
        validator: &impl Validator,
        from: Cell,
        leaves: &GridBlock,
        around: [Option<&GridBlock>; 4],
    ) {
        let (index, mut mask) = (self.index(from), 0);
        for direction in Direction::ALL {
            let heading = Heading::straight(direction);
            if let Some(enters) = around[direction as usize]
                && let Some(cost) = validator.cost(Step::of_blocks(from, leaves, direction, enters))
            {
                self.costs.set(index, heading, cost);
                mask |= heading.bit();
            }
        }
        self.masks[index] = mask;
    }

    /// Allows each diagonal whose two ways round are open, all four at once.
    #[inline]
    fn add_diagonals(&mut self, index: usize) {
        let straights = Direction::ALL.map(Heading::straight);
        let beside = straights.map(|heading| self.mask_beside(index, heading));
        let bit = |neighbour: usize, onward: usize| beside[neighbour % 4] & 1 << (onward % 4);
        // Each diagonal is counted at the bit of its first direction, going clockwise.
        let second_to_first = |bits: u8| (bits >> 1 | bits << 3) & STRAIGHTS;
        let turning_right = (0..4).fold(0, |all, nth| all | bit(nth, nth + 1));
        let turning_left = (0..4).fold(0, |all, nth| all | bit(nth + 1, nth));
        let own = self.masks[index] & STRAIGHTS;
        self.masks[index] = own | (own & second_to_first(own & turning_right) & turning_left) << 4;
    }
}

fn ask(grid: &Grid, validator: &impl Validator, from: Cell) -> Steps {
    Way::STEPS.map(|way| take_way(grid, validator, from, way))
}

/// A cell and its four neighbours.
pub(super) fn with_neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.map(|direction| cell.step(direction)).into_iter().chain([cell])
}
