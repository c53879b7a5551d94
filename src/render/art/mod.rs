//! The art: box models, ground surfaces and the user's pictures, baked into sprites that hold a
//! colour, a height and a normal for each pixel. Each is baked when it is first needed.

mod appearance;
mod decal;
mod flame;
mod ground;
mod model;
mod noise;
mod palette;
mod pattern;
mod picture;
mod sculpture;
mod source;
mod sprite;
mod store;
mod surface;
mod textures;
mod voxels;

pub(super) use appearance::{Appearance, Form};
pub(super) use decal::{Decal, Label};
pub(super) use flame::Flame;
pub(super) use ground::{Cliff, Joins, Tile};
pub(super) use model::ModelId;
pub use model::Pose;
pub(super) use noise::{hash, smooth_noise};
pub(super) use picture::Cutout;
pub(super) use sculpture::{Mount, Sculpture};
pub(crate) use sprite::{Class, Face, Sprite, Texel};
pub(crate) use store::SpriteId;
pub(super) use store::{Art, Key};
pub(super) use surface::SurfaceId;
