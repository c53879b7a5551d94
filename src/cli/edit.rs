//! `undercroft edit`, and `undercroft` by itself.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, Report};
use crate::app::{self, Launch};

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft edit
  undercroft edit lair.ron
  undercroft edit from-tiled.tmx")]
pub(super) struct Arguments {
    /// The dungeon; without one, a new dungeon
    file: Option<PathBuf>,
}

pub(super) fn run(Arguments { file }: Arguments) -> Result<Report, Failure> {
    match file {
        Some(file) => {
            let loaded = super::read(&file)?;
            app::run(Launch::File(file, loaded), None)?;
        }
        None => app::run(Launch::New, None)?,
    }
    Ok(Report::default())
}

pub(super) fn run_title() -> Result<Report, Failure> {
    app::run(Launch::Title, None)?;
    Ok(Report::default())
}
