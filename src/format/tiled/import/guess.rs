//! Guesses each layer's role from its name, its properties and what is on it.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Importer;
use crate::catalog::{COLLISION_WORDS, Group, TileId, Usage};
use crate::dungeon::Role;
use crate::format::tiled::map::{Content, Layer, Shape, text};
use crate::format::tiled::schema::{Holds, ROLE};
use crate::words::mentions;

const GROUND_WORDS: &[&str] =
    &["ground", "floor", "flooring", "land", "terrain", "island", "platform"];
const DECORATION_WORDS: &[&str] = &["decal", "deco", "decor", "decoration", "detail", "shadow"];
const OVERHEAD_WORDS: &[&str] =
    &["overhead", "above", "over", "foreground", "roof", "canopy", "top"];
const PLAYER_WORDS: &[&str] = &["player", "hero"];
const ROUTE_WORDS: &[&str] = &["waypoint", "route", "path", "checkpoint"];
/// A collision layer with no more different tiles than this is made of markers, and not of art.
const MAX_MARKER_TILES: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Guess {
    pub role: Role,
    pub marks_collision: bool,
}

/// A tile layer that is visible and not empty.
struct ShownLayer<'a> {
    index: usize,
    tiles: &'a [u32],
    /// Whether its role was chosen by the user.
    is_chosen: bool,
    /// Whether it was that, or its name says what it is.
    is_named: bool,
}

