//! What a `Pathfinder` can be asked, and which search answers it.

use rustc_hash::FxHashSet;

use super::graph::MoveGraph;
use super::jump_search::JumpMap;
use super::moves::Way;
use super::one_turn::with_one_turn;
use super::regions::Regions;
use super::search::{Query, Ties, Travel};
use super::table_cache::Tables;
use super::{Moves, Path, Pathfinder, Reach, Validator};
use crate::grid::{Area, Cell};

impl<V: Validator> Pathfinder<V> {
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
    /// A teleporter has [`Trait::Teleporter`](crate::grid::Trait::Teleporter), and leads to a marker on the same map. Taking one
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
        if !self.grid.contains(start) || self.can_stand(start) {
            return flood(&self.graph);
        }
        let reach = self.graph.leaving(&self.grid, &self.validator, start, flood);
        self.repair_tables(&[]);
        reach
    }

    /// The cheapest 4-way path from any free cell of `start` to any of `goal`, by teleporter too.
    pub(crate) fn between_areas(&mut self, start: Area, goal: Area) -> Option<Path> {
        let (whole, travel) = (self.grid.area(), self.with_teleporters(Moves::FourWay));
        let (start, goal) = (start.intersection(whole)?, goal.intersection(whole)?);
        let starts = Vec::from_iter(start.cells().filter(|&cell| self.can_stand(cell)));
        if !travel.with_jumps {
            if let (&[from], 1) = (&starts[..], goal.cell_count())
                && let Some(path) = with_one_turn(&self.graph, from, goal.min())
            {
                return Some(path);
            }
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
        let is_covered = |cell| self.tables[travel.slot()].get().cover(self.graph.index(cell));
        if !(travel.with_jumps || is_covered(start) && is_covered(goal))
            && self.regions().of(start) != self.regions().of(goal)
        {
            return None;
        }
        let (graph, tables) = (&self.graph, &mut self.tables[travel.slot()]);
        if let (Ties::Any, Tables::Plain(table)) = (ties, tables.get()) {
            let path = self.jump_search.run(JumpMap { graph, travel, table }, start, goal);
            tables.count_work(self.jump_search.work());
            return path;
        }
        self.search(query)
    }

    fn search(&mut self, query: Query) -> Option<Path> {
        let tables = &mut self.tables[query.travel.slot()];
        let path = self.search.path(&self.graph, query, tables.get());
        tables.count_work(self.search.work());
        path
    }

    /// Neither the tables nor the regions know a way out of a cell where the mover may not be.
    fn out_of_blocked_start(&mut self, query: Query) -> Option<Path> {
        let Self { grid, validator, graph, regions, search, .. } = self;
        let (start, goal) = (query.starts[0], query.goal.min());
        let regions = regions.get_or_insert_with(|| Regions::label(graph));
        let path = graph.leaving(grid, validator, start, |graph| {
            let exits = Way::STEPS.into_iter().filter_map(|way| Some(graph.take(start, way)?.0));
            let is_near = exits.chain([start]).any(|cell| regions.of(cell) == regions.of(goal));
            (is_near || query.travel.with_jumps)
                .then(|| search.path(graph, query, &Tables::None))?
        });
        // The start's steps may have made the costs uneven.
        self.repair_tables(&[]);
        path
    }
}
