//! A finished picture.

use std::path::Path;

use glam::UVec2;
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
        let all = Bounds { max: self.size.as_ivec2(), ..Bounds::default() };
        let shown = all.pixels().zip(&self.pixels).filter(|(_, pixel)| pixel[3] > 0);
        let Some(kept) = Bounds::around(shown.map(|(at, _)| at)) else { return self };
        let pixels = kept.pixels().filter_map(|at| self.pixel(at.x as u32, at.y as u32));
        Self { size: kept.size().as_uvec2(), pixels: pixels.collect() }
    }
}
