//! The cache of baked sprites.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Mat2, Vec2};
use rustc_hash::FxHashMap;

use super::shaped::{Cutout, ShapedId, ShapedSprite, ShapedSprites};
use super::{
    Appearance, BakedSprite, Cliff, Decal, Face, Flame, GroundTile, Parapet, PictureSprite,
    PosedModel, RoofPiece, Slab, TileSource, TileSprite,
};
use crate::catalog::{Catalog, ClipTime, FrameChoice, TileId, TileKind};
use crate::grid::Kind;
use crate::render::projection::{Bounds, Lens, Projection};
use crate::render::roof::RoofShapes;

/// How many frames an animated sprite has.
pub const FRAMES: u8 = 4;

/// A baked sprite's place in [`SpriteCache::sprites`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId(u32);

impl SpriteId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Of an animated sprite, the frame shown at `tick`.
    pub fn frame(self, tick: u32) -> Self {
        Self(self.0 + tick % u32::from(FRAMES))
    }
}

/// All that a sprite depends on, but for the lens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpriteKey {
    Ground(GroundTile),
    Cliff(Cliff),
    Slab(Slab),
    Model(PosedModel),
    Shadow(PosedModel),
    Flame(Flame),
    Halo(Flame),
    Picture(PictureSprite),
    /// A picture on the face where ground drops.
    PictureSide(PictureSprite, Face),
    Decal(Decal),
    /// The piece of roof that [`SpriteCache::roof_key`] gave this number.
    Roof(u32),
    Parapet(Parapet),
    Shaped(ShapedId),
}

impl SpriteKey {
    pub fn is_animated(self) -> bool {
        match self {
            Self::Ground(tile) => tile.is_animated,
            Self::Flame(_) => true,
            Self::Shaped(id) => id.is_animated,
            _ => false,
        }
    }
}

/// A baked loop's place in its [`SpriteCache`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopId(u32);

/// When each frame of a loop is shown.
#[derive(Clone)]
enum Timing {
    /// As in a sequence of the kind at this place in the catalog.
    Sequence(u32, FrameChoice),
    /// Until these many milliseconds.
    Ends(Vec<u64>),
}

/// Every frame of a sequence of a picture, or of a tile's animation.
struct BakedLoop {
    timing: Timing,
    /// The sprite of each frame, from the sequence's first on.
    sprites: Vec<SpriteId>,
    /// Round all of them.
    bounds: Bounds,
}

/// Tells one cache's sprite ids from any other's. Each default is a new one.
#[derive(Clone, Copy, PartialEq)]
pub struct CacheId(u64);

