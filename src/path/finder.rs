//! `Pathfinder`: a validator compiled for one map, and updated as the map changes.

use super::compiler::ChangedCell;
use super::graph::MoveGraph;
use super::jump_search::JumpSearch;
use super::moves::Way;
use super::regions::Regions;
use super::search::{Search, Travel};
use super::table_cache::{TableCache, Tables, Tier};
use super::teleporters::Teleporters;
use super::{Landings, Moves, Validator, can_stand};
use crate::grid::{Area, Cell, Changes, Grid, Trait};

/// Answers many queries about one map and one validator, quickly.
///
/// It works on its own snapshot of the grid: call [`update`](Self::update) after an edit. Its
/// paths are those of [`shortest_path`](super::shortest_path), whatever the steps cost.
///
/// It gets faster as it is used: once searches have cost as much as its tables would, it makes
/// them. The first take up to 64 bytes a cell for each set of [`Moves`], and those that much more
/// use earns up to 192. Clones share them.
#[derive(Clone, derive_more::Debug)]
#[debug("Pathfinder {{ size: {:?}, .. }}", grid.size())]
pub struct Pathfinder<V> {
    pub(super) grid: Grid,
    pub(super) validator: V,
    pub(super) graph: MoveGraph,
    /// Made when first needed, and dropped when a move changes.
    pub(super) regions: Option<Regions>,
    /// Found when first needed, and dropped when an element with properties changes.
    teleporters: Option<Teleporters>,
    /// Whether the graph's jumps have caught up with the last edit.
    has_fresh_landings: bool,
    pub(super) tables: [TableCache; 4],
    pub(super) search: Search,
    pub(super) jump_search: JumpSearch,
}

