//! The numbers of tower defense's mobs and towers, as the assets, a pack or a dungeon writes them.
//! Distances are in thousandths of a cell, and times in milliseconds.

use serde::{Deserialize, Serialize};

use crate::catalog::title;
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

const MOST: u32 = 1_000_000;
const MAX_LEVELS: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Breed")]
pub struct MobDefinition {
    /// What waves call it.
    pub name: String,
    /// The kind of element that it is drawn as.
    pub look: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    pub health: u32,
    /// How far it goes in a second.
    pub speed: u32,
    /// The cash that killing it pays.
    pub reward: u32,
    /// What is taken off each hit. A hit always does at least 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: u32,
    /// The lives that it takes if it gets through.
    #[serde(default = "one")]
    pub lives: u32,
    /// Whether it moves by the flyer's rules, over towers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flies: bool,
}

fn one() -> u32 {
    1
}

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
    /// The rule that a new tower picks its target by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub targeting: Targeting,
    /// What is built, and then each upgrade.
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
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

impl MobDefinition {
    pub fn title(&self) -> String {
        title(&self.name)
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        within(
            format_args!("the mob {:?}", self.name),
            [
                ("health", self.health, 1..=MOST),
                ("speed", self.speed, 10..=MOST),
                ("reward", self.reward, 0..=MOST),
                ("armour", self.armour, 0..=MOST),
                ("lives", self.lives, 0..=MOST),
            ],
        )
    }
}

impl TowerDefinition {
    pub fn title(&self) -> String {
        title(&self.name)
    }

    /// The hit points that `damage` from this tower takes from `mob`.
    pub fn harm(&self, damage: u32, mob: &MobDefinition) -> u32 {
        match (mob.flies && !self.hits_flyers, self.pierces_armour) {
            (true, _) => 0,
            (_, true) => damage,
            _ => damage.saturating_sub(mob.armour).max(damage.min(1)),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        if !(1..=MAX_LEVELS).contains(&self.levels.len()) {
            return Err(ConfigError::LevelCount { name: self.name.clone(), limit: MAX_LEVELS });
        }
        let owner = format!("the tower {:?}", self.name);
        // Any faster, and a shot could pass a mob between two ticks.
        within(&owner, [("speed", self.speed, 1000..=30_000)])?;
        self.levels.iter().try_for_each(|level| level.validate(&owner))
    }
}

impl Level {
    /// Whether it shoots at all. One that neither hurts nor slows is only an obstacle.
    pub fn is_armed(&self) -> bool {
        self.damage > 0 || self.slow > 0
    }

    fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        within(
            owner,
            [
                ("cost", self.cost, 1..=MOST),
                ("range", self.range, 1000..=16_000),
                ("damage", self.damage, 0..=MOST),
                ("reload", self.reload, 50..=60_000),
                ("critical", self.critical, 0..=100),
                ("splash", self.splash, 0..=8000),
                ("slow", self.slow, 0..=90),
                ("slow_time", self.slow_time, 0..=60_000),
                ("pierce", self.pierce, 0..=100),
                ("bounces", self.bounces, 0..=100),
            ],
        )
    }
}
