//! `undercroft play`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{named, one_of};
use super::{Failure, Report, edit};
use crate::app::{self, Launch};
use crate::dungeon::{Difficulty, Mode};
use crate::file::FileError;
use crate::game::defense::data::{Setup, Variant};
use crate::game::quest::data::Campaign;

const VARIANTS: [(&str, Variant); 3] = [
    ("standard", Variant::Standard),
    ("endless", Variant::Endless),
    ("challenge", Variant::Challenge),
];

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft play lair.ron
  undercroft play lair.ron --mode defense
  undercroft play road.ron --difficulty hard --variant endless
  undercroft play saga.campaign.ron")]
pub(super) struct Arguments {
    /// The dungeon, a campaign, a saved game or a replay
    file: PathBuf,
    /// The game; by default, the one that the dungeon was made for
    #[arg(long, ignore_case = true, value_parser = named(Mode::ALL, Mode::name))]
    mode: Option<Mode>,
    /// How hard tower defense is: by default normal
    #[arg(long, ignore_case = true, value_parser = named(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// How tower defense is played: by default standard
    #[arg(long, ignore_case = true, value_parser = one_of(VARIANTS))]
    variant: Option<Variant>,
    #[command(flatten)]
    source: super::Source,
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { source, file, mode, difficulty, variant } = arguments;
    let setup_option = difficulty.map(|_| "--difficulty").or(variant.map(|_| "--variant"));
    if app::is_record(&file) {
        let is_implied = Campaign::is_named_by(&file) && mode == Some(Mode::Quest);
        if let Some(option) = mode.filter(|_| !is_implied).map(|_| "--mode").or(setup_option) {
            let cause =
                format!("a campaign, a save or a replay has its own game, so leave out {option}");
            return Err(FileError::content(&file, cause).into());
        }
        app::run_record(&file)?;
        return Ok(Report::default());
    }
    let loaded = source.read(&file)?;
    let mode = mode.unwrap_or(loaded.dungeon.mode());
    if let Some(option) = setup_option.filter(|_| mode != Mode::Defense) {
        let cause = format!("{option} is for tower defense, and this is a {}", mode.name());
        return Err(FileError::content(&file, cause).into());
    }
    let setup =
        Setup { difficulty: difficulty.unwrap_or_default(), variant: variant.unwrap_or_default() };
    edit::open(Launch::File(file, loaded), Some((mode, setup)))
}
