//! Decoding the pictures that sprites are cut from, and telling a picture from any other file.

use std::io::Cursor;
use std::path::Path;

use image::{ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage, imageops};

use super::Frame;
use crate::file::FileError;

/// The largest side of a picture, and the most pixels in one.
const MAX_PICTURE_SIDE: u32 = 16_384;
const MAX_PICTURE_PIXELS: u64 = 32 << 20;
const NOT_A_PICTURE: &str = "it is not a whole PNG, JPEG, WebP, BMP or GIF picture";

/// A decoded picture. Its clear margins take no memory.
#[derive(derive_more::Debug)]
#[debug("Bitmap({}×{})", size[0], size[1])]
pub struct Bitmap {
    size: [u32; 2],
    /// Where `pixels` lie in the whole.
    kept: Frame,
    pixels: RgbaImage,
}

impl From<RgbaImage> for Bitmap {
    fn from(pixels: RgbaImage) -> Self {
        let (width, height) = pixels.dimensions();
        let whole =
            Self { size: [width, height], kept: Frame { x: 0, y: 0, width, height }, pixels };
        let kept =
            whole.content(whole.kept, 1).unwrap_or(Frame { x: 0, y: 0, width: 0, height: 0 });
        if kept == whole.kept {
            return whole;
        }
        let pixels = imageops::crop_imm(&whole.pixels, kept.x, kept.y, kept.width, kept.height);
        Self { size: whole.size, kept, pixels: pixels.to_image() }
    }
}

impl Bitmap {
    /// The PNG, JPEG, WebP, BMP or GIF picture of these `bytes`, which came from `path`.
    pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let decode = || {
            let decoder =
                ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
            let (width, height) = decoder.dimensions();
            let fits = width.max(height) <= MAX_PICTURE_SIDE
                && u64::from(width) * u64::from(height) <= MAX_PICTURE_PIXELS;
            fits.then(|| image::DynamicImage::from_decoder(decoder)).transpose()
        };
        let cause = match decode() {
            Ok(Some(picture)) => return Ok(picture.into_rgba8().into()),
            Ok(None) | Err(ImageError::Limits(_)) => format!(
                "it is larger than the limit of {MAX_PICTURE_SIDE} pixels each way, or {} million \
                 in all",
                MAX_PICTURE_PIXELS / 1_000_000
            ),
            Err(other) => format!("{NOT_A_PICTURE} ({other})"),
        };
        Err(FileError::content(path, cause))
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// All of it.
    pub fn whole(&self) -> Frame {
        Frame { x: 0, y: 0, width: self.size[0], height: self.size[1] }
    }

    /// Red, green, blue and straight alpha. It is clear outside the picture.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let (x, y) = (x.wrapping_sub(self.kept.x), y.wrapping_sub(self.kept.y));
        self.pixels.get_pixel_checked(x, y).map_or([0; 4], |pixel| pixel.0)
    }

    /// The rectangle round the pixels `within` that are at least this opaque.
    pub fn content(&self, within: Frame, least_alpha: u8) -> Option<Frame> {
        let (area, kept) = (within.intersection(self.kept)?, self.kept);
        let pixels = self.pixels.as_raw().as_chunks::<4>().0;
        let rows = (area.y..area.y + area.height).filter_map(|y| {
            let start = (y - kept.y) as usize * kept.width as usize + (area.x - kept.x) as usize;
            let row = &pixels[start..][..area.width as usize];
            let shows = |pixel: &[u8; 4]| pixel[3] >= least_alpha;
            let (first, last) = (row.iter().position(shows)?, row.iter().rposition(shows)?);
            Some(Frame { x: area.x + first as u32, y, width: (last - first) as u32 + 1, height: 1 })
        });
        rows.reduce(Frame::union)
    }
}

/// Why `bytes`, which the file at `path` holds, must not be copied as a picture.
pub(crate) fn check_picture(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    // One that is too large to decode has a picture's header, at least.
    let decodes = || matches!(image::load_from_memory(bytes), Ok(_) | Err(ImageError::Limits(_)));
    match ImageFormat::from_path(path).is_ok() && decodes() {
        true => Ok(()),
        false => Err(FileError::content(path, NOT_A_PICTURE)),
    }
}

/// Refuses `picture`, which came from `path`, unless it holds all of `frames`.
pub(super) fn check_frames(
    path: &Path,
    picture: &Bitmap,
    mut frames: impl Iterator<Item = Frame>,
) -> Result<(), FileError> {
    let [width, height] = picture.size();
    let outside = frames.find(|frame| frame.right() > width || frame.bottom() > height);
    let Some(frame) = outside else { return Ok(()) };
    let cause = format!(
        "it is {width}×{height} pixels, too small for the {}×{} frame at ({}, {})",
        frame.width, frame.height, frame.x, frame.y
    );
    Err(FileError::content(path, cause))
}
