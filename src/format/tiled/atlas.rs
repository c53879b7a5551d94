//! A tileset that an export generates: its tiles' properties, animations and terrain sets.

use std::collections::BTreeMap;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::export::ExportError;
use super::fields;
use super::kind_art::Edition;
use super::markup::Syntax;
use super::schema::{COLLIDABLE, EXPORT, TileDef, VERSION};
use super::tile_ids::TileNumbers;
use super::tile_layout::{COLUMNS, TileLayout};
use super::tile_list::own_variants;
use crate::catalog::{
    Catalog, Tile, TileFrame, TileImage, TileShape, Tileset, WangColour, WangSet, WangTile,
};
use crate::grid::{Colour, Value};

/// A tileset of large tiles has fewer than [`COLUMNS`], to stay this wide.
const USUAL_WIDTH: u32 = 8192;
/// The longest side of a picture that Tiled can draw from.
const MAX_SIDE: u32 = 32_767;
/// What Tiled marks terrains with, in turn.
const TERRAIN_COLOURS: [u32; 6] = [0xff4040, 0x40e040, 0x4080ff, 0xffa030, 0x30e0e0, 0xe040e0];

pub struct Atlas {
    /// By their ids. A tile that has gone leaves a gap.
    pub tiles: Vec<Option<AtlasTile>>,
    pub layout: TileLayout,
    /// What the next export must know to keep the ids.
    pub numbers: TileNumbers,
    /// Whether it has only tiles that are used, in a picture that is about square.
    pub is_packed: bool,
}

#[derive(Clone)]
pub struct AtlasTile {
    pub tile: TileDef,
    /// Which of the kinds of its name it shows, unless it is drawn with the built-in art.
    pub edition: Option<Edition>,
    /// What it is drawn with.
    pub catalog: Catalog,
    /// Whether the tileset describes it. One that it doesn't only keeps its id.
    pub is_listed: bool,
    pub is_drawn: bool,
}

impl Atlas {
    pub(super) fn columns(&self) -> u32 {
        let (tile, count) = (self.layout.size(), self.tiles.len() as u32);
        let least = count.div_ceil((MAX_SIDE / tile.y).max(1));
        let square = (f64::from(count) * f64::from(tile.y) / f64::from(tile.x)).sqrt().round();
        let usual =
            if self.is_packed { square as u32 } else { (USUAL_WIDTH / tile.x).min(COLUMNS) };
        usual.min(count).max(least).max(1)
    }

    /// How many tiles its picture has room for.
    pub(super) fn count(&self) -> u32 {
        (self.tiles.len() as u32).next_multiple_of(self.columns())
    }

    fn listed(&self) -> impl Iterator<Item = (u32, &AtlasTile)> {
        let tiles = (0..).zip(&self.tiles);
        tiles.filter_map(|(number, tile)| Some((number, tile.as_ref().filter(|it| it.is_listed)?)))
    }

    pub(super) fn size(&self) -> UVec2 {
        let rows = (self.tiles.len() as u32).div_ceil(self.columns());
        self.layout.size().saturating_mul(UVec2::new(self.columns(), rows))
    }

    /// The tileset, whose files are called `name`.
    pub fn tileset(
        &self,
        name: &str,
        first_id: u32,
        syntax: Syntax,
    ) -> Result<Tileset, ExportError> {
        if self.layout.size().max_element() > MAX_SIDE {
            return Err(ExportError::TileTooLarge(MAX_SIDE));
        }
        if self.size().max_element() > MAX_SIDE {
            let limit = (MAX_SIDE / self.layout.size()).element_product();
            return Err(ExportError::TooManyTiles("kinds", limit as usize));
        }
        let ids = FxHashMap::from_iter(self.listed().map(|(id, it)| ((&it.tile, it.edition), id)));
        let tiles = self.listed().map(|(number, AtlasTile { tile, edition, catalog, .. })| {
            let id = |tile: &TileDef| ids.get(&(tile, *edition)).copied();
            let mut properties = fields::flatten(fields::of(tile), syntax);
            let kind = catalog.kind(&tile.kind);
            properties
                .extend(kind.traits().iter().map(|one| (format!("{one:?}"), Value::Bool(true))));
            if kind.walking_cost() > 1 {
                properties
                    .insert("walking_cost".to_owned(), Value::Int(kind.walking_cost().into()));
            }
            // Simple Tiled Implementation would add these to the collision layer's, for every storey
            // and hidden layer, and in isometric in the wrong places.
            let is_collidable = syntax != Syntax::Lua;
            if is_collidable && tile.fills_cell(&kind) {
                properties.insert(COLLIDABLE.to_owned(), Value::Bool(true));
            }
            let (outline, steps) = (tile.outline(&kind, self.layout), tile.animation(catalog));
            let animation = steps.into_iter().filter_map(|step| {
                let shown = id(&TileDef { frame: step.frame, ..tile.clone() })?;
                Some(TileFrame { tile: shown, milliseconds: step.milliseconds.into() })
            });
            let (animation, probability) =
                (animation.collect(), weight(tile, catalog).filter(|&it| it != 1.0));
            (
                number,
                Tile {
                    class: tile.kind.clone(),
                    image: None,
                    rectangle: None,
                    properties,
                    animation,
                    probability,
                    shape: outline.map(|corners| TileShape { corners, is_collidable }),
                },
            )
        });
        let (path, wang_sets) = (format!("{name}.png"), self.wang_sets());
        let has_diamond = !wang_sets.is_empty() && !self.layout.lens.is_top_down();
        Ok(Tileset {
            name: name.to_owned(),
            first_id,
            file: syntax.tileset_file().map(|(extension, _)| format!("{name}.{extension}")),
            tile: self.layout.size().into(),
            count: self.count(),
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

    fn wang_sets(&self) -> Vec<WangSet> {
        let mut sets = BTreeMap::<_, WangSet>::new();
        let is_painted = |tile: &TileDef| tile.frame == 0 && tile.zone.side().is_none();
        for (number, AtlasTile { tile, catalog, .. }) in
            self.listed().filter(|(_, it)| is_painted(&it.tile))
        {
            let Some((entry, variant)) = catalog.get(&tile.kind).zip(tile.variant) else {
                continue;
            };
            let holder = catalog.drawn_as(entry);
            let Some(terrain) = holder.terrain_set() else { continue };
            let set = sets.entry((holder.kind().name(), &terrain.terrains)).or_insert_with(|| {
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

/// How often Tiled's terrain brush is to choose `tile`, if it is a terrain's. A second copy, which
/// stands for another terrain than the first on it, is never chosen.
fn weight(tile: &TileDef, catalog: &Catalog) -> Option<f32> {
    let (entry, variant) = (catalog.get(&tile.kind)?, tile.variant?);
    let weight = catalog.drawn_as(entry).terrain_set()?.tiles[usize::from(variant)].weight;
    Some(if own_variants(entry, catalog).any(|own| own == variant) { weight } else { 0.0 })
}
