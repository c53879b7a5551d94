//! Decoding the PNGs that sprites are cut from, and telling a picture from any other file.

use std::io::Cursor;
use std::path::Path;

use image::{ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::Frame;
use crate::file::FileError;

/// The largest side of a picture, in pixels.
const MAX_PICTURE_SIDE: u32 = 4096;

/// The PNG of these `bytes`, which came from `path`.
pub(crate) fn decode_picture(path: &Path, bytes: &[u8]) -> Result<RgbaImage, FileError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_PICTURE_SIDE);
    limits.max_image_height = Some(MAX_PICTURE_SIDE);
    reader.limits(limits);
    let cause = match reader.decode() {
        Ok(picture) => return Ok(picture.into_rgba8()),
        Err(ImageError::Limits(_)) => {
            format!("it is larger than the limit of {MAX_PICTURE_SIDE} pixels each way")
        }
        Err(other) => format!("it is not a whole PNG picture ({other})"),
    };
    Err(FileError::content(path, cause))
}

/// Why `bytes`, which the file at `path` holds, must not be copied as a picture.
pub(crate) fn check_picture(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    // One that is too large to decode has a picture's header, at least.
    let decodes = || matches!(image::load_from_memory(bytes), Ok(_) | Err(ImageError::Limits(_)));
    match ImageFormat::from_path(path).is_ok() && decodes() {
        true => Ok(()),
        false => Err(FileError::content(path, "it is not a whole PNG, JPEG or WebP picture")),
    }
}

/// Refuses `picture`, which came from `path`, unless it holds all of `frames`.
pub(super) fn check_frames(
    path: &Path,
    picture: &RgbaImage,
    frames: &[Frame],
) -> Result<(), FileError> {
    let (width, height) = picture.dimensions();
    let outside = frames.iter().find(|frame| {
        frame.x.saturating_add(frame.width) > width || frame.y.saturating_add(frame.height) > height
    });
    let Some(frame) = outside else { return Ok(()) };
    let cause = format!(
        "it is {width}×{height} pixels, too small for the {}×{} frame at ({}, {})",
        frame.width, frame.height, frame.x, frame.y
    );
    Err(FileError::content(path, cause))
}
