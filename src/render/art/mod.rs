//! Bakes the catalog's box models, ground surfaces and pictures into sprites that hold a
//! colour, a height and a normal for each pixel. Each is baked when it is first needed.

mod appearance;
mod cache;
mod decal;
mod flame;
mod frame_sampler;
mod ground;
mod model;
mod noise;
mod pattern;
mod picture_sprite;
mod posed_model;
mod reduction;
mod roof;
mod shaped;
mod slab;
mod sprite;
mod surface;
mod tile_sprite;
mod voxels;

pub(super) use appearance::{Appearance, Form};
pub(crate) use cache::{CacheId, SpriteId};
pub(super) use cache::{FRAMES, LoopId, SpriteCache, SpriteKey};
pub(super) use decal::{Decal, PinLabel};
pub(super) use flame::Flame;
pub(super) use frame_sampler::shown_bounds;
pub(super) use ground::{Cliff, GroundTile, NeighbourMask};
pub(super) use noise::{hash, smooth_noise};
pub(super) use picture_sprite::PictureSprite;
pub(crate) use picture_sprite::thickness;
pub(super) use posed_model::{Mount, PosedModel};
pub(super) use reduction::{Filter, Reduction};
pub(super) use roof::{Parapet, RoofPiece};
pub(super) use shaped::{BentModel, CutBorder, Cutout, ShapedSprite, ViewCurve};
pub(super) use slab::{SLAB_THICKNESS, Slab};
pub(crate) use sprite::{BakedSprite, Face, Texel};
pub(super) use tile_sprite::{TileDepth, TileSource, TileSprite};
