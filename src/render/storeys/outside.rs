//! What shows of a building in fog, to someone who has seen only the ground round it: the walls above
//! that ground, the decks of bridges and balconies, and a roof with its outer walls. Nothing inside does.

use std::hash::{Hash, Hasher};

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Area, Cell, Direction, Flood, Grid, Trait};
use crate::render::Stage;
use crate::render::chunks::ChunkId;
use crate::sight::{Discovery, Visibility};

/// How many cells of a deck show from beside it.
pub const DECK_REACH: u16 = 2;

/// Whether `cell` is the air above a floor that has been seen, or a deck beside such air.
#[inline]
pub fn is_seen_from_below(stage: &Stage, cell: Cell) -> bool {
    let grid = stage.dungeon.grid();
    if !grid.has_storeys() {
        return false;
    }
    if !grid.block(cell).has_ground() {
        return seen_floor_under(stage, cell).is_some();
    }
    // Over stairs or a ladder, the floor beside the opening is a room's.
    let is_way_up =
        |floor| grid.block(floor).elevation() > 0 || grid.block(floor).holds(Trait::Ladder);
    let shows_from = |side| {
        let passed = (0..i32::from(DECK_REACH)).map(|count| cell.steps(side, count));
        let open = passed.take_while(|&from| !grid.edge(from, side).stops_flyer());
        let air = open.map(|from| from.step(side)).find(|&it| !grid.block(it).has_ground());
        air.and_then(|air| seen_floor_under(stage, air)).is_some_and(|floor| !is_way_up(floor))
    };
    cell.level > 0 && Direction::ALL.into_iter().any(shows_from)
}

fn seen_floor_under(stage: &Stage, air: Cell) -> Option<Cell> {
    let grid = stage.dungeon.grid();
    let below = (*grid.levels().start()..air.level).rev().map(|level| air.on(level));
    below.take_while(|&cell| grid.is_open_above(cell)).find(|&cell| stage.is_seen(cell))
}

/// The roofs near the view, and how much is known of each.
#[derive(Default)]
pub(in crate::render) struct SeenRoofs {
    roofs: Vec<Roof>,
    /// The place in `roofs` of the one over each cell.
    by_cell: FxHashMap<Cell, usize>,
    /// Those on any storey in each chunk that has been searched, and just round it.
    by_chunk: FxHashMap<IVec2, Vec<usize>>,
    in_view: Vec<usize>,
}

/// Cells with a roof that are joined on one storey.
struct Roof {
    cells: Vec<Cell>,
    /// Those of them that are beside one with no roof.
    rim: Vec<Cell>,
    /// The cells round it, which its eaves overhang.
    eaves: Vec<Cell>,
    /// The floors in those columns.
    lookouts: Vec<Cell>,
    from_outside: Visibility,
    is_known: bool,
}

impl Roof {
    fn at(grid: &Grid, seed: Cell) -> Self {
        let has_roof = |cell| grid.block(cell).holds(Trait::Roof);
        let mut flood = Flood::with_store(FxHashMap::<Cell, Option<()>>::default());
        flood.seed(seed, ());
        let cells =
            Vec::from_iter(flood.spread(|cell, side, ()| has_roof(cell.step(side)).then_some(())));
        let open = |&cell: &Cell| Area::from(cell).grown(1).cells().filter(|&it| !has_roof(it));
        let rim = Vec::from_iter(cells.iter().copied().filter(|cell| open(cell).next().is_some()));
        let eaves = Vec::from_iter(FxHashSet::from_iter(rim.iter().flat_map(open)));
        let floors = eaves.iter().flat_map(|&cell| grid.floors(cell));
        let lookouts = floors.filter(|floor| floor.level >= seed.level.min(0)).collect();
        Self { cells, rim, eaves, lookouts, from_outside: Visibility::Unseen, is_known: false }
    }
}

