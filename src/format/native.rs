//! The native file's place among the formats. `dungeon` reads and writes it.

use std::path::Path;

use super::{Format, Loaded, Options, Warning, WriteResult};
use crate::dungeon::Dungeon;
use crate::file::FileError;

pub(super) const FORMAT: Format =
    Format::new("native", "Undercroft dungeon", &["ron"]).reading(&[], read).writing(&[], write);

fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    Ok(Loaded::new(&FORMAT, Dungeon::from_text(text, path)?))
}

fn write(dungeon: &Dungeon, path: &Path, options: &Options) -> WriteResult {
    if options.is_dry_run {
        return Ok(Vec::new());
    }
    let dungeon = dungeon.clone().with_comments_of(path);
    let saved = dungeon.save_guarded(path, options.guard.clone(), None)?;
    Ok(saved.write_warnings.into_iter().map(Warning::new).collect())
}
