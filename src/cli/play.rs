//! `undercroft play`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::named;
use super::setup::SetupOptions;
use super::{Failure, Report, edit};
use crate::app::{self, Launch};
use crate::dungeon::Mode;
use crate::file::FileError;
use crate::game::quest::data::Campaign;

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
    #[command(flatten)]
    setup: SetupOptions,
    #[command(flatten)]
    source: super::Source,
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { source, file, mode, setup } = arguments;
    if app::is_record(&file) {
        let is_implied = Campaign::is_named_by(&file) && mode == Some(Mode::Quest);
        if let Some(option) = mode.filter(|_| !is_implied).map(|_| "--mode").or(setup.given()) {
            let cause =
                format!("a campaign, a save or a replay has its own game, so leave out {option}");
            return Err(FileError::content(&file, cause).into());
        }
        app::run_record(&file)?;
        return Ok(Report::default());
    }
    let loaded = source.read(&file)?;
    let mode = mode.unwrap_or(loaded.dungeon.mode());
    if let Some(option) = setup.given().filter(|_| mode != Mode::Defense) {
        let cause = format!("{option} is for tower defense, and this is a {}", mode.name());
        return Err(FileError::content(&file, cause).into());
    }
    edit::open(Launch::File(file, loaded), Some((mode, setup.setup())))
}
