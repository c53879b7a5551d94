//! Builds scenes, and keeps what can be used again: baked art, each chunk's sprites, and light.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::art::{SpriteCache, Texel};
use super::camera::Framing;
use super::chunks::{ChunkId, ViewVolume};
use super::compose::{
    self, Composer, DrawItem, DrawList, INFLUENCE, MAX_OVERHANG, Motion, TileOrder,
};
use super::light::{Fog, LightCache};
use super::overview::Overview;
use super::projection::{Bounds, CELL, Projection};
use super::scene::{Canvas, Content, Quad, SpriteLayers};
use super::shading::Shading;
use super::tile_view::TileView;
use super::{Camera, Point, Scene, Stage, Style};
use crate::catalog::Catalog;
use crate::dungeon::{Dungeon, Layers};
use crate::grid::{Area, Cell, Changes, Footprint, Grid, Zone};
use crate::sight::Visibility;

/// With more units than this to a drawn pixel, a window shows the overview.
const MAX_PIXEL_UNITS: f32 = 4.0;
/// So it does with more cells than this in view, whose sprites would take many frames to choose.
const MAX_CELLS: i64 = 48_000;
/// After a change of more cells than this, starting afresh is quicker than finding what is stale.
const MAX_TRACKED_CHANGES: usize = 2048;
/// How high the tallest sprites reach above their feet.
const HEADROOM: f32 = 128.0;
const ANIMATION_FPS: f32 = 7.0;
/// Once the baked sprites take this much more than one frame needed, they are baked afresh.
const SPARE_SPRITE_BYTES: usize = 256 << 20;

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
    setting: Option<(Projection, Style, Option<Area>, Layers)>,
    chunks: FxHashMap<ChunkId, CachedChunk>,
    lights: LightCache,
    overview: Option<Overview>,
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

    /// What `camera` sees of `stage`.
    pub fn scene(&mut self, stage: &Stage, camera: &Camera) -> Scene<'_> {
        let framing = camera.framing().resolved_for(stage.dungeon);
        if !shows_overview(stage, &framing) {
            return self.world(stage, &framing, Canvas::covering(&framing, true));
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

    /// Where the feet of a figure are, `share` of the way from `from` to its neighbour `to`. It
    /// climbs before the edge and drops after it, so that no foot is ever in a step or a rise.
    ///
    /// ```
    /// # use undercroft::dungeon::shipped;
    /// # use undercroft::grid::Cell;
    /// # use undercroft::render::{Figure, Renderer, Stage};
    /// # let (dungeon, mut renderer) = (shipped()[0].dungeon(), Renderer::new());
    /// let (from, to, share) = (Cell::new(9, 8), Cell::new(10, 8), 0.25);
    /// let feet = renderer.walking_point(&dungeon, from, to, share);
    /// let facing = from.direction_to(to).unwrap_or_default();
    /// let knight = Figure::new(dungeon.catalog().kind("knight"), feet, facing);
    /// Stage::new(&dungeon).add_figure(knight.walking(share));
    /// assert_eq!((feet.x, feet.y), (9.75, 8.5));
    /// ```
    pub fn walking_point(&mut self, dungeon: &Dungeon, from: Cell, to: Cell, share: f32) -> Point {
        let [from, to] = [from, to].map(|cell| self.standing_point(dungeon, cell));
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        let climbed = if to.z > from.z { share * 3.0 - 0.3 } else { share * 3.0 - 1.7 };
        Point { z: from.towards(to, climbed.clamp(0.0, 1.0)).z, ..from.towards(to, share) }
    }

    pub(crate) fn overview(&mut self, dungeon: &Dungeon) -> &Overview {
        self.use_catalog(dungeon.catalog());
        let overview =
            self.overview.get_or_insert_with(|| Overview::new(dungeon.grid(), &mut self.art));
        overview.update(dungeon.grid(), &mut self.art);
        overview
    }

    pub(super) fn use_catalog(&mut self, catalog: &Catalog) {
        if !self.art.catalog().is(catalog) {
            *self = Self { art: SpriteCache::new(catalog.clone()), ..Self::default() };
        }
    }

    pub(super) fn world(&mut self, stage: &Stage, framing: &Framing, canvas: Canvas) -> Scene<'_> {
        let (grid, projection) = (stage.dungeon.grid(), framing.projection);
        self.update(stage, projection);
        let reach = ViewVolume::new(grid, projection, canvas.bounds());
        let tile_reach = TileView::of(stage.dungeon, projection).reach(stage.dungeon);
        let wider = ViewVolume { bounds: reach.bounds.grown(tile_reach), ..reach };
        let wanted: Vec<ChunkId> = wider.chunks().collect();
        if self.chunks.len() > wanted.len() * 4 + 256 {
            self.chunks.retain(|id, _| wider.meets(id.area()));
        }

        let (bounds, seconds) = (reach.bounds, stage.seconds);
        let may_blend = !stage.dungeon.catalog().detail().widths.is_empty()
            || !stage.dungeon.layers().is_empty();
        let mut lists = FrameQuads { bounds, seconds, may_blend, ..FrameQuads::default() };
        for id in wanted {
            self.compose_chunk(stage, projection, id);
            lists.add(&self.chunks[&id].list, &self.art);
        }
        self.compose_figures_and_marks(stage, reach);
        lists.add(&self.figures, &self.art);
        self.first_frame_bytes.get_or_insert(self.art.bytes);

        let lit = ViewVolume { height: lists.highest + HEADROOM, overhang: 1, ..reach };
        let density = (8 / (pixel_units(framing, canvas) as u32).next_power_of_two() as i32).max(1);
        let light = self.lights.map(stage, &lit.chunks().collect::<Vec<_>>(), density);
        let fog = stage.discovery.zip(lit.area()).map(|(seen, area)| Fog::new(grid, seen, area));
        let tiles = lists.tiles(&self.art);
        let blended_tiles = tiles.iter().filter(|quad| self.art[quad.sprite].blends).copied();
        let world = SpriteLayers {
            canvas,
            sprites: self.art.sprites(),
            cache_id: self.art.id,
            blended: blended_tiles.chain(lists.blended(projection)).collect(),
            tiles,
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
        let setting =
            Some((projection, stage.style, stage.region, stage.dungeon.details().layers.clone()));
        // A still is no part of the setting, and its chunks serve no other frame.
        let kept = setting.clone().filter(|_| stage.still.is_none());
        if std::mem::replace(&mut self.setting, kept) != setting {
            self.chunks.clear();
        }
        let grid = stage.dungeon.grid();
        let Some(old) = self.grid.replace(grid.clone()) else { return };
        match grid.changes_since(&old) {
            Changes::Cells(cells) if cells.len() <= MAX_TRACKED_CHANGES => {
                self.lights.invalidate(&old, grid, &cells);
                let influenced = cells.iter().map(|&cell| Area::from(cell).grown(INFLUENCE));
                for id in influenced.flat_map(ChunkId::covering) {
                    self.chunks.remove(&id);
                }
            }
            _ => (self.chunks, self.lights) = Default::default(),
        }
    }

    fn compose_chunk(&mut self, stage: &Stage, projection: Projection, id: ChunkId) {
        let seen = stage.discovery.map_or(0, |discovery| {
            let mut hasher = FxHasher::with_seed(1);
            // Any cell of a large element shows it.
            let near = id.area().grown(INFLUENCE.max(u16::from(Footprint::MAX_SIDE) - 1));
            for y in near.min().y..=near.max().y {
                let row = (near.min().x..=near.max().x).map(|x| discovery.at(Cell::new(x, y)));
                row.fold(0, |bits, it| bits << 1 | u32::from(it == Visibility::Unseen))
                    .hash(&mut hasher);
            }
            hasher.finish()
        });
        if self.chunks.get(&id).is_none_or(|chunk| chunk.seen != seen) {
            let mut composer = Composer::new(stage, projection, &mut self.art);
            id.area().cells().for_each(|cell| composer.block(cell));
            self.chunks.insert(id, CachedChunk { list: composer.list, seen });
        }
    }

    fn compose_figures_and_marks(&mut self, stage: &Stage, reach: ViewVolume) {
        let near = reach.area();
        let is_near = |cell| near.is_some_and(|area| area.grown(MAX_OVERHANG).contains(cell));
        let mut composer = Composer::new(stage, reach.projection, &mut self.art);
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
    let cells = room.min(stage.dungeon.grid().size().cell_count() as i64);
    let units = pixel_units(framing, canvas);
    let is_near =
        units <= 1.0 || framing.zoom >= 1.0 || units <= MAX_PIXEL_UNITS && cells <= MAX_CELLS;
    !is_near && stage.discovery.is_none()
}

/// How many units one drawn pixel spans.
fn pixel_units(framing: &Framing, canvas: Canvas) -> f32 {
    canvas.stride as f32 / framing.projection.lens.scale()
}

/// The quads of one frame.
#[derive(Default)]
struct FrameQuads {
    bounds: Bounds,
    seconds: f32,
    may_blend: bool,
    tiles: Vec<(TileOrder, Quad)>,
    solids: Vec<Quad>,
    /// The solids that are partly clear: those that lie flat, and those that stand.
    blended: [Vec<Quad>; 2],
    decals: Vec<Quad>,
    highest: f32,
}

impl FrameQuads {
    fn add(&mut self, list: &DrawList, art: &SpriteCache) {
        if !list.bounds.is_some_and(|all| all.meets(self.bounds)) {
            return;
        }
        let (bounds, tick) = (self.bounds, self.seconds * ANIMATION_FPS);
        let shown = |item: &&DrawItem| item.bounds.meets(bounds);
        let is_ground = |item: &DrawItem| item.place.is_some_and(|it| it.zone == Zone::Bottom);
        let quad = |item: &DrawItem| {
            let sprite = match item.motion {
                Motion::Still => return item.quad,
                // Water is slow and moves as one; each flame keeps its own time.
                Motion::Flicker(_) if is_ground(item) => item.quad.sprite.frame(tick as u32 / 3),
                Motion::Flicker(phase) => {
                    item.quad.sprite.frame((tick as u32).wrapping_add(phase.into()))
                }
                Motion::Loop(id) => art.sprite_at(id, self.seconds),
            };
            Quad { sprite, ..item.quad }
        };
        self.tiles.extend(
            list.tiles.iter().filter(|it| shown(&&it.1)).map(|(order, item)| (*order, quad(item))),
        );
        let before = self.solids.len();
        self.solids.reserve(list.solids.len());
        self.solids.extend(list.solids.iter().filter(shown).map(quad));
        if self.may_blend {
            let added = list.solids.iter().filter(shown).zip(&self.solids[before..]);
            for (item, quad) in added.filter(|(_, quad)| art[quad.sprite].blends) {
                self.blended[usize::from(!is_ground(item))].push(*quad);
            }
        }
        self.decals.reserve(list.decals.len());
        self.decals.extend(list.decals.iter().filter(shown).map(|item| item.quad));
        if self.solids.len() > before {
            self.highest = self.highest.max(list.highest);
        }
    }

    /// In their order. The tag rises after each one that is partly clear, so that a back end can tell
    /// whether a solid pixel was drawn before or after that.
    fn tiles(&mut self, art: &SpriteCache) -> Vec<Quad> {
        const LAST_TAG: usize = u16::MAX as usize / 4 - 1;
        self.tiles.sort_by_key(|tile| tile.0);
        let count =
            self.tiles.iter().filter(|(_, quad)| art[quad.sprite].blends).count().max(LAST_TAG);
        let tagged = self.tiles.iter().scan(0, |before, &(_, quad)| {
            let tag = 4 * (1 + *before * LAST_TAG as u64 / count as u64) as u16;
            *before += u64::from(art[quad.sprite].blends);
            Some(Quad { tag, ..quad })
        });
        tagged.collect()
    }

    /// From back to front: the ground first, and each by where its foot is on the plan.
    fn blended(&mut self, projection: Projection) -> Vec<Quad> {
        let rise = -projection.lens.project(glam::Vec3::Z).y / Texel::STEPS_PER_UNIT;
        let row = |quad: &Quad| quad.at.y + (f32::from(quad.height) * rise).round() as i32;
        for quads in &mut self.blended {
            quads.sort_by_cached_key(|quad| (row(quad), quad.height, quad.at.x));
        }
        self.blended.concat()
    }
}
