//! The pictures of a dungeon's tilesets, and an entry for each of their tiles.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Bitmap, Catalog, Definition, Entry, Frame, Group, Look, Stance, Tile, TileId};
use super::{TileImage, TileKind, TileNames, TileType, Tileset, Tilesets, Usage};
use crate::grid::{Colour, Footprint, Kind};
use crate::words::{capitalised, keywords, mentions};

/// The most tiles that have an entry. Those beyond are kept on a map, as unknown kinds.
const MAX_TILES: usize = 1 << 17;

#[derive(Clone, Default)]
pub(super) struct TileLibrary {
    pub names: TileNames,
    /// By their paths in the tilesets.
    pub pictures: FxHashMap<String, Arc<Bitmap>>,
    /// How many pixels from its cell's box a tile may be drawn.
    pub reach: u32,
}

/// The pixels of a tile or an image layer.
#[derive(Clone, Copy)]
pub(crate) struct TilePicture<'a> {
    pub bitmap: &'a Bitmap,
    pub frame: Frame,
    /// The colour that stands for transparency.
    pub clear: Option<Colour>,
}

impl TileLibrary {
    fn picture(&self, image: &TileImage, frame: Option<Frame>) -> Option<TilePicture<'_>> {
        let bitmap = self.pictures.get(&image.path)?;
        let frame = frame.unwrap_or(bitmap.whole()).intersection(bitmap.whole())?;
        Some(TilePicture { bitmap, frame, clear: image.clear })
    }

    /// A definition for each tile. A blank one is among the markers, which the palette leaves out.
    pub fn definitions(&mut self, tilesets: &Tilesets) -> Vec<Definition> {
        let all = tilesets.sets.iter().flat_map(|set| set.numbers().map(move |it| (set, it)));
        let mut reach = 0;
        let definitions = all.take(MAX_TILES).filter_map(|(set, number)| {
            let id = TileId(set.first_id.checked_add(number)?);
            // Where the ids of two tilesets overlap, the later has them.
            tilesets.locate(id).filter(|it| std::ptr::eq(it.0, set))?;
            let (image, frame) = set.frame(number)?;
            let picture = self.picture(image, Some(frame));
            let offset = set.offset.map(i32::unsigned_abs).into_iter().max().unwrap_or(0);
            reach = reach.max(frame.width.max(frame.height).saturating_add(offset));
            let group = picture.map_or(Group::Floor, |it| group(it, set, tilesets));
            let name = self.names.name(TileKind { id, tile_type: TileType::PLAIN });
            let mut definition = Definition::new(name, group, Look::Tile(id, title(set, number)));
            let tile = set.tiles.get(&number);
            definition.traits = TileType::PLAIN.traits(is_buildable(tile));
            definition.walking_cost = walking_cost(tile);
            Some(definition)
        });
        let definitions = definitions.collect();
        self.reach = reach;
        definitions
    }
}

/// A tile is a prop if it rises well above its cell or, in an isometric map, is narrow and upright in
/// a tall picture. A picture of one cell may be a slice of anything.
fn group(picture: TilePicture, set: &Tileset, all: &Tilesets) -> Group {
    let content = |alpha| picture.bitmap.content(picture.frame, alpha);
    let rise = |it: Frame| i64::from(picture.frame.bottom() - it.y) - i64::from(set.offset[1]);
    let is_upright = |it: Frame| {
        all.isometric
            && picture.frame.height > all.cell[1]
            && it.width < all.cell[0] / 2
            && it.width < 3 * it.height / 2
    };
    match content(128) {
        Some(it)
            if !set.fits_grid && (4 * rise(it) > 5 * i64::from(all.cell[1]) || is_upright(it)) =>
        {
            Group::Prop
        }
        None if content(1).is_none() => Group::Marker,
        _ => Group::Floor,
    }
}

