//! From a dungeon to a [`Map`]. Its own layers are written as they are, with the tiles of its
//! tilesets and its objects. All else goes on layers and tiles that are generated. With several
//! storeys, each has a group of all these.

mod actors;
mod collision;
mod foreground;
mod layers;
mod lights;
mod needs;
mod objects;
mod own_layers;
mod palette;
mod placement;
mod properties;
mod tiles;

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::map::{Layer, Map, Properties, text};
use super::markup::Syntax;
use super::schema::TileDef;
use super::tile_layout::TileLayout;
use super::types::{PropertyTypes, inference, map_values, project_writer, references};
use crate::catalog::{Sources, Stance, TileId, TileKind, TileType, Tileset, Tilesets};
use crate::dungeon::{Dungeon, DungeonError, ObjectShape, Relocation, TiledMap};
use crate::file;
use crate::format::Warning;
use crate::grid::{Element, Kind, Trait, Zone};
use crate::render::View;
use own_layers::GeneratedLayers;
use palette::Palette;
use placement::Placement;
use tiles::GeneratedTiles;

/// How many ids are left to a tileset that couldn't be read.
const UNREAD_TILES: u32 = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("its {0} need more than the limit of {1} tiles")]
    TooManyTiles(&'static str, usize),
    #[error("a picture's anchor or offset is so far out that its tile would pass {0} pixels")]
    TileTooLarge(u32),
    #[error("its tilesets need ids past the limit of {}", TileId::MASK)]
    IdsTooLarge,
    #[error("its storeys need more than the limit of {0} layers")]
    TooManyLayers(usize),
    /// What its native file would be refused for too.
    #[error(transparent)]
    Dungeon(#[from] DungeonError),
}

pub struct ExportedMap {
    pub map: Map,
    /// A Tiled project with the types of its fields, if it needs one.
    pub project: Option<serde_json::Value>,
    pub warnings: Vec<Warning>,
}

/// A level whose tiles have no ids yet, since those depend on the other levels of its export.
pub struct Draft<'a> {
    exporter: Exporter<'a>,
    palette: Palette<'a>,
    /// Where the map goes.
    folder: PathBuf,
    sources: Sources,
    /// The dungeon's own, which come before the generated ones.
    tilesets: Tilesets,
    warnings: Vec<Warning>,
}

struct Exporter<'a> {
    dungeon: &'a Dungeon,
    syntax: Syntax,
    placement: Placement,
    relocation: Relocation,
    tiles: GeneratedTiles,
    /// The id of the first generated tile.
    first_id: u32,
    /// Whether its fields are other than those that its map from Tiled implies.
    states_fields: bool,
}

struct ChosenTile {
    id: u32,
    tile: TileDef,
    /// The type of a tile of the dungeon's own tilesets.
    tile_type: Option<TileType>,
}

