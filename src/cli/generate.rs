//! `undercroft generate`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{self, named};
use super::{Failure, Report};
use crate::dungeon::Mode;
use crate::format::{Format, Options};
use crate::generate::{Difficulty, MAX_STOREYS, MIN_SIDE, Recipe, Style};
use crate::grid::{MAX_SIDE, Size};
use crate::random::fresh_seed;
use crate::words::counted;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft generate -o lair.ron
  undercroft generate --seed 7 --size 48x32 --style caves -o caves.ron
  undercroft generate --style keep --storeys 5 -o keep.ron
  undercroft generate --mode quest --difficulty hard -o quest.ron")]
pub(super) struct Arguments {
    /// The same seed gives the same dungeon. Without one, a new one is chosen and printed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// From 10x10 to 2048x2048
    #[arg(long, value_name = "WxH", default_value = "32x32", value_parser = size)]
    size: Size,
    /// The sort of place: by default rooms, a keep with several storeys, or country for tower defense
    #[arg(long, ignore_case = true, value_parser = named(Style::ALL, Style::name))]
    style: Option<Style>,
    /// How many storeys, from 1 to 16: by default 4 for a keep and 3 for a crypt
    #[arg(long, value_name = "N", value_parser = storeys)]
    storeys: Option<u8>,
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

fn storeys(text: &str) -> Result<u8, String> {
    let count = text.parse().ok().filter(|it| (1..=MAX_STOREYS).contains(it));
    count.ok_or_else(|| format!("a generated map has 1 to {MAX_STOREYS} storeys"))
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { seed, size, style, storeys, mode, difficulty, output } = arguments;
    if difficulty.is_some() && mode != Mode::Quest {
        return Err("`--difficulty` needs `--mode quest`".into());
    }
    let has_storeys = storeys.is_some_and(|count| count > 1);
    let style = style.unwrap_or(match mode {
        _ if has_storeys => Style::Keep,
        Mode::Defense => Style::Country,
        _ => Style::Rooms,
    });
    if has_storeys && !style.has_storeys() {
        return Err("`--storeys` needs `--style keep` or `--style crypt`".into());
    }
    let storeys = storeys.unwrap_or(style.storeys());
    let options = Options::default();
    Format::for_writing(&output, &options)?;
    let seed = seed.unwrap_or_else(fresh_seed);
    let recipe = Recipe::new(style, seed).with_storeys(storeys);
    let dungeon = recipe.for_game(mode, difficulty.unwrap_or_default()).generate(size)?;
    super::write(&dungeon, &output, &options)?;
    let size = if style.has_storeys() {
        format!("{size}, {}", counted(storeys.into(), "storey"))
    } else {
        size.to_string()
    };
    let (name, style) = (dungeon.name(), style.name());
    Ok(Report::lines([format!("{}: {name} ({style}, {size}, seed {seed})", output.display())]))
}
