//! The look of a kind that is drawn from the user's own picture.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::FieldError;
use crate::file::is_default;
use crate::grid::Colour;

/// The largest side of one frame, in the picture's pixels, and as it is drawn at 1:1.
const MAX_FRAME_SIDE: u32 = 2048;
const MAX_DRAWN_SIDE: u32 = 512;

/// Frames cut from a PNG.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sprite {
    /// The PNG, relative to the file that defines the kind, with `/` between folders.
    pub image: String,
    /// The solid that the picture shows, which gives each pixel its depth.
    pub shape: Shape,
    /// One frame for every facing; or two, facing south and east; or four, facing south, east,
    /// north and west.
    pub frames: Vec<Frame>,
    /// The pixel of a frame, from its top left, that lies on the middle of the element's foot.
    pub anchor: [i16; 2],
    /// How many of its pixels span a cell's diamond from left to right. The usual 64 is 1:1.
    #[serde(default = "usual_cell_pixels", skip_serializing_if = "is_usual")]
    pub cell_pixels: u16,
    /// How many span it from top to bottom, where that isn't half as many.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) cell_height: Option<u16>,
    /// Whether frames are flipped left to right, top to bottom and, before both, about the diagonal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) flips: [bool; 3],
    /// The colour that stands for transparency.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) clear: Option<Colour>,
    /// Whether a floor is drawn past its diamond, over the floors behind and under those in front.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) overlaps: bool,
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

    /// A sprite with these properties, drawn at 1:1.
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
            overlaps: false,
        }
    }

    /// Its pixels to each of the isometric canvas, across and down.
    pub(crate) fn scale(&self) -> [f32; 2] {
        let across = f32::from(self.cell_pixels);
        let down = self.cell_height.map_or(across, |height| 2.0 * f32::from(height));
        [across, down].map(|pixels| pixels / f32::from(Self::CELL_PIXELS))
    }

    pub(super) fn validate(&self) -> Result<(), FieldError> {
        if ![1, 2, 4].contains(&self.frames.len()) {
            return Err(FieldError::FrameCount(self.frames.len()));
        }
        if !Self::SCALES.contains(&self.cell_pixels) {
            return Err(FieldError::CellPixels);
        }
        if self.cell_height.is_some_and(|it| !Self::SCALES.contains(&it.saturating_mul(2))) {
            return Err(FieldError::CellHeight);
        }
        let [across, down] = self.scale();
        let fitting = (MAX_DRAWN_SIDE as f32 * across.min(down)) as u32;
        let most =
            if self.shape == Shape::Texture { MAX_FRAME_SIDE } else { fitting.min(MAX_FRAME_SIDE) };
        let fits =
            |frame: &Frame| [frame.width, frame.height].iter().all(|it| (1..=most).contains(it));
        if self.frames.iter().all(fits) { Ok(()) } else { Err(FieldError::FrameSize { most }) }
    }
}

/// A rectangle of a picture, in pixels from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// Its left side.
    pub x: u32,
    /// Its top.
    pub y: u32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}

impl Frame {
    /// A pixel that is clearer than this is not drawn, and any other is solid.
    pub(crate) const LEAST_ALPHA: u8 = 128;
}

/// The solid that a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// A flat diamond, drawn in isometric.
    Floor,
    /// A square texture of any size, stretched over the ground or over a wall's faces.
    Texture,
    /// A thin wall along its edge, drawn in isometric. One frame is mirrored as the edge needs.
    Wall,
    /// A box as large as the kind's footprint and height, drawn in isometric.
    Box,
    /// A card that stands on its anchor and faces the viewer.
    Upright,
}