impl SeenRoofs {
    pub(super) fn update(
        &mut self,
        grid: &Grid,
        discovery: Option<&Discovery>,
        near: Option<Area>,
    ) {
        self.in_view.clear();
        let Some((discovery, near)) = discovery.zip(near) else { return };
        for chunk in ChunkId::covering(near.on(0)) {
            if !self.by_chunk.contains_key(&chunk.at) {
                self.search(grid, chunk);
            }
            self.in_view.extend(&self.by_chunk[&chunk.at]);
        }
        self.in_view.sort_unstable();
        self.in_view.dedup();
        for &index in &self.in_view {
            let roof = &mut self.roofs[index];
            let best =
                |cells: &[Cell]| cells.iter().map(|&it| discovery.at(it)).max().unwrap_or_default();
            roof.from_outside = best(&roof.lookouts);
            roof.is_known =
                roof.from_outside > Visibility::Unseen || best(&roof.cells) > Visibility::Unseen;
        }
    }

    fn search(&mut self, grid: &Grid, chunk: ChunkId) {
        let mut found = Vec::new();
        let cells = chunk.area().grown(2).through(grid.levels()).cells();
        for cell in cells.filter(|&cell| grid.block(cell).holds(Trait::Roof)) {
            if !self.by_cell.contains_key(&cell) {
                let roof = Roof::at(grid, cell);
                self.by_cell.extend(roof.cells.iter().map(|&cell| (cell, self.roofs.len())));
                self.roofs.push(roof);
            }
            found.push(self.by_cell[&cell]);
        }
        found.sort_unstable();
        found.dedup();
        self.by_chunk.insert(chunk.at, found);
    }

    fn over(&self, cell: Cell) -> Option<&Roof> {
        self.by_cell.get(&cell).map(|&index| &self.roofs[index])
    }

    pub(super) fn is_known(&self, cell: Cell) -> bool {
        self.over(cell).is_some_and(|roof| roof.is_known)
    }

    /// Which of two neighbours is indoors, if the edge between them is in an outer wall of a building
    /// that has been seen.
    pub fn inside_of_facade(&self, grid: &Grid, both: [Cell; 2]) -> Option<usize> {
        if self.in_view.is_empty() {
            return None;
        }
        let roof = |cell: Cell| {
            let mut roofs = (cell.level..=*grid.levels().end()).map(|level| cell.on(level));
            roofs.find_map(|above| self.over(above).filter(|_| cell.level >= above.level.min(0)))
        };
        let (inside, roof) = match both.map(roof) {
            [Some(roof), None] => (0, roof),
            [None, Some(roof)] => (1, roof),
            _ => return None,
        };
        (roof.from_outside > Visibility::Unseen).then_some(inside)
    }

    /// Adds all that the sprites of `chunk` depend on.
    pub fn hash_near(&self, chunk: ChunkId, hasher: &mut impl Hasher) {
        for roof in self.by_chunk.get(&chunk.at).into_iter().flatten().map(|&it| &self.roofs[it]) {
            (roof.is_known, roof.from_outside > Visibility::Unseen).hash(hasher);
        }
    }

    /// The cells in which the pixels of known roofs lie, and how clearly they are seen.
    pub fn tops(&self) -> impl Iterator<Item = (Cell, Visibility)> {
        self.known().flat_map(|roof| {
            let clarity = roof.from_outside.max(Visibility::Seen);
            roof.cells.iter().chain(&roof.eaves).map(move |cell| (cell.above(), clarity))
        })
    }

    /// The cells on both sides of the outer walls that are drawn. A round one bulges into those outside.
    pub fn beside_facades(&self) -> impl Iterator<Item = Cell> {
        let seen = self.known().filter(|roof| roof.from_outside > Visibility::Unseen);
        let rims = seen.flat_map(|roof| roof.rim.iter().chain(&roof.eaves));
        rims.flat_map(|&cell| (cell.level.min(0)..=cell.level).map(move |level| cell.on(level)))
    }

    fn known(&self) -> impl Iterator<Item = &Roof> {
        self.in_view.iter().map(|&index| &self.roofs[index]).filter(|roof| roof.is_known)
    }
}
