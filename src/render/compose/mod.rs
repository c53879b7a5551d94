//! Chooses the sprites that show a block, a figure or a mark, and where they go.

mod bent_sides;
mod curves;
mod cut_ground;
mod elements;
mod ground;
mod layers;
mod marks;
mod pictures;
mod roof;
mod sides;
mod storeys;

use glam::{IVec2, Vec3};

use super::art::{LoopId, SpriteCache, SpriteKey, Texel, hash};
use super::projection::{Bounds, CELL, Projection};
use super::scene::{Blend, FIGURE, Quad};
use super::storeys::Shown;
use super::{Stage, Style};
use crate::catalog::art::ArtLibrary;
use crate::grid::{Cell, Grid, LEVELS, Place, STOREY_HEIGHT};

pub(super) use elements::{standing_height, tread};
pub(super) use layers::TileOrder;
pub(super) use sides::HALF_THICKNESS;
pub(crate) use sides::hides_floor;

/// Nothing is drawn with its foot higher than this above its storey, so that a view knows how far to search.
const MAX_FOOT: f32 = 384.0;
/// Nothing that is drawn reaches higher than this above its storey.
pub(super) const MAX_HEIGHT: f32 = 512.0;
/// How high above its floor a roof may reach.
pub(super) const MAX_ROOF_HEIGHT: i32 = 200;
/// How many cells from its own an element may be drawn.
pub(super) const MAX_OVERHANG: u16 = 4;
/// How many cells away a block can change how another is drawn.
pub(super) const INFLUENCE: u16 = 2;

/// All ground shares one tag, and all walls another, so that no outline parts their sprites.
const GROUND_OWNER: u16 = 5;
const WALL_OWNER: u16 = 1;
/// The low bits of every other element's tag, which tell it from those and from a figure's.
const ELEMENT: u16 = 2;

/// A sprite at a place, and what it shows.
#[derive(Clone, Copy)]
pub(super) struct DrawItem {
    pub quad: Quad,
    pub bounds: Bounds,
    pub motion: Motion,
    pub place: Option<Place>,
    /// The storey whose light and fog it is in.
    pub level: i8,
}

/// How the sprite of a [`DrawItem`] changes with time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Motion {
    Still,
    /// Built-in fire or water, and the frame that it starts on.
    Flicker(u8),
    Loop(LoopId),
}

#[derive(Default)]
pub(super) struct DrawList {
    pub tiles: Vec<(TileOrder, DrawItem)>,
    pub solids: Vec<DrawItem>,
    pub decals: Vec<DrawItem>,
    /// How many of the solids are of posts.
    pub posts: usize,
    /// The height of the highest foot above its storey.
    pub highest: f32,
    pub levels: LevelSet,
    /// Round all of them, if there are any.
    pub bounds: Option<Bounds>,
}

/// Levels from the lowest that a map may have to that of the roofs on the highest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct LevelSet(u64);

impl LevelSet {
    pub fn insert(&mut self, level: i32) {
        self.0 |= 1 << (level - LEVELS.start()).clamp(0, 63);
    }

    pub fn iter(self) -> impl Iterator<Item = i32> {
        let bits = self.0.trailing_zeros()..u64::BITS - self.0.leading_zeros();
        bits.filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| bit as i32 + LEVELS.start())
    }
}

impl DrawList {
    fn include(&mut self, bounds: Bounds) {
        self.bounds = Some(self.bounds.map_or(bounds, |all| all.union(bounds)));
    }
}

pub(super) struct Composer<'a> {
    stage: &'a Stage<'a>,
    shown: &'a Shown,
    /// The storey that is being added. Heights are counted from its unraised floor.
    storey: i32,
    grid: &'a Grid,
    style: Style,
    projection: Projection,
    library: &'a ArtLibrary,
    art: &'a mut SpriteCache,
    has_tiles: bool,
    curves: curves::Curves,
    pub list: DrawList,
}

/// What a solid sprite belongs to, for picking and outlines.
#[derive(Clone, Copy)]
struct SpriteOwner {
    place: Option<Place>,
    tag: u16,
    tint: [u8; 4],
}

impl SpriteOwner {
    fn shared(place: Place, tag: u16) -> Self {
        Self { place: Some(place), tag, tint: [0; 4] }
    }

    fn unique(place: Place) -> Self {
        let salt = place.zone as u32 * 64 + place.index as u32;
        let number = hash(IVec2::new(place.cell.x, place.cell.y), salt) as u16;
        Self::shared(place, number & !FIGURE | ELEMENT)
    }
}

