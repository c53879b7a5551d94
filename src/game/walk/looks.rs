//! The kinds that a walk draws beside those on its map.

use super::config::WalkConfig;
use crate::dungeon::Dungeon;
use crate::world::{Rulebook, Spawner};

/// The hero, the flyer, and the mobs of the routes and the spawners.
pub(super) fn of(dungeon: &Dungeon) -> Vec<String> {
    let config = WalkConfig::built_in();
    let spawners = Spawner::all(dungeon, &Rulebook::new(dungeon));
    let sent = spawners.iter().map(|it| it.mob.as_deref().unwrap_or(&config.mob.kind));
    let on_routes = dungeon.routes().iter().map(|route| config.mob_of(route));
    let all = sent.chain(on_routes).chain([&*config.hero.kind, &config.flyer.kind]);
    all.map(str::to_owned).collect()
}
