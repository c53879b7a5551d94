//! Pictures that lie flat, and the sides of ground.

use glam::{IVec2, Vec2};

use super::PictureBaker;
use crate::grid::{ELEVATION_STEP, Trait};
use crate::render::art::frame_sampler::Rgba;
use crate::render::art::ground::{paint_face, paint_level};
use crate::render::art::{BakedSprite, Face, Texel};
use crate::render::projection::{CELL, Lens, turned};

/// The most steps of height, up or down, that put flat pictures in order.
const MAX_ORDER: i16 = 7;

impl PictureBaker<'_> {
    fn flat_texel(&self, colour: Rgba) -> Texel {
        let is_ground = self.definition.traits.has(Trait::Ground);
        self.texel(colour, Face::Top, if is_ground { 0.0 } else { Texel::COVER_Z })
    }

    /// Covers its cells with what `colour` gives for each place, from their middle.
    fn tile(&self, colour: impl Fn(Vec2) -> Option<Rgba>) -> BakedSprite {
        paint_level(self.lens, self.extent().truncate().as_vec2(), |at| {
            Some(self.flat_texel(colour(turned(at, self.key.turns.into()))?))
        })
    }

    pub(super) fn texture_tile(&self) -> BakedSprite {
        let size = turned(self.extent().truncate().as_vec2(), self.key.turns.into()).abs() * 2.0;
        self.tile(|at| self.source.stretched(at / size + 0.5, size * self.lens.scale()))
    }

    pub(super) fn diamond_tile(&self) -> BakedSprite {
        let span = self.span(Lens::ISOMETRIC);
        let plan = self.extent().truncate().element_sum() as f32;
        let [min, max] = self.source.corners();
        // Only a tile with nothing above or below its diamond can be turned with the view.
        let is_flat = (-min).max(max).cmple(Vec2::new(plan, plan / 2.0) * span + 1.5).all();
        if !self.lens.is_top_down() && (self.key.turns == 0 || !is_flat) {
            return self.overlapping_tile();
        }
        // Diamonds are stepped in several ways, and none may leave a gap in the ground.
        let is_ground = self.definition.traits.has(Trait::Ground);
        let shares = if is_ground { &[1.0, 0.94, 0.86][..] } else { &[1.0] };
        // A terrain's tiles would no longer meet if each were lifted by itself.
        let lies_level = is_flat || self.sprite.terrain.is_some();
        let lift = Vec2::Y * if lies_level { 0.0 } else { self.source.slab_height() };
        self.tile(|at| {
            let pixel = Lens::ISOMETRIC.project(at.extend(0.0)) * span;
            let places =
                shares.iter().map(|share| pixel * share - lift).chain(is_ground.then_some(pixel));
            let colours = places.filter_map(|at| self.source.drawn(at, span / self.lens.scale()));
            colours.reduce(|best, other| if other[3] > best[3] { other } else { best })
        })
    }

    /// Ground as a painter lays it, row by row down the screen: what reaches past its cell is over
    /// the cells behind and under those in front.
    fn overlapping_tile(&self) -> BakedSprite {
        let half = self.extent().truncate().as_vec2();
        self.as_drawn(IVec2::ZERO, |pixel, colour| {
            let at = self.lens.ground(pixel);
            let cells = ((at.abs() - half).max(Vec2::ZERO) / CELL as f32).ceil() * at.signum();
            let (rows, columns) = ((cells.x + cells.y) as i16, (cells.x - cells.y) as i16);
            let order = if rows == 0 { -columns.signum() } else { rows.saturating_mul(-2) };
            let texel = self.flat_texel(colour);
            Some(Texel { height: texel.height + order.clamp(-MAX_ORDER, MAX_ORDER), ..texel })
        })
    }

    pub(super) fn side(&self, face: Face) -> BakedSprite {
        let size = Vec2::new(CELL as f32, ELEVATION_STEP as f32);
        paint_face(self.lens, face, |along, z| {
            let across = if face == Face::Left { along } else { -along };
            let share = Vec2::new(across / size.x + 0.5, -z / size.y);
            Some(self.texel(self.source.stretched(share, size * self.lens.stretch())?, face, z))
        })
    }
}
