//! The kinds that tower defense draws beside those on its map.

use super::data::looks_mut;
use super::{Defense, start};
use crate::dungeon::Dungeon;

/// Every tower and fighter, and the mobs that any difficulty brings. A game that can't start has none.
pub(super) fn of(dungeon: &Dungeon) -> Vec<String> {
    let Ok(game) = Defense::set_up(dungeon, dungeon.defense_config(), 0) else { return Vec::new() };
    let Defense { mut config, schedule, spawn_points, .. } = game;
    let mobs = start::mob_types(&config, &schedule, &spawn_points).into_iter();
    let mut mobs = Vec::from_iter(mobs.map(|it| config.mobs[it].clone()));
    let looks = looks_mut(&mut mobs, &mut config.towers, &mut config.heroes, &mut config.spells);
    looks.map(std::mem::take).collect()
}
