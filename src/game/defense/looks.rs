//! The kinds that tower defense draws beside those on its map.

use super::Defense;
use crate::dungeon::Dungeon;

/// Every tower, and the mobs of the waves and the spawners. A game that can't start has none.
pub(super) fn of(dungeon: &Dungeon) -> Vec<String> {
    let Ok(game) = Defense::new(dungeon, 0) else { return Vec::new() };
    let in_waves = game.schedule.iter().flatten().map(|squad| squad.mob_type);
    let mobs = in_waves.chain(game.spawn_points.iter().map(|point| point.mob_type));
    let looks = mobs.filter_map(|it| game.mob_looks.get(it));
    looks.chain(game.tower_looks.iter().flatten()).map(|it| it.name().to_owned()).collect()
}
