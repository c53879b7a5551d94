//! A tower's numbers, as the assets, a pack or a dungeon writes them.
//! Distances are in thousandths of a cell, and times in milliseconds.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Attack, DamageKind, MAX_EFFECT_TIME, MOST, Soldiers};
use crate::catalog::title;
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Blueprint")]
pub struct TowerDefinition {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    pub missile: Missile,
    /// How far a shot goes in a second.
    pub speed: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hits_flyers: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierces_armour: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage_kind: DamageKind,
    /// The rule that a new tower picks its target by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub targeting: Targeting,
    /// What is built, and then each upgrade.
    pub levels: Vec<Level>,
    /// The upgrades from the last level, of which the player chooses one. Wherever a level is a
    /// number, these count on from the levels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forks: Vec<Level>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// What a fork is called, and a line about it for the player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// The kind of element that it is drawn as, and that places it in the editor.
    pub look: String,
    /// The cash to build it, or to upgrade to it.
    pub cost: u32,
    /// How far it shoots on level ground.
    pub range: u32,
    pub damage: u32,
    /// The time between shots.
    pub reload: u32,
    /// How many shots in a hundred do double damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub critical: u32,
    /// How far around its landing place an arrow or a shell hurts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub splash: u32,
    /// The percentage of its speed that a hit takes from a mob.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slow: u32,
    /// How long that lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slow_time: u32,
    /// How many mobs a bolt or a ball goes through, before the one that stops it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierce: u32,
    /// How many times a bolt or a ball bounces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bounces: u32,
    /// How many other mobs it shoots at with each shot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_targets: u32,
    /// The damage in each second after a hit, whatever the armour, and for how long.
    #[serde(default, skip_serializing_if = "is_default")]
    pub poison: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub poison_time: u32,
    /// How many hits in a hundred stop a mob, and for how long.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stun: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stun_time: u32,
    /// The percentage more damage that a mob takes after a hit, and for how long.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weaken: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weaken_time: u32,
    /// Whether it can aim at hidden mobs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sees_hidden: bool,
    /// What it does though its tower as a whole does not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hits_flyers: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierces_armour: bool,
    /// Its kind of damage, in place of its tower's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage_kind: Option<DamageKind>,
    /// Those whom it sends out to hold a spot in its range.
    #[serde(default, skip_serializing_if = "is_default")]
    pub soldiers: Option<Soldiers>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Missile {
    /// It follows its target.
    Arrow,
    /// It is lobbed at where its target will be.
    Shell,
    /// It flies straight, and hurts what it passes.
    Bolt,
    /// It rolls straight, and hurts what it passes.
    Ball,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Targeting {
    /// The one with the least way left to go.
    #[default]
    First,
    /// The one with the most.
    Last,
    Strongest,
    Nearest,
}

impl Targeting {
    pub const ALL: &[Self] = &[Self::First, Self::Last, Self::Strongest, Self::Nearest];
}

impl TowerDefinition {
    pub const MAX_LEVELS: usize = 9;
    pub const MAX_FORKS: usize = 4;

    pub fn title(&self) -> String {
        title(&self.name)
    }

    /// Its levels, and then its forks.
    pub fn all_levels(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter().chain(&self.forks)
    }

    pub fn all_levels_mut(&mut self) -> impl Iterator<Item = &mut Level> {
        self.levels.iter_mut().chain(&mut self.forks)
    }

    #[inline]
    pub fn level(&self, level: usize) -> Option<&Level> {
        self.levels.get(level).or_else(|| self.forks.get(level - self.levels.len()))
    }

    /// Which of the forks `level` is, if it is one.
    pub fn fork_of(&self, level: usize) -> Option<usize> {
        level.checked_sub(self.levels.len())
    }

    /// The levels that a tower at `level` can become: the next, each fork, or none.
    pub fn upgrades(&self, level: usize) -> Range<usize> {
        let next = level.saturating_add(1);
        match next.cmp(&self.levels.len()) {
            std::cmp::Ordering::Less => next..next + 1,
            std::cmp::Ordering::Equal => next..next + self.forks.len(),
            std::cmp::Ordering::Greater => 0..0,
        }
    }

    /// All that a tower at `level` has cost.
    pub fn cost_of(&self, level: usize) -> u32 {
        self.levels.iter().take(level).chain(self.level(level)).map(|it| it.cost).sum()
    }

    /// What a hit from this tower does at `level`, which is one of its own.
    #[inline]
    pub fn attack(&self, level: &Level) -> Attack {
        let Level { damage, slow, slow_time, poison, poison_time, stun, stun_time, .. } = *level;
        Attack {
            damage,
            kind: level.damage_kind.unwrap_or(self.damage_kind),
            hits_flyers: self.hits_flyers || level.hits_flyers,
            pierces_armour: self.pierces_armour || level.pierces_armour,
            slow,
            slow_time,
            poison,
            poison_time,
            stun,
            stun_time,
            weaken: level.weaken,
            weaken_time: level.weaken_time,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        if !(1..=Self::MAX_LEVELS).contains(&self.levels.len()) {
            let (name, limit) = (self.name.clone(), Self::MAX_LEVELS);
            return Err(ConfigError::LevelCount { name, limit });
        }
        let owner = format!("the tower {:?}", self.name);
        if self.forks.len() > Self::MAX_FORKS {
            return Err(ConfigError::HasTooMany { owner, limit: Self::MAX_FORKS, things: "forks" });
        }
        // Any faster, and a shot could pass a mob between two ticks.
        within(&owner, [("speed", self.speed, 1000..=30_000)])?;
        self.all_levels().try_for_each(|level| {
            level.validate(&owner)?;
            self.attack(level).validate(&owner)
        })
    }
}

impl Level {
    pub fn title(&self) -> String {
        title(&self.name)
    }

    /// Whether it fires shots, and so has a target rule.
    #[inline]
    pub fn shoots(&self) -> bool {
        self.damage > 0 || self.slow > 0 || self.poison > 0 || self.stun > 0 || self.weaken > 0
    }

    /// Whether it shoots or has soldiers. Any other is only an obstacle.
    pub fn is_armed(&self) -> bool {
        self.shoots() || self.soldiers.is_some()
    }

    fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        within(
            owner,
            [
                ("cost", self.cost, 1..=MOST),
                ("range", self.range, 1000..=16_000),
                ("reload", self.reload, 50..=MAX_EFFECT_TIME),
                ("critical", self.critical, 0..=100),
                ("splash", self.splash, 0..=8000),
                ("pierce", self.pierce, 0..=100),
                ("bounces", self.bounces, 0..=100),
                ("extra_targets", self.extra_targets, 0..=9),
            ],
        )?;
        self.soldiers.iter().try_for_each(|it| it.validate(owner))
    }
}
