//! The look of a kind that is drawn from the user's own picture.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use glam::Vec2;
use rustc_hash::FxHashSet;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{AnimationClip, DefinitionError, Facing, Frame, Strip, TerrainSet};
use crate::file::is_default;
use crate::grid::Colour;

/// The largest side of one frame, in the picture's pixels, and in widths of a cell's diamond.
const MAX_FRAME_SIDE: u32 = 4096;
const MAX_FRAME_CELLS: u32 = 16;

/// Frames cut from PNG, JPEG or WebP pictures. Nothing is added to them unless a field asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sprite {
    /// The picture of every frame that names none of its own. Like those, it is relative to the
    /// file that defines the kind, with `/` between folders.
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: String,
    /// The solid that the picture shows, which gives each pixel its depth.
    pub shape: Shape,
    /// How it looks at rest: one frame for every facing; or two, facing south and east; or four,
    /// facing south, east, north and west. With `clips` or a `terrain` it may have none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frames: Vec<Frame>,
    /// The pixel of a frame, from its top left, that lies on the middle of the element's foot.
    #[serde(default)]
    pub anchor: [i16; 2],
    /// How many of its pixels span a cell's diamond from left to right. It is drawn pixel for
    /// pixel where a cell is that wide.
    #[serde(default = "usual_cell_pixels", skip_serializing_if = "is_usual")]
    pub cell_pixels: u16,
    /// How many span it from top to bottom, if that isn't half as many. Without it, an upright
    /// picture keeps its proportions on cells of any shape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cell_height: Option<u16>,
    /// Whether frames are flipped left to right, top to bottom and, before both, about the diagonal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) flips: [bool; 3],
    /// The colour that stands for transparency.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) clear: Option<Colour>,
    /// Version 1 said so of floors that reach past their diamond, which now any may.
    #[serde(default, skip_serializing, rename = "overlaps")]
    _overlaps: IgnoredAny,
    /// Whether it is painted art, whose pixels blend when it is enlarged. Otherwise they stay square.
    #[serde(default, skip_serializing_if = "is_default")]
    pub smooth: bool,
    /// Whether it gets the dark outline that built-in art has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outlined: bool,
    /// Whether it is lit as built-in art is: in bands, and if it is ground, darker along walls and
    /// in patches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shaded: bool,
    /// Whether a facing that it lacks is the mirror image of one that it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirrors: bool,
    /// How thick a wall is, in units of which a cell is 32 wide. Without it, as a built-in one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thickness: Option<u8>,
    /// For ground, the kind whose surface or picture covers its sides where it drops.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sides: Option<String>,
    /// Its frames by state, facing and time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clips: Vec<AnimationClip>,
    /// The tiles that it and other kinds take by their neighbours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub terrain: Option<TerrainSet>,
}

fn usual_cell_pixels() -> u16 {
    Sprite::CELL_PIXELS
}

fn is_usual(cell_pixels: &u16) -> bool {
    *cell_pixels == Sprite::CELL_PIXELS
}

impl Sprite {
    pub(crate) const CELL_PIXELS: u16 = 64;
    /// What [`Self::cell_pixels`] can be.
    pub(crate) const SCALES: RangeInclusive<u16> = 8..=2048;
    pub(crate) const MAX_FRAMES: usize = 4096;
    pub(crate) const MAX_CLIPS: usize = 512;
    pub(crate) const MAX_THICKNESS: u8 = 32;

    /// A still sprite with these properties, for cells that are 64 pixels wide.
    pub fn new(
        image: impl Into<String>,
        shape: Shape,
        frames: Vec<Frame>,
        anchor: [i16; 2],
    ) -> Self {
        Self {
            image: image.into(),
            shape,
            frames,
            anchor,
            cell_pixels: Self::CELL_PIXELS,
            cell_height: None,
            flips: [false; 3],
            clear: None,
            _overlaps: IgnoredAny,
            smooth: false,
            outlined: false,
            shaded: false,
            mirrors: false,
            thickness: None,
            sides: None,
            clips: Vec::new(),
            terrain: None,
        }
    }

    /// How many of its pixels there are to each of the screen's, across and down, where a cell's
    /// diamond is this wide and high.
    pub(crate) fn span(&self, cell: Vec2) -> Vec2 {
        let across = f32::from(self.cell_pixels) / cell.x;
        // Tiles of 130×66 are as common as any: an odd half is rounded up.
        let is_rounded =
            (across * cell.y - f32::from(self.cell_pixels.div_ceil(4) * 2)).abs() < 0.01;
        let down = match self.cell_height {
            Some(height) => f32::from(height) / cell.y,
            None if self.shape == Shape::Upright || is_rounded => across,
            None => f32::from(self.cell_pixels) / 2.0 / cell.y,
        };
        Vec2::new(across, down)
    }

