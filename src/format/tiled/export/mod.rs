//! From a dungeon to a [`Map`].

mod layers;
mod objects;
mod palette;

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::atlas::{Atlas, TileLayout};
use super::encode::Syntax;
use super::foreign::{ForeignTilesets, Stance, TileType};
use super::map::{ID_MASK, MAX_PARTS, Map, Projection, Properties};
use super::schema::{Additions, DEFAULTS, TileDef};
use super::tile_list::TileList;
use super::{EXPORT, VERSION, fields};
use crate::catalog::{Sources, Tilesets};
use crate::dungeon::{Details, Dungeon, DungeonError, Relocation};
use crate::file::{Batch, Encoding};
use crate::format::Warning;
use crate::format::art_warnings::KindsInUse;
use crate::grid::{Cell, Element, Kind, Trait, Zone};
use crate::render::View;
use palette::Palette;

/// Past this many pixels, a tileset for the large cells of a foreign map has only the kinds in use.
const MAX_ATLAS_PIXELS: usize = 32 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("its {0} need more than the limit of {1} tiles")]
    TooManyTiles(&'static str, usize),
    #[error("its tilesets need ids past the limit of {ID_MASK}")]
    IdsTooLarge,
    /// What its native file would be refused for too.
    #[error(transparent)]
    Dungeon(#[from] DungeonError),
}

pub struct Export {
    pub map: Map,
    /// The last of the map's tilesets, unless all of its tiles are foreign.
    pub atlas: Option<Atlas>,
    pub warnings: Vec<Warning>,
}

struct Exporter<'a> {
    dungeon: &'a Dungeon,
    syntax: Syntax,
    projection: Projection,
    relocation: Relocation,
    foreign: ForeignTilesets,
    tile_list: TileList,
    /// The id of the first generated tile.
    first_id: u32,
}

struct ChosenTile {
    id: u32,
    tile: TileDef,
    /// The type of a foreign tile.
    tile_type: Option<TileType>,
}

/// The map for the file at `path`. Its tileset's name is claimed from `batch`.
pub fn of(
    dungeon: &Dungeon,
    path: &Path,
    view: Option<View>,
    syntax: Syntax,
    batch: &mut Batch,
) -> Result<Export, ExportError> {
    dungeon.validate()?;
    let relocation = Relocation::new(dungeon.folder(), batch.folder());
    let mut sources = relocation.sources(dungeon.catalog().sources());
    let mut warnings = Vec::new();
    let (projection, tilesets) =
        projection(std::mem::take(&mut sources.tilesets), view, &mut warnings);
    let mut exporter = Exporter {
        dungeon,
        syntax,
        projection,
        relocation,
        first_id: tilesets.sets.last().map_or(1, |last| last.next_id()),
        foreign: ForeignTilesets::new(tilesets),
        tile_list: TileList::default(),
    };
    let palette = Palette::of(dungeon.grid(), projection.view)?;
    let used = palette.kinds();
    exporter.tile_list = exporter.tile_list_for(&used);

    let mut layers = exporter.tile_layers(&palette, &mut warnings)?;
    layers.extend(exporter.object_layers(&palette));
    let properties = exporter.properties(sources, &used);
    let Exporter { foreign, tile_list, first_id, .. } = exporter;
    let mut tilesets = foreign.tilesets.sets;
    let blank_kinds = blank_kinds(dungeon, &tile_list, &mut warnings);
    let (catalog, layout) = (dungeon.catalog().clone(), TileLayout::new(projection));
    let atlas = Atlas { tile_list, catalog, layout, blank_kinds };
    let atlas = Some(atlas).filter(|atlas| !atlas.tile_list.tiles().is_empty());
    if let Some(atlas) = &atlas {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{stem}-tiles{}", if projection.is_isometric() { "" } else { "-top" });
        let files =
            Vec::from_iter([("png", Encoding::Png)].into_iter().chain(syntax.tileset_file()));
        let name = batch.claim_stem(&name, &files, |it| atlas.would_change_other_maps(it, path));
        tilesets.push(atlas.tileset(&name, first_id, syntax)?);
    }
    let map = Map { projection, size: dungeon.grid().size(), properties, tilesets, layers };
    if syntax != Syntax::Lua && map.object_parts() > MAX_PARTS {
        let (count, rest) = (map.objects().count(), "which may be too many to import again");
        warnings.push(Warning::new(format_args!("wrote {count} objects, {rest}")));
    }
    Ok(Export { map, atlas, warnings })
}

