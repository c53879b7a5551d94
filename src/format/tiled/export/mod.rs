//! From a dungeon to a [`Map`].

mod layers;
mod objects;
mod palette;

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::atlas::{Atlas, Cut};
use super::encode::Syntax;
use super::foreign::{Foreign, Meaning, Stance};
use super::map::{ID_MASK, MAX_PARTS, Map, Plane, Properties};
use super::schema::{Additions, DEFAULTS, Motif};
use super::sheet::Sheet;
use super::{EXPORT, VERSION, fields};
use crate::catalog::{Sources, Tilesets};
use crate::dungeon::{Details, Dungeon, Mode, Relocation};
use crate::file::{Batch, Encoding};
use crate::format::Warning;
use crate::format::art_warnings::KindsInUse;
use crate::grid::{Cell, Element, Kind, MAX_STACK, Trait, Zone};
use crate::render::View;
use palette::Palette;

/// Past this many pixels, a tileset for the large cells of a foreign map has only the kinds in use.
const MAX_ATLAS_PIXELS: usize = 32 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{0} has more than the limit of {MAX_STACK} elements in one zone")]
    StackTooHigh(Cell),
    #[error("its {0} need more than the limit of {1} tiles")]
    TooManyTiles(&'static str, usize),
    #[error("its tilesets need ids past the limit of {ID_MASK}")]
    IdsTooLarge,
    /// What its native file would be refused for too.
    #[error(transparent)]
    Dungeon(Box<dyn std::error::Error>),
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
    plane: Plane,
    relocation: Relocation,
    foreign: Foreign,
    sheet: Sheet,
    /// The id of the sheet's first tile.
    first_id: u32,
}

/// The tile for an element.
struct Choice {
    id: u32,
    motif: Motif,
    /// That of a foreign tile.
    meaning: Option<Meaning>,
}

/// The map for the file at `path`. Its tileset's name is claimed from `batch`.
pub fn of(
    dungeon: &Dungeon,
    path: &Path,
    view: Option<View>,
    syntax: Syntax,
    batch: &mut Batch,
) -> Result<Export, ExportError> {
    dungeon.validate().map_err(|cause| ExportError::Dungeon(cause.into()))?;
    let relocation = Relocation::new(dungeon.folder(), batch.folder());
    let mut sources = relocation.sources(dungeon.catalog().sources());
    let mut warnings = Vec::new();
    let (plane, tilesets) = plane(std::mem::take(&mut sources.tilesets), view, &mut warnings);
    let mut exporter = Exporter {
        dungeon,
        syntax,
        plane,
        relocation,
        first_id: tilesets.sets.last().map_or(1, |last| last.next_id()),
        foreign: Foreign::new(tilesets),
        sheet: Sheet::default(),
    };
    let palette = Palette::of(dungeon.grid(), plane.view)?;
    let used = palette.kinds();
    exporter.sheet = exporter.sheet_for(&used);

    let mut layers = exporter.tile_layers(&palette, &mut warnings)?;
    layers.extend(exporter.object_layers(&palette));
    let properties = exporter.properties(sources, &used);
    let Exporter { foreign, sheet, first_id, .. } = exporter;
    let mut tilesets = foreign.tilesets.sets;
    let blank_kinds = blank_kinds(dungeon, &sheet, &mut warnings);
    let atlas =
        Atlas { sheet, catalog: dungeon.catalog().clone(), cut: Cut::new(plane), blank_kinds };
    let atlas = Some(atlas).filter(|atlas| !atlas.sheet.tiles().is_empty());
    if let Some(atlas) = &atlas {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{stem}-tiles{}", if plane.is_isometric() { "" } else { "-top" });
        let files =
            Vec::from_iter([("png", Encoding::Png)].into_iter().chain(syntax.tileset_file()));
        let name = batch.claim_stem(&name, &files, |it| atlas.would_change_other_maps(it, path));
        tilesets.push(atlas.tileset(&name, first_id, syntax)?);
    }
    let map = Map { plane, size: dungeon.grid().size(), properties, tilesets, layers };
    if syntax != Syntax::Lua && map.object_parts() > MAX_PARTS {
        let (count, rest) = (map.objects().count(), "which may be too many to import again");
        warnings.push(Warning::new(format_args!("wrote {count} objects, {rest}")));
    }
    Ok(Export { map, atlas, warnings })
}

