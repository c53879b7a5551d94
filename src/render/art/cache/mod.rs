//! The cache of baked sprites.

mod loops;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Mat2, Vec2};
use rustc_hash::FxHashMap;

use super::shaped::{Cutout, ShapedId, ShapedSprite, ShapedSprites};
use super::{
    Appearance, BakedSprite, Cliff, Decal, Face, Flame, GroundTile, Parapet, PictureSprite,
    PosedModel, Reduction, RoofPiece, Slab, TileSprite,
};
use crate::catalog::{Catalog, TileKind};
use crate::grid::Kind;
use crate::render::projection::{Bounds, Lens, Projection};
use crate::render::roof::RoofShapes;
use loops::BakedLoop;
pub use loops::LoopId;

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
    reduced: FxHashMap<(SpriteId, Reduction), SpriteId>,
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

    /// [`BakedSprite::transformed`], of a sprite that is here.
    pub fn transformed(&mut self, sprite: SpriteId, matrix: Mat2, alpha: u8) -> SpriteId {
        let key = (sprite, matrix.to_cols_array().map(f32::to_bits), alpha);
        self.transformed.get(&key).copied().unwrap_or_else(|| {
            let id = self.add(self[sprite].transformed(matrix, alpha));
            *self.transformed.entry(key).or_insert(id)
        })
    }

    pub fn reduced(&mut self, sprite: SpriteId, reduction: Reduction) -> SpriteId {
        self.reduced.get(&(sprite, reduction)).copied().unwrap_or_else(|| {
            let id = self.add(self[sprite].reduced(reduction));
            *self.reduced.entry((sprite, reduction)).or_insert(id)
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
}

impl std::ops::Index<SpriteId> for SpriteCache {
    type Output = BakedSprite;

    fn index(&self, id: SpriteId) -> &BakedSprite {
        &self.sprites[id.index()]
    }
}
