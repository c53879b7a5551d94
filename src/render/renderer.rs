//! Builds scenes, and keeps what can be used again: baked art, each tile's sprites, and light.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::art::Art;
use super::camera::Framing;
use super::compose::{self, Composer, INFLUENCE, MAX_HEIGHT, MAX_OVERHANG, Piece, Pieces};
use super::light::{Fog, Lights};
use super::overview::Overview;
use super::projection::{Bounds, CELL, Projection};
use super::scene::{Canvas, Content, Quad, World};
use super::shading::Shading;
use super::tiles::{Reach, TileId};
use super::{Camera, Point, Scene, Stage, Style};
use crate::catalog::Catalog;
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Changes, Grid};
use crate::sight::Visibility;

/// With more canvas pixels than this to one drawn, a window shows the overview.
const MAX_STRIDE: i32 = 4;
/// So it does with more cells than this in view, whose sprites would take many frames to choose.
const MAX_CELLS: i64 = 48_000;
/// After a change of more cells than this, starting afresh is quicker than finding what is stale.
const MAX_TRACKED_CHANGES: usize = 2048;
/// How high the tallest things reach above their feet.
const HEADROOM: f32 = 128.0;
const BEATS_PER_SECOND: f32 = 7.0;

/// Makes [`Scene`]s. Keep one from frame to frame: it redoes only what has changed.
pub struct Renderer {
    pub(super) art: Art,
    /// What `tiles` and `lights` were made from.
    grid: Option<Grid>,
    setting: Option<(Projection, Style, Option<Area>)>,
    tiles: FxHashMap<TileId, Tile>,
    lights: Lights,
    overview: Option<Overview>,
}

struct Tile {
    pieces: Pieces,
    /// Stands for which cells near it had been seen.
    seen: u64,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl Renderer {
    /// A renderer that has baked nothing yet.
    pub fn new() -> Self {
        Self::with_catalog(Catalog::built_in())
    }

    fn with_catalog(catalog: Catalog) -> Self {
        Self {
            art: Art::new(catalog),
            grid: None,
            setting: None,
            tiles: FxHashMap::default(),
            lights: Lights::default(),
            overview: None,
        }
    }

    /// What `camera` sees of `stage`.
    pub fn scene(&mut self, stage: &Stage, camera: &Camera) -> Scene<'_> {
        let framing = camera.framing();
        let canvas = Canvas::covering(&framing, true);
        let cell_pixels =
            (CELL * CELL) as f32 / framing.projection.ground_matrix().determinant().abs();
        let room = (canvas.bounds().size().as_vec2().element_product() / cell_pixels) as i64;
        let cells = room.min(stage.dungeon.grid().size().cell_count() as i64);
        let is_near = canvas.stride == 1 || canvas.stride <= MAX_STRIDE && cells <= MAX_CELLS;
        if is_near || stage.discovery.is_some() {
            return self.world(stage, &framing, canvas);
        }
        Scene {
            size: framing.size,
            sampling: framing.to_cells(),
            transparent: stage.style.transparent,
            content: Content::Overview(self.overview(stage.dungeon)),
        }
    }

    /// Where the feet of a figure in the middle of `cell` are.
    pub fn standing_point(&mut self, dungeon: &Dungeon, cell: Cell) -> Point {
        self.use_catalog(dungeon.catalog());
        Point::above(cell, compose::standing_height(dungeon.grid().block(cell), &mut self.art))
    }

    pub(crate) fn overview(&mut self, dungeon: &Dungeon) -> &Overview {
        self.use_catalog(dungeon.catalog());
        let overview =
            self.overview.get_or_insert_with(|| Overview::new(dungeon.grid(), &mut self.art));
        overview.follow(dungeon.grid(), &mut self.art);
        overview
    }

    pub(super) fn use_catalog(&mut self, catalog: &Catalog) {
        if !self.art.catalog().is(catalog) {
            *self = Self::with_catalog(catalog.clone());
        }
    }

    pub(super) fn world(&mut self, stage: &Stage, framing: &Framing, canvas: Canvas) -> Scene<'_> {
        let (grid, projection, bounds) =
            (stage.dungeon.grid(), framing.projection, canvas.bounds());
        self.follow(stage, projection);
        let within = grid.size().area().grown(1);
        let reach =
            Reach { projection, bounds, height: MAX_HEIGHT, overhang: MAX_OVERHANG, within };
        let wanted: Vec<TileId> = reach.tiles().collect();
        if self.tiles.len() > wanted.len() * 4 + 256 {
            self.tiles.retain(|id, _| reach.meets(id.area()));
        }

