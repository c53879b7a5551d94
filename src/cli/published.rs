//! The program as a published game, which it is when a bundle lies beside it. It then has no
//! commands, and no editor.

use std::path::{Path, PathBuf};

use super::{Failure, Report};
use crate::app;
use crate::publish::Bundle;

/// The bundle that is beside the running program, if there is one.
pub(super) fn bundle() -> Option<PathBuf> {
    let program = dunce::canonicalize(std::env::current_exe().ok()?).ok()?;
    Some(program.with_file_name(Bundle::FILE_NAME)).filter(|path| path.exists())
}

pub(super) fn run(bundle: &Path) -> Result<Report, Failure> {
    let about = format!("Plays the game in {}, which is beside it.", Bundle::FILE_NAME);
    clap::Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about(about)
        .get_matches();
    app::run_published(bundle)?;
    Ok(Report::default())
}
