//! From a [`Map`] to a dungeon. The layers that an export generated are dissolved into its
//! storeys, zones, routes and notes, and all others become its layers.

mod actors;
pub mod generated;
mod guess;
mod layers;
mod objects;
mod stacks;
mod tiles;

use std::path::Path;

use super::fields::{self, Fields, PropertyError};
use super::losses::Losses;
use super::map::{Map, Object, Properties, Shape, text};
use super::markup::Node;
use super::schema::{ADDED, AREA, Additions, CUSTOM, DEFAULTS, EXPORT, PREFIX, VERSION};
use super::storeys::{self, StoreyError};
use super::tile_list::TileList;
use super::types::project::Project;
use super::types::{inference, map_values};
use super::{decode, encode};
use crate::catalog::{Catalog, Sources, Tileset, Tilesets};
use crate::dungeon::{
    Ambient, CellSize, Details, Dungeon, DungeonError, Markup, TiledGrid, TiledMap,
};
use crate::file::{self, Version, VersionError};
use crate::format::Warning;
use crate::grid::{Cell, LayerId, MAX_STACK, SizeError};
use guess::Guess;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("there are more than the limit of {0} {1}")]
    TooMany(usize, &'static str),
    #[error("{0} has more than the limit of {MAX_STACK} tiles in one zone")]
    StackTooHigh(Cell),
    #[error(transparent)]
    Property(#[from] PropertyError),
    /// What a native file would be refused for too.
    #[error(transparent)]
    Dungeon(#[from] DungeonError),
    #[error(transparent)]
    Storey(#[from] StoreyError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Version(#[from] VersionError),
    #[error("tile {0} of {1:?}: {2}")]
    InTile(u32, String, PropertyError),
    #[error("in the layer {0:?}, {1}")]
    InLayer(String, Box<Self>),
    #[error("in the layer {0:?}, object {1}: {2}")]
    InObject(String, u32, Box<Self>),
}

/// How much of a map we wrote.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Foreign,
    /// It began in Tiled, and was saved here with more in it.
    Extended,
    Export,
}

struct Importer<'a> {
    map: &'a Map,
    origin: Origin,
    catalog: Catalog,
    /// For each of the map's layers, the dungeon's, unless it is dissolved.
    ids: Vec<Option<LayerId>>,
    /// For each that has what one of the dungeon's has on another storey, that one.
    wholes: Vec<Option<LayerId>>,
    /// For each, its storey's level.
    levels: Vec<i32>,
    /// Stands in for our tileset, if its file is lost.
    fallback_tiles: Option<TileList>,
    losses: Losses,
    warnings: &'a mut Vec<Warning>,
}

pub fn dungeon(
    map: &Map,
    path: &Path,
    warnings: &mut Vec<Warning>,
) -> Result<Dungeon, ImportError> {
    let (origin, levels) = (Origin::of(map)?, storeys::levels(&map.layers)?);
    let [lowest, highest] =
        [levels.iter().min(), levels.iter().max()].map(|it| it.copied().unwrap_or(0));
    let area = map.size.with_levels(lowest..=highest)?;
    let (mut ours, mut theirs) = origin.split(&map.properties);
    let Additions { packs, kinds, redrawn_tilesets } = fields::take(&mut ours, Fields::new())?;
    let mut tilesets = Tilesets { home: Some(String::new()), ..map.tilesets.clone() };
    tilesets.sets.retain(|set| !origin.has_generated(set));
    let has_own_art = tilesets.files().next().is_some() || !tilesets.sets.is_empty();
    if origin == Origin::Export && !has_own_art {
        tilesets = redrawn_tilesets.unwrap_or_default();
    }
    let catalog = Catalog::load(Sources { folder: file::containing(path), packs, kinds, tilesets });
    let has_lost = map.tilesets.sets.iter().any(|set| origin.has_lost(set));
    let fallback_tiles =
        stated_layout(map).filter(|_| has_lost).map(|it| TileList::built_in_of(it.1));
    let mut importer = Importer {
        map,
        origin,
        catalog,
        ids: Vec::new(),
        wholes: Vec::new(),
        levels,
        fallback_tiles,
        losses: Losses::default(),
        warnings,
    };

    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let states_mode = origin == Origin::Export || ours.contains_key("mode");
    let (given, implied_fields, named_types) = if origin == Origin::Export {
        Default::default()
    } else {
        let project = Project::of(path, importer.warnings);
        let objects = map.layers.iter().flat_map(|it| std::iter::repeat(it).zip(it.objects()));
        let own = objects.filter(|(layer, object)| !importer.is_generated(layer, object));
        let inferred = inference::of(map, own.map(|(_, object)| object), &project);
        let mut implied = foreign_details(&theirs, map.grid, &stem);
        (implied.fields, implied.classes) = (inferred.fields, inferred.classes.into());
        (fields::of(&implied), inference::checksum(&implied), inferred.named)
    };
    let mut details: Details = fields::take(&mut ours, given)?;
    let stated = |name| if origin == Origin::Export { name } else { fields::with_prefix(name) };
    theirs.extend(ours.into_iter().map(|(name, value)| (stated(name), value)));
    details.layers = importer.layers().into();
    let [next_layer_id, next_object_id] = importer.next_ids();
    let adjusted = importer.adjusted_layers();
    let is_turned = |it: &Object| {
        it.rotation != 0.0 && !matches!(it.shape, Shape::Tile(_) | Shape::Text(_) | Shape::Point)
    };
    // The next export would be the same without the map's markup, if that says nothing more.
    let is_plain = origin == Origin::Export
        && !has_own_art
        && !map.grid.is_staggered()
        && adjusted.is_empty()
        && !(map.grid.is_isometric() && map.objects().any(is_turned));
    details.tiled = Some(TiledMap {
        grid: map.grid,
        stated: (origin != Origin::Export && !map.is_infinite).then_some(map.stated),
        properties: theirs,
        reversed: map.reversed,
        is_export: origin == Origin::Export,
        is_json: false,
        is_old_json: false,
        stem: stem.clone(),
        next_layer_id,
        next_object_id,
        adjusted,
        markup: map.markup.clone(),
        implied_fields,
        named_types,
    });
    let grid = importer.stacks(area)?.into_grid(map.size, &importer.catalog, &details.layers)?;
    let mut dungeon = Dungeon::assembled(grid, importer.catalog.clone(), details, path)?;
    sort_properties(&mut dungeon, is_plain)?;
    importer.add_objects(&mut dungeon)?;
    if !states_mode {
        dungeon.set_mode(dungeon.implied_mode());
    }
    if origin == Origin::Export {
        // One that had no name of its own gains none.
        dungeon.set_file_stem(stem);
    }
    dungeon.validate()?;
    importer.warnings.extend(importer.losses.into_warnings());
    Ok(dungeon)
}

/// Gives `dungeon` the values of its fields from among its map's properties, and takes ours out of
/// the markup. A map that `is_plain` and says nothing more is then forgotten.
fn sort_properties(dungeon: &mut Dungeon, is_plain: bool) -> Result<(), PropertyError> {
    let Some(mut map) = dungeon.details().tiled.clone() else { return Ok(()) };
    let (markup, mut stated) = (map.markup.clone(), map.properties.clone());
    map_values::read(dungeon, !map.is_export, &mut map.properties)?;
    stated.retain(|name, _| map.properties.contains_key(name) || !map.is_export && name != CUSTOM);
    let mut root = Node::of_markup(&markup, "map");
    let all = decode::properties(&root);
    encode::update_properties(&mut root, &all, &stated);
    map.markup = Markup(root.to_markup().into());
    dungeon.details_mut().tiled = (!is_plain || !says_nothing_more(&root)).then_some(map);
    Ok(())
}

/// What opening `map` would guess for each of its layers, where `catalog` has its tiles.
pub fn guesses(map: &Map, catalog: &Catalog) -> Vec<Guess> {
    let (origin, warnings) = (Origin::of(map).unwrap_or(Origin::Foreign), &mut Vec::new());
    let (ids, wholes, fallback_tiles, losses) = Default::default();
    let levels = storeys::levels(&map.layers).unwrap_or_else(|_| vec![0; map.layers.len()]);
    let mut importer = Importer {
        map,
        origin,
        catalog: catalog.clone(),
        ids,
        wholes,
        levels,
        fallback_tiles,
        losses,
        warnings,
    };
    importer.number_layers();
    importer.guesses()
}

/// What a map that began in Tiled means by itself. Its file is called `stem`.
pub fn foreign_details(properties: &Properties, grid: TiledGrid, stem: &str) -> Details {
    let [name, story] = ["name", "story"].map(|key| text(properties, key).unwrap_or_default());
    let [width, height] = grid.cell;
    let cell_size = if grid.is_isometric() {
        CellSize::new(width, height)
    } else {
        CellSize::new(width.saturating_mul(2), width)
    };
    let name = if name.is_empty() { stem.to_owned() } else { name };
    Details {
        name,
        story,
        ambient: Ambient::Day,
        cell_size: cell_size.unwrap_or_default(),
        ..Details::default()
    }
}

/// Whether the `root` of an export has only what the next export would have anyway.
fn says_nothing_more(root: &Node) -> bool {
    const USUAL: [&str; 9] = [
        "version",
        "tiledversion",
        "orientation",
        "width",
        "height",
        "tilewidth",
        "tileheight",
        "nextlayerid",
        "nextobjectid",
    ];
    const DEFAULTS: [(&str, &str); 3] =
        [("infinite", "0"), ("renderorder", "right-down"), ("compressionlevel", "-1")];
    let mut attributes = root.attributes.iter();
    root.children.is_empty()
        && attributes.all(|(key, it)| USUAL.contains(&&**key) || DEFAULTS.contains(&(key, it)))
}

/// How much of `map` we wrote, and in which version of our layout.
fn stated_layout(map: &Map) -> Option<(Origin, u32)> {
    let mut origins = [(EXPORT, Origin::Export), (ADDED, Origin::Extended)].into_iter();
    origins.find_map(|(name, origin)| Some((origin, text(&map.properties, name)?.parse().ok()?)))
}

impl Origin {
    fn of(map: &Map) -> Result<Self, ImportError> {
        let Some((origin, version)) = stated_layout(map) else { return Ok(Self::Foreign) };
        Version::<VERSION>::try_from(version)?;
        Ok(origin)
    }

    /// The properties that may be ours, by their plain names, and those that can't be.
    fn split(self, all: &Properties) -> (Properties, Properties) {
        let (mut ours, mut theirs) = (Properties::new(), Properties::new());
        for (name, value) in all.clone() {
            let own = match self {
                Self::Foreign => None,
                _ if [EXPORT, ADDED, AREA].contains(&&*name) => continue,
                Self::Extended if !fields::keeps_prefix(&name) => name.strip_prefix(PREFIX),
                Self::Extended | Self::Export => Some(&*name),
            };
            match own.map(|own| (own, own.split(['.', ':']).next().unwrap_or_default())) {
                Some((_, DEFAULTS)) => {}
                // The map's own layers and objects are the dungeon's.
                None | Some((_, "layers" | "objects" | "tiled" | "custom")) => {
                    _ = theirs.insert(name, value)
                }
                Some((own, _)) => _ = ours.insert(own.to_owned(), value),
            }
        }
        (ours, theirs)
    }

    fn has_generated(self, set: &Tileset) -> bool {
        set.properties.contains_key(EXPORT) || self.has_lost(set)
    }

    /// Whether `set` is our tileset of built-in kinds, and its file is missing.
    fn has_lost(self, set: &Tileset) -> bool {
        let unnumbered =
            set.name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('-');
        self != Self::Foreign
            && set.is_unread()
            && unnumbered.trim_end_matches("-top").ends_with("-tiles")
    }
}
