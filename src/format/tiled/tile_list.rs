//! Which tiles our tileset has, and in what order. Their ids don't depend on what a map uses.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::schema::TileDef;
use crate::catalog::{Catalog, Group, Look};
use crate::file;
use crate::grid::{Direction, Element, Footprint, Trait, Zone};

/// The tiles that are kept for built-in kinds, so that new ones move no pack's.
const RESERVED: usize = 1024;

static ORDER: LazyLock<Vec<String>> = LazyLock::new(|| file::asset!("tiles.ron"));

#[derive(Default)]
pub struct TileList {
    tiles: Vec<Option<TileDef>>,
    kinds: FxHashMap<String, Range<usize>>,
}

impl TileList {
    pub fn built_in() -> Self {
        let (mut tile_list, catalog) = (Self::default(), Catalog::built_in());
        let all = catalog.entries().iter().map(|entry| entry.kind().name());
        ORDER.iter().map(String::as_str).chain(all).for_each(|name| tile_list.add(name, &catalog));
        tile_list
    }

    /// The built-in kinds, and then those called `names`.
    pub fn with<'a>(names: impl Iterator<Item = &'a str>, catalog: &Catalog) -> Self {
        let mut tile_list = Self::built_in();
        let names: Vec<_> = names.filter(|&name| !tile_list.kinds.contains_key(name)).collect();
        if !names.is_empty() {
            tile_list.tiles.resize(tile_list.tiles.len().next_multiple_of(RESERVED), None);
        }
        names.into_iter().for_each(|name| tile_list.add(name, catalog));
        tile_list
    }

    pub fn add(&mut self, name: &str, catalog: &Catalog) {
        if !self.kinds.contains_key(name) {
            let first = self.tiles.len();
            self.tiles.extend(tiles_of(name, catalog).into_iter().map(Some));
            self.kinds.insert(name.to_owned(), first..self.tiles.len());
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kinds.keys().map(String::as_str)
    }

    pub fn tiles(&self) -> &[Option<TileDef>] {
        &self.tiles
    }

    /// The tile that is most like `element`, and its number.
    pub fn find(&self, zone: Zone, element: &Element, is_low: bool) -> Option<(u32, &TileDef)> {
        let numbers = self.kinds.get(element.kind().name())?.clone();
        let tiles = numbers.filter_map(|at| Some((at as u32, self.tiles[at].as_ref()?)));
        tiles.min_by_key(|(_, tile)| {
            let is_turned = tile.facing != element.facing_in(zone);
            let is_other_part = tile.part != element.part();
            (is_turned, is_other_part, tile.open != element.is_open(), tile.low != is_low)
        })
    }
}

fn tiles_of(name: &str, catalog: &Catalog) -> Vec<TileDef> {
    let Some(entry) = catalog.get(name) else {
        let turned = |facing| TileDef { facing, ..TileDef::new(name, Zone::Center) };
        return Direction::ALL.map(turned).into();
    };
    let (kind, definition) = (entry.kind(), entry.definition());
    let zone = if kind.has(Trait::Ground) { Some(Zone::Bottom) } else { definition.group.zone() };
    let has_one_look = match &definition.look {
        Look::Surface(_) => true,
        Look::Sprite(sprite) => sprite.frames.len() == 1 && zone == Some(Zone::Bottom),
        _ => false,
    };
    let turns =
        if has_one_look && zone.is_some() && kind.footprint() == Footprint::ONE { 1 } else { 4 };
    let opens = kind.has(Trait::Door) || kind.has(Trait::Container);
    let lowers =
        matches!(definition.group, Group::Wall | Group::Fixture) || kind.has(Trait::Secret);
    let states = [(true, false, false), (opens, true, false), (lowers, false, true)];

    let mut tiles = Vec::new();
    for (_, open, low) in states.into_iter().filter(|&(exists, ..)| exists) {
        for facing in (0..turns).map(|turn| Direction::South.turned(turn)) {
            let zone = zone.unwrap_or(facing.opposite().into());
            for (part, _) in Element::new(kind.clone()).parts(Default::default(), zone) {
                tiles.push(TileDef { kind: name.to_owned(), zone, facing, part, open, low });
            }
        }
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_kind_has_its_place() {
        for entry in Catalog::built_in().entries() {
            let name = entry.kind().name();
            let is_listed = ORDER.iter().any(|it| it == name);
            assert!(is_listed, "add {name:?} at the end of assets/tiles.ron");
        }
    }
}
