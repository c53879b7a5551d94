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
            // A hit takes at least 1, which would make the weakest look good against anything.
            let armour = if attack.pierces_armour { 0 } else { mob.armour };
            let past_armour = u64::from(attack.damage.saturating_sub(armour));
            let counts = |phase| {
                let percent = u64::from(100 - mob.resistance(phase, attack.kind));
                past_armour * percent >= GOOD_HIT * u64::from(attack.damage.max(1))
            };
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

#[cfg(test)]
mod tests {
    use crate::dungeon::Dungeon;
    use crate::sketch::floor;

    #[test]
    fn a_tower_is_no_good_against_what_it_cannot_reach_see_or_pierce() {
        let config = Dungeon::new(floor(2, 2, "grass")).defense_config();
        for (tower, level, mob, is_good) in [
            ("frost", 0, "bat", true),
            ("frost", 0, "wisp", false),
            ("frost", 0, "wyvern", false),
            ("cannon", 2, "bat", false),
            ("archer", 0, "orc", false),
            ("ballista", 0, "orc", true),
            ("ballista", 2, "shellback", false),
            ("ballista", 4, "shellback", true),
            ("archer", 2, "shade", false),
            ("archer", 3, "shade", true),
            ("barracks", 0, "shade", true),
        ] {
            let definition = &config.towers[config.tower_named(tower).unwrap()];
            let target = &config.mobs[config.mob_named(mob).unwrap()];
            assert_eq!(
                definition.is_good_against(level, target),
                is_good,
                "{tower} {level}, {mob}"
            );
        }
    }
}
