//! The choices that writing a file offers. Each format lists the ones that it takes.

use std::fmt;

use super::Progress;
use crate::file::Batch;
use crate::grid::Area;
use crate::render::View;

/// How to write a file. What is left unset takes the format's default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The format's name or usual extension, where the file's own extension doesn't say.
    pub format: Option<String>,
    /// Isometric or top-down.
    pub view: Option<View>,
    /// How much an isometric picture is enlarged.
    pub scale: Option<f32>,
    /// The side of a cell in a top-down picture, in pixels.
    pub cell_pixels: Option<u32>,
    /// Torch light and shadow if true, or even light if false.
    pub light: Option<bool>,
    /// Whether to draw grid lines.
    pub grid: bool,
    /// The part of the map to write.
    pub region: Option<Area>,
    /// Keep a clone, to watch the writing or to cancel it from another thread.
    pub progress: Progress,
    pub(crate) is_rehearsal: bool,
}

/// One of the [`Options`]. It displays as the command line spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`Options::view`].
    View,
    /// [`Options::scale`].
    Scale,
    /// [`Options::cell_pixels`].
    CellPixels,
    /// [`Options::light`].
    Light,
    /// [`Options::grid`].
    Grid,
    /// [`Options::region`].
    Region,
}

impl Options {
    /// Where a writer puts its files. A rehearsal runs nothing that is given to it, so warnings
    /// must be found outside, and slow work is best done inside.
    pub(super) fn batch(&self) -> Batch {
        Batch::new(self.is_rehearsal)
    }

    /// Those that are set.
    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        let Self { view, scale, cell_pixels, light, grid, region, .. } = self;
        [
            (Setting::View, view.is_some()),
            (Setting::Scale, scale.is_some()),
            (Setting::CellPixels, cell_pixels.is_some()),
            (Setting::Light, light.is_some()),
            (Setting::Grid, *grid),
            (Setting::Region, region.is_some()),
        ]
        .into_iter()
        .filter_map(|(setting, is_set)| is_set.then_some(setting))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::View => "--view",
            Self::Scale => "--scale",
            Self::CellPixels => "--cell-pixels",
            Self::Light => "--light",
            Self::Grid => "--grid",
            Self::Region => "--region",
        })
    }
}