impl Default for CacheId {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Bakes and keeps the sprites of one catalog.
#[derive(Default)]
pub struct SpriteCache {
    catalog: Catalog,
    pub id: CacheId,
    appearances: FxHashMap<Kind, Appearance>,
    ids: FxHashMap<(Lens, SpriteKey), SpriteId>,
    flames: FxHashMap<(Lens, PosedModel), Arc<[Flame]>>,
    sprites: Vec<BakedSprite>,
    loop_ids: FxHashMap<(Lens, PictureSprite), LoopId>,
    loops: Vec<BakedLoop>,
    shaped: ShapedSprites,
    cut_loops: FxHashMap<(LoopId, Arc<Cutout>), LoopId>,
    tiles: FxHashMap<(Lens, TileSprite), (SpriteId, Option<LoopId>, Bounds)>,
    /// By the sprite, the bits of the matrix, and the opacity.
    transformed: FxHashMap<(SpriteId, [u32; 4], u8), SpriteId>,
    /// The greatest height in each sprite that has been asked about.
    tops: FxHashMap<SpriteId, i16>,
    /// By the sprite, and the heights that are kept of it.
    clipped: FxHashMap<(SpriteId, RangeInclusive<i16>), SpriteId>,
    /// What `TileView::cell_sprite` gave.
    pub(in crate::render) tile_places:
        FxHashMap<(Projection, TileKind), Option<(TileSprite, Vec2)>>,
    pub(in crate::render) roofs: RoofShapes,
    roof_numbers: FxHashMap<Arc<RoofPiece>, u32>,
    roof_pieces: Vec<Arc<RoofPiece>>,
    /// What the sprites take.
    pub bytes: usize,
}

impl SpriteCache {
    pub fn new(catalog: Catalog) -> Self {
        Self { catalog, ..Self::default() }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn sprites(&self) -> &[BakedSprite] {
        &self.sprites
    }

    pub fn appearance(&mut self, kind: &Kind) -> Appearance {
        if let Some(known) = self.appearances.get(kind) {
            return *known;
        }
        *self.appearances.entry(kind.clone()).or_insert(Appearance::of(kind, &self.catalog))
    }

    pub fn flames(&mut self, lens: Lens, posed: PosedModel) -> Arc<[Flame]> {
        let find = || posed.flames(&self.catalog.art()[posed.model], lens, 0).into();
        self.flames.entry((lens, posed)).or_insert_with(find).clone()
    }

    pub fn roof_key(&mut self, piece: RoofPiece) -> SpriteKey {
        SpriteKey::Roof(*self.roof_numbers.entry(Arc::new(piece)).or_insert_with_key(|piece| {
            self.roof_pieces.push(piece.clone());
            self.roof_pieces.len() as u32 - 1
        }))
    }

    pub fn sprite(&mut self, lens: Lens, key: SpriteKey) -> SpriteId {
        *self.ids.entry((lens, key)).or_insert_with(|| {
            let (id, library) = (SpriteId(self.sprites.len() as u32), self.catalog.art());
            let frames = 0..if key.is_animated() { FRAMES } else { 1 };
            let mut shaped = match key {
                SpriteKey::Shaped(id) => self.shaped.bake(id, library, lens, &self.sprites),
                _ => Vec::new(),
            };
            self.sprites.extend(frames.map(|frame| match key {
                SpriteKey::Ground(tile) => tile.bake(library, lens, frame),
                SpriteKey::Cliff(cliff) => cliff.bake(library, lens),
                SpriteKey::Slab(slab) => slab.bake(library, lens),
                SpriteKey::Model(posed) => posed.bake(library, lens),
                SpriteKey::Shadow(posed) => posed.bake_shadow(&library[posed.model], lens),
                SpriteKey::Flame(flame) => flame.bake(&library.palette, lens, frame),
                SpriteKey::Halo(flame) => flame.bake_halo(&library.palette, lens),
                SpriteKey::Picture(picture) => picture.bake(lens, &self.catalog),
                SpriteKey::PictureSide(picture, face) => {
                    picture.bake_side(face, lens, &self.catalog)
                }
                SpriteKey::Decal(decal) => decal.bake(lens),
                SpriteKey::Roof(number) => self.roof_pieces[number as usize].bake(library, lens),
                SpriteKey::Parapet(parapet) => parapet.bake(library, lens),
                SpriteKey::Shaped(_) => std::mem::take(&mut shaped[usize::from(frame)]),
            }));
            let baked = self.sprites[id.index()..].iter();
            self.bytes += baked.map(|sprite| size_of_val(&*sprite.texels)).sum::<usize>();
            id
        })
    }

    pub fn shaped(&mut self, sprite: ShapedSprite) -> SpriteKey {
        SpriteKey::Shaped(self.shaped.id(sprite, false))
    }

    /// What `cutout` keeps of `sprite`, and of the frames after it if it `is_animated`.
    pub fn cut(
        &mut self,
        lens: Lens,
        sprite: SpriteId,
        cutout: &Arc<Cutout>,
        is_animated: bool,
    ) -> SpriteId {
        let id = self.shaped.id(ShapedSprite::Cut(sprite, cutout.clone()), is_animated);
        self.sprite(lens, SpriteKey::Shaped(id))
    }

    /// What `cutout` keeps of each frame of a loop.
    pub fn cut_loop(&mut self, lens: Lens, whole: LoopId, cutout: &Arc<Cutout>) -> LoopId {
        let next = LoopId(self.loops.len() as u32);
        let id = *self.cut_loops.entry((whole, cutout.clone())).or_insert(next);
        if id == next {
            let BakedLoop { timing, sprites, bounds } = &self.loops[whole.0 as usize];
            let (timing, bounds) = (timing.clone(), *bounds);
            let sprites = sprites.clone().into_iter().map(|it| self.cut(lens, it, cutout, false));
            let sprites = sprites.collect();
            self.loops.push(BakedLoop { timing, sprites, bounds });
        }
        id
    }

    /// Bakes the sequence `choice`, whose first frame is `first`, and gives the bounds of it all.
    pub fn picture_loop(
        &mut self,
        lens: Lens,
        first: PictureSprite,
        choice: FrameChoice,
    ) -> (LoopId, Bounds) {
        let next = LoopId(self.loops.len() as u32);
        let id = *self.loop_ids.entry((lens, first)).or_insert(next);
        if id == next {
            let frames = self.catalog.entries()[first.entry as usize].frames();
            let steps = frames.iter().flat_map(|frames| &frames.sequence(choice).steps);
            let last = steps.map(|step| step.frame).fold(first.frame, u16::max);
            let bake =
                |frame| self.sprite(lens, SpriteKey::Picture(PictureSprite { frame, ..first }));
            let sprites = Vec::from_iter((first.frame..=last).map(bake));
            let bounds = sprites.iter().map(|&id| self[id].bounds).reduce(Bounds::union);
            let (timing, bounds) =
                (Timing::Sequence(first.entry, choice), bounds.unwrap_or_default());
            self.loops.push(BakedLoop { timing, sprites, bounds });
        }
        (id, self.loops[id.0 as usize].bounds)
    }

    /// A tile's first frame, its loop if it is animated, and the bounds of all its frames.
    pub fn tile(&mut self, lens: Lens, tile: TileSprite) -> (SpriteId, Option<LoopId>, Bounds) {
        if let Some(&known) = self.tiles.get(&(lens, tile)) {
            return known;
        }
        let catalog = self.catalog.clone();
        let (mut sprites, mut ends, mut baked) =
            (Vec::new(), Vec::<u64>::new(), FxHashMap::default());
        if let TileSource::Tile(id) = tile.source
            && let Some(((set, _), own)) =
                catalog.tilesets().locate(id).zip(catalog.tilesets().tile(id))
        {
            for step in &own.animation {
                let source = TileSource::Tile(TileId(set.first_id.saturating_add(step.tile)));
                let bake = || self.add(TileSprite { source, ..tile }.bake(lens, &catalog));
                sprites.push(*baked.entry(step.tile).or_insert_with(bake));
                ends.push(ends.last().unwrap_or(&0) + u64::from(step.milliseconds));
            }
        }
        let first = sprites.first().copied().unwrap_or_else(|| self.add(tile.bake(lens, &catalog)));
        let bounds = sprites.iter().fold(self[first].bounds, |all, &id| all.union(self[id].bounds));
        let animation = (sprites.len() > 1 && ends.last() > Some(&0)).then(|| {
            self.loops.push(BakedLoop { timing: Timing::Ends(ends), sprites, bounds });
            LoopId(self.loops.len() as u32 - 1)
        });
        *self.tiles.entry((lens, tile)).or_insert((first, animation, bounds))
    }

    /// [`BakedSprite::transformed`], of a sprite that is here.
    pub fn transformed(&mut self, sprite: SpriteId, matrix: Mat2, alpha: u8) -> SpriteId {
        let key = (sprite, matrix.to_cols_array().map(f32::to_bits), alpha);
        self.transformed.get(&key).copied().unwrap_or_else(|| {
            let id = self.add(self[sprite].transformed(matrix, alpha));
            *self.transformed.entry(key).or_insert(id)
        })
    }

    /// The greatest height of a texel of `sprite`.
    pub fn top(&mut self, sprite: SpriteId) -> i16 {
        let texels = self.sprites[sprite.index()].texels.iter();
        *self.tops.entry(sprite).or_insert_with(|| texels.map(|it| it.height).max().unwrap_or(0))
    }

    /// The part of `sprite` that is at these `heights`.
    pub fn clipped(&mut self, sprite: SpriteId, heights: RangeInclusive<i16>) -> SpriteId {
        if *heights.start() == i16::MIN && self.top(sprite) <= *heights.end() {
            return sprite;
        }
        self.clipped.get(&(sprite, heights.clone())).copied().unwrap_or_else(|| {
            let whole = &self[sprite];
            let texel = |at: Vec2| {
                whole.texel(at.floor().as_ivec2()).filter(|it| heights.contains(&it.height))
            };
            let id = self.add(BakedSprite::paint(whole.bounds, texel));
            *self.clipped.entry((sprite, heights)).or_insert(id)
        })
    }

    fn add(&mut self, sprite: BakedSprite) -> SpriteId {
        self.bytes += size_of_val(&*sprite.texels);
        self.sprites.push(sprite);
        SpriteId(self.sprites.len() as u32 - 1)
    }

    /// How many milliseconds each step of a loop lasts.
    pub fn loop_durations(&self, id: LoopId) -> Vec<u64> {
        match &self.loops[id.0 as usize].timing {
            Timing::Sequence(entry, choice) => {
                let frames = self.catalog.entries()[*entry as usize].frames();
                let steps = frames.iter().flat_map(|frames| &frames.sequence(*choice).steps);
                steps.map(|step| step.milliseconds.into()).collect()
            }
            Timing::Ends(ends) => {
                ends.iter().zip([&0].into_iter().chain(ends)).map(|(to, from)| to - from).collect()
            }
        }
    }

    /// The sprite that a loop shows after this many seconds.
    #[cold]
    pub fn sprite_at(&self, id: LoopId, seconds: f32) -> SpriteId {
        let BakedLoop { timing, sprites, .. } = &self.loops[id.0 as usize];
        sprites[match timing {
            Timing::Sequence(entry, choice) => {
                self.catalog.entries()[*entry as usize].frames().map_or(0, |frames| {
                    let sequence = frames.sequence(*choice);
                    usize::from(
                        sequence.frame_at(ClipTime::Seconds(seconds)) - sequence.steps[0].frame,
                    )
                })
            }
            Timing::Ends(ends) => {
                let now = (f64::from(seconds) * 1000.0).round() as u64 % ends[ends.len() - 1];
                ends.partition_point(|&end| end <= now)
            }
        }]
    }
}

impl std::ops::Index<SpriteId> for SpriteCache {
    type Output = BakedSprite;

    fn index(&self, id: SpriteId) -> &BakedSprite {
        &self.sprites[id.index()]
    }
}
