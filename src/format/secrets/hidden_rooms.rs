//! Which ground can be reached, or seen, only through a secret door.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::has_secret_door;
use crate::grid::{Cell, Direction, Grid, Size, Trait};

pub(super) struct HiddenRooms {
    size: Size,
    /// For each cell, its place in `quarters`, or `VOID`.
    numbers: Vec<u32>,
    quarters: Vec<Quarter>,
}

const VOID: u32 = u32::MAX;

/// Ground that no full wall and no secret door divides.
#[derive(Default)]
struct Quarter {
    cells: usize,
    has_start: bool,
    has_hero: bool,
    /// The quarters beyond its secret doors, and beyond any of its edges.
    linked: BTreeSet<usize>,
    adjoining: BTreeSet<usize>,
    is_hidden: bool,
}

impl HiddenRooms {
    pub fn of(grid: &Grid) -> Self {
        let size = grid.size();
        let mut rooms = Self { size, numbers: vec![VOID; size.cell_count()], quarters: Vec::new() };
        if grid.blocks().any(|(_, block)| block.holds(Trait::Secret)) {
            size.area().cells().for_each(|cell| rooms.flood(grid, cell));
            rooms.join(grid);
            rooms.hide();
        }
        rooms
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.quarter_at(cell).is_some_and(|number| self.quarters[number].is_hidden)
    }

    /// The hidden cells, in groups that touch one another.
    pub fn wings(&self) -> Vec<Vec<Cell>> {
        let (mut wings, mut taken) = (Vec::new(), FxHashSet::default());
        for seed in self.size.area().cells().filter(|&cell| self.contains(cell)) {
            let (mut wing, mut open) = (Vec::new(), vec![seed]);
            while let Some(cell) = open.pop() {
                if self.contains(cell) && taken.insert(cell) {
                    wing.push(cell);
                    open.extend(Direction::ALL.map(|side| cell.step(side)));
                }
            }
            wings.extend((!wing.is_empty()).then_some(wing));
        }
        wings
    }

    fn quarter_at(&self, cell: Cell) -> Option<usize> {
        let number = self.size.contains(cell).then(|| self.numbers[self.size.index(cell)])?;
        (number != VOID).then_some(number as usize)
    }

    fn flood(&mut self, grid: &Grid, seed: Cell) {
        let (mut quarter, mut open) = (Quarter::default(), vec![seed]);
        while let Some(cell) = open.pop() {
            let block = grid.block(cell);
            if !block.has_ground() || self.quarter_at(cell).is_some() {
                continue;
            }
            self.numbers[self.size.index(cell)] = self.quarters.len() as u32;
            quarter.cells += 1;
            quarter.has_start |= block.holds(Trait::Start);
            quarter.has_hero |= block.holds(Trait::PartyStart);
            let is_open = |&side: &_| {
                grid.full_wall(cell, side).is_none() && !has_secret_door(grid, cell, side)
            };
            open.extend(Direction::ALL.into_iter().filter(is_open).map(|side| cell.step(side)));
        }
        self.quarters.extend((quarter.cells > 0).then_some(quarter));
    }

    fn join(&mut self, grid: &Grid) {
        for (cell, side, _) in grid.edges() {
            let (near, far) = (self.quarter_at(cell), self.quarter_at(cell.step(side)));
            let Some((near, far)) = near.zip(far).filter(|(near, far)| near != far) else {
                continue;
            };
            for (from, to) in [(near, far), (far, near)] {
                self.quarters[from].adjoining.insert(to);
                self.quarters[from].linked.extend(has_secret_door(grid, cell, side).then_some(to));
            }
        }
    }

    /// Of quarters that secret doors link, players know those with a start, or else the largest,
    /// preferring one where a hero stands.
    fn hide(&mut self) {
        let count = self.quarters.len();
        let (mut taken, mut known, mut behind) = (vec![false; count], Vec::new(), Vec::new());
        for first in 0..count {
            let group = self.spread(vec![first], &mut taken, |quarter| &quarter.linked);
            let rank = |&&number: &&usize| {
                let quarter = &self.quarters[number];
                (quarter.has_start, quarter.has_hero, quarter.cells)
            };
            let best = group.iter().max_by_key(rank).copied().filter(|_| group.len() > 1);
            for number in group {
                match best {
                    _ if self.quarters[number].has_start || best == Some(number) => {
                        known.push(number)
                    }
                    Some(_) => behind.push(number),
                    None => {}
                }
            }
        }
        // A sealed cell that adjoins only hidden rooms would be left floating where they were.
        let mut taken = vec![false; count];
        behind.iter().for_each(|&number| taken[number] = true);
        self.spread(known, &mut taken, |quarter| &quarter.adjoining);
        behind.iter().for_each(|&number| taken[number] = false);
        for number in self.spread(behind, &mut taken, |quarter| &quarter.adjoining) {
            self.quarters[number].is_hidden = true;
        }
    }

    /// Takes `open` and all that `next` leads to from there, going through none that is taken.
    fn spread(
        &self,
        mut open: Vec<usize>,
        taken: &mut [bool],
        next: fn(&Quarter) -> &BTreeSet<usize>,
    ) -> Vec<usize> {
        let mut reached = Vec::new();
        while let Some(number) = open.pop() {
            if !std::mem::replace(&mut taken[number], true) {
                reached.push(number);
                open.extend(next(&self.quarters[number]));
            }
        }
        reached
    }
}
