//! The tiles that an export generates, and the one or two tilesets that hold them.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::palette::Palette;
use crate::catalog::{Catalog, Entry};
use crate::format::tiled::atlas::Atlas;
use crate::format::tiled::schema::TileDef;
use crate::format::tiled::tile_ids::TileNumbers;
use crate::format::tiled::tile_layout::TileLayout;
use crate::format::tiled::tile_list::{RESERVED, TileList};
use crate::grid::{Element, Kind, Zone};

/// Past this many pixels, a tileset of built-in kinds, or of the dungeon's own, has only those in use.
const MAX_BUILT_IN_PIXELS: usize = 32 << 20;
const MAX_OWN_PIXELS: usize = 64 << 20;

#[derive(Default)]
pub struct GeneratedTiles {
    built_in: TileList,
    /// Whether `built_in` has every kind, and so the ids that never change.
    is_whole: bool,
    /// The kinds that aren't built in, or aren't drawn so. Their numbers count from [`RESERVED`].
    pub own: TileList,
}

impl GeneratedTiles {
    /// For the kinds `in_use`, and those of `catalog` that `is_offered` holds for.
    pub fn of(
        catalog: &Catalog,
        palette: &Palette,
        in_use: &FxHashSet<Kind>,
        is_offered: impl Fn(&Kind) -> bool,
        layout: TileLayout,
        earlier: &TileNumbers,
    ) -> Self {
        let used = BTreeSet::from_iter(in_use.iter().map(Kind::name));
        let plain = Catalog::built_in();
        let is_own = |name: &&str| {
            let is_redrawn = |entry: &Entry| catalog.drawn_as(entry).kind() != entry.kind();
            plain.get(name).is_none() || catalog.get(name).is_some_and(is_redrawn)
        };
        let mut built_in = TileList::built_in();
        let is_whole = built_in.tiles().len() * layout.pixels() <= MAX_BUILT_IN_PIXELS;
        if !is_whole {
            built_in = TileList::following(&earlier.built_in);
            used.iter().filter(|name| !is_own(name)).for_each(|name| built_in.add(name, &plain));
        }

        let known = catalog.entries().iter().map(Entry::kind).filter(|kind| is_offered(kind));
        let all = Vec::from_iter(known.map(Kind::name).chain(used.iter().copied()).filter(is_own));
        let mut own = own_list(&all, catalog, palette, earlier);
        if own.tiles().len() * layout_of(&own, catalog, layout).pixels() > MAX_OWN_PIXELS {
            own = own_list(
                &Vec::from_iter(used.into_iter().filter(is_own)),
                catalog,
                palette,
                earlier,
            );
        }
        Self { built_in, is_whole, own }
    }

    pub fn is_empty(&self) -> bool {
        self.built_in.tiles().is_empty() && self.own.tiles().is_empty()
    }

    /// The tile that is most like `element`, and its number.
    pub fn find(
        &self,
        zone: Zone,
        element: &Element,
        is_low: bool,
        variant: Option<u16>,
    ) -> Option<(u32, TileDef)> {
        let Some((_, tile)) = self.own.find(zone, element, is_low) else {
            return self
                .built_in
                .find(zone, element, is_low)
                .map(|(number, tile)| (number, tile.clone()));
        };
        let tile = TileDef { variant, ..tile.clone() };
        Some((RESERVED as u32 + self.own.number(&tile)?, tile))
    }

    /// The atlases, each with the number of its first tile. The dungeon's own kinds have one to
    /// themselves where they need larger tiles than the built-in ones, or those aren't all there.
    pub fn atlases(
        &self,
        catalog: &Catalog,
        layout: TileLayout,
        blank_kinds: &FxHashSet<String>,
    ) -> Vec<(u32, Atlas)> {
        let (built_in, own) = (self.built_in.tiles().to_vec(), self.own.tiles().to_vec());
        let remembered = if self.is_whole { Vec::new() } else { built_in.clone() };
        let numbers = TileNumbers { built_in: remembered, own: own.clone() };
        let atlas = |tiles: Vec<_>, own_from, layout| {
            let (catalog, blank_kinds, numbers) =
                (catalog.clone(), blank_kinds.clone(), numbers.clone());
            Atlas { tiles, own_from, catalog, layout, blank_kinds, numbers }
        };
        let own_layout = layout_of(&self.own, catalog, layout);
        if self.is_whole && own_layout == layout && !own.is_empty() {
            let mut tiles = built_in;
            tiles.resize(RESERVED, None);
            return vec![(0, atlas([tiles, own].concat(), RESERVED, layout))];
        }
        let both =
            [(0, atlas(built_in, RESERVED, layout)), (RESERVED as u32, atlas(own, 0, own_layout))];
        both.into_iter().filter(|(_, atlas)| !atlas.tiles.is_empty()).collect()
    }
}

fn own_list(
    names: &[&str],
    catalog: &Catalog,
    palette: &Palette,
    earlier: &TileNumbers,
) -> TileList {
    let mut list = TileList::following(&earlier.own);
    names.iter().for_each(|name| list.add(name, catalog));
    names.iter().for_each(|name| list.add_variants_and_clips(name, catalog));
    for entry in &palette.entries {
        for used in &entry.variants {
            if let Some((_, tile)) = list.find(used.zone, used.element, entry.is_low(used.zone)) {
                list.insert(TileDef { variant: Some(used.variant), ..tile.clone() });
            }
        }
    }
    list.add_frames(catalog);
    list
}

fn layout_of(own: &TileList, catalog: &Catalog, usual: TileLayout) -> TileLayout {
    usual.holding(Vec::from_iter(own.kinds().map(|name| catalog.kind(name))).iter(), catalog)
}
