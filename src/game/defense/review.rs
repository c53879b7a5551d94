//! Looking back on a game: what got through, which towers answer it, and the numbers for another try.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Defense;
use super::data::{DefenseConfig, MobDefinition, MobEffect, Setup, TowerDefinition};
use crate::game::limits::merge;

/// The least percentage of a hit that gets through armour and resistance, for it to count as good.
const GOOD_HIT: u64 = 60;

/// The mobs of one kind that got through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leaks {
    /// The lives that they took.
    pub lives: u32,
    /// How many came with each wave, from 0.
    pub by_wave: BTreeMap<usize, u32>,
}

impl Leaks {
    pub(super) fn add(&mut self, wave: usize, lives: u32) {
        let count = self.by_wave.entry(wave).or_default();
        (*count, self.lives) = (count.saturating_add(1), self.lives.saturating_add(lives));
    }

    pub fn count(&self) -> u32 {
        self.by_wave.values().fold(0, |sum, &count| sum.saturating_add(count))
    }
}

impl TowerDefinition {
    /// Whether at `level` it can aim at `mob`, and most of its damage counts, in every phase.
    pub fn is_good_against(&self, level: usize, mob: &MobDefinition) -> bool {
        let Some(level) = self.level(level) else { return false };
        let hides =
            mob.all_abilities().any(|it| matches!(it.effect(), Some(MobEffect::Hide { .. })));
        let shot = (level.shoots() && (level.sees_hidden || !hides)).then(|| self.attack(level));
        let blow = level.soldiers.as_ref().map(|it| it.fighter.attack);
        shot.into_iter().chain(blow).filter(|it| it.can_hit(mob)).any(|attack| {
            let least = GOOD_HIT * u64::from(attack.damage.max(1));
            let counts = |phase| 100 * u64::from(attack.harm(mob, phase)) >= least;
            attack.poison > 0 || (0..=mob.phases.len()).all(counts)
        })
    }
}

impl Defense {
    /// Each kind of mob that got through, the one that took most lives first.
    pub fn leaks_by_kind(&self) -> Vec<(&MobDefinition, &Leaks)> {
        let all = self.state.leaked.iter();
        let mut all =
            Vec::from_iter(all.filter_map(|it| Some((self.config.mobs.get(*it.0)?, it.1))));
        all.sort_by_key(|(_, leaks)| Reverse(leaks.lives));
        all
    }

    /// The numbers for this map in another `setup`.
    pub fn config_for(&self, setup: Setup) -> DefenseConfig {
        let (own, mut config) = (&self.config, self.original.defense_config());
        // A saved dungeon has no packs, so only its game's config has their definitions.
        merge(&mut config.mobs, &own.mobs, |it| &it.name);
        merge(&mut config.towers, &own.towers, |it| &it.name);
        merge(&mut config.heroes, &own.heroes, |it| &it.name);
        merge(&mut config.spells, &own.spells, |it| &it.name);
        DefenseConfig { map: own.map.clone(), ..config.for_setup(setup) }
    }
}
