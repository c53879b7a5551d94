//! The choices that writing a file offers. Each format lists the ones that it takes.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::dungeon::Dungeon;
use crate::file::{Batch, FileError, Guard};
use crate::grid::Area;
use crate::render::View;

pub(crate) const MAX_CELL_PIXELS: u32 = 1024;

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
    /// Whether to leave out what players mustn't see: secret doors and the rooms behind them,
    /// traps, figures, notes and routes.
    pub player: bool,
    /// A PDF's paper.
    pub paper: Option<Paper>,
    /// Whether a PDF is a battle mat, at one inch a cell, instead of a one-page plan.
    pub mat: bool,
    /// Keep a clone, to watch the writing or to cancel it from another thread.
    pub progress: Progress,
    pub(crate) guard: Guard,
    pub(crate) is_rehearsal: bool,
}

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Paper {
    /// 210×297 mm.
    #[default]
    A4,
    /// 8½×11 inches.
    Letter,
}

/// One of the [`Options`]. It displays as the command line spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub(crate) enum Setting {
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
    /// [`Options::player`].
    Player,
    /// [`Options::paper`].
    Paper,
    /// [`Options::mat`].
    Mat,
}

impl Options {
    /// Where a writer puts its files. A rehearsal runs nothing that is given to it, so warnings
    /// must be found outside, and slow work is best done inside.
    pub(super) fn batch(&self, path: &Path) -> Result<Batch, FileError> {
        Batch::new(path, self.guard.clone(), self.is_rehearsal)
    }

    /// The part of `dungeon` to write, or why it isn't one.
    pub(super) fn region_of(&self, dungeon: &Dungeon) -> Result<Area, String> {
        let size = dungeon.grid().size();
        match self.region {
            None => Ok(size.area()),
            Some(region) if size.area().intersection(region) == Some(region) => Ok(region),
            Some(region) => Err(format!(
                "--region from {} to {} is not all on the {size} map",
                region.min(),
                region.max()
            )),
        }
    }

    /// The side of a cell from above, or why it can't be that.
    pub(super) fn cell_pixels_or(&self, usual: u32) -> Result<u16, String> {
        match self.cell_pixels.unwrap_or(usual) {
            pixels @ 1..=MAX_CELL_PIXELS => Ok(pixels as u16),
            pixels => {
                Err(format!("--cell-pixels must be from 1 to {MAX_CELL_PIXELS}, not {pixels}"))
            }
        }
    }

    /// Those that are set.
    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        let Self { view, scale, cell_pixels, light, grid, region, player, paper, mat, .. } = self;
        [
            (Setting::View, view.is_some()),
            (Setting::Scale, scale.is_some()),
            (Setting::CellPixels, cell_pixels.is_some()),
            (Setting::Light, light.is_some()),
            (Setting::Grid, *grid),
            (Setting::Region, region.is_some()),
            (Setting::Player, *player),
            (Setting::Paper, paper.is_some()),
            (Setting::Mat, *mat),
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
            Self::Player => "--player",
            Self::Paper => "--paper",
            Self::Mat => "--mat",
        })
    }
}
