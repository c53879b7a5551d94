//! `undercroft play`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Failure, Report};
use crate::app::{self, Launch};
use crate::dungeon::Mode;

#[derive(Args)]
pub(super) struct Arguments {
    /// The dungeon
    file: PathBuf,
    /// The game; by default, the one that the dungeon was made for
    #[arg(long, ignore_case = true)]
    mode: Option<Game>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    Walk,
    Defense,
    Quest,
}

pub(super) fn run(Arguments { file, mode }: Arguments) -> Result<Report, Failure> {
    let loaded = super::read(&file)?;
    let mode = mode.map_or(loaded.dungeon.mode(), |game| match game {
        Game::Walk => Mode::Walk,
        Game::Defense => Mode::Defense,
        Game::Quest => Mode::Quest,
    });
    app::run(Launch::File(file, loaded), Some(mode))?;
    Ok(Report::default())
}
