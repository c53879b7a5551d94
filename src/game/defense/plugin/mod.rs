//! What tower defense adds to the engine: its section, lints, stocking and edits.

mod edit;
mod lints;
mod pack;
pub mod rosters;
mod stocking;

use serde_json::{Map, Value, json};

use crate::catalog::{Catalog, GameError};
use crate::dungeon::{Count, Difficulty, Dungeon, GamePlugin, LintReport, Reference, Target};
use crate::game::defense::data::{Soldiers, looks_mut};
use crate::game::limits::position_of;
use crate::grid::GridBlock;
use crate::path::{Mover, Route};

pub(crate) use super::data::DefenseSettings as Settings;
pub use edit::DefenseEdit;

impl GamePlugin for Settings {
    type Pack = pack::DefensePack;

    fn validate(&self, dungeon: &Dungeon) -> Result<(), GameError> {
        dungeon.defense_config().validate().map_err(GameError::new)
    }

    /// Mobs whose route is gone take any.
    fn retain_references(&mut self, keep: &mut dyn FnMut(Reference<'_>) -> bool) {
        for group in self.waves.iter_mut().flat_map(|wave| &mut wave.groups) {
            let target = Target::Route;
            group.route.take_if(|name| !keep(Reference { target, name, owner: "wave" }));
        }
        let looks = looks_mut(&mut self.mobs, &mut self.towers, &mut self.heroes, &mut self.spells);
        looks.for_each(|name| _ = keep(Reference { target: Target::Kind, name, owner: "look" }));
    }

    fn adopt_uses(&mut self, catalog: &Catalog, name: &str) {
        let is_it = |look: &String| look.to_lowercase() == name.to_lowercase();
        let has_it = |it: &Option<Soldiers>| it.as_ref().is_some_and(|it| is_it(&it.fighter.look));
        for pack in catalog.game_data().iter().rev().map(|sections| &sections.defense) {
            adopt(&mut self.mobs, &pack.mobs, |it| &it.name, |it| is_it(&it.look));
            adopt(&mut self.heroes, &pack.heroes, |it| &it.name, |it| is_it(&it.fighter.look));
            adopt(&mut self.spells, &pack.spells, |it| &it.name, |it| has_it(&it.soldiers));
            adopt(
                &mut self.towers,
                &pack.towers,
                |it| &it.name,
                |tower| tower.all_levels().any(|it| is_it(&it.look) || has_it(&it.soldiers)),
            );
        }
    }

    fn counts(&self) -> Vec<Count> {
        vec![Count { noun: "wave", count: self.waves.len() }]
    }

    fn looks(&self, dungeon: &Dungeon) -> Vec<String> {
        super::looks::of(dungeon)
    }

    fn lint(&self, dungeon: &Dungeon, report: &mut LintReport) {
        lints::check(dungeon, report);
    }

    fn stock(&self, dungeon: &mut Dungeon, _: Difficulty, seed: u64) -> Result<(), GameError> {
        stocking::stock(dungeon, seed).map_err(GameError::new)
    }

    fn take_generated(&mut self, generated: Self) {
        (self.waves, self.cash) = (generated.waves, self.cash.or(generated.cash));
    }

    fn has_hero(&self) -> bool {
        false
    }

    fn routes_keep_to_roads(&self) -> bool {
        true
    }

    fn is_buildable(&self, block: &GridBlock) -> bool {
        super::is_tower_site(block)
    }

    fn exported_defaults(&self, dungeon: &Dungeon) -> Map<String, Value> {
        let config = dungeon.defense_config();
        let cash = self.cash.is_none().then(|| ("cash".into(), json!(config.cash)));
        let lives = self.lives.is_none().then(|| ("lives".into(), json!(config.lives)));
        let waves = self.waves.is_empty().then(|| ("waves".into(), json!(config.waves)));
        [cash, lives, waves].into_iter().flatten().collect()
    }

    /// The ways of flyers along routes that were drawn for walkers.
    fn derived_routes(&self, dungeon: &Dungeon) -> Vec<Route> {
        let config = dungeon.defense_config();
        let routes = dungeon.routes().iter().filter(|route| !route.patrol);
        let flies = |kind| config.mob_named(kind).is_some_and(|it| config.mobs[it].flies);
        let flyers = config.waves.iter().flat_map(|wave| &wave.groups).filter(|it| flies(&it.kind));
        let have_their_own = routes.clone().any(|route| route.mover == Mover::Flyer);
        let is_flown = |route: &&Route| {
            let mut named = flyers.clone().map(|group| group.route.as_ref());
            route.mover != Mover::Flyer
                && named.any(|it| it.map_or(!have_their_own, |it| *it == route.name))
        };
        routes.filter(is_flown).map(Route::as_flown).collect()
    }
}

/// Copies to `own` each of a pack's entries that `is_wanted`, unless it has one of that name.
fn adopt<T: Clone>(
    own: &mut Vec<T>,
    pack: &[T],
    name_of: fn(&T) -> &String,
    is_wanted: impl Fn(&T) -> bool,
) {
    for entry in pack.iter().filter(|it| is_wanted(it)) {
        let is_own = position_of(own, name_of(entry), name_of).is_some();
        own.extend((!is_own).then(|| entry.clone()));
    }
}
