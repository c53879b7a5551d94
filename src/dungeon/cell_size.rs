//! The size in pixels that a dungeon's cells are drawn at.

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// The width and height of a cell's diamond in pixels, at 1:1. From above, a cell is a square of
/// half that width. Files hold it as `(256, 128)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[display("{width}×{height}")]
#[serde(try_from = "(u32, u32)", into = "(u32, u32)")]
pub struct CellSize {
    width: u16,
    height: u16,
}

/// A size that no cell can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a cell can't be {width}×{height} pixels: it is from {} to {} wide, and from an eighth of \
     that to twice that high",
    CellSize::MIN_WIDTH,
    CellSize::MAX_WIDTH
)]
pub struct CellSizeError {
    width: u32,
    height: u32,
}

impl CellSize {
    /// The least width.
    pub const MIN_WIDTH: u32 = 8;
    /// The greatest width.
    pub const MAX_WIDTH: u32 = 1024;

    /// This size, if it is within the limits.
    pub fn new(width: u32, height: u32) -> Result<Self, CellSizeError> {
        let fits = (Self::MIN_WIDTH..=Self::MAX_WIDTH).contains(&width)
            && (width.div_ceil(8)..=2 * width).contains(&height);
        let size = Self { width: width as u16, height: height as u16 };
        if fits { Ok(size) } else { Err(CellSizeError { width, height }) }
    }

    /// From the diamond's left tip to its right.
    pub fn width(self) -> u32 {
        self.width.into()
    }

    /// From its top tip to its bottom.
    pub fn height(self) -> u32 {
        self.height.into()
    }

    /// The same shape at the width that is nearest to `width`.
    pub(crate) fn with_width(self, width: u32) -> Self {
        let width = width.clamp(Self::MIN_WIDTH, Self::MAX_WIDTH);
        let height = (self.height() * width).div_ceil(self.width());
        Self::new(width, height).unwrap_or(self)
    }
}

/// 64×32, at which the built-in art was drawn.
impl Default for CellSize {
    fn default() -> Self {
        Self { width: 64, height: 32 }
    }
}

impl TryFrom<(u32, u32)> for CellSize {
    type Error = CellSizeError;

    fn try_from((width, height): (u32, u32)) -> Result<Self, CellSizeError> {
        Self::new(width, height)
    }
}

impl From<CellSize> for (u32, u32) {
    fn from(size: CellSize) -> Self {
        (size.width(), size.height())
    }
}
