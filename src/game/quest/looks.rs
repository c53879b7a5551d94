//! The kinds that a quest draws beside those on its map.

use std::collections::BTreeSet;

use super::Quest;
use super::data::Ability;
use crate::dungeon::Dungeon;
use crate::grid::Trait;

/// Every hero, and the creatures that are placed, sent, drawn by a search or summoned.
pub(super) fn of(dungeon: &Dungeon) -> Vec<String> {
    let (config, started) = (dungeon.quest_config(), Quest::new(dungeon, 0));
    let figures = dungeon.grid().find(Trait::Figure).chain(dungeon.grid().find(Trait::Captive));
    let placed = figures.filter_map(|(_, it)| config.monster_of(it).or(config.captive_of(it)));
    let layout = started.iter().map(|quest| &quest.layout);
    let sent = layout.flat_map(|it| it.spawners.iter().map(|it| &it.1).chain([&it.wanderer]));
    let mut creatures = Vec::from_iter(config.heroes.iter().chain(placed).chain(sent));
    let (mut next, mut names) = (0, BTreeSet::new());
    while let Some(&creature) = creatures.get(next) {
        let summoned = creature.all_abilities().filter_map(Ability::summoned);
        creatures
            .extend(summoned.filter(|&it| names.insert(it)).filter_map(|it| config.monster(it)));
        next += 1;
    }
    creatures.into_iter().map(|it| it.look.clone()).collect()
}
