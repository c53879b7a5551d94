//! `undercroft edit`, and `undercroft` by itself.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, Report};
use crate::app::{self, Launch};
use crate::dungeon;

#[derive(Args)]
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

/// Opens the first of the dungeons that come with the program.
pub(super) fn run_shipped() -> Result<Report, Failure> {
    app::run(Launch::Shipped(dungeon::shipped()[0].dungeon()), None)?;
    Ok(Report::default())
}
