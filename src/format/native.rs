//! The native file's place among the formats. `dungeon` reads and writes it.

use std::path::Path;

use super::{Format, Loaded, Options, Reader, Warning, Writer};
use crate::dungeon::{self, Dungeon};
use crate::file::FileError;

pub(super) const FORMAT: Format = Format {
    name: "native",
    title: "Undercroft dungeon",
    extensions: &["ron"],
    reader: Some(Reader { json_keys: &[], read }),
    writer: Some(Writer { settings: &[], write }),
};

fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    let loaded = Loaded::new(&FORMAT, Dungeon::from_text(text, path)?);
    Ok(Loaded { has_comments: dungeon::has_comments(text), ..loaded })
}

fn write(dungeon: &Dungeon, path: &Path, options: &Options) -> Result<Vec<Warning>, FileError> {
    if !options.is_rehearsal {
        dungeon.save(path)?;
    }
    Ok(Vec::new())
}
