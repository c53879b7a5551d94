//! Grid JSON: the two tables of numbers that small tower-defense games use. An export also holds
//! the whole dungeon, and tables of its walls, heights and routes for games that want them.

mod changes;
mod folding;
mod read;
mod tables;
mod write;

use super::{Format, Reader, Writer};
use tables::Baseline;

pub(super) const FORMAT: Format = Format {
    name: "grid-json",
    title: "Grid JSON",
    extensions: &["json"],
    reader: Some(Reader { json_keys: &["data"], read: read::read }),
    writer: Some(Writer { settings: &[], write: write::write }),
};
