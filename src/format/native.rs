//! The native file's place among the formats. `dungeon` reads and writes it.

use std::path::Path;

use super::{Export, Format, Loaded};
use crate::dungeon::Dungeon;
use crate::file::FileError;

pub(super) const FORMAT: Format =
    Format::new("native", "Undercroft dungeon", &["ron"]).reading(&[], read).writing(&[], write);

fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    Ok(Loaded::new(&FORMAT, Dungeon::from_text(text, path)?))
}

fn write(export: &mut Export) -> Result<(), FileError> {
    let is_project = export.is_project();
    export.each(|dungeon, path, options, batch| {
        if !options.is_dry_run {
            dungeon.clone().with_comments_of(path).save_with(batch, path, is_project)?;
        }
        Ok(Vec::new())
    })
}
