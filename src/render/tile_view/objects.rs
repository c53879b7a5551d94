//! Where the pictures that are off the grid fall on the canvas: tile objects and image layers.

use glam::{Affine2, BVec2, DVec2, IVec2, Mat2, UVec2, Vec2, Vec3};

use super::{PlacedTile, TileView};
use crate::catalog::TileId;
use crate::dungeon::{Layer, LayerContent, LayerState, PlacedObject, Role};
use crate::grid::STOREY_HEIGHT;
use crate::render::art::{TileDepth, TileSource, TileSprite};
use crate::render::projection::{Bounds, CELL};

impl TileView<'_> {
    /// A place on the grid, in cells, on the canvas.
    pub(super) fn point(self, at: DVec2) -> Vec2 {
        self.projection
            .project((at.as_vec2() * CELL as f32).extend(0.0))
            .clamp(Vec2::splat(-1e7), Vec2::splat(1e7))
    }

    /// How far the storey on `level` is moved on the canvas.
    pub(super) fn rise(self, level: i32) -> Vec2 {
        self.projection.project(Vec3::Z * level as f32 * STOREY_HEIGHT as f32).round()
    }

    /// An object that is the tile `id`.
    pub fn object(
        self,
        object: PlacedObject,
        id: TileId,
        state: &LayerState,
    ) -> Option<PlacedTile> {
        let ((own, anchor), scale) = (object.picture_frame(), DVec2::from(object.size));
        let size = (own * scale).as_vec2();
        let corner = (Vec2::Y - anchor.as_vec2()) * size;
        let turn = Affine2::from_angle(object.rotation.to_radians() as f32);
        let in_tiled = turn * Affine2::from_translation(corner) * self.in_box(id, Some(size))?;
        let is_tall = size.y > 1.25 * self.cell.y || self.is_isometric;
        let lies_flat = !self.is_isometric && (self.is_own() || !is_tall);
        let transform =
            Affine2::from_mat2(if lies_flat { self.flat() } else { self.upright() }) * in_tiled;
        let place = self.point(object.at.into()) + self.offset(state.offset);
        let smooth = scale != DVec2::ONE || object.rotation % 90.0 != 0.0;
        // One that is at its own size lies on whole pixels.
        let wanted = place + transform.translation;
        let at = (wanted + 0.5).floor();
        let transform =
            Affine2 { translation: if smooth { wanted - at } else { Vec2::ZERO }, ..transform };
        let depth = match object.layer()?.role {
            Role::Overhead => TileDepth::Overhead,
            _ if is_tall => TileDepth::Card,
            _ => TileDepth::Cover,
        };
        let foot = ((self.point(object.middle()) - at) * 4.0).round() / 4.0;
        let sprite = TileSprite::new(
            TileSource::Tile(id.unflipped()),
            transform,
            foot,
            depth,
            self.projection.lens,
        );
        let is_sound = transform.is_finite()
            && foot.is_finite()
            && transform.matrix2.determinant().abs() > 1e-3;
        is_sound.then_some(PlacedTile {
            sprite: TileSprite { smooth, ..sprite },
            at: (at + self.rise(object.object.level))
                .clamp(Vec2::splat(-1e8), Vec2::splat(1e8))
                .as_ivec2(),
        })
    }

    /// An image layer. One that repeats covers `map`, which is in canvas pixels.
    pub fn image(self, layer: &Layer, state: &LayerState, map: Bounds) -> Option<PlacedTile> {
        let LayerContent::Image { picture: Some(index), corner, repeats } = layer.holds else {
            return None;
        };
        let frame = self.catalog.layer_picture(index)?.frame;
        let transform = Affine2::from_mat2(
            self.flat() * Mat2::from_diagonal(UVec2::new(frame.width, frame.height).as_vec2()),
        );
        let place = self.point(corner.into())
            + (self.flat() * state.offset.as_vec2()).clamp(Vec2::splat(-1e7), Vec2::splat(1e7));
        let at = (place + 0.5).floor().as_ivec2();
        let sprite = TileSprite::new(
            TileSource::Image(index),
            transform,
            Vec2::ZERO,
            TileDepth::Ground,
            self.projection.lens,
        );
        let (wide, map) = (BVec2::from(repeats), map.shifted(-at));
        let clip = Bounds {
            min: IVec2::select(wide, map.min, sprite.clip.min),
            max: IVec2::select(wide, map.max, sprite.clip.max),
        };
        Some(PlacedTile { sprite: TileSprite { clip, repeats, ..sprite }, at })
    }
}
