//! `undercroft play`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::named;
use super::{Failure, Report, edit};
use crate::app::{self, Launch};
use crate::dungeon::Mode;
use crate::file::FileError;
use crate::game::quest::data::Campaign;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft play lair.ron
  undercroft play lair.ron --mode defense
  undercroft play saga.campaign.ron")]
pub(super) struct Arguments {
    /// The dungeon, a campaign, a saved game or a replay
    file: PathBuf,
    /// The game; by default, the one that the dungeon was made for
    #[arg(long, ignore_case = true, value_parser = named(Mode::ALL, Mode::name))]
    mode: Option<Mode>,
    #[command(flatten)]
    source: super::Source,
}

pub(super) fn run(Arguments { source, file, mode }: Arguments) -> Result<Report, Failure> {
    if app::is_record(&file) {
        let is_implied = Campaign::is_named_by(&file) && mode == Some(Mode::Quest);
        if mode.is_some() && !is_implied {
            let cause = "a campaign, a save or a replay has its own game, so leave out --mode";
            return Err(FileError::content(&file, cause).into());
        }
        app::run_record(&file)?;
        return Ok(Report::default());
    }
    let loaded = source.read(&file)?;
    let mode = mode.unwrap_or(loaded.dungeon.mode());
    edit::open(Launch::File(file, loaded), Some(mode))
}
