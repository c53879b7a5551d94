//! The generated tiles that one level has to choose from, and which of them it uses.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::palette::Palette;
use crate::catalog::{Catalog, Entry};
use crate::format::Tiles;
use crate::format::tiled::markup::Syntax;
use crate::format::tiled::schema::TileDef;
use crate::format::tiled::shared_tiles::NeededTile;
use crate::format::tiled::tile_layout::TileLayout;
use crate::format::tiled::tile_list::{RESERVED, TileList};
use crate::grid::{Element, Kind, Trait, Zone};

/// Where a tile has more pixels than this, a tileset of built-in kinds has only those in use. It is a
/// limit for one tile, so that new kinds take no export's fixed ids away.
const MAX_BUILT_IN_TILE_PIXELS: usize = 35_000;
/// Past this many pixels, so has a tileset of the dungeon's own.
const MAX_OWN_PIXELS: usize = 64 << 20;

#[derive(Default)]
pub struct GeneratedTiles {
    built_in: TileList,
    /// Whether `built_in` has every kind, and so the ids that never change.
    pub is_whole: bool,
    /// The kinds that aren't built in, or aren't drawn so. Their numbers count from [`RESERVED`].
    pub own: TileList,
    /// Those that have been [found](Self::find).
    shown: RefCell<FxHashSet<TileDef>>,
    /// Their ids among the tiles that levels share, by their numbers, once those are known.
    pub ids: FxHashMap<u32, u32>,
}

impl GeneratedTiles {
    /// For the kinds `in_use`, and those of `catalog` that `is_offered` holds for.
    pub fn of(
        catalog: &Catalog,
        palette: &Palette,
        in_use: &FxHashSet<Kind>,
        is_offered: impl Fn(&Kind) -> bool,
        layout: TileLayout,
        syntax: Syntax,
    ) -> Self {
        let used = BTreeSet::from_iter(in_use.iter().map(Kind::name));
        let plain = Catalog::built_in();
        let is_own = |name: &&str| {
            let is_redrawn = |entry: &Entry| catalog.drawn_as(entry).kind() != entry.kind();
            plain.get(name).is_none() || catalog.get(name).is_some_and(is_redrawn)
        };
        let known = catalog.entries().iter().map(Entry::kind).filter(|kind| is_offered(kind));
        let all = Vec::from_iter(known.map(Kind::name).chain(used.iter().copied()).filter(is_own));
        let mut own = own_list(&all, catalog, palette);
        if own.tiles().len() * layout_of(&own, catalog, layout).pixels() > MAX_OWN_PIXELS {
            own = own_list(&Vec::from_iter(used.iter().copied().filter(is_own)), catalog, palette);
        }

        // In Lua, both tilesets are as tall as the taller.
        let layout = match syntax {
            Syntax::Lua => layout.as_tall_as(layout_of(&own, catalog, layout)),
            _ => layout,
        };
        let mut built_in = TileList::built_in();
        let is_whole = layout.pixels() <= MAX_BUILT_IN_TILE_PIXELS;
        if !is_whole {
            built_in = TileList::default();
            used.iter().filter(|name| !is_own(name)).for_each(|name| built_in.add(name, &plain));
            built_in.add_frames(&plain);
        }
        Self { built_in, is_whole, own, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.built_in.tiles().is_empty() && self.own.tiles().is_empty()
    }

    /// The tile that is most like `element`, and its id, counted from the first generated one.
    pub fn find(
        &self,
        zone: Zone,
        element: &Element,
        is_low: bool,
        variant: Option<u16>,
    ) -> Option<(u32, TileDef)> {
        let (number, tile) = self.find_number(zone, element, is_low, variant)?;
        if self.ids.is_empty() {
            self.shown.borrow_mut().insert(tile.clone());
        }
        Some((self.ids.get(&number).copied().unwrap_or(number), tile))
    }

    fn find_number(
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
        Some((*RESERVED as u32 + self.own.number(&tile)?, tile))
    }

    /// Each of its tiles. Those that were found are used, with their other states and frames, and so
    /// are all of the kinds that are `named`.
    pub fn needed(
        &self,
        tiles: Tiles,
        named: &FxHashSet<&str>,
        catalog: &Catalog,
    ) -> Vec<NeededTile> {
        let shown = self.shown.borrow();
        let mut by_kind = FxHashMap::<&str, Vec<&TileDef>>::default();
        shown.iter().for_each(|tile| by_kind.entry(&tile.kind).or_default().push(tile));
        let is_used = |tile: &TileDef| {
            // A game turns a figure, and places what its rules name.
            let turns = catalog.kind(&tile.kind).has(Trait::Figure);
            let mut shown = by_kind.get(&*tile.kind).into_iter().flatten();
            tiles == Tiles::All
                || named.contains(&*tile.kind)
                || shown.any(|shown| turns || is_state_of(tile, shown))
        };
        let replaced = FxHashSet::from_iter(self.own.kinds());
        let lists = [(0, &self.built_in), (*RESERVED as u32, &self.own)].into_iter();
        let all = lists.flat_map(|(first, list)| {
            (first..).zip(list.tiles()).map(move |(at, it)| (at, first > 0, it.clone()))
        });
        all.map(|(number, is_own, tile)| {
            let is_replaced = !is_own && replaced.contains(&*tile.kind);
            let is_used = is_used(&tile) && (tiles == Tiles::All || !is_replaced);
            NeededTile { number, tile, is_own, is_used, is_blank: false }
        })
        .collect()
    }
}

/// Whether `tile` is `shown`, a frame of it, or what it becomes in play.
fn is_state_of(tile: &TileDef, shown: &TileDef) -> bool {
    let place = |it: &TileDef| (it.facing, it.part, it.variant);
    place(tile) == place(shown) && (tile.low == shown.low || tile.open || shown.open)
}

fn own_list(names: &[&str], catalog: &Catalog, palette: &Palette) -> TileList {
    let mut list = TileList::default();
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
    let kinds = Vec::from_iter(own.kinds().map(|name| catalog.kind(name)));
    usual.holding(kinds.iter().map(|kind| (kind, catalog)))
}
