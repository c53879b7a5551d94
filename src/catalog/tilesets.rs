//! The tilesets of the Tiled map that a dungeon was imported from, kept so that an export has
//! the same tiles under the same ids. Paths are relative to the dungeon's folder.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{COLLISION_WORDS, Frame, Marks, Strip, TileId};
use crate::file::is_default;
use crate::grid::{Colour, Value};
use crate::words::mentions;

/// The tilesets, and the grid that they were drawn for.
#[derive(Clone, Debug, Default, derive_more::PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tilesets {
    pub isometric: bool,
    /// A cell's width and height in pixels.
    pub cell: [u32; 2],
    /// In rising order of their ids.
    pub sets: Vec<Tileset>,
    /// Those of the image layers.
    #[serde(skip_serializing_if = "is_default")]
    pub pictures: Vec<TileImage>,
    #[serde(skip_serializing_if = "is_default")]
    pub templates: Vec<Template>,
    /// The folder of the map's file, which the paths in its markup start from.
    #[serde(skip_serializing_if = "is_default")]
    #[partial_eq(skip)]
    pub home: Option<String>,
}

/// A file that objects take their defaults from.
#[derive(Clone, Debug, Default, derive_more::PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Template {
    /// What the map's markup calls it.
    #[partial_eq(skip)]
    pub name: String,
    pub file: String,
    /// The tileset's file that it names.
    #[serde(skip_serializing_if = "is_default")]
    pub tileset: Option<String>,
    /// Its object in TMX, with the map's id for its tile.
    pub object: String,
}

impl Tilesets {
    /// The tileset that has the tile `id`, and the tile's number there.
    pub fn locate(&self, id: TileId) -> Option<(&Tileset, u32)> {
        let id = id.unflipped().0;
        let set = self.sets[..self.sets.partition_point(|set| set.first_id <= id)].last()?;
        Some((set, id.checked_sub(set.first_id)?))
    }

    /// What its tileset lists about the tile `id`.
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.locate(id).and_then(|(set, number)| set.tiles.get(&number))
    }

    /// The size of the tile `id` in pixels, or `cell` for want of one, and the share of that,
    /// across and down, that an object's position means.
    pub fn object_frame(&self, id: TileId, is_isometric: bool, cell: [u32; 2]) -> (DVec2, DVec2) {
        let found = self.locate(id);
        let size = found.map(|(set, number)| {
            set.frame(number).map_or(set.tile, |(_, it)| [it.width, it.height])
        });
        let size = size.filter(|size| !size.contains(&0)).unwrap_or(cell);
        let usual = if is_isometric { "bottom" } else { "bottomleft" };
        let alignment = found.and_then(|(set, _)| set.alignment.as_deref()).unwrap_or(usual);
        let share = |start, end| match (alignment.contains(start), alignment.contains(end)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        (size.map(f64::from).into(), DVec2::new(share("left", "right"), share("top", "bottom")))
    }

    pub fn images(&self) -> impl Iterator<Item = &String> {
        self.sets.iter().flat_map(Tileset::images).chain(self.pictures.iter().map(|it| &it.path))
    }

    /// The pictures, tilesets and templates.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        let sets = self.sets.iter().flat_map(|set| &set.file);
        self.images().chain(sets).chain(self.templates.iter().map(|it| &it.file))
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let sets = self.sets.iter_mut().flat_map(Tileset::paths_mut);
        let templates =
            self.templates.iter_mut().flat_map(|it| [Some(&mut it.file), it.tileset.as_mut()]);
        let pictures = self.pictures.iter_mut().map(|it| &mut it.path);
        sets.chain(pictures).chain(templates.flatten()).chain(&mut self.home)
    }
}

#[derive(Clone, Debug, Default, derive_more::PartialEq, Serialize, Deserialize)]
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
    /// Whether its tiles are drawn at the size of the map's cells.
    #[serde(skip_serializing_if = "is_default")]
    pub fits_grid: bool,
    /// Whether a tile that is drawn at another size keeps its proportions.
    #[serde(skip_serializing_if = "is_default")]
    pub keeps_aspect: bool,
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
    /// Whether only a template names it, and not the map.
    #[serde(skip_serializing_if = "is_default")]
    pub is_unlisted: bool,
    /// Its element in TMX, if it is part of the map's file.
    #[serde(skip_serializing_if = "is_default")]
    #[partial_eq(skip)]
    pub markup: String,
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

/// The part of a tile that stops a walker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileShape {
    /// In pixels from the tile's top left, clockwise.
    pub corners: [DVec2; 4],
    /// Whether games' libraries are told to make a body of it.
    pub is_collidable: bool,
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
    /// The part of `image` that it is, if that isn't all.
    #[serde(skip_serializing_if = "is_default")]
    pub rectangle: Option<Frame>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "is_default")]
    pub animation: Vec<TileFrame>,
    /// Its weight among the variants of a terrain, where that isn't 1.
    #[serde(skip_serializing_if = "is_default")]
    pub probability: Option<f32>,
    /// Its collision shape, if an export generated it.
    #[serde(skip)]
    pub shape: Option<TileShape>,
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

    /// Whether its file couldn't be read, so that its tiles aren't known.
    pub fn is_unread(&self) -> bool {
        self.tile == [0, 0]
    }

    /// Whether its name says that its tiles are markers for a collision layer.
    pub fn marks_collision(&self) -> bool {
        mentions(&self.name, COLLISION_WORDS)
    }

    /// The numbers of its tiles, in order.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        let in_sheet = if self.image.is_some() { self.count } else { 0 };
        (0..in_sheet).chain(self.tiles.range(in_sheet..).map(|(&number, _)| number))
    }

    /// The picture that holds the tile with this number, and the tile's place in it.
    pub fn frame(&self, number: u32) -> Option<(&TileImage, Frame)> {
        if let Some(Tile { image: Some(own), rectangle, .. }) = self.tiles.get(&number) {
            let whole = Frame { x: 0, y: 0, width: own.size[0], height: own.size[1] };
            return Some((own, rectangle.unwrap_or(whole)));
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
