//! The numbers of those who fight for the player, heroes and soldiers, and of the player's spells.
//! Distances are in thousandths of a cell, and times in milliseconds.

use serde::{Deserialize, Serialize};

use super::{Attack, MAX_EFFECT_TIME, MOST, WaveGroup};
use crate::catalog::title;
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FighterDefinition {
    /// The kind of element that it is drawn as.
    pub look: String,
    pub health: u32,
    /// What is taken off each blow, down to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: u32,
    /// How far it walks in a second.
    pub speed: u32,
    pub attack: Attack,
    /// The time between its blows.
    pub reload: u32,
    /// How far it shoots. With none, it strikes only the mobs next to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: u32,
    /// How far around the mob that it strikes others are hurt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub splash: u32,
    /// How many mobs it holds up at once.
    pub holds: u32,
    /// The percentage of its health that it gets back in each second with no mob to fight.
    pub healing: u32,
    /// How long after it falls it comes back. With none, it doesn't.
    #[serde(default, skip_serializing_if = "is_default")]
    pub returns: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soldiers {
    pub count: u32,
    pub fighter: FighterDefinition,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeroDefinition {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    pub fighter: FighterDefinition,
    /// The experience that each level after the first needs, in order. A mob that dies near the
    /// hero gives as much as it pays.
    pub levels: Vec<u32>,
    /// The percentage that each of those adds to the health and the damage.
    pub growth: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellDefinition {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// The time until it can be cast again.
    pub cooldown: u32,
    /// The time from its casting to its effect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: u32,
    /// What it does to each mob within `radius`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack: Option<Attack>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: u32,
    /// Those whom it calls, who leave after `time`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub soldiers: Option<Soldiers>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub time: u32,
    /// The percentage that each wave adds to its damage, and to its soldiers' health and damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub growth: u32,
}

impl FighterDefinition {
    fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        within(
            owner,
            [
                ("health", self.health, 1..=MOST),
                ("armour", self.armour, 0..=MOST),
                ("speed", self.speed, 100..=30_000),
                ("reload", self.reload, 50..=MAX_EFFECT_TIME),
                ("range", self.range, 0..=8000),
                ("splash", self.splash, 0..=8000),
                ("holds", self.holds, 0..=20),
                ("healing", self.healing, 0..=100),
                ("returns", self.returns, 0..=WaveGroup::MAX_TIME),
            ],
        )?;
        self.attack.validate(owner)
    }
}

impl Soldiers {
    pub const MAX_COUNT: u32 = 6;

    pub(super) fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        within(owner, [("count", self.count, 1..=Self::MAX_COUNT)])?;
        self.fighter.validate(owner)
    }
}

impl HeroDefinition {
    pub const MAX_LEVELS: usize = 20;

    pub fn title(&self) -> String {
        title(&self.name)
    }

    /// The level, from 0, that `experience` has earned.
    pub fn level_at(&self, experience: u32) -> usize {
        self.levels.partition_point(|&needed| needed <= experience)
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let owner = format!("the hero {:?}", self.name);
        if self.levels.len() > Self::MAX_LEVELS {
            let limit = Self::MAX_LEVELS;
            return Err(ConfigError::HasTooMany { owner, limit, things: "levels" });
        }
        let before = std::iter::once(&1).chain(&self.levels);
        within(
            &owner,
            self.levels.iter().zip(before).map(|(&it, &low)| ("levels", it, low..=MOST)),
        )?;
        within(&owner, [("growth", self.growth, 0..=1000)])?;
        self.fighter.validate(&owner)
    }
}

impl SpellDefinition {
    pub fn title(&self) -> String {
        title(&self.name)
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let owner = format!("the spell {:?}", self.name);
        within(
            &owner,
            [
                ("cooldown", self.cooldown, 1000..=WaveGroup::MAX_TIME),
                ("delay", self.delay, 0..=MAX_EFFECT_TIME),
                ("radius", self.radius, 0..=8000),
                ("time", self.time, 0..=MAX_EFFECT_TIME),
                ("growth", self.growth, 0..=1000),
            ],
        )?;
        self.attack.iter().try_for_each(|it| it.validate(&owner))?;
        self.soldiers.iter().try_for_each(|it| it.validate(&owner))
    }
}
