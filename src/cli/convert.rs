//! `undercroft convert`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use super::{Failure, Report, arguments};
use crate::format::{Format, OptionNames, Options, Paper};
use crate::grid::Area;
use crate::render::View;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft convert lair.ron lair.tmx
  undercroft convert lair.ron lair.dd2vtt --player
  undercroft convert lair.ron lair.png --view top --grid
  undercroft convert lair.ron lair.pdf --mat --paper letter")]
pub(super) struct Arguments {
    /// The dungeon to read
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The output format, where the extension doesn't say
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// Isometric or top-down
    #[arg(long, ignore_case = true)]
    view: Option<ViewName>,
    /// How much an isometric picture is enlarged
    #[arg(long, value_name = "N", value_parser = scale)]
    scale: Option<f32>,
    /// The side of a cell in a top-down picture, in pixels
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    cell_pixels: Option<u32>,
    /// Torch light and shadow, or even light
    #[arg(long, ignore_case = true)]
    light: Option<Switch>,
    /// Draws grid lines
    #[arg(long)]
    grid: bool,
    /// Only that part of the map
    #[arg(long, value_name = "X,Y,WxH", value_parser = arguments::region)]
    region: Option<Area>,
    /// Leaves out what players mustn't see
    #[arg(long)]
    player: bool,
    /// A PDF's paper
    #[arg(long, ignore_case = true)]
    paper: Option<PaperName>,
    /// Makes a PDF a battle mat, at one inch a cell
    #[arg(long)]
    mat: bool,
}

/// The library's errors and warnings name the options by these.
const FLAGS: OptionNames = OptionNames {
    settings: &[
        "--view",
        "--scale",
        "--cell-pixels",
        "--light",
        "--grid",
        "--region",
        "--player",
        "--paper",
        "--mat",
    ],
    isometric: "--view iso",
    top_down: "--view top",
};

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

#[derive(Clone, Copy, ValueEnum)]
enum ViewName {
    Iso,
    Top,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    let is_usable = |scale: &f32| scale.is_finite() && *scale > 0.0;
    text.parse().ok().filter(is_usable).ok_or("a scale is a number above 0, such as 2 or 0.5")
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { input, output, .. } = arguments;
    let options = Options {
        format: arguments.format,
        view: arguments.view.map(|name| match name {
            ViewName::Iso => View::Isometric,
            ViewName::Top => View::TopDown,
        }),
        scale: arguments.scale,
        cell_pixels: arguments.cell_pixels,
        light: arguments.light.map(|switch| switch == Switch::On),
        grid: arguments.grid,
        region: arguments.region,
        player: arguments.player,
        paper: arguments.paper.map(|name| match name {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        }),
        mat: arguments.mat,
        names: FLAGS,
        ..Options::default()
    };

    // Bad usage is refused before a large file is read.
    let format = Format::for_writing(&output, &options)?;
    let loaded = super::read(&input)?;
    let options = Options { guard: super::guard(&input, &loaded, &output, format)?, ..options };
    super::write(&loaded.dungeon, &output, &options)?;
    Ok(Report::default())
}