/// The kinds of `sheet` that the map doesn't show, and whose pictures are from outside its folder.
fn blank_kinds(dungeon: &Dungeon, sheet: &Sheet, warnings: &mut Vec<Warning>) -> FxHashSet<String> {
    let entries = sheet.kinds().filter_map(|name| dungeon.catalog().get(name));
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

/// The map's plane, and the tilesets that are kept, which are those that were drawn for it.
fn plane(tilesets: Tilesets, view: Option<View>, warnings: &mut Vec<Warning>) -> (Plane, Tilesets) {
    let (own, origin) =
        (if tilesets.isometric { View::Isometric } else { View::TopDown }, Cell::default());
    if !tilesets.sets.is_empty()
        && !tilesets.cell.contains(&0)
        && view.is_none_or(|view| view == own)
    {
        return (Plane { view: own, cell: tilesets.cell, origin }, tilesets);
    }
    let (view, count) = (view.unwrap_or_default(), tilesets.sets.len());
    warnings.extend(Warning::counted("redrew", count, "tileset", "for this view, under other ids"));
    (Plane { view, cell: Cut::cell(view), origin }, Tilesets::default())
}

impl Exporter<'_> {
    /// The foreign tile that `kind` is, if that would be read back as `kind`.
    fn foreign_tile(&self, kind: &Kind) -> Option<(u32, Meaning)> {
        self.foreign.tile(kind.name()).filter(|&(id, Meaning { stance, sense })| {
            let (is_ground, own_sense) = (stance == Stance::Ground, self.foreign.sense(id));
            kind.has(Trait::Ground) == is_ground
                && (sense == own_sense || sense > own_sense && !is_ground)
                && id & ID_MASK < self.first_id
        })
    }

    fn sheet_for(&self, used: &[Kind]) -> Sheet {
        let catalog = self.dungeon.catalog();
        let is_ours = |kind: &&Kind| self.foreign_tile(kind).is_none();
        let used: BTreeSet<_> = used.iter().filter(is_ours).map(Kind::name).collect();
        let mut sheet = Sheet::default();
        if used.is_empty() && !self.foreign.tilesets.sets.is_empty() {
            return sheet;
        }
        let known = catalog.entries().iter().map(|entry| entry.kind()).filter(is_ours);
        let whole = Sheet::with(known.map(Kind::name).chain(used.iter().copied()), catalog);
        if whole.tiles().len() * Cut::new(self.plane).pixels() <= MAX_ATLAS_PIXELS {
            return whole;
        }
        used.into_iter().for_each(|name| sheet.add(name, catalog));
        sheet
    }

    fn choose(&self, zone: Zone, element: &Element, is_low: bool) -> Choice {
        if let Some((id, meaning)) = self.foreign_tile(element.kind()) {
            let motif = Motif::new(element.kind().name(), meaning.stance.zone());
            return Choice { id, motif, meaning: Some(meaning) };
        }
        let found = self.sheet.find(zone, element, is_low);
        let (number, motif) = found.expect("the sheet has every kind in use");
        Choice { id: self.first_id.saturating_add(number), motif: motif.clone(), meaning: None }
    }

    /// All that the dungeon holds beside its grid, its routes and its notes.
    fn properties(&self, sources: Sources, used: &[Kind]) -> Properties {
        let mut details = self.dungeon.details().clone();
        (details.routes, details.notes) = Default::default();
        let (mut all, unset) = (fields::of(&details), fields::of(&Details::default()));
        all.retain(|name, value| value.is_string() || unset.get(name) != Some(value));
        all.extend(fields::of(&self.additions(sources, used)));
        if details.mode == Mode::Defense {
            let mut numbers = fields::of(&self.dungeon.defense_config());
            let own = fields::of(self.dungeon.defense());
            numbers.retain(|name, _| {
                ["cash", "lives", "waves"].contains(&&**name) && !own.contains_key(name)
            });
            all.extend((!numbers.is_empty()).then(|| (DEFAULTS.to_owned(), numbers.into())));
        }
        all.insert(EXPORT.to_owned(), VERSION.into());
        fields::flatten(all, self.syntax)
    }

    /// The packs and kinds, less those at the end that an import makes from the tiles anyway.
    fn additions(&self, Sources { packs, mut kinds, .. }: Sources, used: &[Kind]) -> Additions {
        let used = used.iter().filter_map(|kind| Some((kind.name(), self.foreign_tile(kind)?)));
        let mut made: Vec<_> = used.collect();
        made.sort_unstable_by_key(|&(name, _)| name);
        for (_, (id, meaning)) in made.into_iter().rev() {
            kinds.pop_if(|last| *last == self.foreign.definition(id, meaning));
        }
        Additions { packs, kinds }
    }
}
