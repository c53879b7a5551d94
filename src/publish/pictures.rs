//! The pictures of a bundle. Each is written anew, with the frames that the game uses and nothing
//! else: no other frame, and none of the names, places and thumbnails that programs put in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bundle::Files;
use super::names::Names;
use crate::catalog::{Bitmap, Frame};
use crate::file::{self, FileError};

#[derive(Default)]
pub(super) struct Pictures<'a> {
    /// By their real paths.
    all: BTreeMap<PathBuf, Picture<'a>>,
    names: Names,
}

struct Picture<'a> {
    name: String,
    bitmap: &'a Bitmap,
    frames: FxHashSet<Frame>,
}

impl<'a> Pictures<'a> {
    /// Notes that these `frames` of the picture at `path` are used, and gives its name in the bundle.
    pub fn add(
        &mut self,
        path: &Path,
        bitmap: &'a Bitmap,
        frames: impl IntoIterator<Item = Frame>,
    ) -> String {
        let picture = self.all.entry(file::resolved(path)).or_insert_with(|| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = format!("art/{}", self.names.claim(&stem, ".picture"));
            Picture { name, bitmap, frames: FxHashSet::default() }
        });
        picture.frames.extend(frames.into_iter().filter_map(|it| it.intersection(bitmap.whole())));
        picture.name.clone()
    }

    /// The real paths of the pictures that were added.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.all.keys()
    }

    pub fn files(&self) -> Result<Files, FileError> {
        let file = |(path, picture): (&PathBuf, &Picture)| {
            let content = match picture.as_jpeg(path) {
                Some(jpeg) => jpeg,
                None => picture.to_png().map_err(|cause| FileError::content(path, cause))?,
            };
            Ok((picture.name.clone(), Arc::from(content)))
        };
        self.all.par_iter().map(file).collect()
    }
}

impl Picture<'_> {
    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let [width, height] = self.bitmap.size();
        let mut pixels = vec![[0; 4]; width as usize * height as usize];
        for frame in &self.frames {
            for y in frame.y..frame.bottom() {
                for x in frame.x..frame.right() {
                    pixels[y as usize * width as usize + x as usize] = self.bitmap.pixel(x, y);
                }
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        let indexed = indexed(&pixels);
        encoder.set_color(png::ColorType::Rgba);
        if let Some((palette, _)) = &indexed {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_filter(png::Filter::NoFilter);
            encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|it| &it[..3]).copied()));
            encoder.set_trns(Vec::from_iter(palette.iter().map(|it| it[3])));
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(indexed.as_ref().map_or(pixels.as_flattened(), |it| &it.1))?;
        writer.finish()?;
        Ok(file)
    }

    /// A photograph that is used whole would be many times larger as a PNG.
    fn as_jpeg(&self, path: &Path) -> Option<Vec<u8>> {
        let whole = self.bitmap.whole();
        self.frames.contains(&whole).then(|| file::require_ordinary(path).ok())??;
        let bare = bare_jpeg(&file::read_bytes(path).ok()?)?;
        let again = Bitmap::decode(path, &bare).ok().filter(|it| it.whole() == whole)?;
        let is_same = |y| (0..whole.width).all(|x| again.pixel(x, y) == self.bitmap.pixel(x, y));
        (0..whole.height).all(is_same).then_some(bare)
    }
}

/// The colours of `pixels` and each one's place among them, if there are no more than 256.
fn indexed(pixels: &[[u8; 4]]) -> Option<(Vec<[u8; 4]>, Vec<u8>)> {
    let (mut palette, mut places) = (Vec::new(), FxHashMap::default());
    let indices = pixels.iter().map(|&pixel| {
        let place = places.entry(pixel).or_insert_with(|| {
            palette.push(pixel);
            palette.len() - 1
        });
        u8::try_from(*place).ok()
    });
    let indices = indices.collect::<Option<_>>()?;
    Some((palette, indices))
}

/// `file` without its comments, its applications' segments and whatever follows its end, if it is a JPEG.
fn bare_jpeg(file: &[u8]) -> Option<Vec<u8>> {
    const START: [u8; 2] = [0xff, 0xd8];
    const END: [u8; 2] = [0xff, 0xd9];
    const SCAN: u8 = 0xda;
    const COMMENT: u8 = 0xfe;
    /// It says how the colours are stored.
    const ADOBE: u8 = 0xee;
    let (mut rest, mut bare) = (file.strip_prefix(&START)?, START.to_vec());
    loop {
        let &[0xff, marker, high, low] = rest.first_chunk()? else { return None };
        if marker == SCAN {
            bare.extend(&rest[..rest.windows(2).position(|it| it == END)? + END.len()]);
            return Some(bare);
        }
        let segment;
        (segment, rest) =
            rest.split_at_checked(2 + usize::from(u16::from_be_bytes([high, low])))?;
        if marker == ADOBE || !matches!(marker, 0xe0..=0xef | COMMENT) {
            bare.extend(segment);
        }
    }
}
