//! The tilesets of the Tiled map that a dungeon was imported from, kept so that an export has
//! the same tiles under the same ids. Paths are relative to the dungeon's folder.

use std::collections::BTreeMap;
use std::path::Path;

use quick_xml::events::Event;
use serde::{Deserialize, Serialize};

use super::{Frame, Marks, Strip};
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
    #[serde(skip_serializing_if = "is_default")]
    pub wang_sets: Vec<WangSet>,
    /// The width and height of the isometric cell that it says it was drawn for.
    #[serde(skip_serializing_if = "is_default")]
    pub diamond: Option<[u32; 2]>,
}

/// A terrain set, as Tiled has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WangSet {
    pub name: String,
    pub colours: Vec<WangColour>,
    pub tiles: Vec<WangTile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WangColour {
    pub name: String,
    pub colour: Colour,
    pub probability: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WangTile {
    pub tile: u32,
    pub marks: Marks,
}

/// A step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileFrame {
    pub tile: u32,
    pub milliseconds: u32,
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
    #[serde(skip_serializing_if = "is_default")]
    pub animation: Vec<TileFrame>,
    /// Its weight among the variants of a terrain, where that isn't 1.
    #[serde(skip_serializing_if = "is_default")]
    pub probability: Option<f32>,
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

    /// The picture that holds the tile with this number, and the tile's place in it.
    pub fn frame(&self, number: u32) -> Option<(&TileImage, Frame)> {
        if let Some(own) = self.tiles.get(&number).and_then(|tile| tile.image.as_ref()) {
            return Some((own, Frame { x: 0, y: 0, width: own.size[0], height: own.size[1] }));
        }
        let ([width, height], columns) = (self.tile, self.columns.max(1));
        let start = |nth: u32, side: u32| {
            nth.saturating_mul(side.saturating_add(self.spacing)).saturating_add(self.margin)
        };
        let (x, y) = (start(number % columns, width), start(number / columns, height));
        Some((self.image.as_ref().filter(|_| number < self.count)?, Frame { x, y, width, height }))
    }

    /// The frames that the tile with this number shows in turn, each with its picture. As in Tiled,
    /// they share their bottom left corner with the tile.
    pub fn strips(&self, number: u32) -> Option<Vec<Strip>> {
        let (image, own) = self.frame(number)?;
        let steps = self.tiles.get(&number).map_or(&[][..], |tile| &tile.animation);
        let strips = Vec::from_iter(steps.iter().filter_map(|step| {
            let (image, frame) = self.frame(step.tile)?;
            let down = i16::try_from(i64::from(own.height) - i64::from(frame.height)).ok()?;
            let milliseconds = step.milliseconds.try_into().unwrap_or(u16::MAX);
            let image = Some(image.path.clone());
            Some(Strip { image, milliseconds, offset: [0, down], ..frame.into() })
        }));
        let still = || vec![Strip { image: Some(image.path.clone()), ..own.into() }];
        Some(if strips.is_empty() { still() } else { Strip::joined(strips) })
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
