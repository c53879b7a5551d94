//! What every source of art is read into: the frames of one thing, before anything is guessed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::catalog::{AnimationClip, Bitmap, SourceFrame, Strip, TerrainSet};
use crate::file::{AssetSource, FileError};
use crate::grid::Colour;

/// The most pictures of one import, and the most pixels in them all.
pub(super) const MAX_PICTURES: usize = 8192;
const MAX_PIXELS: u64 = 512 << 20;

/// One thing, or one terrain set. Each of its strips names its picture.
#[derive(Clone, Debug, Default)]
pub(super) struct Subject {
    pub name: String,
    pub clips: Vec<AnimationClip>,
    pub terrain: Option<TerrainSet>,
    pub hints: Hints,
}

/// What its source says of a [`Subject`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Hints {
    /// The size of its frames before they were trimmed, and where they are aligned.
    pub size: [u32; 2],
    pub anchor: Option<[i16; 2]>,
    /// The width and height of the isometric cell that it was drawn for.
    pub diamond: Option<[u32; 2]>,
    /// The colour that stands for transparency.
    pub clear: Option<Colour>,
}

/// A frame, or an animation, that has only a name to say what it belongs to.
#[derive(Clone, Debug)]
pub(super) struct NamedFrames {
    pub name: String,
    pub strips: Vec<Strip>,
    pub hints: Hints,
}

impl Subject {
    pub fn still(frames: NamedFrames) -> Self {
        let clips = vec![AnimationClip::new(AnimationClip::IDLE, frames.strips)];
        Self { name: frames.name, clips, terrain: None, hints: frames.hints }
    }

    pub fn has_state(&self, state: &str) -> bool {
        self.clips.iter().any(|clip| clip.state == state)
    }
}

/// The pictures of an import, by their paths from its folder.
#[derive(Default)]
pub(super) struct Pictures {
    pub files: BTreeMap<String, PictureFile>,
    pixels: u64,
}

pub(super) struct PictureFile {
    /// The file as it is, to be copied.
    pub bytes: Arc<[u8]>,
    pub bitmap: Arc<Bitmap>,
}

impl Pictures {
    /// The picture that a file in `folder` calls `name`, which is read if it hasn't been.
    pub fn read(&mut self, folder: &Path, name: &str) -> Result<Arc<Bitmap>, FileError> {
        if let Some(known) = self.files.get(name) {
            return Ok(known.bitmap.clone());
        }
        let path = AssetSource::disk().locate(folder, name)?;
        if self.files.len() == MAX_PICTURES || self.pixels > MAX_PIXELS {
            let millions = MAX_PIXELS / 1_000_000;
            let limit = format!("{MAX_PICTURES} pictures or {millions} million pixels");
            return Err(FileError::content(&path, format!("one import takes up to {limit}")));
        }
        let bytes = AssetSource::disk().read(&path)?;
        let bitmap = Arc::new(Bitmap::decode(&path, &bytes)?);
        self.pixels += bitmap.size().into_iter().map(u64::from).product::<u64>();
        self.files.insert(name.to_owned(), PictureFile { bytes, bitmap: bitmap.clone() });
        Ok(bitmap)
    }

    /// The first frame of `strip`, if its picture has been read and holds all of it.
    pub fn frame(&self, strip: &Strip) -> Option<SourceFrame> {
        let bitmap = &self.files.get(strip.image.as_ref()?)?.bitmap;
        let last = strip.frame(strip.count.checked_sub(1)?);
        (last.intersection(bitmap.whole()) == Some(last))
            .then(|| SourceFrame::new(bitmap.clone(), strip, 0))
    }
}
