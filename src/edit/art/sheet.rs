//! The picture that is being imported, and what can be told from its pixels.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

use crate::catalog::{Frame, decode_picture};
use crate::file::{AssetSource, FileError};

/// A PNG of one frame or of many.
pub struct SpriteSheet {
    pub(super) path: PathBuf,
    /// The file as it is, to be copied.
    pub(super) bytes: Arc<[u8]>,
    pub(super) picture: Arc<RgbaImage>,
}

impl SpriteSheet {
    pub(super) fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = AssetSource::disk().read(path)?;
        let picture = Arc::new(decode_picture(path, &bytes)?);
        let sheet = Self { path: path.to_owned(), bytes, picture };
        match sheet.content(sheet.whole()) {
            Some(_) => Ok(sheet),
            None => Err(FileError::content(path, "it is clear all over, so nothing would show")),
        }
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.picture.dimensions().into()
    }

    /// Red, green, blue and alpha for each pixel, row by row.
    pub fn rgba(&self) -> &[u8] {
        self.picture.as_raw()
    }

    /// Its file's name, less the extension.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn whole(&self) -> Frame {
        let [width, height] = self.size();
        Frame { x: 0, y: 0, width, height }
    }

    pub(super) fn is_solid(&self, [x, y]: [u32; 2]) -> bool {
        self.picture.get_pixel(x, y)[3] >= Frame::LEAST_ALPHA
    }

    /// Whether each pixel of `frame` is solid, with its place in the frame.
    fn mask(&self, frame: Frame) -> impl Iterator<Item = ([u32; 2], bool)> {
        let places = (0..frame.height).flat_map(move |y| (0..frame.width).map(move |x| [x, y]));
        places.map(move |[x, y]| ([x, y], self.is_solid([frame.x + x, frame.y + y])))
    }

    pub(super) fn is_blank(&self, frame: Frame) -> bool {
        self.mask(frame).all(|(_, is_solid)| !is_solid)
    }

    pub(super) fn is_filled(&self, frame: Frame) -> bool {
        self.mask(frame).all(|(_, is_solid)| is_solid)
    }

    /// The rectangle round what `frame` shows, counted from the frame's top left.
    pub(super) fn content(&self, frame: Frame) -> Option<Frame> {
        let solid = self.mask(frame).filter(|(_, is_solid)| *is_solid);
        solid.map(|([x, y], _)| Frame { x, y, width: 1, height: 1 }).reduce(around)
    }

    /// Whether `frame` shows a floor tile: a diamond of its whole width and half as high, which
    /// may have an edge below it.
    pub(super) fn is_floor_tile(&self, frame: Frame) -> bool {
        let Some(content) = self.content(frame) else { return false };
        let (half, top) = (frame.width as f32 / 2.0, content.y as f32);
        let thickness = content.height as f32 - half;
        let misfits = self.mask(frame).filter(|&([x, y], is_solid)| {
            let (inset, down) = ((x as f32 + 0.5 - half).abs() / 2.0, y as f32 + 0.5 - top);
            is_solid != (inset..half + thickness - inset).contains(&down)
        });
        (-2.0..half * 0.6).contains(&thickness) && (misfits.count() as f32) < half * half * 0.12
    }
}

/// The rectangle round both.
pub(super) fn around(one: Frame, other: Frame) -> Frame {
    let (x, y) = (one.x.min(other.x), one.y.min(other.y));
    let right = (one.x + one.width).max(other.x + other.width);
    let bottom = (one.y + one.height).max(other.y + other.height);
    Frame { x, y, width: right - x, height: bottom - y }
}
