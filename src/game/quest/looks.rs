//! The kinds that a quest draws beside those on its map.

use super::Quest;
use crate::dungeon::Dungeon;
use crate::grid::Trait;

/// Every hero, and the creatures that are placed, sent or drawn by a search.
pub(super) fn of(dungeon: &Dungeon) -> Vec<String> {
    let (config, started) = (dungeon.quest_config(), Quest::new(dungeon, 0));
    let figures = dungeon.grid().find(Trait::Figure).chain(dungeon.grid().find(Trait::Captive));
    let placed = figures.filter_map(|(_, it)| config.monster_of(it).or(config.captive_of(it)));
    let layout = started.iter().map(|quest| &quest.layout);
    let sent = layout.flat_map(|it| it.spawners.iter().map(|it| &it.1).chain([&it.wanderer]));
    config.heroes.iter().chain(placed).chain(sent).map(|it| it.look.clone()).collect()
}
