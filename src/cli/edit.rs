//! `undercroft edit`, and `undercroft` by itself.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, Report};
use crate::app::{self, Launch};
use crate::dungeon::Mode;
use crate::game::defense::data::Setup;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft edit
  undercroft edit lair.ron
  undercroft edit my-adventure/
  undercroft edit from-tiled.tmx")]
pub(super) struct Arguments {
    /// The dungeon, or a folder of levels; without one, a new dungeon
    file: Option<PathBuf>,
    #[command(flatten)]
    source: super::Source,
}

pub(super) fn run(Arguments { source, file }: Arguments) -> Result<Report, Failure> {
    match file {
        Some(folder) if folder.is_dir() => open(Launch::Folder(folder), None),
        Some(file) => open(Launch::File(file.clone(), source.read(&file)?), None),
        None => open(Launch::New, None),
    }
}

/// Runs the window until it is closed.
pub(super) fn open(launch: Launch, game: Option<(Mode, Setup)>) -> Result<Report, Failure> {
    app::run(launch, game)?;
    Ok(Report::default())
}
