//! The floor of a level in regions, within which the hero walks freely and nothing happens.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::board::TrialBoard;
use crate::grid::{Area, Cell, CellMap, Direction, Side, Trait};
use crate::path::{Mover, Step, Validator, can_stand};
use crate::world::Walker;

pub(super) struct Regions {
    /// For each cell, 1 more than its region's index, or 0 until that has been found.
    numbers: CellMap<u32>,
    /// For each region, its first cell and those in which the hero may do more than walk within it.
    cells: Vec<Vec<Cell>>,
}

/// A way out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellExit {
    Side(Direction),
    /// By a ladder, to this cell.
    Climb(Cell),
}

impl CellExit {
    pub fn all(cell: Cell) -> impl Iterator<Item = Self> {
        Direction::ALL
            .map(Self::Side)
            .into_iter()
            .chain([cell.above(), cell.below()].map(Self::Climb))
    }
}

impl Regions {
    pub fn new(area: Area) -> Self {
        Self { numbers: CellMap::new(area, 0), cells: Vec::new() }
    }

    pub fn cells(&self, region: usize) -> &[Cell] {
        &self.cells[region]
    }
}

impl TrialBoard {
    /// The index of the region that `cell` is in.
    pub fn region(&mut self, cell: Cell) -> usize {
        if self.regions.numbers[cell] == 0 {
            let number = self.regions.cells.len() as u32 + 1;
            let (mut queue, mut notable) = (VecDeque::from([cell]), Vec::new());
            self.regions.numbers.set(cell, number);
            while let Some(from) = queue.pop_front() {
                let mut is_notable = from == cell
                    || self.is_near_piece(from)
                    || self.grid().block(from).holds(Trait::Stairs);
                for exit in CellExit::all(from) {
                    if self.is_within(from, exit, number) {
                        continue;
                    }
                    let to = self
                        .fixed_step(from, exit)
                        .filter(|&to| self.regions.numbers[to] != number);
                    match to {
                        Some(to) if self.regions.numbers[to] == 0 && self.joins(from, to) => {
                            self.regions.numbers.set(to, number);
                            queue.push_back(to);
                        }
                        _ => is_notable |= to.is_some(),
                    }
                }
                notable.extend(is_notable.then_some(from));
            }
            self.regions.cells.push(notable);
        }
        self.regions.numbers[cell] as usize - 1
    }

    /// Whether `exit` surely leads nowhere but into the region with this number. It saves most of the work.
    fn is_within(&self, from: Cell, exit: CellExit, number: u32) -> bool {
        let (grid, numbers) = (self.grid(), &self.regions.numbers);
        match exit {
            CellExit::Side(direction) => numbers[grid.beyond(from, direction)] == number,
            CellExit::Climb(to) => !grid.has_storeys() || grid.ladder_ends(from).all(|it| it != to),
        }
    }

    /// Whether `exit` ever leads out of the region of `from`.
    pub fn may_leave(&self, from: Cell, exit: CellExit) -> bool {
        let numbers = &self.regions.numbers;
        !self.is_fixed(from, exit)
            || self.fixed_step(from, exit).is_some_and(|to| numbers[to] != numbers[from])
    }

    /// The cells after `from` on a shortest way to `to` that keeps to their region.
    pub fn way_within(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let (mut onward, mut queue) = (FxHashMap::from_iter([(to, to)]), VecDeque::from([to]));
        while let Some(cell) = queue.pop_front().filter(|_| !onward.contains_key(&from)) {
            for next in CellExit::all(cell).filter_map(|exit| self.fixed_step(cell, exit)) {
                if let (Entry::Vacant(entry), true) = (onward.entry(next), self.joins(cell, next)) {
                    entry.insert(cell);
                    queue.push_back(next);
                }
            }
        }
        let after = |cell: &Cell| onward.get(cell).copied().filter(|_| *cell != to);
        std::iter::successors(after(&from), after).collect()
    }

    /// Whether two neighbours, with a step from the first to the second, are in one region.
    fn joins(&self, from: Cell, to: Cell) -> bool {
        let leads_back =
            || to.direction_to(from).is_none_or(|it| self.grid().beyond(to, it) == from);
        let is_quiet = |cell| {
            !self.is_near_piece(cell)
                || self.underfoot(cell).next().is_none()
                    && !Side::all(cell).into_iter().any(|side| self.has_notable_secret(side))
        };
        self.book.zones_at(from).iter().eq(self.book.zones_at(to))
            && is_quiet(from)
            && is_quiet(to)
            && (!self.grid().has_storeys() || leads_back())
    }

    /// Whether nothing in play changes where `exit` leads.
    fn is_fixed(&self, from: Cell, exit: CellExit) -> bool {
        !self.is_near_piece(from)
            || self.shaping(from).next().is_none()
                && match exit {
                    CellExit::Climb(_) => true,
                    CellExit::Side(direction) => {
                        let side = Side { cell: from, direction };
                        self.on_edge(side).chain(self.shaping(side.beyond())).next().is_none()
                    }
                }
    }

    /// Where `exit` always leads.
    fn fixed_step(&self, from: Cell, exit: CellExit) -> Option<Cell> {
        let grid = self.grid();
        let step = match exit {
            CellExit::Side(direction) => Step::new(grid, from, direction),
            CellExit::Climb(to) if grid.has_storeys() => Step::between(grid, from, to)?,
            CellExit::Climb(_) => return None,
        };
        // A secret door is found from beside it, so it is a door like any other.
        let is_open =
            Mover::Walker.cost(step).is_some() && can_stand(grid, &Walker::default(), step.to);
        (is_open && self.is_fixed(from, exit)).then_some(step.to)
    }
}