    /// Its clips, after those that `frames` stands for.
    pub(crate) fn all_clips(&self) -> Vec<Cow<'_, AnimationClip>> {
        let count = if self.frames.len() > 1 { 4 } else { self.frames.len() };
        // With two frames, a floor has each for the opposite facing too, turned half round.
        let count = if self.shape == Shape::Upright { count } else { self.frames.len() };
        let stills = self.frames.iter().cycle().zip(0..count as i32).map(|(&frame, nth)| {
            let facing = (count > 1).then(|| Facing::South.turned(-2 * nth));
            Cow::Owned(AnimationClip {
                facing,
                ..AnimationClip::new(AnimationClip::IDLE, vec![frame.into()])
            })
        });
        stills.chain(self.clips.iter().map(Cow::Borrowed)).collect()
    }

    /// All of its frames.
    pub(crate) fn strips(&self) -> impl Iterator<Item = Cow<'_, Strip>> {
        let stills = self.frames.iter().map(|&frame| Cow::Owned(frame.into()));
        stills.chain(self.listed_strips().map(Cow::Borrowed))
    }

    fn listed_strips(&self) -> impl Iterator<Item = &Strip> {
        let tiles = self.terrain.iter().flat_map(|set| &set.tiles).flat_map(|tile| &tile.frames);
        self.clips.iter().flat_map(|clip| &clip.frames).chain(tiles)
    }

    pub(crate) fn image_of<'a>(&'a self, strip: &'a Strip) -> &'a String {
        strip.image.as_ref().unwrap_or(&self.image)
    }

    /// Every path in it, as often as it is written.
    pub(crate) fn images(&self) -> impl Iterator<Item = &String> {
        let own = Some(&self.image).filter(|image| !image.is_empty());
        own.into_iter().chain(self.listed_strips().flat_map(|strip| &strip.image))
    }

    pub(crate) fn images_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let tiles = self.terrain.iter_mut().flat_map(|set| &mut set.tiles);
        let strips = self.clips.iter_mut().flat_map(|clip| &mut clip.frames);
        let strips = strips.chain(tiles.flat_map(|tile| &mut tile.frames));
        let own = Some(&mut self.image).filter(|image| !image.is_empty());
        own.into_iter().chain(strips.flat_map(|strip| &mut strip.image))
    }

    /// Each of its [`images`](Self::images) once.
    pub(crate) fn picture_names(&self) -> Vec<&String> {
        let mut seen = FxHashSet::default();
        self.images().filter(|&name| seen.insert(name)).collect()
    }

    /// This sprite as it is shortest to write: with its first picture as its own, and if it is a plain
    /// still, with `frames` in place of clips.
    pub(crate) fn shortened(mut self) -> Self {
        let first = self.images().next().cloned().unwrap_or_default();
        let tiles =
            self.terrain.iter_mut().flat_map(|set| &mut set.tiles).map(|tile| &mut tile.frames);
        for strip in self.clips.iter_mut().map(|clip| &mut clip.frames).chain(tiles).flatten() {
            strip.image.take_if(|image| *image == first);
        }
        self.image = first;
        let mut short = Self::new("", self.shape, Vec::new(), [0; 2]);
        short.frames = self.clips.iter().map(|clip| clip.frames[0].frame(0)).collect();
        if [1, 2, 4].contains(&short.frames.len())
            && short.all_clips().iter().map(|it| &**it).eq(&self.clips)
        {
            (self.frames, self.clips) = (short.frames, Vec::new());
        }
        self
    }

    pub(super) fn validate(&self) -> Result<(), DefinitionError> {
        let has_others = !self.clips.is_empty() || self.terrain.is_some();
        if !matches!((self.frames.len(), has_others), (1 | 2 | 4, _) | (0, true)) {
            return Err(DefinitionError::FrameCount(self.frames.len()));
        }
        let tiles = self.terrain.iter().flat_map(|set| &set.tiles).map(|tile| &tile.frames);
        let mut lists = self.clips.iter().map(|clip| &clip.frames).chain(tiles);
        if lists.any(|frames| frames.is_empty() || frames.iter().any(|strip| strip.count == 0)) {
            return Err(DefinitionError::EmptyClip);
        }
        let count: usize = self.strips().map(|strip| usize::from(strip.count)).sum();
        if count > Self::MAX_FRAMES || self.clips.len() > Self::MAX_CLIPS {
            return Err(DefinitionError::TooManyFrames);
        }
        if self.strips().any(|strip| self.image_of(&strip).is_empty()) {
            return Err(DefinitionError::NoImage);
        }
        self.terrain.iter().try_for_each(TerrainSet::validate)?;
        if self.thickness.is_some_and(|it| !(1..=Self::MAX_THICKNESS).contains(&it)) {
            return Err(DefinitionError::Thickness);
        }
        if !Self::SCALES.contains(&self.cell_pixels) {
            return Err(DefinitionError::CellPixels);
        }
        if self.cell_height.is_some_and(|it| !Self::SCALES.contains(&it.saturating_mul(2))) {
            return Err(DefinitionError::CellHeight);
        }
        let least = self.cell_height.map_or(self.cell_pixels, |it| self.cell_pixels.min(2 * it));
        let fitting = (MAX_FRAME_CELLS * u32::from(least)).min(MAX_FRAME_SIDE);
        let most = if self.shape == Shape::Texture { MAX_FRAME_SIDE } else { fitting };
        let fits = |strip: Cow<Strip>| strip.drawn_size().iter().all(|it| (1..=most).contains(it));
        if self.strips().all(fits) { Ok(()) } else { Err(DefinitionError::FrameSize { most }) }
    }
}

/// The solid that a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// A flat diamond, drawn in isometric. It may reach past its cell, as a slab's edge or tall
    /// grass does.
    Floor,
    /// A square texture of any size, stretched over the ground or over a wall's faces.
    Texture,
    /// A thin wall along its edge, drawn in isometric. One frame is mirrored as the edge needs.
    Wall,
    /// A box as large as the kind's footprint and height, drawn in isometric.
    Box,
    /// A card that stands on its anchor and faces the viewer.
    Upright,
    /// A wall or a door that is drawn on a tile of its whole cell, within the cell and against
    /// its edge. The anchor is the middle of the cell.
    WallTile,
}
