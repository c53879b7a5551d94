//! `Pathfinder`: a validator compiled for one map, and updated as the map changes.

use rustc_hash::FxHashSet;

use super::graph::MoveGraph;
use super::jump_search::{JumpMap, JumpSearch};
use super::moves::Way;
use super::regions::Regions;
use super::search::{Query, Search, Ties, Travel};
use super::table_cache::{TableCache, Tier};
use super::teleporters::Teleporters;
use super::{Landings, Moves, Path, Reach, Validator, can_stand};
use crate::grid::{Area, Cell, Changes, Grid, Trait};

/// Every sort of travel, in the order of [`Pathfinder::tables`].
const TRAVELS: [Travel; 4] = [
    Travel { moves: Moves::FourWay, with_jumps: false },
    Travel { moves: Moves::EightWay, with_jumps: false },
    Travel { moves: Moves::FourWay, with_jumps: true },
    Travel { moves: Moves::EightWay, with_jumps: true },
];

/// Answers many queries about one map and one validator, quickly.
///
/// It works on its own snapshot of the grid: call [`update`](Self::update) after an edit. Its
/// paths are those of [`shortest_path`](super::shortest_path), whatever the steps cost.
///
/// It gets faster as it is used: once searches have cost as much as its tables would, it makes
/// them. The first take up to 64 bytes a cell for each set of [`Moves`], and those that much more
/// use earns up to 144. Clones share them.
#[derive(Clone, derive_more::Debug)]
#[debug("Pathfinder {{ size: {:?}, .. }}", grid.size())]
pub struct Pathfinder<V> {
    grid: Grid,
    validator: V,
    graph: MoveGraph,
    /// Made when first needed, and dropped when a move changes.
    regions: Option<Regions>,
    /// Found when first needed, and dropped when an element with properties changes.
    teleporters: Option<Teleporters>,
    /// Whether the graph's jumps have caught up with the last edit.
    has_fresh_landings: bool,
    tables: [TableCache; 4],
    search: Search,
    jump_search: JumpSearch,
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
    pub(super) fn step_cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let mut steps = Way::STEPS.into_iter().filter_map(|way| self.graph.take(from, way));
        steps.find(|&(end, _)| end == to).map(|(_, cost)| cost)
    }

    /// The cheapest path from `start` to `goal` and, of those, the one with the fewest turns.
    /// The same map always gives the same cells.
    pub fn path(&mut self, start: Cell, goal: Cell, moves: Moves) -> Option<Path> {
        self.between_cells(start, goal, Travel { moves, with_jumps: false }, Ties::FewestTurns)
    }

    /// A path as cheap as that of [`path`](Self::path), found sooner. Which one it is may change
    /// from one release to the next.
    pub fn any_path(&mut self, start: Cell, goal: Cell, moves: Moves) -> Option<Path> {
        self.between_cells(start, goal, Travel { moves, with_jumps: false }, Ties::Any)
    }

    /// Like [`path`](Self::path), but it takes teleporters where they make the way cheaper.
    /// [`Path::walks`] gives the parts between them.
    ///
    /// A teleporter has [`Trait::Teleporter`], and leads to a marker on the same map. Taking one
    /// counts as the cheapest step, and a mover may also walk over it. A flyer takes none.
    pub fn path_with_teleporters(&mut self, start: Cell, goal: Cell, moves: Moves) -> Option<Path> {
        let travel = self.with_teleporters(moves);
        self.between_cells(start, goal, travel, Ties::FewestTurns)
    }

    /// A path as cheap as that of [`path_with_teleporters`](Self::path_with_teleporters), found sooner.
    pub fn any_path_with_teleporters(
        &mut self,
        start: Cell,
        goal: Cell,
        moves: Moves,
    ) -> Option<Path> {
        let travel = self.with_teleporters(moves);
        self.between_cells(start, goal, travel, Ties::Any)
    }

    /// Every cell that can be reached from `start`. Diagonals would add none.
    pub fn reach(&mut self, start: Cell) -> Reach {
        self.reach_by(start, false)
    }

    /// Every cell that can be reached from `start`, on foot or by teleporter.
    pub fn reach_with_teleporters(&mut self, start: Cell) -> Reach {
        let with_jumps = self.with_teleporters(Moves::FourWay).with_jumps;
        self.reach_by(start, with_jumps)
    }

    fn reach_by(&mut self, start: Cell, with_jumps: bool) -> Reach {
        let flood = |graph: &MoveGraph| Reach::flood(graph, start, with_jumps);
        match self.grid.contains(start) && !self.can_stand(start) {
            true => self.graph.leaving(&self.grid, &self.validator, start, flood),
            false => flood(&self.graph),
        }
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

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn graph(&self) -> &MoveGraph {
        &self.graph
    }

    /// The tables of paths on foot.
    pub(super) fn tables(&mut self, moves: Moves) -> &mut TableCache {
        &mut self.tables[moves as usize]
    }

    /// The cheapest 4-way path from any free cell of `start` to any of `goal`, by teleporter too.
    pub(crate) fn between_areas(&mut self, start: Area, goal: Area) -> Option<Path> {
        let (whole, travel) = (self.grid.area(), self.with_teleporters(Moves::FourWay));
        let (start, goal) = (start.intersection(whole)?, goal.intersection(whole)?);
        let starts = Vec::from_iter(start.cells().filter(|&cell| self.can_stand(cell)));
        if !travel.with_jumps {
            let regions = self.regions();
            let labels = FxHashSet::from_iter(starts.iter().map(|&cell| regions.of(cell)));
            goal.cells().find(|&cell| labels.contains(&regions.of(cell)))?;
        }
        self.make_earned_tables(travel);
        self.search(Query { starts: &starts, goal, travel, ties: Ties::FewestTurns })
    }

    fn between_cells(
        &mut self,
        start: Cell,
        goal: Cell,
        travel: Travel,
        ties: Ties,
    ) -> Option<Path> {
        if !self.grid.contains(start) || !self.grid.contains(goal) {
            return None;
        }
        let query = Query { starts: &[start], goal: goal.into(), travel, ties };
        if self.graph.mask(start) == 0 && !self.can_stand(start) {
            return self.out_of_blocked_start(query);
        }
        self.make_earned_tables(travel);
        let is_covered = |cell| {
            let landmarks = self.tables[slot(travel)].landmarks();
            landmarks.is_some_and(|it| it.covers(self.graph.index(cell)))
        };
        if !(travel.with_jumps || is_covered(start) && is_covered(goal))
            && self.regions().of(start) != self.regions().of(goal)
        {
            return None;
        }
        let (graph, tables) = (&self.graph, &mut self.tables[slot(travel)]);
        if ties == Ties::Any && graph.is_plain(travel) {
            tables.make_jumps(graph, travel);
            if let Some(table) = tables.jumps() {
                let map = JumpMap { graph, travel, table, landmarks: tables.landmarks() };
                let path = self.jump_search.run(map, start, goal);
                tables.count_work(self.jump_search.work());
                return path;
            }
        }
        self.search(query)
    }

    fn search(&mut self, query: Query) -> Option<Path> {
        let tables = &mut self.tables[slot(query.travel)];
        let path = self.search.path(&self.graph, query, tables.landmarks());
        tables.count_work(self.search.work());
        path
    }

    /// Neither the tables nor the regions know a way out of a cell where the mover may not be.
    fn out_of_blocked_start(&mut self, query: Query) -> Option<Path> {
        let Self { grid, validator, graph, regions, search, .. } = self;
        let (start, goal) = (query.starts[0], query.goal.min());
        let regions = regions.get_or_insert_with(|| Regions::label(graph));
        graph.leaving(grid, validator, start, |graph| {
            let exits = Way::STEPS.into_iter().filter_map(|way| Some(graph.take(start, way)?.0));
            let is_near = exits.chain([start]).any(|cell| regions.of(cell) == regions.of(goal));
            (is_near || query.travel.with_jumps).then(|| search.path(graph, query, None))?
        })
    }

    /// Brings the graph's jumps up to date. A map that has none is travelled on foot.
    fn with_teleporters(&mut self, moves: Moves) -> Travel {
        if !std::mem::replace(&mut self.has_fresh_landings, true) {
            let teleporters = self.teleporters.get_or_insert_with(|| Teleporters::of(&self.grid));
            let landings = teleporters.landings(&self.grid, &self.validator);
            let known = self.graph.links.landings();
            if landings.iter().any(|(from, to)| known.get(from) != Some(to)) {
                let by_jump = TRAVELS.into_iter().filter(|it| it.with_jumps);
                by_jump.for_each(|travel| self.tables[slot(travel)].clear());
            }
            self.graph.links.set_landings(landings);
        }
        Travel { moves, with_jumps: !self.graph.links.landings().is_empty() }
    }

    fn regions(&mut self) -> &Regions {
        self.regions.get_or_insert_with(|| Regions::label(&self.graph))
    }

    fn prepare_for(&mut self, travel: Travel) {
        self.place_landmarks(travel, Tier::First);
        let tables = &mut self.tables[slot(travel)];
        tables.limit = tables.limit.min(Tier::First);
        tables.make_jumps(&self.graph, travel);
        if tables.jumps().is_some() {
            self.jump_search.reserve(self.graph.masks.len());
        }
    }

    #[inline]
    fn make_earned_tables(&mut self, travel: Travel) {
        if let Some(tier) = self.tables[slot(travel)].earned(&self.graph, travel) {
            self.place_landmarks(travel, tier);
        }
    }

    fn place_landmarks(&mut self, travel: Travel, tier: Tier) {
        let first = self.regions().largest().next().unwrap_or_default();
        self.tables[slot(travel)].place_landmarks(&self.graph, travel, tier, first);
    }

    fn repair(&mut self, cells: &[Cell]) {
        if !self.graph.is_worth_repairing(cells.len()) {
            return self.recompile();
        }
        self.has_fresh_landings &= cells.is_empty();
        let changes = self.graph.repair(&self.grid, &self.validator, cells);
        if !changes.is_empty() {
            self.regions = None;
            for (tables, travel) in self.tables.iter_mut().zip(TRAVELS) {
                tables.repair(&self.graph, travel, &changes);
            }
        }
    }

    fn recompile(&mut self) {
        self.tables.iter_mut().for_each(TableCache::clear);
        self.graph = MoveGraph::compile(&self.grid, &self.validator);
        (self.regions, self.has_fresh_landings) = (None, false);
    }
}

/// The place of its tables.
fn slot(travel: Travel) -> usize {
    travel.moves as usize + 2 * usize::from(travel.with_jumps)
}
