//! A finished picture.

use std::path::Path;

use glam::{U8Vec4, UVec2, Vec4};
use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use super::projection::Bounds;
use crate::file::{self, FileError};

/// Pixels in sRGB with straight alpha.
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
#[debug("Picture({}×{})", size.x, size.y)]
pub struct Picture {
    pub(super) size: UVec2,
    pub(super) pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// Red, green, blue and alpha for each pixel, row by row from the top left.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(crate) fn into_pixels(self) -> Vec<[u8; 4]> {
        self.pixels
    }

    /// Writes it as a PNG file. If that fails, a file that was there is whole.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        file::write_atomically(path.as_ref(), |out| {
            let (width, height, rgba) = (self.width(), self.height(), image::ColorType::Rgba8);
            let written = PngEncoder::new(out).write_image(self.rgba(), width, height, rgba.into());
            written.map_err(std::io::Error::other)
        })
    }

    /// The red, green, blue and alpha at `x` and `y`, if that is in the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.size.x && y < self.size.y).then(|| self.pixels[(y * self.size.x + x) as usize])
    }

    /// This picture with `share` of its light.
    pub(super) fn dimmed(mut self, share: f32) -> Self {
        for channel in self.pixels.iter_mut().flat_map(|pixel| &mut pixel[..3]) {
            *channel = (f32::from(*channel) * share).round() as u8;
        }
        self
    }

    /// This picture without its clear margins.
    pub(super) fn trimmed(self) -> Self {
        let all = Bounds::sized(self.size.as_ivec2());
        let shown = all.pixels().zip(&self.pixels).filter(|(_, pixel)| pixel[3] > 0);
        let Some(kept) = Bounds::around(shown.map(|(at, _)| at)) else { return self };
        let pixels = kept.pixels().filter_map(|at| self.pixel(at.x as u32, at.y as u32));
        Self { size: kept.size().as_uvec2(), pixels: pixels.collect() }
    }
}

/// A pixel's colour multiplied by its alpha, all from 0 to 255.
#[inline]
pub(crate) fn premultiplied(pixel: [u8; 4]) -> Vec4 {
    let colour = U8Vec4::from(pixel).as_vec4();
    if pixel[3] == u8::MAX { colour } else { colour.with_w(255.0) * (colour.w / 255.0) }
}

/// The pixel of a colour that is multiplied by its alpha.
#[inline]
pub(crate) fn straight(colour: Vec4) -> [u8; 4] {
    match colour.w {
        254.5.. => bytes(colour),
        ..0.5 => [0; 4],
        alpha => bytes((colour * (255.0 / alpha)).with_w(alpha)),
    }
}

/// The nearest bytes. A float of 2²³ has no fraction, so adding it rounds all four at once.
#[inline]
fn bytes(colour: Vec4) -> [u8; 4] {
    let rounded = colour.clamp(Vec4::ZERO, Vec4::splat(255.0)) + 8_388_608.0;
    let byte = |part: usize| rounded[part].to_bits() as u8;
    [byte(0), byte(1), byte(2), byte(3)]
}
