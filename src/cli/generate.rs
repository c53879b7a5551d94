//! `undercroft generate`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{self, named};
use super::{Failure, Report};
use crate::dungeon::Mode;
use crate::format::{Format, Options};
use crate::generate::{Difficulty, MIN_SIDE, Recipe, Style};
use crate::grid::{MAX_SIDE, Size};
use crate::random::fresh_seed;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft generate -o lair.ron
  undercroft generate --seed 7 --size 48x32 --style caves -o caves.ron
  undercroft generate --mode quest --difficulty hard -o quest.ron")]
pub(super) struct Arguments {
    /// The same seed gives the same dungeon. Without one, a new one is chosen and printed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// From 10x10 to 2048x2048
    #[arg(long, value_name = "WxH", default_value = "32x32", value_parser = size)]
    size: Size,
    /// The sort of place: by default rooms, or country for tower defense
    #[arg(long, ignore_case = true, value_parser = named(Style::ALL, Style::name))]
    style: Option<Style>,
    /// The game that it is for
    #[arg(long, default_value = "walk", ignore_case = true)]
    #[arg(value_parser = named(Mode::ALL, Mode::name))]
    mode: Mode,
    /// How hard a quest is: by default normal
    #[arg(long, ignore_case = true, value_parser = named(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// The file to write, in any writable format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

fn size(text: &str) -> Result<Size, String> {
    arguments::size(text).map_err(|_| {
        format!("a size is WxH, as in 40x30, from {MIN_SIDE}×{MIN_SIDE} to {MAX_SIDE}×{MAX_SIDE}")
    })
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { seed, size, style, mode, difficulty, output } = arguments;
    if difficulty.is_some() && mode != Mode::Quest {
        return Err("`--difficulty` needs `--mode quest`".into());
    }
    let style = style.unwrap_or(if mode == Mode::Defense { Style::Country } else { Style::Rooms });
    let options = Options::default();
    Format::for_writing(&output, &options)?;
    let seed = seed.unwrap_or_else(fresh_seed);
    let recipe = Recipe::new(style, seed).for_game(mode, difficulty.unwrap_or_default());
    let dungeon = recipe.generate(size)?;
    super::write(&dungeon, &output, &options)?;
    let (name, style) = (dungeon.name(), style.name());
    Ok(Report::lines([format!("{}: {name} ({style}, {size}, seed {seed})", output.display())]))
}