/// The draft of a map in `folder`.
pub fn draft<'a>(
    dungeon: &'a Dungeon,
    view: Option<View>,
    syntax: Syntax,
    folder: &Path,
) -> Result<Draft<'a>, ExportError> {
    dungeon.validate()?;
    let relocation = Relocation::new(dungeon.folder(), folder).keeping_links();
    let mut sources = relocation.sources(dungeon.catalog().sources());
    prefer_originals(&mut sources.tilesets, dungeon.catalog().tilesets(), folder);
    let (placement, mut warnings) = (Placement::of(dungeon, view), Vec::new());
    let (grid, mut tilesets) = (placement.grid, Tilesets::default());
    match placement.is_redrawn {
        true => {
            let count = sources.tilesets.sets.len();
            warnings.extend(Warning::counted(
                "redrew",
                count,
                "tileset",
                "for this view, under other ids",
            ));
            tilesets =
                Tilesets { sets: Vec::new(), templates: Vec::new(), ..sources.tilesets.clone() };
        }
        false => std::mem::swap(&mut tilesets, &mut sources.tilesets),
    }
    let palette = Palette::of(dungeon, grid.view())?;
    let mut exporter = Exporter {
        dungeon,
        syntax,
        placement,
        relocation,
        tiles: GeneratedTiles::default(),
        first_id: 1,
        states_fields: true,
    };
    let implied_fields = exporter.foreign_map().map(|it| it.implied_fields);
    exporter.states_fields = implied_fields != Some(inference::checksum(dungeon.details()));
    let pictures = dungeon.objects().filter_map(|it| match &it.shape {
        ObjectShape::Picture(kind) => Some(Element::new(dungeon.catalog().kind(kind))),
        _ => None,
    });
    let (pictures, mut used) = (Vec::from_iter(pictures), FxHashSet::default());
    let room = |last: &Tileset| if last.is_unread() { UNREAD_TILES } else { 0 };
    exporter.first_id =
        tilesets.sets.last().map_or(1, |last| last.next_id().saturating_add(room(last)));
    for (element, is_picture) in
        palette.elements().map(|it| (it, false)).chain(pictures.iter().map(|it| (it, true)))
    {
        match if is_picture {
            exporter.own_tile(element.kind())
        } else {
            exporter.placed_tile(element)
        } {
            Some(tile) => exporter.first_id = exporter.first_id.max(tile.id.unflipped().0 + 1),
            None => _ = used.insert(element.kind().clone()),
        }
    }

    if tilesets.sets.is_empty() && !exporter.is_foreign() || !used.is_empty() {
        let is_offered = |kind: &Kind| dungeon.catalog().tile(kind.name()).is_none();
        let layout = TileLayout::new(grid);
        exporter.tiles =
            GeneratedTiles::of(dungeon.catalog(), &palette, &used, is_offered, layout, syntax);
    }
    Ok(Draft { exporter, palette, folder: folder.to_owned(), sources, tilesets, warnings })
}

/// The map of `draft`, which lists the `generated` tilesets after its own.
fn map_of(draft: &Draft, generated: Vec<Tileset>) -> Result<ExportedMap, ExportError> {
    let Draft { exporter, palette, folder, .. } = draft;
    let Exporter { dungeon, syntax, placement, .. } = *exporter;
    let (sources, mut warnings) = (draft.sources.clone(), draft.warnings.clone());
    let (grid, has_generated, mut tilesets) =
        (placement.grid, !generated.is_empty(), draft.tilesets.clone());
    tilesets.sets.extend(generated);

    let source = dungeon.details().tiled.as_ref();
    let mut map = Map {
        grid,
        size: dungeon.grid().size(),
        stated: placement.stated,
        is_infinite: placement.is_infinite,
        keeps_size: source.is_some_and(|it| it.stated.is_some()) && !placement.is_redrawn,
        is_self_contained: match syntax {
            Syntax::Xml => false,
            Syntax::Json => !source.is_some_and(|it| it.is_json || it.is_old_json),
            Syntax::Lua => true,
        },
        reversed: source.map_or([false; 2], |it| it.reversed),
        properties: Properties::new(),
        types: exporter.stating(map_values::types(dungeon, exporter.is_foreign())),
        tilesets,
        layers: Vec::new(),
        next_layer_id: source.map_or(0, |it| it.next_layer_id),
        next_object_id: dungeon.next_object_id(),
        markup: source.map(|it| it.markup.clone()).unwrap_or_default(),
    };
    let generated = exporter.tile_layers(palette, &mut warnings)?;
    // With no tilesets yet, it is only laid out to see which tiles it takes.
    let is_for_games = !exporter.is_foreign() && (has_generated || exporter.tiles.is_empty());
    let layers = generated.into_iter().zip(exporter.object_layers(palette, &mut map, is_for_games));
    let storeys = dungeon.grid().levels().zip(layers);
    let storeys =
        storeys.map(|(level, (tiles, objects))| GeneratedLayers { level, tiles, objects });
    let storeys = Vec::from_iter(storeys);
    let points = storeys.iter().flat_map(|it| &it.objects).flat_map(Layer::objects);
    let points = points.filter_map(|it| Some((text(&it.meta.properties, "id")?, it.id)));
    let points = FxHashMap::from_iter(points);
    exporter.add_layers(&mut map, palette, storeys)?;
    let has_added_layers = map.layers.len() > dungeon.layers().len();
    map.properties = exporter.properties(sources, has_added_layers || has_generated);
    map_values::write(dungeon, &map.types, syntax, &mut map.properties);
    references::start_files_at_home(&mut map, folder);
    references::point_at_objects(&mut map, &points);
    exporter.state_changed_guesses(&mut map);
    if let Some(source) = source.filter(|it| !it.markup.is_empty()) {
        // One that no new id has changed is left as the file has it.
        map.next_layer_id *= u32::from(map.next_layer_id > source.next_layer_id.max(1));
        map.next_object_id *= u32::from(map.next_object_id > source.next_object_id.max(1));
    }
    if syntax != Syntax::Lua {
        objects::keep_readable(&mut map, &mut warnings);
    }
    let needs_project = exporter.states_fields && syntax != Syntax::Lua;
    let project = needs_project.then(|| project_writer::of(dungeon)).flatten();
    Ok(ExportedMap { map, project, warnings })
}

