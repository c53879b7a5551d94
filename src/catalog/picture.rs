//! Reading the PNGs that sprites are cut from, and telling a picture from any other file.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::Sprite;
use crate::file::{self, FileError};

/// The largest side of a picture, in pixels.
const MAX_PICTURE_SIDE: u32 = 4096;

pub(crate) fn read_picture(path: &Path) -> Result<RgbaImage, FileError> {
    file::require_ordinary(path)?;
    let mut reader =
        ImageReader::with_format(Cursor::new(file::read_bytes(path)?), ImageFormat::Png);
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_PICTURE_SIDE);
    limits.max_image_height = Some(MAX_PICTURE_SIDE);
    reader.limits(limits);
    reader.decode().map(|picture| picture.into_rgba8()).map_err(|error| {
        let cause = match error {
            ImageError::Limits(_) => {
                format!("it is larger than the limit of {MAX_PICTURE_SIDE} pixels each way")
            }
            other => format!("it is not a whole PNG picture ({other})"),
        };
        FileError::content(path, cause)
    })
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

/// The pictures of one catalog, each read once.
#[derive(Default)]
pub(super) struct Pictures(BTreeMap<PathBuf, Option<Arc<RgbaImage>>>);

impl Pictures {
    /// The picture that holds all of `sprite`'s frames. Why there is none goes to `problems`.
    pub fn for_sprite(
        &mut self,
        folder: &Path,
        sprite: &Sprite,
        problems: &mut Vec<Arc<FileError>>,
    ) -> Option<Arc<RgbaImage>> {
        let path = file::referenced(folder, &sprite.image);
        let picture = self.0.entry(path.clone()).or_insert_with(|| {
            read_picture(&path).map_err(|error| problems.push(Arc::new(error))).ok().map(Arc::new)
        });
        let picture = picture.clone()?;
        let (width, height) = picture.dimensions();
        let outside = sprite.frames.iter().find(|frame| {
            frame.x.saturating_add(frame.width) > width
                || frame.y.saturating_add(frame.height) > height
        });
        let Some(frame) = outside else { return Some(picture) };
        let cause = format!(
            "it is {width}×{height} pixels, too small for the {}×{} frame at ({}, {})",
            frame.width, frame.height, frame.x, frame.y
        );
        if problems.iter().all(|earlier| earlier.path() != path) {
            problems.push(Arc::new(FileError::content(&path, cause)));
        }
        None
    }

    pub fn into_paths(self) -> impl Iterator<Item = PathBuf> {
        self.0.into_keys()
    }
}