impl Importer<'_> {
    /// One for each of the map's layers.
    pub(super) fn guesses(&self) -> Vec<Guess> {
        let layers = &self.map.layers;
        let mut guesses = vec![Guess::default(); layers.len()];
        // Hidden and empty layers are never the ground.
        let mut storeys = BTreeMap::<i32, Vec<ShownLayer>>::new();
        for (index, layer) in
            layers.iter().enumerate().filter(|(index, _)| self.ids[*index].is_some())
        {
            let chosen = text(&layer.meta.properties, ROLE).and_then(|name| name.parse().ok());
            let Some(tiles) = layer.tiles() else {
                guesses[index].role = self.object_role(layer);
                continue;
            };
            let shown = storeys.entry(self.levels[index]).or_default();
            let is_shown =
                self.with_groups(layer).all(|it| it.visible) && tiles.iter().any(|&id| id != 0);
            let named = self.named_role(layer, shown.is_empty());
            let named = named.filter(|role| is_shown || role.usage().blocks());
            guesses[index].role = chosen.or(named).unwrap_or_default();
            guesses[index].marks_collision =
                named == Some(Role::Solid) && self.marks_collision(layer, tiles);
            let (is_chosen, is_named) = (chosen.is_some(), chosen.or(named).is_some());
            shown.extend(is_shown.then_some(ShownLayer { index, tiles, is_chosen, is_named }));
        }
        for (&level, shown) in storeys.iter().filter(|it| !it.1.is_empty()) {
            self.find_ground(level, shown, &mut guesses);
            self.find_overhead(shown, &mut guesses);
        }
        guesses
    }

    /// Makes ground of the lowest layer that has no other role, and of what else lies over void.
    fn find_ground(&self, level: i32, shown: &[ShownLayer], guesses: &mut [Guess]) {
        let generated = self.map.layers.iter().zip(&self.levels);
        let generated =
            generated.filter(|it| *it.1 == level && self.holds(it.0) == Some(Holds::Ground));
        let mut floors = Vec::from_iter(generated.filter_map(|it| it.0.tiles()));
        let is_floor = |guess: Guess| matches!(guess.role, Role::Ground | Role::Road | Role::Water);
        let first_floor = shown.iter().position(|it| guesses[it.index].role == Role::Ground);
        let unnamed = shown[..first_floor.unwrap_or(shown.len())].iter().find(|it| !it.is_named);
        let only = shown
            .iter()
            .find(|it| !it.is_chosen && shown.iter().all(|it| !is_floor(guesses[it.index])));
        if let Some(ShownLayer { index, .. }) = unnamed.or(only).filter(|_| floors.is_empty()) {
            guesses[*index] = Guess { role: Role::Ground, marks_collision: false };
        }
        floors.extend(shown.iter().filter(|it| is_floor(guesses[it.index])).map(|it| it.tiles));
        let mut is_void = vec![true; self.map.size.cell_count()];
        let mut cover = |tiles: &[u32]| {
            let cells = is_void.iter_mut().zip(tiles).filter(|(_, id)| **id != 0);
            cells.fold(false, |any, (is_void, _)| std::mem::take(is_void) | any)
        };
        floors.into_iter().for_each(|tiles| _ = cover(tiles));
        for &ShownLayer { index, tiles, is_chosen, .. } in shown {
            if !is_chosen && guesses[index].role == Role::Decoration && cover(tiles) {
                guesses[index].role = Role::Detail;
            }
        }
    }

    /// Makes overhead what a game would draw over its player, and can't be sorted against one.
    fn find_overhead(&self, shown: &[ShownLayer], guesses: &mut [Guess]) {
        let has_player = |layer: &Layer| {
            let names = layer.objects().iter().flat_map(|it| [&it.meta.name, &it.meta.class]);
            !layer.objects().is_empty()
                && names.chain([&layer.meta.name]).any(|it| mentions(it, PLAYER_WORDS))
        };
        let Some(player) =
            self.map.layers.iter().position(has_player).filter(|&it| it > shown[0].index)
        else {
            return;
        };
        for &ShownLayer { index, is_named, .. } in shown.iter().filter(|it| it.index > player) {
            if !is_named
                && guesses[index].role == Role::Decoration
                && self.is_sliced(&self.map.layers[index])
            {
                guesses[index].role = Role::Overhead;
            }
        }
    }

    /// `layer`, and then the groups that it is in, from the innermost out, but for its storey's.
    fn with_groups<'l>(&'l self, layer: &'l Layer) -> impl Iterator<Item = &'l Layer> {
        std::iter::successors(Some(layer), |it| it.group.map(|group| &self.map.layers[group]))
            .filter(|it| !it.is_storey())
    }

    /// What its class and properties say, or those of a group that it is in.
    fn stated_usage(&self, layer: &Layer) -> Option<Usage> {
        self.with_groups(layer).find_map(|it| Usage::of(&it.meta.class, &it.meta.properties))
    }

    fn named_role(&self, layer: &Layer, is_lowest: bool) -> Option<Role> {
        let stated = self.stated_usage(layer);
        let has = |words| mentions(&layer.meta.name, words);
        let named = || self.with_groups(layer).find_map(|it| Usage::of_name(&it.meta.name));
        let is_ground = has(GROUND_WORDS) && !has(OVERHEAD_WORDS);
        Some(match stated.or_else(|| named().filter(|_| !has(DECORATION_WORDS))) {
            Some(Usage::Solid)
                if stated.is_none() && is_ground && is_lowest && !has(COLLISION_WORDS) =>
            {
                Role::Ground
            }
            Some(Usage::Solid) => Role::Solid,
            Some(Usage::Water) if stated.is_none() && is_ground && is_lowest => Role::Ground,
            Some(Usage::Water) => Role::Water,
            Some(Usage::Road) => Role::Road,
            _ if has(DECORATION_WORDS) => Role::Decoration,
            _ if is_ground => Role::Ground,
            _ if has(OVERHEAD_WORDS) && !is_lowest && self.is_sliced(layer) => Role::Overhead,
            _ => return None,
        })
    }

    /// Whether its pictures are cut into cells, and so can't be sorted against a figure by their feet.
    fn is_sliced(&self, layer: &Layer) -> bool {
        let is_tall =
            |id| self.catalog.tile_entry(id).is_some_and(|it| it.definition().group == Group::Prop);
        !self.map.grid.is_isometric()
            || !distinct(layer.tiles().unwrap_or_default()).into_iter().any(is_tall)
    }

    fn marks_collision(&self, layer: &Layer, tiles: &[u32]) -> bool {
        let (tiles, is_named) = (distinct(tiles), mentions(&layer.meta.name, COLLISION_WORDS));
        let is_marker = |&id: &TileId| {
            self.map.tilesets.locate(id).is_some_and(|(set, _)| set.marks_collision())
        };
        let is_art = layer.visible && layer.opacity >= 1.0 && tiles.len() > MAX_MARKER_TILES;
        is_named && (!is_art || tiles.iter().all(is_marker))
    }

    fn object_role(&self, layer: &Layer) -> Role {
        let Content::Objects { objects, .. } = &layer.content else { return Role::default() };
        let named = || self.with_groups(layer).find_map(|it| Usage::of_name(&it.meta.name));
        let has_lines = objects.iter().any(|it| matches!(it.shape, Shape::Polyline(_)));
        match self.stated_usage(layer).or_else(named) {
            Some(Usage::Solid) => Role::Solid,
            Some(Usage::Water) => Role::Water,
            _ if has_lines || mentions(&layer.meta.name, ROUTE_WORDS) => Role::Road,
            _ => Role::Decoration,
        }
    }
}

fn distinct(tiles: &[u32]) -> FxHashSet<TileId> {
    tiles.iter().filter(|&&id| id != 0).map(|&id| TileId(id).unflipped()).collect()
}
