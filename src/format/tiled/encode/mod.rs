//! From a [`Map`] or a tileset to the text of its file.

mod json;
mod lua;
mod tree;
mod xml;

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::map::Map;
use crate::catalog::{MarkedParts, Tileset, WangSet};
use crate::file::Encoding;
use crate::grid::Value;
use tree::Dialect;

pub use xml::is_forbidden;

/// The version of Tiled's formats that is written.
const VERSION: &str = "1.8";
const TILED_VERSION: &str = "1.8.2";
/// With more cells than this in all layers, plain numbers could make a file too large to read.
const MAX_PLAIN_TILES: usize = 24 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Xml,
    Json,
    Lua,
}

impl Syntax {
    /// The extension and the encoding of a tileset's own file. Lua has its tilesets inside.
    pub fn tileset_file(self) -> Option<(&'static str, Encoding)> {
        match self {
            Self::Xml => Some(("tsx", Encoding::Xml)),
            Self::Json => Some(("tsj", Encoding::Json)),
            Self::Lua => None,
        }
    }

    pub fn write_map(self, map: &Map, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Xml => xml::write_map(map, out),
            Self::Json => json::write(&Dialect::Json.map(map), out),
            Self::Lua => lua::write(&Dialect::Lua.map(map), out),
        }
    }

    pub fn write_tileset(self, set: &Tileset, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Xml => xml::write_tileset(set, out),
            Self::Json | Self::Lua => json::write(&tree::of_tileset(set), out),
        }
    }
}

/// Whether the layer at `index` is compressed. The ground never is, as games read it.
fn is_packed(map: &Map, index: usize) -> bool {
    index > 0 && map.tile_layers().count() * map.size.cell_count() > MAX_PLAIN_TILES
}

/// `tiles` in zlib and base64.
fn packed(tiles: &[u32]) -> String {
    let bytes: Vec<[u8; 4]> = tiles.iter().map(|id| id.to_le_bytes()).collect();
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    let packed = packer.write_all(bytes.as_flattened()).and_then(|()| packer.finish());
    STANDARD.encode(packed.expect("memory can be written to"))
}

/// Writes ids with commas between them, and a line for each row.
fn write_rows(tiles: &[u32], width: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for (y, mut row) in tiles.chunks(width).enumerate() {
        line.clear();
        line.extend_from_slice(if y == 0 { b"\n" } else { b",\n" });
        loop {
            row = match row {
                [0, 0, 0, 0, rest @ ..] => {
                    line.extend_from_slice(b"0,0,0,0,");
                    rest
                }
                [id @ 0..10, rest @ ..] => {
                    line.extend_from_slice(&[b'0' + *id as u8, b',']);
                    rest
                }
                [id, rest @ ..] => {
                    line.extend_from_slice(itoa::Buffer::new().format(*id).as_bytes());
                    line.push(b',');
                    rest
                }
                [] => break,
            };
        }
        out.write_all(&line[..line.len() - 1])?;
    }
    out.write_all(b"\n")
}

fn wang_type(set: &WangSet) -> &'static str {
    match MarkedParts::of(set.tiles.iter().map(|tile| tile.marks)) {
        MarkedParts::Corners => "corner",
        MarkedParts::Edges => "edge",
        MarkedParts::Both => "mixed",
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Float(_) => "float",
        Value::Text(_) => "string",
    }
}
