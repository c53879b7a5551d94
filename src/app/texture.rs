//! Turns the renderer's pixels into egui's images and textures.

use egui::{ColorImage, Pos2, Rect, TextureFilter, TextureOptions, pos2};

use crate::render::Picture;

/// The texture coordinates of a whole texture.
pub const FULL_UV: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
/// Pixels stay square when enlarged, and none is dropped when reduced.
pub const PIXEL_ART: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

pub fn from_picture(picture: &Picture) -> ColorImage {
    let size = [picture.width() as usize, picture.height() as usize];
    ColorImage::from_rgba_unmultiplied(size, picture.rgba())
}

pub fn from_rgba(image: &image::RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image)
}
