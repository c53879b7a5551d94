//! `undercroft generate`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::stock::DifficultyName;
use super::{Failure, Report, arguments};
use crate::format::{Format, Options};
use crate::generate::{Recipe, Style};
use crate::grid::Size;

#[derive(Args)]
pub(super) struct Arguments {
    /// The same seed gives the same dungeon. Without one, a new one is chosen and printed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// From 10x10 to 2048x2048
    #[arg(long, value_name = "WxH", default_value = "32x32", value_parser = arguments::size)]
    size: Size,
    /// The sort of place: by default rooms, or country for tower defense
    #[arg(long, ignore_case = true)]
    style: Option<StyleName>,
    /// The game that it is for
    #[arg(long, default_value = "walk", ignore_case = true)]
    mode: ModeName,
    /// How hard a quest is: by default normal
    #[arg(long, ignore_case = true)]
    difficulty: Option<DifficultyName>,
    /// The file to write, in any writable format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

#[derive(Clone, Copy)]
struct StyleName(Style);

impl ValueEnum for StyleName {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self(Style::Rooms), Self(Style::Caves), Self(Style::Maze), Self(Style::Country)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.0.name().into())
    }
}

/// The games that dungeons can be generated for.
#[derive(Clone, Copy, ValueEnum)]
enum ModeName {
    Walk,
    Defense,
    Quest,
}

/// A chosen seed is kept short enough to type again.
const CHOSEN_SEEDS: u64 = 1_000_000;

pub(super) fn any_seed() -> u64 {
    RandomState::new().hash_one(()) % CHOSEN_SEEDS
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { seed, size, style, mode, difficulty, output } = arguments;
    if difficulty.is_some() && !matches!(mode, ModeName::Quest) {
        return Err("`--difficulty` needs `--mode quest`".into());
    }
    let style = match (style, mode) {
        (Some(StyleName(style)), _) => style,
        (None, ModeName::Walk | ModeName::Quest) => Style::Rooms,
        (None, ModeName::Defense) => Style::Country,
    };
    let options = Options::default();
    Format::for_writing(&output, &options)?;
    let seed = seed.unwrap_or_else(any_seed);
    let recipe = match mode {
        ModeName::Walk => Recipe::new(style, seed),
        ModeName::Defense => Recipe::new(style, seed).for_defense(),
        ModeName::Quest => {
            Recipe::new(style, seed).for_quest(difficulty.map(|it| it.0).unwrap_or_default())
        }
    };
    let dungeon = recipe.generate(size)?;
    super::write(&dungeon, &output, &options)?;
    let (name, style) = (dungeon.name(), style.name());
    Ok(Report::lines([format!("{}: {name} ({style}, {size}, seed {seed})", output.display())]))
}
