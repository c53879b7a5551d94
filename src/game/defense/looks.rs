//! The kinds that tower defense draws beside those on its map.

use super::data::looks_mut;
use super::layout::Layout;
use crate::dungeon::Dungeon;

/// Every tower and fighter, and the mobs that any difficulty brings. A game that can't start has none.
pub(super) fn of(dungeon: &Dungeon) -> Vec<String> {
    let Ok(Layout { mut config, mob_types, .. }) = Layout::new(dungeon, dungeon.defense_config())
    else {
        return Vec::new();
    };
    let mut mobs = Vec::from_iter(mob_types.into_iter().map(|it| config.mobs[it].clone()));
    let looks = looks_mut(&mut mobs, &mut config.towers, &mut config.heroes, &mut config.spells);
    looks.map(std::mem::take).collect()
}
