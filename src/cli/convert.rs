//! `undercroft convert`.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::arguments::{one_of, region};
use super::{Failure, Report, progress_bar, warn};
use crate::file::{FileError, Guard};
use crate::format::{self, Format, LevelSet, OptionNames, Options, Paper, Tiles};
use crate::game::quest::data::Campaign;
use crate::grid::Area;
use crate::render::View;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft convert lair.ron lair.tmx
  undercroft convert lair.ron my-godot-game/lair.tscn
  undercroft convert my-project game/maps --format tmj
  undercroft convert lair.ron lair.dd2vtt --player
  undercroft convert lair.ron lair.png --view top --grid
  undercroft convert inn.ron cellar.svg --storey -1
  undercroft convert lair.ron lair.pdf --mat --paper letter")]
pub(super) struct Arguments {
    /// The dungeon to read, or a project's folder or a campaign
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, or the folder for a project or a campaign
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The output format, where the extension doesn't say
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// Isometric or top-down
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of([("iso", View::Isometric), ("top", View::TopDown)]))]
    view: Option<View>,
    /// How much an isometric picture is enlarged
    #[arg(long, value_name = "N", value_parser = scale)]
    scale: Option<f32>,
    /// The side of a cell in a top-down picture, in pixels
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    cell_pixels: Option<u32>,
    /// Torch light and shadow, or even light
    #[arg(long, ignore_case = true, value_parser = one_of([("on", true), ("off", false)]))]
    light: Option<bool>,
    /// Draws grid lines
    #[arg(long)]
    grid: bool,
    /// The numbers and names of rooms
    #[arg(long, ignore_case = true, value_parser = one_of([("on", true), ("off", false)]))]
    labels: Option<bool>,
    /// Only that part of the map, on every storey or, as X,Y,LEVEL,WxH, on one
    #[arg(long, value_name = "X,Y,WxH", value_parser = region)]
    region: Option<Area>,
    /// Only the storey on this level. Without it, each gets a file or a page of its own
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    storey: Option<i32>,
    /// Leaves out what players mustn't see
    #[arg(long)]
    player: bool,
    /// A PDF's paper
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of([("a4", Paper::A4), ("letter", Paper::Letter)]))]
    paper: Option<Paper>,
    /// Makes a PDF a battle mat, at one inch a cell
    #[arg(long)]
    mat: bool,
    /// Makes a PDF a battle mat with the painted art
    #[arg(long)]
    painted: bool,
    /// A tileset's tiles: those used, packed or under their fixed ids, or all
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of([("used", Tiles::Used), ("fixed", Tiles::Fixed), ("all", Tiles::All)]))]
    tiles: Option<Tiles>,
    #[command(flatten)]
    source: super::Source,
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
        "--painted",
        "--storey",
        "--labels",
        "--tiles",
    ],
    isometric: "--view iso",
    top_down: "--view top",
};

fn scale(text: &str) -> Result<f32, &'static str> {
    let is_usable = |scale: &f32| scale.is_finite() && *scale > 0.0;
    text.parse().ok().filter(is_usable).ok_or("a scale is a number above 0, such as 2 or 0.5")
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { input, output, .. } = arguments;
    let options = Options {
        format: arguments.format,
        view: arguments.view,
        scale: arguments.scale,
        cell_pixels: arguments.cell_pixels,
        light: arguments.light,
        grid: arguments.grid,
        region: arguments.region,
        player: arguments.player,
        paper: arguments.paper,
        mat: arguments.mat,
        painted: arguments.painted,
        storey: arguments.storey,
        labels: arguments.labels,
        tiles: arguments.tiles,
        names: FLAGS,
        ..Options::default()
    };
    if input.is_dir() || Campaign::is_named_by(&input) {
        return convert_project(&input, &output, &arguments.source, options);
    }
    let (dungeon, options) = arguments.source.read_for(&input, &output, options)?;
    super::write(&dungeon, &output, &options)?;
    Ok(Report::default())
}

fn convert_project(
    input: &Path,
    output: &Path,
    source: &super::Source,
    options: Options,
) -> Result<Report, Failure> {
    let what = if input.is_dir() { "a folder" } else { "a campaign" };
    if options.format.is_none() {
        let rest = "to export all its levels, name a folder and a format, as in --format tmj";
        return Err(
            FileError::content(input, format_args!("it is {what}, not a dungeon; {rest}")).into()
        );
    }
    // Bad usage is refused before the levels are read.
    Format::for_writing(output, &options)?;
    let mut levels = if input.is_dir() {
        LevelSet::of_folder(input)?
    } else {
        let campaign = Campaign::load(input)?;
        let files = campaign.quests.iter().map(|quest| campaign.path_of(quest));
        let name = input.file_prefix().unwrap_or_default().to_string_lossy();
        LevelSet::of_files(&name, files.collect::<Result<Vec<_>, _>>()?)?
    };
    source.give_roles(&mut levels)?;
    let options = Options { guard: Guard::default().protecting([input.to_owned()]), ..options };
    let write = || format::write_project(&levels, output, &options);
    let exported = progress_bar::showing(&options.progress, write)?;
    for level in &exported.levels {
        level.warnings.iter().for_each(|warning| warn(&level.path, warning));
    }
    exported.warnings.iter().for_each(|warning| warn(output, warning));
    Ok(Report::default())
}