        let mut lists = Lists { bounds, seconds: stage.seconds, ..Lists::default() };
        for id in wanted {
            lists.add(self.tile(stage, projection, id));
        }
        lists.add(&self.loose_pieces(stage, reach));

        let lit = Reach { height: lists.highest + HEADROOM, overhang: 1, ..reach };
        let density = (8 / canvas.stride).max(1);
        let light = self.lights.map(stage, &lit.tiles().collect::<Vec<_>>(), density);
        let fog = stage.discovery.zip(lit.area()).map(|(seen, area)| Fog::new(grid, seen, area));
        let world = World {
            canvas,
            sprites: self.art.sprites(),
            edition: self.art.edition(),
            solids: lists.solids,
            decals: lists.decals,
            shading: Shading::new(stage, projection, canvas),
            light,
            fog,
        };
        Scene {
            size: framing.size,
            sampling: canvas.sampling(framing),
            transparent: stage.style.transparent,
            content: Content::World(Box::new(world)),
        }
    }

    /// Drops what `stage` has made stale.
    fn follow(&mut self, stage: &Stage, projection: Projection) {
        self.use_catalog(stage.dungeon.catalog());
        let setting = Some((projection, stage.style, stage.region));
        if std::mem::replace(&mut self.setting, setting) != setting {
            self.tiles.clear();
        }
        let grid = stage.dungeon.grid();
        let Some(old) = self.grid.replace(grid.clone()) else { return };
        match grid.changes_since(&old) {
            Changes::Cells(cells) if cells.len() <= MAX_TRACKED_CHANGES => {
                self.lights.forget(&old, grid, &cells);
                for id in cells
                    .iter()
                    .flat_map(|&cell| TileId::covering(Area::from(cell).grown(INFLUENCE)))
                {
                    self.tiles.remove(&id);
                }
            }
            _ => (self.tiles, self.lights) = Default::default(),
        }
    }

    fn tile(&mut self, stage: &Stage, projection: Projection, id: TileId) -> &Pieces {
        let seen = stage.discovery.map_or(0, |discovery| {
            let mut hasher = FxHasher::with_seed(1);
            for cell in id.area().grown(INFLUENCE).cells() {
                (discovery.at(cell) == Visibility::Unseen).hash(&mut hasher);
            }
            hasher.finish()
        });
        if self.tiles.get(&id).is_none_or(|tile| tile.seen != seen) {
            let mut composer = Composer::new(stage, projection, &mut self.art);
            id.area().cells().for_each(|cell| composer.block(cell));
            self.tiles.insert(id, Tile { pieces: composer.finish(), seen });
        }
        &self.tiles[&id].pieces
    }

    /// The figures and marks, which are new each frame.
    fn loose_pieces(&mut self, stage: &Stage, reach: Reach) -> Pieces {
        let near = reach.area();
        let is_near = |cell| near.is_some_and(|area| area.grown(MAX_OVERHANG).contains(cell));
        let mut composer = Composer::new(stage, reach.projection, &mut self.art);
        for (number, figure) in stage.figures.iter().enumerate() {
            if is_near(figure.at.cell()) {
                composer.figure(figure, number);
            }
        }
        for &(mark, colour) in stage.marks.iter().filter(|(mark, _)| is_near(mark.cell())) {
            composer.mark(mark, colour);
        }
        composer.finish()
    }
}

/// The quads of one frame.
#[derive(Default)]
struct Lists {
    bounds: Bounds,
    seconds: f32,
    solids: Vec<Quad>,
    decals: Vec<Quad>,
    highest: f32,
}

impl Lists {
    fn add(&mut self, pieces: &Pieces) {
        if !pieces.bounds.is_some_and(|all| all.meets(self.bounds)) {
            return;
        }
        let (bounds, beat) = (self.bounds, self.seconds * BEATS_PER_SECOND);
        let quad = |piece: &Piece| {
            let is_ground =
                piece.place.is_some_and(|place| place.zone == crate::grid::Zone::Bottom);
            // Water is slow and moves as one; each flame keeps its own time.
            let frame = match piece.phase {
                None => 0,
                Some(_) if is_ground => beat as u32 / 3,
                Some(phase) => beat as u32 + u32::from(phase),
            };
            Quad { sprite: piece.quad.sprite.frame(frame), ..piece.quad }
        };
        let shown = |piece: &&Piece| piece.bounds.meets(bounds);
        let before = self.solids.len();
        self.solids.extend(pieces.solids.iter().filter(shown).map(quad));
        self.decals.extend(pieces.decals.iter().filter(shown).map(|piece| piece.quad));
        if self.solids.len() > before {
            self.highest = self.highest.max(pieces.highest);
        }
    }
}
