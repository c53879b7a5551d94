//! Sprites that follow a curve: bent walls, turned fixtures, curved cliffs and cut ground.

mod bent_model;
mod cutout;
mod face;
mod view_curve;

use std::sync::Arc;

use glam::IVec3;
use rustc_hash::FxHashMap;

use super::{BakedSprite, PosedModel, SpriteId};
use crate::catalog::art::{ArtLibrary, ModelId, Pose};
use crate::render::projection::Lens;
pub use bent_model::BentModel;
pub use cutout::{CutBorder, Cutout};
pub use view_curve::ViewCurve;

/// All that such a sprite depends on, but for the lens. It is too large to be a `SpriteKey`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ShapedSprite {
    Bent(BentModel),
    /// A model, and the degrees that it is turned clockwise from its facing.
    Turned(PosedModel, i8),
    /// The left face of a cell's ground, moved onto a curve.
    Face(SpriteId, ViewCurve),
    /// A part of another sprite.
    Cut(SpriteId, Arc<Cutout>),
}

/// The place of a [`ShapedSprite`] in its [`ShapedSprites`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapedId {
    index: u32,
    pub is_animated: bool,
}

/// The occlusion of each face of a model that has been asked about, by its voxel and its normal.
type Occlusions = FxHashMap<[IVec3; 2], f32>;

#[derive(Default)]
pub struct ShapedSprites {
    all: Vec<ShapedSprite>,
    ids: FxHashMap<ShapedSprite, u32>,
    /// Most of baking is occlusion, and that is the same however a model is bent. By the model,
    /// its pose and its height.
    occlusions: FxHashMap<(ModelId, Pose, i32), Occlusions>,
}

impl ShapedSprites {
    pub fn id(&mut self, sprite: ShapedSprite, is_animated: bool) -> ShapedId {
        let index = *self.ids.entry(sprite).or_insert_with_key(|sprite| {
            self.all.push(sprite.clone());
            self.all.len() as u32 - 1
        });
        ShapedId { index, is_animated }
    }

    /// Its frames. `baked` has the sprite that it may be made from.
    pub fn bake(
        &mut self,
        id: ShapedId,
        library: &ArtLibrary,
        lens: Lens,
        baked: &[BakedSprite],
    ) -> Vec<BakedSprite> {
        match &self.all[id.index as usize] {
            ShapedSprite::Bent(bent) => vec![bent.bake(library, lens, &mut self.occlusions)],
            &ShapedSprite::Turned(posed, degrees) => {
                vec![posed.bake_turned(library, lens, degrees)]
            }
            &ShapedSprite::Face(left, curve) => vec![face::bake(&baked[left.index()], curve, lens)],
            ShapedSprite::Cut(first, cutout) => {
                let count = if id.is_animated { super::cache::FRAMES.into() } else { 1 };
                cutout.bake(&baked[first.index()..][..count], library, lens)
            }
        }
    }
}
