//! The tilesets of the Tiled map that a dungeon was imported from, kept so that an export has
//! the same tiles under the same ids. Paths are relative to the dungeon's folder.

use std::collections::BTreeMap;
use std::path::Path;

use quick_xml::events::Event;
use serde::{Deserialize, Serialize};

use crate::file::is_default;
use crate::grid::{Colour, Value};

/// The tilesets, and the grid that they were drawn for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tilesets {
    pub isometric: bool,
    /// A cell's width and height in pixels.
    pub cell: [u32; 2],
    pub sets: Vec<Tileset>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tileset {
    pub name: String,
    /// What a map calls its tile 0.
    pub first_id: u32,
    /// Its own file, if it isn't part of the map's.
    #[serde(skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// A tile's width and height in pixels.
    pub tile: [u32; 2],
    pub count: u32,
    pub columns: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub margin: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub spacing: u32,
    /// How far right and down its tiles are drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: [i32; 2],
    /// The point of a tile object that its position means, in Tiled's words.
    #[serde(skip_serializing_if = "is_default")]
    pub alignment: Option<String>,
    /// The picture of all its tiles, unless each has its own.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<TileImage>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// The tiles of which more is known than their place in `image`.
    #[serde(skip_serializing_if = "is_default")]
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tile {
    #[serde(skip_serializing_if = "is_default")]
    pub class: String,
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<TileImage>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileImage {
    pub path: String,
    pub size: [u32; 2],
    /// The colour that stands for transparency.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clear: Option<Colour>,
}

impl Tileset {
    /// The first id that is free after its own.
    pub fn next_id(&self) -> u32 {
        let past_listed = self.tiles.keys().next_back().map_or(0, |last| last.saturating_add(1));
        self.first_id.saturating_add(self.count.max(past_listed).max(1))
    }

    pub fn images(&self) -> impl Iterator<Item = &String> {
        let images = self.tiles.values().flat_map(|tile| &tile.image);
        images.chain(&self.image).map(|image| &image.path)
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let images = self.tiles.values_mut().flat_map(|tile| &mut tile.image);
        images.chain(&mut self.image).map(|image| &mut image.path).chain(&mut self.file)
    }
}

/// Whether the file at `path`, which holds `text`, is named and written as a Tiled tileset is.
pub(crate) fn is_tileset_file(path: &Path, text: &str) -> bool {
    /// What a tileset has in every version of Tiled, and a map has not.
    #[derive(Deserialize)]
    struct Json {
        #[serde(rename = "tilewidth")]
        _tile_width: u32,
        #[serde(rename = "name")]
        _name: String,
    }
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tsj" | "json") => serde_json::from_str::<Json>(text).is_ok(),
        Some("tsx" | "xml") => {
            let mut reader = quick_xml::Reader::from_str(text);
            loop {
                match reader.read_event() {
                    Ok(Event::Start(root) | Event::Empty(root)) => {
                        break root.name().as_ref() == b"tileset";
                    }
                    Ok(Event::Eof) | Err(_) => break false,
                    Ok(_) => {}
                }
            }
        }
        _ => false,
    }
}
