//! What a level asks of the tilesets that it shares, and its map once they are made.

use rustc_hash::FxHashSet;

use super::{Draft, ExportError, ExportedMap, map_of};
use crate::catalog::{TileId, Tileset};
use crate::format::art_warnings::KindsInUse;
use crate::format::tiled::atlas::Atlas;
use crate::format::tiled::map::Map;
use crate::format::tiled::schema::PREFIX;
use crate::format::tiled::shared_tiles::{LevelTiles, NeededTile, TileNeeds};
use crate::format::tiled::tile_layout::TileLayout;
use crate::format::{Tiles, Warning};
use crate::grid::Value;

impl Draft<'_> {
    /// Where not all `tiles` are wanted, it lays the map out once, to see which ones that takes.
    pub fn needs(&mut self, tiles: Tiles) -> Result<TileNeeds, ExportError> {
        let (exporter, catalog) = (&self.exporter, self.exporter.dungeon.catalog());
        let is_surveyed = tiles != Tiles::All && !exporter.tiles.is_empty();
        let survey = is_surveyed.then(|| map_of(self, Vec::new())).transpose()?;
        let named: FxHashSet<_> = survey.iter().flat_map(|it| texts(&it.map)).collect();
        let mut needed = exporter.tiles.needed(tiles, &named, catalog);
        let (layout, is_whole) =
            (TileLayout::new(exporter.placement.grid), exporter.tiles.is_whole);
        self.blank_outside_art(&mut needed);
        Ok(TileNeeds { layout, catalog: catalog.clone(), is_whole, tiles: needed })
    }

    /// Blanks the kinds that the map doesn't show, and whose pictures are from outside its folder.
    fn blank_outside_art(&mut self, tiles: &mut [NeededTile]) {
        let (dungeon, catalog) = (self.exporter.dungeon, self.exporter.dungeon.catalog());
        let entries = self.exporter.tiles.own.kinds().filter_map(|name| catalog.get(name));
        let pictured =
            Vec::from_iter(entries.filter(|it| !catalog.drawn_as(it).pictures().is_empty()));
        if pictured.is_empty() {
            return;
        }
        let outside = KindsInUse::of(dungeon).outside(pictured.into_iter());
        let mut blanked = FxHashSet::<&str>::default();
        for needed in tiles.iter_mut().filter(|it| it.is_own) {
            let kind = outside.unshown_kinds.get(&*needed.tile.kind);
            needed.is_blank = kind.is_some();
            blanked.extend(kind.filter(|_| needed.is_used));
        }
        let rest = "that the map doesn't show, whose art is outside the dungeon's folder";
        self.warnings.extend(outside.warning());
        self.warnings.extend(Warning::counted("left blank", blanked.len(), "kind", rest));
    }

    /// Its map, with the `tiles` that it was given of those in `atlases`.
    pub fn finish(
        mut self,
        tiles: LevelTiles,
        atlases: &[(Atlas, Tileset)],
    ) -> Result<ExportedMap, ExportError> {
        let sets = atlases[tiles.atlases].iter().map(|(atlas, set)| {
            let first_id = self.exporter.first_id.saturating_add(set.first_id);
            match first_id as usize + atlas.tiles.len() > TileId::MASK as usize {
                true => Err(ExportError::IdsTooLarge),
                false => Ok(Tileset { first_id, ..set.clone() }),
            }
        });
        let sets = sets.collect::<Result<_, _>>()?;
        self.exporter.tiles.ids = tiles.ids;
        map_of(&self, sets)
    }
}

/// The texts that may name a kind for a game to place: in a wave, a rule, a field or a chest.
fn texts(map: &Map) -> impl Iterator<Item = &str> {
    let all = map.properties.iter().chain(map.objects().flat_map(|it| &it.meta.properties));
    // An element says its own kind, and a dungeon declares its own.
    let is_naming = |key: &str| {
        let is_declared = key.trim_start_matches(PREFIX).starts_with("kinds.");
        let own = key.rsplit('.').next().unwrap_or(key);
        !["kind", "id", "name", "marker"].contains(&own) && (!is_declared || own == "default")
    };
    let values = all.filter(move |(key, _)| is_naming(key)).flat_map(|(_, value)| match value {
        Value::List(items) => items,
        one => std::slice::from_ref(one),
    });
    values.filter_map(|it| if let Value::Text(text) = it { Some(&**text) } else { None })
}