/// The kinds of `list` that the map doesn't show, and whose pictures are from outside its folder.
fn blank_kinds(
    dungeon: &Dungeon,
    list: &TileList,
    warnings: &mut Vec<Warning>,
) -> FxHashSet<String> {
    let entries = list.kinds().filter_map(|name| dungeon.catalog().get(name));
    let pictured = Vec::from_iter(entries.filter(|entry| entry.picture().is_some()));
    if pictured.is_empty() {
        return FxHashSet::default();
    }
    let outside = KindsInUse::of(dungeon).outside(pictured.into_iter());
    let rest = "that the map doesn't show, whose art is outside the dungeon's folder";
    warnings.extend(outside.warning());
    warnings.extend(Warning::counted("left blank", outside.unshown_kinds.len(), "kind", rest));
    outside.unshown_kinds.into_iter().map(str::to_owned).collect()
}

/// The map's projection, and the tilesets that are kept, which are those that were drawn for it.
fn projection(
    tilesets: Tilesets,
    view: Option<View>,
    warnings: &mut Vec<Warning>,
) -> (Projection, Tilesets) {
    let (own, origin) =
        (if tilesets.isometric { View::Isometric } else { View::TopDown }, Cell::default());
    if !tilesets.sets.is_empty()
        && !tilesets.cell.contains(&0)
        && view.is_none_or(|view| view == own)
    {
        return (Projection { view: own, cell: tilesets.cell, origin }, tilesets);
    }
    let (view, count) = (view.unwrap_or_default(), tilesets.sets.len());
    warnings.extend(Warning::counted("redrew", count, "tileset", "for this view, under other ids"));
    (Projection { view, cell: TileLayout::cell(view), origin }, Tilesets::default())
}

impl Exporter<'_> {
    /// The foreign tile that `kind` is, if that would be read back as `kind`.
    fn foreign_tile(&self, kind: &Kind) -> Option<(u32, TileType)> {
        self.foreign.tile(kind.name()).filter(|&(id, TileType { stance, usage })| {
            let (is_ground, own) = (stance == Stance::Ground, self.foreign.usage(id));
            kind.has(Trait::Ground) == is_ground
                && (usage == own || usage > own && !is_ground)
                && id & ID_MASK < self.first_id
        })
    }

    fn tile_list_for(&self, used: &[Kind]) -> TileList {
        let catalog = self.dungeon.catalog();
        let is_ours = |kind: &&Kind| self.foreign_tile(kind).is_none();
        let used: BTreeSet<_> = used.iter().filter(is_ours).map(Kind::name).collect();
        let mut tile_list = TileList::default();
        if used.is_empty() && !self.foreign.tilesets.sets.is_empty() {
            return tile_list;
        }
        let known = catalog.entries().iter().map(|entry| entry.kind()).filter(is_ours);
        let whole = TileList::with(known.map(Kind::name).chain(used.iter().copied()), catalog);
        if whole.tiles().len() * TileLayout::new(self.projection).pixels() <= MAX_ATLAS_PIXELS {
            return whole;
        }
        used.into_iter().for_each(|name| tile_list.add(name, catalog));
        tile_list
    }

    fn choose(&self, zone: Zone, element: &Element, is_low: bool) -> ChosenTile {
        if let Some((id, tile_type)) = self.foreign_tile(element.kind()) {
            let tile = TileDef::new(element.kind().name(), tile_type.stance.zone());
            return ChosenTile { id, tile, tile_type: Some(tile_type) };
        }
        let found = self.tile_list.find(zone, element, is_low);
        let (number, tile) = found.expect("the tile list has every kind in use");
        ChosenTile { id: self.first_id.saturating_add(number), tile: tile.clone(), tile_type: None }
    }

    /// All that the dungeon holds beside its grid, its routes and its notes.
    fn properties(&self, sources: Sources, used: &[Kind]) -> Properties {
        let mut details = self.dungeon.details().clone();
        (details.routes, details.notes) = Default::default();
        let (mut all, unset) = (fields::of(&details), fields::of(&Details::default()));
        all.retain(|name, value| value.is_string() || unset.get(name) != Some(value));
        all.extend(fields::of(&self.additions(sources, used)));
        let defaults = self.dungeon.game().exported_defaults(self.dungeon);
        all.extend((!defaults.is_empty()).then(|| (DEFAULTS.to_owned(), defaults.into())));
        all.insert(EXPORT.to_owned(), VERSION.into());
        fields::flatten(all, self.syntax)
    }

    /// The packs and kinds, less those at the end that an import makes from the tiles anyway.
    fn additions(&self, Sources { packs, mut kinds, .. }: Sources, used: &[Kind]) -> Additions {
        let used = used.iter().filter_map(|kind| Some((kind.name(), self.foreign_tile(kind)?)));
        let mut made: Vec<_> = used.collect();
        made.sort_unstable_by_key(|&(name, _)| name);
        for (_, (id, tile_type)) in made.into_iter().rev() {
            kinds.pop_if(|last| *last == self.foreign.definition(id, tile_type));
        }
        Additions { packs, kinds }
    }
}
