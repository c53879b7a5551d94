//! `Pathfinder`: a validator compiled to move masks for one map, and updated as the map changes.

use rustc_hash::FxHashSet;

use super::jump_search::JumpSearch;
use super::mask_search::{MaskSearch, Query, Ties};
use super::masks::MoveMasks;
use super::regions::Regions;
use super::storey_search::StoreySearch;
use super::table_cache::TableCache;
use super::teleporters::Teleporters;
use super::{Landings, Moves, Path, Reach, Validator, can_stand, shortest_path, steps_from};
use crate::grid::{Area, Cell, Changes, Grid, Trait};

/// Answers many queries about one map and one validator, quickly.
///
/// It works on its own snapshot of the grid: call [`update`](Self::update) after an edit. Its
/// paths are those of [`shortest_path`], to which it falls back if steps cost other than 1.
///
/// It gets faster as it is used: once searches have cost as much as its tables would, it makes
/// them. They take 64 bytes a cell for each set of [`Moves`], and clones share them. A map with
/// several storeys has none.
#[derive(Clone, derive_more::Debug)]
#[debug("Pathfinder {{ size: {:?}, .. }}", grid.size())]
pub struct Pathfinder<V> {
    grid: Grid,
    validator: V,
    masks: MoveMasks,
    /// Made when first needed, and dropped when a mask changes.
    regions: Option<Regions>,
    /// Found when first needed, and dropped when an element with properties changes.
    teleporters: Option<Teleporters>,
    /// For four ways, and for eight.
    tables: [TableCache; 2],
    search: MaskSearch,
    jump_search: JumpSearch,
}

impl<V: Validator> Pathfinder<V> {
    /// Compiles `validator` for `grid`.
    pub fn new(grid: &Grid, validator: V) -> Self {
        let masks = MoveMasks::compile(grid, &validator);
        let (tables, search, jump_search) = Default::default();
        let (grid, regions, teleporters) = (grid.clone(), None, None);
        Self { grid, validator, masks, regions, teleporters, tables, search, jump_search }
    }

    /// Catches up with `grid`, redoing only the cells near those that have changed.
    pub fn update(&mut self, grid: &Grid) {
        let changes = grid.changes_since(&self.grid);
        let old = std::mem::replace(&mut self.grid, grid.clone());
        match changes {
            Changes::Cells(cells) => {
                let may_link = |&cell: &Cell| {
                    let blocks = [old.block(cell), grid.block(cell)];
                    blocks.iter().any(|it| it.has_properties() || it.holds(Trait::Teleporter))
                };
                let had_any = old.has_held_teleporter() || grid.has_held_teleporter();
                self.teleporters.take_if(|_| had_any && cells.iter().any(may_link));
                self.refresh(&cells);
            }
            Changes::Resized => {
                self.teleporters = None;
                (self.masks, self.regions) = (MoveMasks::compile(grid, &self.validator), None);
                self.tables.iter_mut().for_each(TableCache::clear);
            }
        }
    }

    /// Makes the tables now, as on a loading screen, so that no later query waits for them.
    pub fn prepare(&mut self, moves: Moves) {
        if self.masks.has_uniform_cost() && !self.grid.has_storeys() {
            let regions = self.regions.get_or_insert_with(|| Regions::label(&self.masks));
            self.tables[moves as usize].make(&self.masks, moves, regions);
            self.jump_search.reserve(self.masks.size());
        }
    }

    /// The same pathfinder, which never spends time or memory on tables unless it is told to
    /// [`prepare`](Self::prepare).
    #[must_use]
    pub fn without_tables(self) -> Self {
        Self { tables: [TableCache::disabled(), TableCache::disabled()], ..self }
    }

    /// The memory that its tables take now.
    #[doc(hidden)]
    pub fn table_bytes(&self) -> usize {
        self.tables.iter().map(TableCache::bytes).sum()
    }

    /// The rules that it has compiled.
    pub fn validator(&self) -> &V {
        &self.validator
    }

    /// Changes the rules in a way that matters only to steps into and out of `cells`.
    pub(crate) fn revise(&mut self, cells: &[Cell], change: impl FnOnce(&mut V)) {
        change(&mut self.validator);
        self.refresh(cells);
    }

    /// Whether the mover may be in `cell`. A path can leave a cell where it may not.
    pub fn can_stand(&self, cell: Cell) -> bool {
        can_stand(&self.grid, &self.validator, cell)
    }

    /// Whether one step on foot leads from `from` to `to`.
    pub(crate) fn has_step(&self, from: Cell, to: Cell) -> bool {
        steps_from(&self.grid, &self.validator, from).any(|(end, _)| end == to)
    }

    /// The cheapest path from `start` to `goal` and, of those, the one with the fewest turns.
    /// The same map always gives the same cells.
    pub fn path(&mut self, start: Cell, goal: Cell, moves: Moves) -> Option<Path> {
        self.between_cells(start, goal, moves, Ties::FewestTurns)
    }

    /// A path as cheap as that of [`path`](Self::path), found sooner. Which one it is may change
    /// from one release to the next.
    pub fn any_path(&mut self, start: Cell, goal: Cell, moves: Moves) -> Option<Path> {
        self.prepare_if_worthwhile(moves);
        let tables = &mut self.tables[moves as usize];
        // The tables know no way out of a cell where the mover may not be.
        let Some(table) =
            tables.table().filter(|_| self.masks.has_uniform_cost() && self.masks.at(start) != 0)
        else {
            return self.between_cells(start, goal, moves, Ties::Any);
        };
        if !self.grid.contains(goal) {
            return None;
        }
        if !table.covers(start) || !table.covers(goal) {
            let regions = self.regions.get_or_insert_with(|| Regions::label(&self.masks));
            if regions.of(start) != regions.of(goal) {
                return None;
            }
        }
        let path = self.jump_search.run(table, start, goal);
        tables.count_work(self.jump_search.work());
        path
    }