impl<V: Validator> Pathfinder<V> {
    /// Compiles `validator` for `grid`.
    pub fn new(grid: &Grid, validator: V) -> Self {
        let (grid, graph) = (grid.clone(), MoveGraph::compile(grid, &validator));
        let (regions, teleporters, has_fresh_landings, tables, search, jump_search) =
            Default::default();
        Self {
            grid,
            validator,
            graph,
            regions,
            teleporters,
            has_fresh_landings,
            tables,
            search,
            jump_search,
        }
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
                self.repair(&cells);
            }
            Changes::Resized => {
                self.teleporters = None;
                self.recompile();
            }
        }
    }

    /// Makes the first tables now, as on a loading screen. No later query waits for larger ones.
    pub fn prepare(&mut self, moves: Moves) {
        self.prepare_for(Travel { moves, with_jumps: false });
    }

    /// [`prepare`](Self::prepare) for the paths that take teleporters, which have tables of their own.
    pub fn prepare_with_teleporters(&mut self, moves: Moves) {
        let travel = self.with_teleporters(moves);
        self.prepare_for(travel);
    }

    /// The same pathfinder, which never spends time or memory on tables unless it is told to
    /// [`prepare`](Self::prepare).
    #[must_use]
    pub fn without_tables(mut self) -> Self {
        for tables in &mut self.tables {
            tables.clear();
            tables.limit = Tier::None;
        }
        self
    }

    /// The memory that its tables take now.
    #[doc(hidden)]
    pub fn table_bytes(&self) -> usize {
        self.tables.iter().map(|it| it.bytes(self.graph.masks.len())).sum()
    }

    /// The rules that it has compiled.
    pub fn validator(&self) -> &V {
        &self.validator
    }

    /// Changes the rules in a way that matters only to steps into and out of `cells`.
    pub(crate) fn revise(&mut self, cells: &[Cell], change: impl FnOnce(&mut V)) {
        change(&mut self.validator);
        self.repair(cells);
    }

    /// Whether the mover may be in `cell`. A path can leave a cell where it may not.
    pub fn can_stand(&self, cell: Cell) -> bool {
        can_stand(&self.grid, &self.validator, cell)
    }

    /// Whether one step on foot leads from `from` to `to`.
    pub(crate) fn has_step(&self, from: Cell, to: Cell) -> bool {
        super::steps_from(&self.grid, &self.validator, from).any(|(end, _)| end == to)
    }

    /// The cost of the step on foot from `from`, where the mover may be, to `to`.
    pub(crate) fn step_cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let mut steps = Way::STEPS.into_iter().filter_map(|way| self.graph.take(from, way));
        steps.find(|&(end, _)| end == to).map(|(_, cost)| cost)
    }

    /// Where each teleporter that the mover can take puts it down.
    pub(crate) fn landings(&mut self) -> Landings {
        self.with_teleporters(Moves::FourWay);
        self.graph.links.landings().clone()
    }

    /// The cell nearest the middle of the largest connected area, if the mover can be anywhere.
    pub(crate) fn center_of_largest_region(&mut self) -> Option<Cell> {
        let cells = self.regions().largest();
        let middle = Area::around(cells.clone())?.center();
        let center = cells.min_by_key(|&cell| Moves::EightWay.estimate(cell, middle.into()));
        // Where no two cells are joined, the largest region is any one cell, even a void one.
        center.into_iter().chain(self.grid.area().cells()).find(|&cell| self.can_stand(cell))
    }

    /// The tables of paths on foot.
    pub(super) fn tables(&mut self, moves: Moves) -> &mut TableCache {
        &mut self.tables[moves as usize]
    }

    /// Brings the graph's jumps up to date. A map that has none is travelled on foot.
    pub(super) fn with_teleporters(&mut self, moves: Moves) -> Travel {
        if !std::mem::replace(&mut self.has_fresh_landings, true) {
            let teleporters = self.teleporters.get_or_insert_with(|| Teleporters::of(&self.grid));
            let landings = teleporters.landings(&self.grid, &self.validator);
            let known = self.graph.links.landings();
            if landings.iter().any(|(from, to)| known.get(from) != Some(to)) {
                let by_jump = Travel::ALL.into_iter().filter(|it| it.with_jumps);
                by_jump.for_each(|travel| self.tables[travel.slot()].clear());
            }
            self.graph.links.set_landings(landings);
        }
        Travel { moves, with_jumps: !self.graph.links.landings().is_empty() }
    }

    pub(super) fn regions(&mut self) -> &Regions {
        self.regions.get_or_insert_with(|| Regions::label(&self.graph))
    }

    fn prepare_for(&mut self, travel: Travel) {
        if self.tables[travel.slot()].is_below(Tier::First) {
            self.make_tables(travel, Tier::First);
        }
        let tables = &mut self.tables[travel.slot()];
        tables.limit = tables.limit.min(Tier::First);
        if let Tables::Plain(_) = tables.get() {
            self.jump_search.reserve(self.graph.masks.len());
        }
    }

    #[inline]
    pub(super) fn make_earned_tables(&mut self, travel: Travel) {
        if let Some(tier) = self.tables[travel.slot()].earned(&self.graph, travel) {
            self.make_tables(travel, tier);
        }
    }

    fn make_tables(&mut self, travel: Travel, tier: Tier) {
        let first = self.regions().largest().next().unwrap_or_default();
        self.tables[travel.slot()].make(&self.graph, travel, tier, first);
    }

    fn repair(&mut self, cells: &[Cell]) {
        if !self.graph.is_worth_repairing(cells.len()) {
            return self.recompile();
        }
        self.has_fresh_landings &= cells.is_empty();
        let changes = self.graph.repair(&self.grid, &self.validator, cells);
        if !changes.is_empty() {
            self.regions = None;
            self.repair_tables(&changes);
        }
    }

    pub(super) fn repair_tables(&mut self, changes: &[ChangedCell]) {
        for (tables, travel) in self.tables.iter_mut().zip(Travel::ALL) {
            tables.repair(&self.graph, travel, changes);
        }
    }

    fn recompile(&mut self) {
        self.tables.iter_mut().for_each(TableCache::clear);
        self.graph = MoveGraph::compile(&self.grid, &self.validator);
        (self.regions, self.has_fresh_landings) = (None, false);
    }
}
