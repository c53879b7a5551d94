//! Pictures of a dungeon. A [`Renderer`] turns a [`Stage`] and a [`Camera`] into a [`Scene`],
//! which either the CPU or `gpu` draws. Uses `grid`, `catalog`, `sight` and `dungeon`.
//!
//! ```
//! use undercroft::dungeon::Dungeon;
//! use undercroft::grid::{Grid, GridBlock, Size, Zone};
//! use undercroft::render::{Camera, Renderer, Stage};
//!
//! let stone = undercroft::catalog::Catalog::built_in().kind("stone");
//! let size = Size::new(4, 3)?;
//! let dungeon = Dungeon::new(Grid::filled(size, GridBlock::default().with(Zone::Bottom, stone)));
//!
//! let mut camera = Camera::new(320, 200);
//! camera.fit(size.area());
//! let picture = Renderer::new().scene(&Stage::new(&dungeon), &camera).to_picture();
//! assert_eq!(picture.rgba().len(), 320 * 200 * 4);
//! # Ok::<(), undercroft::grid::SizeError>(())
//! ```

mod art;
mod banded;
mod camera;
mod chunks;
mod compose;
mod element_image;
mod feet;
mod frame_quads;
mod lanes;
mod light;
mod overview;
mod pick;
mod picture;
mod pieces;
mod projection;
mod raster;
mod reach;
mod renderer;
mod resolution;
mod roof;
mod scaling;
mod scene;
mod shader;
mod shading;
mod stage;
mod storeys;
mod thumbnail;
mod tile_view;
mod used_storeys;

pub use crate::catalog::art::Pose;
pub use camera::Camera;
pub use pick::Pick;
pub use picture::Picture;
pub use projection::{Point, View};
pub use renderer::Renderer;
pub use scene::Scene;
pub use stage::{Cutaway, Figure, Mark, Stage, Style};

pub(crate) use art::thickness;
pub(crate) use banded::{BandedRenderer, ImageScale};
pub(crate) use compose::hides_floor;
pub(crate) use element_image::{BuiltInAnimation, ElementImage, Still};
pub(crate) use picture::{premultiplied, straight};
pub(crate) use pieces::{Piece, PieceBaker, PieceImage, PieceRole, Showing};
pub(crate) use projection::Lens;
pub(crate) use reach::picture_reach;

/// What a back end needs to draw a [`Scene`].
#[cfg(feature = "wgpu")]
pub(crate) mod backend {
    pub(crate) use super::art::{BakedSprite, CacheId};
    pub(crate) use super::chunks::CHUNK_SIDE;
    pub(crate) use super::light::{Fog, LightMap, LightTexel};
    pub(crate) use super::overview::Overview;
    pub(crate) use super::projection::Bounds;
    pub(crate) use super::scene::{Content, Quad, SpriteLayers};
    pub(crate) use super::shading::{BACKDROP, Shading};
}

#[cfg(test)]
pub(crate) mod tests;
