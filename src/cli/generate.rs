//! `undercroft generate`.

use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::stock::DifficultyName;
use super::{Failure, Report, arguments};
use crate::dungeon::Mode;
use crate::format::{Format, Options};
use crate::generate::{MIN_SIDE, Recipe, Style};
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
    #[arg(long, ignore_case = true)]
    style: Option<StyleName>,
    /// The game that it is for
    #[arg(long, default_value = "walk", ignore_case = true)]
    mode: GameName,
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

#[derive(Clone, Copy)]
pub(super) struct GameName(pub Mode);

impl ValueEnum for GameName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<GameName>> =
            LazyLock::new(|| Mode::ALL.iter().copied().map(GameName).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.0.name().into())
    }
}

fn size(text: &str) -> Result<Size, String> {
    arguments::size(text).map_err(|_| {
        format!("a size is WxH, as in 40x30, from {MIN_SIDE}×{MIN_SIDE} to {MAX_SIDE}×{MAX_SIDE}")
    })
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { seed, size, style, mode: GameName(mode), difficulty, output } = arguments;
    if difficulty.is_some() && mode != Mode::Quest {
        return Err("`--difficulty` needs `--mode quest`".into());
    }
    let style = match (style, mode) {
        (Some(StyleName(style)), _) => style,
        (None, Mode::Defense) => Style::Country,
        (None, _) => Style::Rooms,
    };
    let options = Options::default();
    Format::for_writing(&output, &options)?;
    let seed = seed.unwrap_or_else(fresh_seed);
    let recipe =
        Recipe::new(style, seed).for_game(mode, difficulty.map(|it| it.0).unwrap_or_default());
    let dungeon = recipe.generate(size)?;
    super::write(&dungeon, &output, &options)?;
    let (name, style) = (dungeon.name(), style.name());
    Ok(Report::lines([format!("{}: {name} ({style}, {size}, seed {seed})", output.display())]))
}
