//! The choices that writing a file offers. Each format lists the ones that it takes.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::dungeon::Dungeon;
use crate::file::{Batch, FileError, Guard};
use crate::grid::{Area, Size};
use crate::render::View;

pub(crate) const MAX_CELL_PIXELS: u32 = 1024;
pub(super) const MAX_SCALE: f32 = 16.0;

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
    pub(crate) is_dry_run: bool,
    pub(crate) names: OptionNames,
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

/// One of the fields of [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    View,
    Scale,
    CellPixels,
    Light,
    Grid,
    Region,
    Player,
    Paper,
    Mat,
}

/// What errors and warnings call the options. A front end with names of its own for them, as the
/// command line has, puts those in [`Options::names`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OptionNames {
    /// In the order of [`Setting`].
    pub settings: &'static [&'static str; 9],
    pub isometric: &'static str,
    pub top_down: &'static str,
}

impl Default for OptionNames {
    fn default() -> Self {
        let settings = &[
            "a view",
            "a scale",
            "a cell size",
            "lighting",
            "grid lines",
            "a region",
            "a players' copy",
            "a paper size",
            "a battle mat",
        ];
        Self { settings, isometric: "the isometric view", top_down: "the top-down view" }
    }
}

/// Options that can't be met. Each starts with the [name](OptionNames) of the one concerned.
#[derive(Debug, thiserror::Error)]
pub(super) enum OptionError {
    #[error("{0} from {min} to {max} is not all on the {2} map", min = .1.min(), max = .1.max())]
    Region(&'static str, Area, Size),
    #[error("{0} must be from 1 to {MAX_CELL_PIXELS}, not {1}")]
    CellPixels(&'static str, u32),
    #[error("{0} must be from 1/256 to {MAX_SCALE}, not {1}")]
    Scale(&'static str, f32),
    #[error("{0} goes with {1}")]
    OtherView(&'static str, &'static str),
}

impl Options {
    /// Where a writer puts its files. A dry run runs nothing that is given to it, so warnings
    /// must be found outside, and slow work is best done inside.
    pub(super) fn batch(&self, path: &Path) -> Result<Batch, FileError> {
        Batch::new(path, self.guard.clone(), self.is_dry_run)
    }

    /// The part of `dungeon` to write, or why it isn't one.
    pub(super) fn region_of(&self, dungeon: &Dungeon) -> Result<Area, OptionError> {
        let size = dungeon.grid().size();
        match self.region {
            None => Ok(size.area()),
            Some(region) if size.area().intersection(region) == Some(region) => Ok(region),
            Some(region) => Err(OptionError::Region(self.name(Setting::Region), region, size)),
        }
    }

    /// The side of a cell from above, or why it can't be that.
    pub(super) fn cell_pixels_or(&self, usual: u32) -> Result<u16, OptionError> {
        match self.cell_pixels.unwrap_or(usual) {
            pixels @ 1..=MAX_CELL_PIXELS => Ok(pixels as u16),
            pixels => Err(OptionError::CellPixels(self.name(Setting::CellPixels), pixels)),
        }
    }

    pub(super) fn name(&self, setting: Setting) -> &'static str {
        self.names.settings[setting as usize]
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
