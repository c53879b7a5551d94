//! The choices that writing a file offers. Each format lists the ones that it takes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Format, Progress};
use crate::dungeon::{Dungeon, RoomLabel};
use crate::file::Guard;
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
    /// The part of the map to write, on the storeys that it goes [through](Area::through).
    pub region: Option<Area>,
    /// The level of the only storey to write.
    pub storey: Option<i32>,
    /// Whether to show the numbers and names of rooms. They are shown unless this says otherwise.
    pub labels: Option<bool>,
    /// Whether to leave out what players mustn't see: secret doors and the rooms behind them,
    /// traps, figures, notes and routes.
    pub player: bool,
    /// A PDF's paper.
    pub paper: Option<Paper>,
    /// Whether a PDF is a battle mat, at one inch a cell, instead of a one-page plan.
    pub mat: bool,
    /// Whether a PDF is a battle mat with the painted art, instead of the line drawing.
    pub painted: bool,
    /// Which tiles a tileset holds. Unless this says otherwise, a project has [`Tiles::Used`], a
    /// Lua file [`Tiles::Fixed`], and a Tiled map [`Tiles::All`].
    pub tiles: Option<Tiles>,
    /// Keep a clone, to watch the writing or to cancel it from another thread.
    pub progress: Progress,
    pub(crate) guard: Guard,
    pub(crate) is_dry_run: bool,
    /// Whether links go on naming the same files, as in a map that is saved and not exported.
    pub(crate) keeps_links: bool,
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

/// Which tiles the tileset of an export holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tiles {
    /// Those that are used, packed into a small picture. Their ids stay when the export is written
    /// again to the same place.
    Used,
    /// Those that are used, under the ids that they have among all, with the others left blank.
    Fixed,
    /// Those of every kind, to paint with in Tiled.
    All,
}

impl Tiles {
    /// What an export in `format` has, unless it is told otherwise. A map that Tiled opens may be
    /// painted on, and games may count on the ids in a level that is exported alone.
    pub(crate) fn usual(format: &Format, is_project: bool) -> Self {
        match format.is_readable() {
            _ if is_project => Self::Used,
            true => Self::All,
            false => Self::Fixed,
        }
    }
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
    Painted,
    Storey,
    Labels,
    Tiles,
}

/// What errors and warnings call the options. A front end with names of its own for them, as the
/// command line has, puts those in [`Options::names`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OptionNames {
    /// In the order of [`Setting`].
    pub settings: &'static [&'static str; 13],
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
            "painted art",
            "a storey",
            "room labels",
            "a choice of tiles",
        ];
        Self { settings, isometric: "the isometric view", top_down: "the top-down view" }
    }
}

/// Options that can't be met, by their [names](OptionNames).
#[derive(Debug, thiserror::Error)]
pub(super) enum OptionError {
    #[error("{0} from {min} to {max} is not all on the {2} map", min = .1.min(), max = .1.max())]
    Region(&'static str, Area, Size),
    #[error("{0} must be from 1 to {MAX_CELL_PIXELS}, not {1}")]
    CellPixels(&'static str, u32),
    #[error("{0} must be from 1/256 to {MAX_SCALE}, not {1}")]
    Scale(&'static str, f32),
    #[error("{0} goes with {1}")]
    GoesWith(&'static str, &'static str),
    #[error("{0} is not on storey {1}")]
    RegionElsewhere(&'static str, i32),
    #[error("{whose} has no storey {level}, only {}", storeys(.levels))]
    NoStorey { whose: &'static str, level: i32, levels: RangeInclusive<i32> },
}

fn storeys(levels: &RangeInclusive<i32>) -> String {
    match levels.clone().into_inner() {
        (lowest, highest) if lowest == highest => format!("storey {lowest}"),
        (lowest, highest) => format!("the storeys from {lowest} to {highest}"),
    }
}

impl Options {
    /// The part of `dungeon` to write, or why it isn't one.
    pub(super) fn region_of(&self, dungeon: &Dungeon) -> Result<Area, OptionError> {
        let (grid, name) = (dungeon.grid(), self.name(Setting::Region));
        let (size, region) = (grid.size(), self.region.unwrap_or(grid.area()));
        if size.area().intersection(region.on(0)) != Some(region.on(0)) {
            return Err(OptionError::Region(name, region.on(0), size));
        }
        let wanted = self.storey.map_or(region, |level| region.on(level));
        let level = wanted.min().level;
        if self.region.is_some() && !region.levels().contains(&level) {
            return Err(OptionError::RegionElsewhere(name, level));
        }
        let whose = if self.player { "the players' copy" } else { "the map" };
        let lacking = OptionError::NoStorey { whose, level, levels: grid.levels() };
        grid.area().intersection(wanted).ok_or(lacking)
    }

    /// The labels of `dungeon` that are to be shown in `area`.
    pub(super) fn labels_in(&self, dungeon: &Dungeon, area: Area) -> Vec<RoomLabel> {
        let mut labels = dungeon.room_labels();
        labels.retain(|label| self.labels != Some(false) && area.contains(label.cell));
        labels
    }

    pub(super) fn is_mat(&self) -> bool {
        self.mat || self.painted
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
            (Setting::Painted, self.painted),
            (Setting::Storey, self.storey.is_some()),
            (Setting::Labels, self.labels.is_some()),
            (Setting::Tiles, self.tiles.is_some()),
        ]
        .into_iter()
        .filter_map(|(setting, is_set)| is_set.then_some(setting))
    }
}
