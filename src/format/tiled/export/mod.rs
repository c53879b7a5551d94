//! From a dungeon to a [`Map`].

mod layers;
mod objects;
mod palette;
mod tiles;

use std::path::Path;

use rustc_hash::FxHashSet;

use super::atlas::Atlas;
use super::encode::Syntax;
use super::foreign::{ForeignTilesets, Stance, TileType};
use super::map::{ID_MASK, MAX_PARTS, Map, Projection, Properties};
use super::schema::{Additions, DEFAULTS, TileDef};
use super::tile_ids::TileNumbers;
use super::tile_layout::TileLayout;
use super::tile_list::TileList;
use super::{EXPORT, VERSION, fields};
use crate::catalog::{Shape, Sources, Tilesets};
use crate::dungeon::{Details, Dungeon, DungeonError, Relocation};
use crate::file::{Batch, Encoding};
use crate::format::Warning;
use crate::format::art_warnings::KindsInUse;
use crate::grid::{Cell, Element, Kind, Trait, Zone};
use crate::render::{Lens, View};
use palette::Palette;
use tiles::GeneratedTiles;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("its {0} need more than the limit of {1} tiles")]
    TooManyTiles(&'static str, usize),
    #[error("a picture's anchor or offset is so far out that its tile would pass {0} pixels")]
    TileTooLarge(u32),
    #[error("its tilesets need ids past the limit of {ID_MASK}")]
    IdsTooLarge,
    /// What its native file would be refused for too.
    #[error(transparent)]
    Dungeon(#[from] DungeonError),
}

pub struct Export {
    pub map: Map,
    /// The last of the map's tilesets. There are none if all of its tiles are foreign.
    pub atlases: Vec<Atlas>,
    pub warnings: Vec<Warning>,
}

struct Exporter<'a> {
    dungeon: &'a Dungeon,
    syntax: Syntax,
    projection: Projection,
    relocation: Relocation,
    foreign: ForeignTilesets,
    tiles: GeneratedTiles,
    /// The id of the first generated tile.
    first_id: u32,
}

struct ChosenTile {
    id: u32,
    tile: TileDef,
    /// The type of a foreign tile.
    tile_type: Option<TileType>,
}

/// The map for the file at `path`. Its tilesets' names are claimed from `batch`.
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
        projection(dungeon, std::mem::take(&mut sources.tilesets), view, &mut warnings);
    let mut exporter = Exporter {
        dungeon,
        syntax,
        projection,
        relocation,
        first_id: tilesets.sets.last().map_or(1, |last| last.next_id()),
        foreign: ForeignTilesets::new(tilesets),
        tiles: GeneratedTiles::default(),
    };
    let palette = Palette::of(dungeon, projection.view)?;
    let (used, layout) = (palette.kinds(), TileLayout::new(projection));
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let ending = if projection.is_isometric() { "" } else { "-top" };
    let [usual_name, art_name] = ["tiles", "art"].map(|word| format!("{stem}-{word}{ending}"));
    let is_ours = |kind: &Kind| exporter.foreign_tile(kind).is_none();
    if exporter.foreign.tilesets.sets.is_empty() || used.iter().any(is_ours) {
        let earlier = TileNumbers::of_last_export(path, [&usual_name, &art_name]);
        exporter.tiles = GeneratedTiles::of(dungeon.catalog(), &palette, is_ours, layout, &earlier);
    }

    let mut layers = exporter.tile_layers(&palette, &mut warnings)?;
    layers.extend(exporter.object_layers(&palette));
    let properties = exporter.properties(sources, &used);
    let Exporter { foreign, tiles, first_id, .. } = exporter;
    let (mut tilesets, mut atlases) = (foreign.tilesets.sets, Vec::new());
    let blank_kinds = blank_kinds(dungeon, &tiles.own, &mut warnings);
    let files = Vec::from_iter([("png", Encoding::Png)].into_iter().chain(syntax.tileset_file()));
    for (first, atlas) in tiles.atlases(dungeon.catalog(), layout, &blank_kinds) {
        let name = if first == 0 { &usual_name } else { &art_name };
        let name = batch.claim_stem(name, &files, |it| atlas.would_change_other_maps(it, path));
        tilesets.push(atlas.tileset(&name, first_id.saturating_add(first), &tiles.own, syntax)?);
        atlases.push(atlas);
    }
    let map = Map { projection, size: dungeon.grid().size(), properties, tilesets, layers };
    if syntax != Syntax::Lua && map.object_parts() > MAX_PARTS {
        let (count, rest) = (map.objects().count(), "which may be too many to import again");
        warnings.push(Warning::new(format_args!("wrote {count} objects, {rest}")));
    }
    Ok(Export { map, atlases, warnings })
}

/// The kinds of `list` that the map doesn't show, and whose pictures are from outside its folder.
fn blank_kinds(
    dungeon: &Dungeon,
    list: &TileList,
    warnings: &mut Vec<Warning>,
) -> FxHashSet<String> {
    let entries = list.kinds().filter_map(|name| dungeon.catalog().get(name));
    let is_pictured = |entry: &&_| !dungeon.catalog().drawn_as(entry).pictures().is_empty();
    let pictured = Vec::from_iter(entries.filter(is_pictured));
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
    dungeon: &Dungeon,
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
    (Projection { view, cell: cell_for(dungeon, view), origin }, Tilesets::default())
}

/// The dungeon's size of cell or, if a picture on the map would lose pixels at that, a larger one.
fn cell_for(dungeon: &Dungeon, view: View) -> [u32; 2] {
    let mut width = dungeon.cell_size().width();
    if dungeon.catalog().detail().widths.last() > Some(&width) {
        let in_use = KindsInUse::of(dungeon);
        let is_as_drawn = |shape| (shape == Shape::Texture) == (view == View::TopDown);
        let drawn = in_use.drawn().filter(|entry| !entry.pictures().is_empty());
        let drawn = drawn
            .filter(|it| it.definition().look.sprite().is_some_and(|it| is_as_drawn(it.shape)));
        width = drawn.filter_map(|entry| entry.native_cell_width()).fold(width, u32::max);
    }
    Lens::of(view, dungeon.cell_size().with_width(width)).cell().ceil().as_uvec2().into()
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

    fn choose(
        &self,
        zone: Zone,
        element: &Element,
        is_low: bool,
        variant: Option<u16>,
    ) -> ChosenTile {
        if let Some((id, tile_type)) = self.foreign_tile(element.kind()) {
            let tile = TileDef::new(element.kind().name(), tile_type.stance.zone());
            return ChosenTile { id, tile, tile_type: Some(tile_type) };
        }
        let found = self.tiles.find(zone, element, is_low, variant);
        let (number, tile) = found.expect("the tile list has every kind in use");
        ChosenTile { id: self.first_id.saturating_add(number), tile, tile_type: None }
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
