//! The last step of the CPU back end: from the lit canvas, or the overview, to the viewport.

use glam::{IVec2, Mat2, Vec2, Vec4};
use rayon::prelude::*;

use super::picture::{premultiplied, straight};
use super::projection::{Bounds, floored};
use super::scene::Content;
use super::shading::BACKDROP;
use super::{Picture, Scene};

impl Scene<'_> {
    /// Draws the scene on the CPU.
    pub fn to_picture(&self) -> Picture {
        let pixels = match (&self.content, self.unscaled_window()) {
            (Content::Sprites(world), Some(window)) => world.draw(window),
            (Content::Sprites(world), None) => {
                let size = world.bounds.size();
                self.scaled(&world.draw(Bounds::sized(size)), size)
            }
            (Content::Overview(overview), _) => self.scaled(overview.pixels(), overview.size()),
        };
        Picture { size: self.size, pixels }
    }

    /// The pixels of the canvas that the viewport shows, if it shows them just as they are.
    fn unscaled_window(&self) -> Option<Bounds> {
        let shift = self.sampling.translation.as_ivec2();
        (self.sampling.matrix2 == Mat2::IDENTITY && shift.as_vec2() == self.sampling.translation)
            .then(|| Bounds::sized(self.size.as_ivec2()).shifted(shift))
    }

    /// Scales `source` to the viewport. Enlarged pixels stay square, and blend only at their edges.
    fn scaled(&self, source: &[[u8; 4]], size: IVec2) -> Vec<[u8; 4]> {
        let backdrop = if self.transparent { Vec4::ZERO } else { BACKDROP.extend(1.0) * 255.0 };
        let texel = |at: IVec2| match at.as_uvec2().cmplt(size.as_uvec2()).all() {
            true => premultiplied(source[(at.y * size.x + at.x) as usize]),
            false => Vec4::ZERO,
        };
        let sharpness = self.sharpness();
        let mut pixels = vec![[0; 4]; self.size.element_product() as usize];
        pixels.par_chunks_mut(self.size.x as usize).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.iter_mut().enumerate() {
                let at = self.sampling.transform_point2(Vec2::new(x as f32, y as f32) + 0.5) - 0.5;
                let corner = floored(at);
                let share =
                    ((at - corner.as_vec2() - 0.5) * sharpness + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
                let across = |start: IVec2| texel(start).lerp(texel(start + IVec2::X), share.x);
                let colour = across(corner).lerp(across(corner + IVec2::Y), share.y);
                *pixel = straight(colour + backdrop * (1.0 - colour.w / 255.0));
            }
        });
        pixels
    }
}