impl<'a> Composer<'a> {
    pub fn new(
        stage: &'a Stage<'a>,
        shown: &'a Shown,
        projection: Projection,
        art: &'a mut SpriteCache,
    ) -> Self {
        let (grid, library) = (stage.dungeon.grid(), stage.dungeon.catalog().art());
        art.roofs.update(grid);
        Self {
            stage,
            shown,
            storey: 0,
            grid,
            style: stage.style,
            projection,
            library,
            art,
            has_tiles: !stage.dungeon.catalog().tilesets().sets.is_empty(),
            curves: Default::default(),
            list: DrawList::default(),
        }
    }

    /// Adds all that is in `cell`, and the post on its north-west corner.
    pub fn block(&mut self, cell: Cell) {
        if self.grid.has_storeys() && self.is_buried(cell) {
            return;
        }
        self.storey = cell.level;
        let first = self.list.solids.len();
        self.zones(cell);
        if !self.stage.dungeon.layers().is_empty() {
            self.apply_layers(first);
        }
        if self.has_tiles && self.is_known(cell) {
            self.tiles(cell);
        }
    }

    fn zones(&mut self, cell: Cell) {
        self.look_for_curves(cell);
        if !self.style.isolated {
            let first = self.list.solids.len();
            self.post(cell);
            self.lower_post(cell, first);
            self.list.posts += self.list.solids.len() - first;
        }
        let pieces = self.ground_pieces(cell);
        if let Some(pieces) = &pieces {
            self.neighbours_ground(cell, pieces);
        }
        if self.grid.block(cell).is_empty() {
            return;
        }
        let (solids, decals) = (self.list.solids.len(), self.list.decals.len());
        self.sides(cell);
        if self.is_known(cell) {
            self.ground(cell, pieces.as_ref());
        }
        if self.stage.is_in_region(cell) && self.shown.cut.keeps(cell) {
            self.center_and_top(cell);
        }
        self.keep_under_ceiling(cell, solids, decals);
        self.cut_pier(cell, solids);
        self.roofs(cell);
        self.mark_hidden(cell, solids);
    }

    /// The point whose hash decides the looks of what is `at` this one.
    fn seed(&self, at: Vec3) -> Vec3 {
        self.style.period.map_or(at, |cells| at.with_x(at.x.rem_euclid((cells * CELL) as f32)))
    }

    fn is_known(&self, cell: Cell) -> bool {
        self.shown.is_known(self.stage, cell)
    }

    /// The height of the storey that is being added.
    fn base(&self) -> f32 {
        self.storey as f32 * STOREY_HEIGHT as f32
    }

    /// The depth of what is `height` above that storey.
    fn steps_at(&self, height: f32) -> i16 {
        Texel::steps(height + self.base())
    }

    /// Goes on to the storey of `cell`, and says whether that cell is left in the picture.
    fn enter(&mut self, cell: Cell) -> bool {
        self.storey = cell.level;
        LEVELS.contains(&cell.level) && self.shown.cut.keeps(cell)
    }

    fn item(&mut self, key: SpriteKey, at: Vec3, tag: u16, tint: [u8; 4]) -> DrawItem {
        let at = at.with_z(at.z.clamp(-MAX_FOOT, MAX_FOOT));
        let sprite = self.art.sprite(self.projection.lens, key);
        let pixel = self.projection.pixel(at + Vec3::Z * self.base());
        let quad = Quad { sprite, at: pixel, height: self.steps_at(at.z), tag, tint };
        self.list.levels.insert(self.storey);
        self.list.highest = self.list.highest.max(at.z);
        // Later frames of a flame are a little larger than the first.
        let slack =
            if key.is_animated() { (6.0 * self.projection.lens.scale()).ceil() } else { 0.0 };
        let bounds = self.art[sprite].bounds.shifted(quad.at).grown(slack as i32);
        self.list.include(bounds);
        let phase = || hash(self.projection.pixel(self.seed(at)), 0) as u8 % 4;
        let motion = if key.is_animated() { Motion::Flicker(phase()) } else { Motion::Still };
        DrawItem { quad, bounds, motion, place: None, level: self.storey as i8 }
    }

    fn solid(&mut self, key: SpriteKey, at: Vec3, owner: SpriteOwner) {
        let item = self.item(key, at, owner.tag, owner.tint);
        self.list.solids.push(DrawItem { place: owner.place, ..item });
    }

    fn decal(&mut self, key: SpriteKey, at: Vec3, blend: Blend, tint: [u8; 4]) {
        let item = self.item(key, at, blend as u16, tint);
        if item.bounds.size() != IVec2::ZERO {
            self.list.decals.push(item);
        }
    }
}
