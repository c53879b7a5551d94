//! The native file's place among the formats. `dungeon` reads and writes it.

use std::path::Path;

use super::{Format, Loaded, Options, Reader, Warning, Writer};
use crate::dungeon::Dungeon;
use crate::file::FileError;

pub(super) const FORMAT: Format = Format {
    name: "native",
    title: "Undercroft dungeon",
    extensions: &["ron"],
    reader: Some(Reader { json_keys: &[], read }),
    writer: Some(Writer { draws_map: false, settings: &[], write }),
};

fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    Ok(Loaded::new(&FORMAT, Dungeon::from_text(text, path)?))
}

fn write(dungeon: &Dungeon, path: &Path, options: &Options) -> Result<Vec<Warning>, FileError> {
    if options.is_dry_run {
        return Ok(Vec::new());
    }
    let dungeon = dungeon.clone().with_comments_of(path);
    let saved = dungeon.save_guarded(path, options.guard.clone(), None)?;
    Ok(saved.remarks.into_iter().map(Warning::new).collect())
}
