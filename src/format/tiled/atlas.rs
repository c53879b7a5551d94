//! A tileset that an export generates: its tiles' properties, animations and terrain sets.

use std::collections::BTreeMap;

use glam::UVec2;
use rustc_hash::FxHashSet;

use super::export::ExportError;
use super::fields;
use super::markup::Syntax;
use super::schema::{EXPORT, TileDef, VERSION};
use super::tile_ids::TileNumbers;
use super::tile_layout::TileLayout;
use super::tile_list::{TileList, own_variants};
use crate::catalog::{
    Catalog, Tile, TileFrame, TileId, TileImage, Tileset, WangColour, WangSet, WangTile,
};
use crate::grid::{Colour, Value};

/// The columns of a tileset of small tiles. One of larger tiles has fewer, to stay this wide.
const COLUMNS: u32 = 32;
const USUAL_WIDTH: u32 = 8192;
/// The longest side of a picture that Tiled can draw from.
const MAX_SIDE: u32 = 32_767;
/// What Tiled marks terrains with, in turn.
const TERRAIN_COLOURS: [u32; 6] = [0xff4040, 0x40e040, 0x4080ff, 0xffa030, 0x30e0e0, 0xe040e0];

pub struct Atlas {
    /// Those of built-in kinds, drawn with the built-in art, and from `own_from` on the dungeon's.
    pub tiles: Vec<Option<TileDef>>,
    pub own_from: usize,
    pub catalog: Catalog,
    pub layout: TileLayout,
    /// The kinds whose tiles are left clear.
    pub blank_kinds: FxHashSet<String>,
    /// What the next export must know to keep the ids.
    pub numbers: TileNumbers,
}

impl Atlas {
    pub(super) fn columns(&self) -> u32 {
        let (tile, count) = (self.layout.size(), self.tiles.len() as u32);
        let least = count.div_ceil((MAX_SIDE / tile.y).max(1));
        (USUAL_WIDTH / tile.x).clamp(1, COLUMNS).min(count.max(1)).max(least)
    }

    pub(super) fn size(&self) -> UVec2 {
        let rows = (self.tiles.len() as u32).div_ceil(self.columns());
        self.layout.size().saturating_mul(UVec2::new(self.columns(), rows))
    }

    /// The tileset, whose files are called `name`. `own` is the list of the dungeon's tiles.
    pub fn tileset(
        &self,
        name: &str,
        first_id: u32,
        own: &TileList,
        syntax: Syntax,
    ) -> Result<Tileset, ExportError> {
        if self.layout.size().max_element() > MAX_SIDE {
            return Err(ExportError::TileTooLarge(MAX_SIDE));
        }
        if self.size().max_element() > MAX_SIDE {
            let limit = (MAX_SIDE / self.layout.size()).element_product();
            return Err(ExportError::TooManyTiles("kinds", limit as usize));
        }
        if first_id as usize + self.tiles.len() > TileId::MASK as usize {
            return Err(ExportError::IdsTooLarge);
        }
        let id = |tile: &TileDef| Some(own.number(tile)? + self.own_from as u32);
        let tiles = (0..).zip(&self.tiles).filter_map(|(number, tile)| {
            let tile = tile.as_ref()?;
            let mut properties = fields::flatten(fields::of(tile), syntax);
            let traits = self.catalog.kind(&tile.kind).traits().iter();
            properties.extend(traits.map(|one| (format!("{one:?}"), Value::Bool(true))));
            let is_own = number as usize >= self.own_from;
            let steps = if is_own { tile.animation(&self.catalog) } else { Vec::new() };
            let animation = steps.into_iter().filter_map(|step| {
                let shown = id(&TileDef { frame: step.frame, ..tile.clone() })?;
                Some(TileFrame { tile: shown, milliseconds: step.milliseconds.into() })
            });
            let (animation, probability) =
                (animation.collect(), self.weight(tile).filter(|&it| it != 1.0));
            Some((
                number,
                Tile {
                    class: tile.kind.clone(),
                    image: None,
                    rectangle: None,
                    properties,
                    animation,
                    probability,
                },
            ))
        });
        let (path, wang_sets) = (format!("{name}.png"), self.wang_sets());
        let has_diamond = !wang_sets.is_empty() && !self.layout.lens.is_top_down();
        Ok(Tileset {
            name: name.to_owned(),
            first_id,
            file: syntax.tileset_file().map(|(extension, _)| format!("{name}.{extension}")),
            tile: self.layout.size().into(),
            count: (self.size() / self.layout.size()).element_product(),
            columns: self.columns(),
            offset: self.layout.offset().into(),
            image: Some(TileImage { path, size: self.size().into(), clear: None }),
            properties: [(EXPORT.to_owned(), Value::Int(VERSION.into()))].into(),
            tiles: tiles.collect(),
            diamond: has_diamond.then(|| self.layout.cell().as_uvec2().into()),
            wang_sets,
            ..Tileset::default()
        })
    }

    /// How often Tiled's terrain brush is to choose `tile`, if it is a terrain's. A second copy,
    /// which stands for another terrain than the first on it, is never chosen.
    fn weight(&self, tile: &TileDef) -> Option<f32> {
        let (entry, variant) = (self.catalog.get(&tile.kind)?, tile.variant?);
        let weight = self.catalog.drawn_as(entry).terrain_set()?.tiles[usize::from(variant)].weight;
        Some(if own_variants(entry, &self.catalog).any(|own| own == variant) {
            weight
        } else {
            0.0
        })
    }

    fn wang_sets(&self) -> Vec<WangSet> {
        let mut sets = BTreeMap::<usize, WangSet>::new();
        let tiles =
            (0..).zip(&self.tiles).filter_map(|(number, tile)| Some((number, tile.as_ref()?)));
        for (number, tile) in
            tiles.filter(|(_, tile)| tile.frame == 0 && tile.zone.side().is_none())
        {
            let Some((entry, variant)) = self.catalog.get(&tile.kind).zip(tile.variant) else {
                continue;
            };
            let holder = self.catalog.drawn_as(entry);
            let Some(terrain) = holder.terrain_set() else { continue };
            let set = sets.entry(entry.drawn_as_position()).or_insert_with(|| {
                let colours = terrain.terrains.iter().zip(TERRAIN_COLOURS.iter().cycle());
                let colours = colours.map(|(name, &hex)| WangColour {
                    name: name.clone(),
                    colour: Colour::from_hex(hex),
                    probability: 1.0,
                });
                WangSet {
                    name: holder.kind().name().to_owned(),
                    colours: colours.collect(),
                    tiles: Vec::new(),
                }
            });
            set.tiles
                .push(WangTile { tile: number, marks: terrain.tiles[usize::from(variant)].marks });
        }
        sets.into_values().collect()
    }
}
