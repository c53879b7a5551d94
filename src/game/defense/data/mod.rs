//! What a dungeon says about tower defense, and the numbers that follow from it.

mod ability;
mod attack;
mod config;
mod fighter;
mod map_id;
mod mob;
mod setup;
mod tower;
mod wave;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::dungeon::Dungeon;
use crate::file::{self, is_default};
use crate::game::limits::merge;
pub use ability::{Ability, MobEffect};
pub use attack::{Attack, DamageKind};
pub(crate) use attack::{past_armour, percent_of};
pub use config::DefenseConfig;
pub use fighter::{FighterDefinition, HeroDefinition, Soldiers, SpellDefinition};
pub use map_id::MapId;
pub use mob::{MobDefinition, Phase};
pub use setup::{Challenge, HeroChoice, Offer, Setup, Variant};
pub use tower::{Level, Missile, Targeting, TowerDefinition};
pub use wave::{Wave, WaveGroup};

/// The most health, damage or cash in a definition.
pub const MOST: u32 = 1_000_000;
/// The longest that an effect lasts or takes, in milliseconds.
pub const MAX_EFFECT_TIME: u32 = 60_000;

static BUILT_IN: LazyLock<DefenseConfig> = LazyLock::new(|| file::asset!("defense.ron"));

/// How a dungeon's tower defense differs from the built-in one. [`DefenseConfig`] explains the fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DefenseSettings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cash: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lives: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refund: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rest: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub easy: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hard: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub offered: Offer,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    /// Mobs, towers, heroes and spells to add, each in place of any of its name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mobs: Vec<MobDefinition>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub towers: Vec<TowerDefinition>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heroes: Vec<HeroDefinition>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spells: Vec<SpellDefinition>,
    /// Its own waves. Without any, it has the default ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waves: Vec<Wave>,
}

/// Visits the name of each kind that these definitions are drawn as.
pub(crate) fn looks_mut<'a>(
    mobs: &'a mut [MobDefinition],
    towers: &'a mut [TowerDefinition],
    heroes: &'a mut [HeroDefinition],
    spells: &'a mut [SpellDefinition],
) -> impl Iterator<Item = &'a mut String> {
    let of_soldiers = |it: &'a mut Option<Soldiers>| it.as_mut().map(|it| &mut it.fighter.look);
    let levels = towers.iter_mut().flat_map(TowerDefinition::all_levels_mut);
    (mobs.iter_mut().map(|mob| &mut mob.look))
        .chain(
            levels
                .flat_map(move |it| [Some(&mut it.look), of_soldiers(&mut it.soldiers)])
                .flatten(),
        )
        .chain(heroes.iter_mut().map(|hero| &mut hero.fighter.look))
        .chain(spells.iter_mut().filter_map(move |spell| of_soldiers(&mut spell.soldiers)))
}

impl Dungeon {
    #[doc(hidden)]
    pub fn defense(&self) -> &DefenseSettings {
        &self.details().games.defense
    }

    #[doc(hidden)]
    pub fn defense_mut(&mut self) -> &mut DefenseSettings {
        &mut self.details_mut().games.defense
    }

    /// Gives its mobs `percent` of their present health, in waves that are then its own.
    #[doc(hidden)]
    pub fn scale_waves(&mut self, percent: u32) {
        let mut waves = self.defense_config().waves;
        for group in waves.iter_mut().flat_map(|wave| &mut wave.groups) {
            group.toughness =
                percent_of(group.toughness, percent).clamp(1, WaveGroup::MAX_TOUGHNESS);
        }
        self.defense_mut().waves = waves;
    }

    /// The built-in numbers of tower defense, as its packs and then its own settings change them.
    #[doc(hidden)]
    pub fn defense_config(&self) -> DefenseConfig {
        let (own, mut config) = (self.defense(), BUILT_IN.clone());
        config.cash = own.cash.unwrap_or(config.cash);
        config.lives = own.lives.unwrap_or(config.lives);
        config.refund = own.refund.unwrap_or(config.refund);
        config.rest = own.rest.unwrap_or(config.rest);
        config.easy = own.easy.unwrap_or(config.easy);
        config.hard = own.hard.unwrap_or(config.hard);
        config.offered = own.offered.clone();
        config.challenge = own.challenge.clone().unwrap_or(config.challenge);
        let packs = self.catalog().game_data().iter().map(|it| &it.defense);
        let packs = packs.map(|it| (&it.mobs, &it.towers, &it.heroes, &it.spells));
        for (mobs, towers, heroes, spells) in
            packs.chain([(&own.mobs, &own.towers, &own.heroes, &own.spells)])
        {
            merge(&mut config.mobs, mobs, |it| &it.name);
            merge(&mut config.towers, towers, |it| &it.name);
            merge(&mut config.heroes, heroes, |it| &it.name);
            merge(&mut config.spells, spells, |it| &it.name);
        }
        if !own.waves.is_empty() {
            config.waves.clone_from(&own.waves);
        }
        config
    }
}