    /// Every cell that can be reached from `start`. Diagonals would add none.
    pub fn reach(&mut self, start: Cell) -> Reach {
        self.reach_by(start, &Landings::new())
    }

    pub(super) fn reach_by(&mut self, start: Cell, landings: &Landings) -> Reach {
        let flood = |masks: &MoveMasks| Reach::flood(masks, start, landings);
        match self.grid.contains(start) {
            true => self.masks.leaving(&self.grid, &self.validator, start, flood),
            false => flood(&self.masks),
        }
    }

    /// Where each teleporter that the mover can take puts it down.
    pub(crate) fn landings(&mut self) -> Landings {
        let teleporters = self.teleporters.get_or_insert_with(|| Teleporters::of(&self.grid));
        teleporters.landings(&self.grid, &self.validator)
    }

    /// The cell nearest the middle of the largest connected area, if the mover can be anywhere.
    pub(crate) fn center_of_largest_region(&mut self) -> Option<Cell> {
        let cells = self.regions.get_or_insert_with(|| Regions::label(&self.masks)).largest();
        let middle = Area::around(cells.clone())?.center();
        let center = cells.min_by_key(|&cell| Moves::EightWay.estimate(cell, middle.into()));
        // Where no two cells are joined, the largest region is any one cell, even a void one.
        center.into_iter().chain(self.grid.area().cells()).find(|&cell| self.can_stand(cell))
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn masks(&self) -> &MoveMasks {
        &self.masks
    }

    /// The shortest 4-way path from any free cell of `start` to any of `goal`, for uniform costs.
    pub(crate) fn between_areas(&mut self, start: Area, goal: Area) -> Option<Path> {
        let whole = self.grid.area();
        let (start, goal) = (start.intersection(whole)?, goal.intersection(whole)?);
        let starts: Vec<_> = start.cells().filter(|&cell| self.can_stand(cell)).collect();
        let regions = self.regions.get_or_insert_with(|| Regions::label(&self.masks));
        let labels: FxHashSet<_> = starts.iter().map(|&cell| regions.of(cell)).collect();
        goal.cells().find(|&cell| labels.contains(&regions.of(cell)))?;
        let (moves, ties) = (Moves::FourWay, Ties::FewestTurns);
        if self.grid.has_storeys() {
            return search_storeys(&self.grid, &self.masks, &starts, goal, moves);
        }
        let tables = &mut self.tables[moves as usize];
        if tables.is_worth_building(&self.masks) {
            tables.make(&self.masks, moves, regions);
        }
        let query = Query { starts: &starts, goal, moves, ties, table: tables.table() };
        let path = self.search.run(&self.masks, query);
        tables.count_work(self.search.work());
        path
    }

    pub(super) fn tables(&mut self, moves: Moves) -> &mut TableCache {
        &mut self.tables[moves as usize]
    }

    pub(super) fn prepare_if_worthwhile(&mut self, moves: Moves) {
        if self.tables[moves as usize].is_worth_building(&self.masks) {
            self.prepare(moves);
        }
    }

    fn between_cells(&mut self, start: Cell, goal: Cell, moves: Moves, ties: Ties) -> Option<Path> {
        let Self { grid, validator, masks, regions, search, .. } = self;
        if !grid.contains(start) || !grid.contains(goal) {
            return None;
        }
        let regions = regions.get_or_insert_with(|| Regions::label(masks));
        let tables = &mut self.tables[moves as usize];
        if tables.is_worth_building(masks) {
            tables.make(masks, moves, regions);
        }
        let is_in_table = masks.at(start) != 0;
        masks.leaving(grid, validator, start, |masks| {
            // A blocked start is a region of its own, so it is judged by where it can step.
            let exits = Moves::FourWay.headings().filter(|way| masks.at(start) & way.bit() != 0);
            let exits = exits.map(|heading| heading.after(start));
            let mut near = exits.chain([start]).chain(masks.links().leaving(start));
            near.find(|&cell| regions.of(cell) == regions.of(goal))?;
            if !masks.has_uniform_cost() {
                return shortest_path(grid, validator, start, goal, moves);
            }
            if grid.has_storeys() {
                return search_storeys(grid, masks, &[start], goal.into(), moves);
            }
            let table = tables.table().filter(|_| is_in_table);
            let query = Query { starts: &[start], goal: goal.into(), moves, ties, table };
            let path = search.run(masks, query);
            tables.count_work(search.work());
            path
        })
    }

    fn refresh(&mut self, cells: &[Cell]) {
        let patches = self.masks.refresh(&self.grid, &self.validator, cells);
        if !patches.is_empty() {
            self.regions = None;
            self.tables.iter_mut().for_each(|tables| tables.repair(&self.masks, &patches));
        }
    }
}

fn search_storeys(
    grid: &Grid,
    masks: &MoveMasks,
    starts: &[Cell],
    goal: Area,
    moves: Moves,
) -> Option<Path> {
    let step = |cell, way| Some((masks.after(cell, way)?, 1));
    StoreySearch { grid, starts, goal, moves, least_cost: 1, step }.run()
}
