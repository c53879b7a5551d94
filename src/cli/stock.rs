//! `undercroft stock`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::named;
use super::{Failure, Report};
use crate::format::Options;
use crate::game::quest::plugin::stock;
use crate::generate::Difficulty;
use crate::grid::Trait;

#[derive(Args)]
#[command(after_help = "Example:
  undercroft stock lair.ron --difficulty easy -o quest.ron")]
pub(super) struct Arguments {
    /// The dungeon, in any readable format
    file: PathBuf,
    /// How hard the quest is for four heroes
    #[arg(long, default_value = "normal", ignore_case = true)]
    #[arg(value_parser = named(Difficulty::ALL, Difficulty::name))]
    difficulty: Difficulty,
    /// The same seed gives the same quest. Without one, a new one is chosen and printed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The file to write, in any writable format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    source: super::Source,
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { source, file, difficulty, seed, output } = arguments;
    let (mut dungeon, options) = source.read_for(&file, &output, Options::default())?;
    let seed = seed.unwrap_or_else(crate::random::fresh_seed);
    stock(&mut dungeon, difficulty, seed)
        .map_err(|cause| format!("{}: it cannot be stocked: {cause}", file.display()))?;
    super::write(&dungeon, &output, &options)?;
    let [monsters, traps] = [Trait::Monster, Trait::Trap].map(|it| dungeon.grid().find(it).count());
    Ok(Report::lines([format!(
        "{}: monsters {monsters}, traps {traps}, objectives {} ({}, seed {seed})",
        output.display(),
        dungeon.quest().objectives.len(),
        difficulty.name(),
    )]))
}
