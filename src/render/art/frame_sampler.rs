//! Reads colours from one frame of the user's picture, at any scale.

use glam::{BVec2, U8Vec3, UVec2, Vec2, Vec2Swizzles, Vec3};
use image::RgbaImage;

use crate::catalog::{Frame, Sprite};
use crate::grid::Colour;

/// A picture that is reduced is averaged over at most this many samples each way.
const MAX_SAMPLES: f32 = 4.0;

pub(super) struct FrameSampler<'a> {
    picture: &'a RgbaImage,
    frame: Frame,
    anchor: Vec2,
    /// Its pixels to each of the isometric canvas.
    scale: Vec2,
    flips: [bool; 3],
    clear: Option<Colour>,
    pub mirrored: bool,
}

impl<'a> FrameSampler<'a> {
    pub fn new(picture: &'a RgbaImage, sprite: &Sprite, frame: Frame) -> Self {
        let anchor = Vec2::from(sprite.anchor.map(f32::from));
        let (scale, flips, clear) = (sprite.scale().into(), sprite.flips, sprite.clear);
        Self { picture, frame, anchor, scale, flips, clear, mirrored: false }
    }

    pub fn size(&self) -> Vec2 {
        UVec2::new(self.frame.width, self.frame.height).as_vec2()
    }

    /// Its top left and bottom right on the isometric canvas, from the anchor.
    pub fn corners(&self) -> [Vec2; 2] {
        let [min, max] = [Vec2::ZERO, self.size()].map(|at| (at - self.anchor) / self.scale);
        if self.mirrored { [min.with_x(-max.x), max.with_x(-min.x)] } else { [min, max] }
    }

    /// The colour at `at` pixels from the frame's top left, unless it is clear there.
    fn colour(&self, at: Vec2) -> Option<Vec3> {
        if at.min_element() < 0.0 || at.cmpge(self.size()).any() {
            return None;
        }
        let ([across, down, diagonal], size) = (self.flips, self.size());
        let at = Vec2::select(BVec2::new(across, down), size - 1.0 - at.floor(), at);
        let at = if diagonal { ((at.floor() + 0.5) / size).yx() * size } else { at };
        let pixel = self.picture.get_pixel(self.frame.x + at.x as u32, self.frame.y + at.y as u32);
        let [red, green, blue, alpha] = pixel.0;
        let is_keyed = self.clear == Some(Colour::from_rgb([red, green, blue]));
        (alpha >= Frame::LEAST_ALPHA && !is_keyed).then(|| U8Vec3::new(red, green, blue).as_vec3())
    }

    /// The mean colour of `span` pixels about `at`, unless most of them are clear.
    fn averaged(&self, at: Vec2, span: Vec2) -> Option<Vec3> {
        let counts = span.round().clamp(Vec2::ONE, Vec2::splat(MAX_SAMPLES));
        let samples = places(counts).map(|one| at + (one / counts - 0.5) * span);
        let (sum, solid) = total(samples.filter_map(|at| self.colour(at)));
        (solid * 2.0 >= counts.element_product()).then(|| sum / solid)
    }

    /// The colour on the isometric canvas at `pixel` from the anchor.
    pub fn drawn(&self, pixel: Vec2) -> Option<Vec3> {
        let pixel = if self.mirrored { pixel.with_x(-pixel.x) } else { pixel };
        self.averaged(self.anchor + pixel * self.scale, self.scale)
    }

    /// The colour at `share` of the way across and down, when it is stretched over `pixels`.
    pub fn stretched(&self, share: Vec2, pixels: Vec2) -> Option<Vec3> {
        let span = self.size() / pixels;
        self.averaged((share * self.size()).max(span / 2.0).min(self.size() - span / 2.0), span)
    }

    fn solid(&self) -> impl Iterator<Item = (Vec2, Vec3)> {
        places(self.size()).filter_map(|at| Some((at, self.colour(at)?)))
    }

    pub fn mean_colour(&self) -> Vec3 {
        let (sum, count) = total(self.solid().map(|(_, colour)| colour));
        sum / count.max(1.0)
    }

    /// Whether what it shows rises to the right, as a wall that faces east does.
    pub fn rises(&self) -> bool {
        let (sum, count) = total(self.solid().map(|(at, _)| at.extend(0.0)));
        let middle = sum.truncate() / count.max(1.0);
        self.solid().map(|(at, _)| (at - middle).element_product()).sum::<f32>() < 0.0
    }
}

/// The middle of each pixel of a rectangle of this size.
fn places(size: Vec2) -> impl Iterator<Item = Vec2> {
    let size = size.as_uvec2();
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y).as_vec2() + 0.5))
}

/// Their sum and their number.
fn total(all: impl Iterator<Item = Vec3>) -> (Vec3, f32) {
    all.fold((Vec3::ZERO, 0.0), |(sum, count), one| (sum + one, count + 1.0))
}
