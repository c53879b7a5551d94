//! Builds scenes, and keeps what can be used again: baked art, each chunk's sprites, and light.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::art::SpriteCache;
use super::camera::Framing;
use super::chunks::{ChunkId, ViewVolume};
use super::compose::{Composer, DrawList, INFLUENCE, MAX_OVERHANG};
use super::frame_quads::FrameQuads;
use super::light::{Fog, LightCache};
use super::overview::Overview;
use super::projection::{CELL, Projection};
use super::scene::{Canvas, Content, SpriteLayers};
use super::storeys::{DECK_REACH, Shown};
use super::tile_view::TileView;
use super::used_storeys::UsedStoreys;
use super::{Camera, Scene, Stage, Style};
use crate::catalog::Catalog;
use crate::dungeon::{Dungeon, Layers};
use crate::grid::{Area, Cell, Footprint, Grid};

/// With more units than this to a drawn pixel, a window shows the overview.
const MAX_PIXEL_UNITS: f32 = 4.0;
/// So it does with more cells than this in view, whose sprites would take many frames to choose.
const MAX_CELLS: i64 = 48_000;
/// After a change of more cells than this, starting afresh is quicker than finding what is stale.
const MAX_TRACKED_CHANGES: usize = 2048;
/// How many cells of the overview a gradual renderer paints at a time.
const GRADUAL_CELLS: usize = 1 << 17;
/// How high the tallest sprites reach above their feet.
const HEADROOM: f32 = 128.0;
/// Only so many storeys count towards [`MAX_CELLS`], since most of a tall building is hidden or void.
const COUNTED_STOREYS: usize = 3;
/// The light of all storeys in view is made coarser until it has no more texels than this.
const MAX_LIGHT_TEXELS: usize = 12 << 20;
/// Once the baked sprites take this much more than one frame needed, they are baked afresh.
const SPARE_SPRITE_BYTES: usize = 256 << 20;

/// All but the grid that cached chunks and lights depend on.
#[derive(Clone, PartialEq)]
struct Setting {
    projection: Projection,
    style: Style,
    region: Option<Area>,
    top_level: Option<i32>,
    is_timeless: bool,
    layers: Layers,
}

/// Makes [`Scene`]s. Keep one from frame to frame: it redoes only what has changed.
#[derive(Default)]
pub struct Renderer {
    pub(super) art: SpriteCache,
    /// What `art` took after the first frame that was baked into it.
    first_frame_bytes: Option<usize>,
    /// The figures and marks, which are new each frame. Only their memory is kept.
    figures: DrawList,
    /// What `chunks` and `lights` were made from.
    grid: Option<Grid>,
    setting: Option<Setting>,
    shown: Shown,
    /// The same for picking, whose stage may be another.
    pub(super) pickable: Shown,
    chunks: FxHashMap<ChunkId, CachedChunk>,
    lights: LightCache,
    overview: Option<Overview>,
    /// The level that the last scene was cut off above. The overview follows it.
    top_level: Option<i32>,
    is_gradual: bool,
}

struct CachedChunk {
    list: DrawList,
    /// A hash of which cells near it had been seen.
    seen: u64,
}

impl Renderer {
    /// A renderer that has baked nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// This one, which from now on spreads the painting of a large overview over several frames.
    pub(crate) fn gradual(self) -> Self {
        Self { is_gradual: true, ..self }
    }

    /// Whether the overview is unfinished, and was asked for since this last was.
    pub(crate) fn needs_another_frame(&mut self) -> bool {
        self.overview.as_mut().is_some_and(Overview::take_unfinished)
    }

