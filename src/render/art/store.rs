//! The sprites baked so far.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::{Appearance, Cliff, Cutout, Decal, Flame, Sculpture, Sprite, Tile};
use crate::catalog::Catalog;
use crate::grid::Kind;
use crate::render::projection::Lens;

/// How many frames moving art has.
pub const FRAMES: u8 = 4;

/// A baked sprite's place in [`Art::sprites`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteId(u32);

impl SpriteId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Of a sprite that moves, the frame shown at `beat`.
    pub fn frame(self, beat: u32) -> Self {
        Self(self.0 + beat % u32::from(FRAMES))
    }
}

/// All that a sprite depends on, but for the lens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Tile(Tile),
    Cliff(Cliff),
    Sculpture(Sculpture),
    Shadow(Sculpture),
    Flame(Flame),
    Halo(Flame),
    Cutout(Cutout),
    Decal(Decal),
}

impl Key {
    pub fn moves(self) -> bool {
        match self {
            Self::Tile(tile) => tile.surface.surface().flows(),
            Self::Flame(_) => true,
            _ => false,
        }
    }
}

/// Bakes and keeps the sprites of one catalog.
pub struct Art {
    catalog: Catalog,
    /// Tells this store's sprite ids from any other's.
    edition: u64,
    appearances: FxHashMap<Kind, Appearance>,
    ids: FxHashMap<(Lens, Key), SpriteId>,
    flames: FxHashMap<(Lens, Sculpture), Arc<[Flame]>>,
    sprites: Vec<Sprite>,
}

impl Art {
    pub fn new(catalog: Catalog) -> Self {
        static EDITIONS: AtomicU64 = AtomicU64::new(0);
        Self {
            catalog,
            edition: EDITIONS.fetch_add(1, Ordering::Relaxed),
            appearances: FxHashMap::default(),
            ids: FxHashMap::default(),
            flames: FxHashMap::default(),
            sprites: Vec::new(),
        }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    pub fn appearance(&mut self, kind: &Kind) -> Appearance {
        if let Some(known) = self.appearances.get(kind) {
            return *known;
        }
        *self.appearances.entry(kind.clone()).or_insert(Appearance::of(kind, &self.catalog))
    }

    pub fn flames(&mut self, lens: Lens, sculpture: Sculpture) -> Arc<[Flame]> {
        self.flames
            .entry((lens, sculpture))
            .or_insert_with(|| sculpture.flames(lens).into())
            .clone()
    }

    pub fn sprite(&mut self, lens: Lens, key: Key) -> SpriteId {
        *self.ids.entry((lens, key)).or_insert_with(|| {
            let id = SpriteId(self.sprites.len() as u32);
            let frames = 0..if key.moves() { FRAMES } else { 1 };
            self.sprites.extend(frames.map(|frame| match key {
                Key::Tile(tile) => tile.bake(lens, frame),
                Key::Cliff(cliff) => cliff.bake(),
                Key::Sculpture(sculpture) => sculpture.bake(lens),
                Key::Shadow(sculpture) => sculpture.bake_shadow(lens),
                Key::Flame(flame) => flame.bake(lens, frame),
                Key::Halo(flame) => flame.bake_halo(lens),
                Key::Cutout(cutout) => cutout.bake(lens, &self.catalog),
                Key::Decal(decal) => decal.bake(lens),
            }));
            id
        })
    }
}

impl std::ops::Index<SpriteId> for Art {
    type Output = Sprite;

    fn index(&self, id: SpriteId) -> &Sprite {
        &self.sprites[id.index()]
    }
}