/// Its `name` property, its picture's name, or its class or its tileset's name with its number.
fn title(set: &Tileset, number: u32) -> String {
    let tile = set.tiles.get(&number);
    let named = tile.into_iter().flat_map(|it| &it.properties);
    let named = named.filter(|it| it.0.eq_ignore_ascii_case("name")).map(|it| it.1.to_string());
    let own = tile.filter(|it| it.rectangle.is_none()).and_then(|it| it.image.as_ref());
    let file = own.and_then(|it| Some(Path::new(&it.path).file_stem()?.to_string_lossy().into()));
    let class = tile.map(|it| &it.class).filter(|it| !it.is_empty()).unwrap_or(&set.name);
    let mut names = named.chain(file).filter(|it| it.contains(char::is_alphabetic));
    let name = names.next().unwrap_or_else(|| format!("{class} {number}"));
    capitalised(name.replace(['_', '-'], " ").trim())
}

fn is_buildable(tile: Option<&Tile>) -> bool {
    let mut properties = tile.into_iter().flat_map(|it| &it.properties);
    !properties.any(|(name, value)| {
        value.as_flag() == Some(false) && mentions(name, &["buildable", "placeable"])
    })
}

/// That of its first property with a name such as `cost` or `moveCost` and a value in range, or 1.
fn walking_cost(tile: Option<&Tile>) -> u32 {
    const MOVING: &[&str] = &["walk", "walking", "move", "movement", "path", "travel", "terrain"];
    let is_cost = |name: &str| {
        keywords(name) == ["cost"] || mentions(name, &["cost"]) && mentions(name, MOVING)
    };
    let stated = tile.into_iter().flat_map(|it| &it.properties).filter(|it| is_cost(it.0));
    let mut costs = stated.filter_map(|(_, value)| value.to_string().trim().parse().ok());
    costs.find(|cost| (1..=Kind::MAX_WALKING_COST).contains(cost)).unwrap_or(1)
}

impl Entry {
    /// The tile that it is drawn as, if it is drawn as one.
    pub(crate) fn tile(&self) -> Option<TileId> {
        if let Look::Tile(id, _) = self.definition.look { Some(id) } else { None }
    }
}

impl Catalog {
    pub(crate) fn tilesets(&self) -> &Tilesets {
        &self.sources().tilesets
    }

    /// The tile that the kind called `name` is, if it is one.
    pub(crate) fn tile(&self, name: &str) -> Option<TileKind> {
        self.0.tiles.names.tile(name)
    }

    pub(crate) fn tile_kind(&self, tile: TileKind) -> Kind {
        self.kind(&self.0.tiles.names.name(tile))
    }

    /// The entry of a tile, unless no tileset has it.
    pub(crate) fn tile_entry(&self, id: TileId) -> Option<&Entry> {
        self.get(&self.0.tiles.names.name(TileKind { id, tile_type: TileType::PLAIN }))
    }

    /// The kind called `name`, which has no entry of its own, if it is a tile.
    pub(super) fn tile_variant(&self, name: &str) -> Option<Kind> {
        let TileKind { id, tile_type } = self.tile(name)?;
        let tile = self.tilesets().tile(id);
        let traits = tile_type.traits(is_buildable(tile));
        let stands = tile_type.stance == Stance::Standing && tile_type.usage.blocks();
        let kind = Kind::new(name, traits, if stands { 32 } else { 0 }, Footprint::ONE, None);
        Some(kind.with_walking_cost(walking_cost(tile)))
    }

    /// What the tile's own class, properties and collision shapes say that it does.
    pub(crate) fn tile_usage(&self, id: TileId) -> Option<Usage> {
        self.tilesets().tile(id).and_then(|tile| Usage::of(&tile.class, &tile.properties))
    }

    pub(crate) fn tile_picture(&self, id: TileId) -> Option<TilePicture<'_>> {
        let (set, number) = self.tilesets().locate(id)?;
        let (image, frame) = set.frame(number)?;
        self.0.tiles.picture(image, Some(frame))
    }

    /// All of a tileset's or an image layer's picture, if it could be read.
    pub(crate) fn tileset_bitmap(&self, image: &TileImage) -> Option<&Bitmap> {
        self.0.tiles.pictures.get(&image.path).map(Arc::as_ref)
    }

    /// The picture at `index` among those of the image layers.
    pub(crate) fn layer_picture(&self, index: usize) -> Option<TilePicture<'_>> {
        self.0.tiles.picture(self.tilesets().pictures.get(index)?, None)
    }

    /// How many of the tilesets' pixels from its cell's box a tile may be drawn.
    pub(crate) fn tile_reach(&self) -> u32 {
        self.0.tiles.reach
    }
}