    /// What `camera` sees of `stage`.
    pub fn scene(&mut self, stage: &Stage, camera: &Camera) -> Scene<'_> {
        let framing = camera.framing().resolved_for(stage.dungeon);
        self.use_catalog(stage.dungeon.catalog());
        self.top_level = stage.level_in_hand();
        if !shows_overview(stage, &framing) {
            let canvas = Canvas::covering(&framing, true);
            let is_fine = |_: &Canvas| 2.0 * pixel_units(&framing, canvas) <= MAX_PIXEL_UNITS;
            let canvas = canvas.halved(&framing).filter(is_fine).unwrap_or(canvas);
            return self.world(stage, &framing, canvas);
        }
        Scene {
            size: framing.size,
            sampling: framing.to_cells(),
            transparent: stage.style.transparent,
            content: Content::Overview(self.overview(stage.dungeon)),
        }
    }

    pub(crate) fn overview(&mut self, dungeon: &Dungeon) -> &Overview {
        self.use_catalog(dungeon.catalog());
        let (grid, top) = (dungeon.grid(), self.top_level);
        let overview = self.overview.get_or_insert_with(|| Overview::new(grid, top));
        overview.update(grid, top, &mut self.art);
        overview
            .paint_bands(if self.is_gradual { GRADUAL_CELLS } else { usize::MAX }, &mut self.art);
        overview
    }

    pub(super) fn use_catalog(&mut self, catalog: &Catalog) {
        if !self.art.catalog().is(catalog) {
            let (art, is_gradual) = (SpriteCache::new(catalog.clone()), self.is_gradual);
            *self = Self { art, is_gradual, ..Self::default() };
        }
    }

    pub(super) fn world(&mut self, stage: &Stage, framing: &Framing, canvas: Canvas) -> Scene<'_> {
        let (grid, projection) = (stage.dungeon.grid(), framing.projection);
        self.update(stage, projection);
        let reach = ViewVolume::new(grid, projection, canvas.bounds());
        let tile_reach = TileView::of(stage.dungeon, projection).reach(stage.dungeon);
        let wider = ViewVolume { bounds: reach.bounds.grown(tile_reach), ..reach };
        if let Some(old) = self.shown.update(stage, projection, wider.area(), &mut self.art) {
            let columns = old.differences(&self.shown.cut).map(Vec::from_iter);
            match columns {
                Some(columns) => self.drop_chunks_near(grid, columns.into_iter()),
                None => self.chunks.clear(),
            }
        }
        let wanted = Vec::from_iter(wider.storeys(self.shown.cut.top).flat_map(ViewVolume::chunks));
        if self.chunks.len() > wanted.len() * 4 + 256 {
            self.chunks.retain(|id, _| wider.meets(id.area()));
        }
        let (mut seen, mut used) = (FxHashMap::default(), UsedStoreys::default());
        for &id in &wanted {
            let hash = || self.seen_near(stage, id);
            let seen =
                if stage.discovery.is_some() { *seen.entry(id.at).or_insert_with(hash) } else { 0 };
            let list = self.compose_chunk(stage, projection, id, seen);
            if list.bounds.is_some_and(|all| all.meets(reach.bounds)) {
                used.add(grid, id.at, list.levels);
            }
        }
        self.compose_figures_and_marks(stage, reach);
        self.first_frame_bytes.get_or_insert(self.art.bytes);
        let slots = used.slots(stage, self.figures.levels);

        let may_blend = !stage.dungeon.catalog().detail().widths.is_empty()
            || !stage.dungeon.layers().is_empty();
        let mut lists = FrameQuads::new(reach.bounds, stage.seconds, may_blend, slots);
        wanted.iter().for_each(|id| lists.add(&self.chunks[id].list, &self.art));
        lists.add(&self.figures, &self.art);

        let lit = ViewVolume { height: lists.highest + HEADROOM, overhang: 1, ..reach };
        let lit = lit.through(slots.lowest..=slots.highest);
        let mut density =
            (8 / (pixel_units(framing, canvas) as u32).next_power_of_two() as i32).max(1);
        let cells = lit.area().filter(|_| grid.has_storeys()).map_or(0, Area::cell_count);
        while density > 2 && cells * (density * density) as usize > MAX_LIGHT_TEXELS {
            density /= 2;
        }
        let chunks = lit.storeys(slots.highest).flat_map(ViewVolume::chunks);
        let chunks = chunks.filter(|&id| used.needs_light(id, self.figures.levels));
        let light = self.lights.map(stage, &chunks.collect::<Vec<_>>(), density);
        let fog = stage.discovery.zip(lit.area());
        let fog = fog.map(|(seen, area)| Fog::new(grid, seen, &self.shown.roofs, area));
        let mut quads = lists.finish(&self.art, projection);
        quads.reduce(canvas, &mut self.art);
        let unlit = SpriteLayers::new(stage, projection, canvas, slots, quads, &self.art);
        let world = SpriteLayers { light, fog, ..unlit };
        Scene {
            size: framing.size,
            sampling: canvas.sampling(framing),
            transparent: stage.style.transparent,
            content: Content::Sprites(Box::new(world)),
        }
    }

    /// Drops the cached chunks that `stage` has made stale.
    fn update(&mut self, stage: &Stage, projection: Projection) {
        self.use_catalog(stage.dungeon.catalog());
        if self.first_frame_bytes.is_some_and(|first| self.art.bytes > first + SPARE_SPRITE_BYTES) {
            (self.art, self.first_frame_bytes) =
                (SpriteCache::new(self.art.catalog().clone()), None);
            self.chunks.clear();
        }
        let layers = stage.dungeon.details().layers.clone();
        let setting = Some(Setting {
            projection,
            style: stage.style,
            region: stage.region,
            top_level: stage.top_level,
            is_timeless: stage.is_timeless,
            layers,
        });
        // A still is no part of the setting, and its chunks serve no other frame.
        let kept = setting.clone().filter(|_| stage.still.is_none());
        if std::mem::replace(&mut self.setting, kept) != setting {
            self.chunks.clear();
        }
        let grid = stage.dungeon.grid();
        self.art.roofs.update(grid);
        for id in self.art.roofs.take_stale().into_iter().flat_map(ChunkId::covering) {
            self.chunks.remove(&id);
        }
        let Some(old) = self.grid.replace(grid.clone()) else { return };
        match grid.few_changes_since(&old, MAX_TRACKED_CHANGES) {
            Some(cells) => {
                self.lights.invalidate(&old, stage.contours(), &cells);
                self.drop_chunks_near(grid, cells.into_iter());
            }
            None => (self.chunks, self.lights) = Default::default(),
        }
    }

    /// Drops the chunks, on every storey, whose sprites may depend on any of `cells`.
    fn drop_chunks_near(&mut self, grid: &Grid, cells: impl Iterator<Item = Cell>) {
        let reach = INFLUENCE + if grid.has_storeys() { DECK_REACH } else { 0 };
        let influenced = cells.map(|cell| Area::from(cell).grown(reach).through(grid.levels()));
        for id in influenced.flat_map(ChunkId::covering) {
            self.chunks.remove(&id);
        }
    }

    /// A hash of what has been seen near the chunk `id`, on every storey.
    fn seen_near(&self, stage: &Stage, id: ChunkId) -> u64 {
        let (grid, mut hasher) = (stage.dungeon.grid(), FxHasher::with_seed(1));
        let reach = INFLUENCE + if grid.has_storeys() { DECK_REACH } else { 0 };
        // Any cell of a large element shows it.
        let near = id.area().grown(reach.max(u16::from(Footprint::MAX_SIDE) - 1));
        for first in near.through(grid.levels()).rows() {
            let row = (0..near.width()).map(|x| stage.is_seen(first.offset(x, 0)));
            row.fold(0, |bits, it| bits << 1 | u32::from(it)).hash(&mut hasher);
        }
        self.shown.roofs.hash_near(id, &mut hasher);
        hasher.finish()
    }

    fn compose_chunk(
        &mut self,
        stage: &Stage,
        projection: Projection,
        id: ChunkId,
        seen: u64,
    ) -> &DrawList {
        let mut compose = || {
            let mut composer = Composer::new(stage, &self.shown, projection, &mut self.art);
            id.area().cells().for_each(|cell| composer.block(cell));
            CachedChunk { list: composer.list, seen }
        };
        let chunk = self.chunks.entry(id).or_insert_with(&mut compose);
        if chunk.seen != seen {
            *chunk = compose();
        }
        &chunk.list
    }

    fn compose_figures_and_marks(&mut self, stage: &Stage, reach: ViewVolume) {
        let near = reach.area();
        let near = near.map(|area| area.on(0).grown(MAX_OVERHANG));
        let is_near = |cell: Cell| near.is_some_and(|area| area.contains(cell.flat()));
        let mut composer = Composer::new(stage, &self.shown, reach.projection, &mut self.art);
        self.figures.solids.clear();
        self.figures.decals.clear();
        std::mem::swap(&mut composer.list.solids, &mut self.figures.solids);
        std::mem::swap(&mut composer.list.decals, &mut self.figures.decals);
        composer.pictures(reach.bounds);
        let figures = stage.figures.iter().enumerate();
        for (number, figure) in figures.filter(|(_, figure)| is_near(figure.at.cell())) {
            composer.figure(figure, number);
        }
        for &(mark, colour) in stage.marks.iter().filter(|(mark, _)| is_near(mark.cell())) {
            composer.mark(mark, colour);
        }
        self.figures = composer.list;
    }
}

/// Whether the view is too far for sprites, so that the map is drawn at one pixel a cell.
pub(super) fn shows_overview(stage: &Stage, framing: &Framing) -> bool {
    let canvas = Canvas::covering(framing, true);
    let cell_pixels = (CELL * CELL) as f32 / framing.projection.ground_matrix().determinant().abs();
    let room = (canvas.bounds().size().as_vec2().element_product() / cell_pixels) as i64;
    let grid = stage.dungeon.grid();
    let storeys = grid.storey_count().min(COUNTED_STOREYS) as i64;
    let cells = room.min(grid.size().cell_count() as i64) * storeys;
    let units = pixel_units(framing, canvas);
    let is_near =
        units <= 1.0 || framing.zoom >= 1.0 || units <= MAX_PIXEL_UNITS && cells <= MAX_CELLS;
    !is_near && stage.discovery.is_none()
}

/// How many units one pixel of detail spans.
fn pixel_units(framing: &Framing, canvas: Canvas) -> f32 {
    canvas.detail_stride() as f32 / framing.projection.lens.scale()
}