/// A native file in another folder has copies of its map's files. If `folder` is the map's own, this
/// makes the paths of `written` lead to the files there, and not to those of `own`.
fn prefer_originals(written: &mut Tilesets, own: &Tilesets, folder: &Path) {
    if !written.home.as_ref().is_some_and(|home| matches!(&**home, "" | ".")) {
        return;
    }
    for (path, copy) in written.paths_mut().zip(own.clone().paths_mut()) {
        if !copy.starts_with("..") && !file::is_absolute(copy) && folder.join(&copy).is_file() {
            *path = std::mem::take(copy);
        }
    }
}

impl Exporter<'_> {
    /// The map that the dungeon was read from, if that began in Tiled and is written in its own view.
    fn foreign_map(&self) -> Option<&TiledMap> {
        self.dungeon.foreign_map().filter(|_| !self.placement.is_redrawn)
    }

    fn is_foreign(&self) -> bool {
        self.foreign_map().is_some()
    }

    /// `types`, which all properties are given unless the map says the same already.
    fn stating(&self, mut types: PropertyTypes) -> PropertyTypes {
        types.retypes = self.states_fields;
        types
    }

    /// The tile of the dungeon's tilesets that `kind` is, if those are written.
    fn own_tile(&self, kind: &Kind) -> Option<TileKind> {
        self.dungeon.catalog().tile(kind.name()).filter(|_| !self.placement.is_redrawn)
    }

    /// The same for an element on one of the dungeon's layers, where it is written.
    fn layered_tile(&self, element: &Element) -> Option<TileKind> {
        self.dungeon.details().layers.of(element).and_then(|_| self.own_tile(element.kind()))
    }

    /// The same for any element, if it would be read back as it is.
    fn placed_tile(&self, element: &Element) -> Option<TileKind> {
        self.layered_tile(element).or_else(|| {
            self.own_tile(element.kind()).filter(
                |&TileKind { id, tile_type: TileType { stance, usage } }| {
                    let (is_ground, own) = (
                        stance == Stance::Ground,
                        self.dungeon.catalog().tile_usage(id).unwrap_or_default(),
                    );
                    element.has(Trait::Ground) == is_ground
                        && (usage == own || usage > own && !is_ground)
                },
            )
        })
    }

    fn choose(
        &self,
        zone: Zone,
        element: &Element,
        is_low: bool,
        variant: Option<u16>,
    ) -> ChosenTile {
        if let Some(TileKind { id, tile_type }) = self.placed_tile(element) {
            let tile = TileDef::new(element.kind().name(), tile_type.stance.zone());
            return ChosenTile { id: id.0, tile, tile_type: Some(tile_type) };
        }
        let found = self.tiles.find(zone, element, is_low, variant);
        let (number, tile) = found.expect("the tile list has every kind in use");
        ChosenTile { id: self.first_id.saturating_add(number), tile, tile_type: None }
    }
}
