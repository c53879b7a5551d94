//! From a [`Map`] to a dungeon.

mod geometry;
mod objects;
mod routes;
mod stacks;
mod tiles;

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::fields::{self, Fields, PropertyError};
use super::foreign::ForeignTilesets;
use super::losses::Losses;
use super::map::{Map, Projection, Properties, text};
use super::schema::{Additions, DEFAULTS};
use super::tile_list::TileList;
use super::{EXPORT, VERSION};
use crate::catalog::{Catalog, Definition, Sources, Tileset, Tilesets};
use crate::dungeon::{Ambient, CellSize, Details, Dungeon, DungeonError, Mode};
use crate::file::{self, Version, VersionError};
use crate::format::Warning;
use crate::grid::{Cell, MAX_STACK};
use crate::render::View;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("there are more than the limit of {0} {1}")]
    TooMany(usize, &'static str),
    #[error("{0} has more than the limit of {MAX_STACK} tiles in one zone")]
    StackTooHigh(Cell),
    #[error("solid shapes cover more than the limit of {0} cells")]
    ShapesTooLarge(usize),
    #[error(transparent)]
    Property(#[from] PropertyError),
    /// What a native file would be refused for too.
    #[error(transparent)]
    Dungeon(#[from] DungeonError),
    #[error(transparent)]
    Version(#[from] VersionError),
    #[error("tile {0} of {1:?}: {2}")]
    InTile(u32, String, PropertyError),
    #[error("in the layer {0:?}, {1}")]
    InLayer(String, Box<Self>),
    #[error("in the layer {0:?}, object {1}: {2}")]
    InObject(String, u32, Box<Self>),
}

struct Importer<'a> {
    map: &'a Map,
    /// Whether we wrote the map, so that its properties mean what we mean by them.
    is_ours: bool,
    foreign: ForeignTilesets,
    /// Stands in for our tileset, if its file is lost.
    fallback_tiles: Option<TileList>,
    /// The kinds that foreign tiles and shapes need.
    kinds: BTreeMap<String, Definition>,
    losses: Losses,
}

pub fn dungeon(
    map: &Map,
    path: &Path,
    warnings: &mut Vec<Warning>,
) -> Result<Dungeon, ImportError> {
    let mut importer = Importer::new(map)?;
    let (mut details, Additions { packs, mut kinds }) = importer.document()?;
    let stacks = importer.stacks()?;
    let changes = importer.objects(&mut details)?;
    if !importer.is_ours && details.routes.iter().any(|route| !route.patrol) {
        details.mode = Mode::Defense;
    }

    let declared: FxHashSet<_> = kinds.iter().map(|kind| kind.name.clone()).collect();
    let mut made = Vec::from_iter(std::mem::take(&mut importer.kinds).into_values());
    made.retain(|kind| !declared.contains(&kind.name));
    // Tiles come last, where an export can leave them out.
    made.sort_by_key(|kind| importer.foreign.tile(&kind.name).is_some());
    kinds.extend(made);
    let (folder, tilesets) = (file::containing(path), importer.foreign.tilesets.clone());
    let catalog = Catalog::load(Sources { folder, packs, kinds, tilesets });

    let mut grid = stacks.into_grid(map.size, &catalog)?;
    importer.apply(changes, &mut grid, &catalog);
    let mut dungeon = Dungeon::assembled(grid, catalog, details, path)?;
    if importer.is_ours {
        // One that had no name of its own gains none.
        dungeon.set_file_stem(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    }
    warnings.extend(importer.losses.into_warnings());
    Ok(dungeon)
}

impl<'a> Importer<'a> {
    fn new(map: &'a Map) -> Result<Self, ImportError> {
        let version = text(&map.properties, EXPORT).and_then(|text| text.parse::<u32>().ok());
        let version = version.map(Version::<VERSION>::try_from).transpose();
        let is_ours = version?.is_some();
        let is_lost = is_ours && matches!(&map.tilesets[..], [only] if is_our_lost_tileset(only));
        let sets =
            map.tilesets.iter().filter(|set| !is_lost && !set.properties.contains_key(EXPORT));
        let (sets, projection) = (Vec::from_iter(sets.cloned()), map.projection);
        let tilesets = match sets.is_empty() {
            true => Tilesets::default(),
            false => Tilesets { isometric: projection.is_isometric(), cell: projection.cell, sets },
        };
        Ok(Self {
            map,
            is_ours,
            foreign: ForeignTilesets::new(tilesets),
            fallback_tiles: is_lost.then(TileList::built_in),
            kinds: BTreeMap::new(),
            losses: Losses::default(),
        })
    }

    /// Counts properties that have no place in a dungeon.
    fn drop_properties(&mut self, left: &Properties) {
        let reason = "among the properties, for want of a place in a dungeon";
        self.losses.add(left.len(), "value", reason);
    }

    fn document(&mut self) -> Result<(Details, Additions), ImportError> {
        let mut all = self.map.properties.clone();
        all.retain(|name, _| !self.is_ours || name != EXPORT && !name.starts_with(DEFAULTS));
        let document = if self.is_ours {
            (fields::take(&mut all, Fields::new())?, fields::take(&mut all, Fields::new())?)
        } else {
            let [name, story] = ["name", "story"]
                .map(|key| all.remove(key).map(|it| it.to_string()).unwrap_or_default());
            let Projection { view, cell: [width, height], .. } = self.map.projection;
            let cell_size = CellSize::new(width, height).ok().filter(|_| view == View::Isometric);
            let (ambient, cell_size) = (Ambient::Day, cell_size.unwrap_or_default());
            let details = Details { name, story, ambient, cell_size, ..Details::default() };
            (details, Additions::default())
        };
        self.drop_properties(&all);
        Ok(document)
    }
}

fn is_our_lost_tileset(set: &Tileset) -> bool {
    let unnumbered =
        set.name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('-');
    set.tile == [0, 0] && unnumbered.trim_end_matches("-top").ends_with("-tiles")
}
