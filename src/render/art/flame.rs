//! Flames, which are drawn flat and flicker, and their halos.

use glam::{IVec2, Vec2};

use super::noise::spread;
use super::{BakedSprite, Face, Texel};
use crate::catalog::art::{Class, Palette, Ramp};
use crate::render::projection::{Bounds, Lens};

/// A flame on a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flame {
    pub ramp: Ramp,
    pub height: u8,
    /// From the model's origin to the flame's foot, in pixels.
    pub offset: IVec2,
    /// The height of its foot above the model's.
    pub z: i32,
}

impl Flame {
    pub fn bake(self, palette: &Palette, lens: Lens, frame: u8) -> BakedSprite {
        let scale = lens.scale();
        let flicker = |salt| spread(IVec2::new(frame.into(), self.offset.x), salt);
        let full = f32::from(self.height) * if lens.is_top_down() { 0.7 } else { 1.0 };
        let (height, girth) = (full * (1.0 + 0.14 * flicker(0)), 0.6 + full * 0.24);
        let reach = ((full * 1.7 + 2.0) * scale) as i32;
        let bounds = Bounds { min: IVec2::splat(-reach), max: IVec2::new(reach, 1) };
        let spark = Vec2::new(flicker(2) * girth, full * (1.3 + 0.1 * f32::from(frame)));
        BakedSprite::paint(bounds.shifted(self.offset), |pixel| {
            let at = (pixel - self.offset.as_vec2()) / scale * Vec2::new(1.0, -1.0);
            let up = at.y / height;
            let width = girth * if up < 0.3 { 0.55 + 1.5 * up } else { (1.0 - up) / 0.7 };
            let out = (at.x - flicker(1) * up * up * girth * 0.7).abs() / width;
            let heat = if (0.0..1.0).contains(&up) && out < 1.0 {
                (5.6 - 2.6 * out - 3.2 * (up - 0.2).abs()).floor().max(2.0)
            } else if full > 7.0 && (at - spark).abs().max_element() < 0.5 {
                3.5
            } else {
                return None;
            };
            let z = self.z as f32 + at.y + 3.0;
            Some(Texel::solid(palette.rgb(self.ramp.at(heat)), Class::Ground, Face::Glowing, z))
        })
    }

    pub fn bake_halo(self, palette: &Palette, lens: Lens) -> BakedSprite {
        let size = f32::from(self.height) * lens.scale();
        let (radius, middle) = (size * 2.0, self.offset - IVec2::new(0, size as i32 / 3));
        let bounds = Bounds { min: middle, max: middle }.grown(radius as i32 + 1);
        BakedSprite::paint(bounds, |pixel| {
            let near = (1.0 - pixel.distance(middle.as_vec2()) / radius).max(0.0);
            let opacity = (near * near * 8.0).round() / 24.0;
            Some(Texel::decal(palette.rgb(self.ramp.at(2.3)), opacity, 0.0))
        })
    }
}
