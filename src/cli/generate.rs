//! `undercroft generate`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{self, named};
use super::{Failure, Report};
use crate::dungeon::Mode;
use crate::format::{Format, Options};
use crate::generate::{Difficulty, MAX_LEVELS, MAX_STOREYS, MIN_SIDE, Recipe, Style};
use crate::grid::{MAX_SIDE, Size};
use crate::random::fresh_seed;
use crate::words::counted;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft generate -o lair.ron
  undercroft generate --seed 7 --size 48x32 --style caves -o caves.ron
  undercroft generate --style keep --storeys 5 -o keep.ron
  undercroft generate --levels 3 -o lair.ron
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
    /// How many linked levels to walk through, from 1 to 9: OUT, and OUT-2 and so on beside it
    #[arg(long, value_name = "N", default_value = "1", value_parser = levels)]
    levels: u8,
    /// Only the place, with no goal and no puzzle
    #[arg(long, conflicts_with = "levels")]
    no_puzzle: bool,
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

fn levels(text: &str) -> Result<u8, String> {
    let count = text.parse().ok().filter(|it| (1..=MAX_LEVELS).contains(it));
    count.ok_or_else(|| format!("a generated adventure has 1 to {MAX_LEVELS} levels"))
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { seed, size, style, storeys, mode, difficulty, levels, no_puzzle, output } =
        arguments;
    if difficulty.is_some() && mode != Mode::Quest {
        return Err("`--difficulty` needs `--mode quest`".into());
    }
    if levels > 1 && mode != Mode::Walk {
        return Err("`--levels` needs `--mode walk`".into());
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
    if !Format::for_writing(&output, &options)?.is_native() && levels > 1 {
        return Err("`--levels` writes native files, whose names end in .ron".into());
    }
    let seed = seed.unwrap_or_else(fresh_seed);
    let recipe = Recipe::new(style, seed).with_storeys(storeys);
    let recipe = if no_puzzle { recipe } else { recipe.with_puzzle() };
    let written = if levels > 1 {
        recipe.save_levels(size, levels, &output)?
    } else {
        let dungeon = recipe.for_game(mode, difficulty.unwrap_or_default()).generate(size)?;
        super::write(&dungeon, &output, &options)?;
        vec![(output, dungeon)]
    };
    let size = if style.has_storeys() {
        format!("{size}, {}", counted(storeys.into(), "storey"))
    } else {
        size.to_string()
    };
    Ok(Report::lines(written.iter().map(|(path, dungeon)| {
        let (name, style) = (dungeon.name(), style.name());
        format!("{}: {name} ({style}, {size}, seed {seed})", path.display())
    })))
}
