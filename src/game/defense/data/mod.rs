//! What a dungeon says about tower defense, and the numbers that follow from it.

mod definitions;
mod wave;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::dungeon::Dungeon;
use crate::file;
use crate::game::limits::{ConfigError, MAX_ENTRIES, at_most, merge, position_of, within};
pub use definitions::{Level, Missile, MobDefinition, Targeting, TowerDefinition};
pub use wave::{Wave, WaveGroup};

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
    /// Mobs to add, each in place of any of its name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mobs: Vec<MobDefinition>,
    /// Towers to add, each in place of any of its name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub towers: Vec<TowerDefinition>,
    /// Its own waves. Without any, it has the default ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waves: Vec<Wave>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Numbers")]
pub struct DefenseConfig {
    pub cash: u32,
    pub lives: u32,
    /// The percentage of all that a tower has cost that selling it pays back.
    pub refund: u32,
    /// The milliseconds from a wave's last spawn to the next wave.
    pub rest: u32,
    /// The most milliseconds that are left of that once no mob is alive.
    pub rest_when_clear: u32,
    /// The cash for each second of rest that calling a wave early gives up.
    pub early_bonus: u32,
    /// The thousandths of a cell that a tower's range gains for each step that it looks down.
    pub height_range: u32,
    pub mobs: Vec<MobDefinition>,
    pub towers: Vec<TowerDefinition>,
    pub waves: Vec<Wave>,
}

impl DefenseConfig {
    /// The most cash, and the most lives, to start with.
    pub const MOST: u32 = 1_000_000_000;

    /// Where in `mobs` the one called `name` is, in any letter case.
    pub fn mob_named(&self, name: &str) -> Option<usize> {
        position_of(&self.mobs, name, |it| &it.name)
    }

    pub(crate) fn level(&self, tower_type: usize, level: usize) -> Option<&Level> {
        self.towers.get(tower_type)?.levels.get(level)
    }

    /// The tower and the level that an element of the kind called `look` places.
    pub(crate) fn tower_drawn_as(&self, look: &str) -> Option<(usize, usize)> {
        self.towers.iter().enumerate().find_map(|(index, tower)| {
            Some((index, position_of(&tower.levels, look, |it| &it.look)?))
        })
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        within(
            "the defense",
            [
                ("cash", self.cash, 0..=Self::MOST),
                ("lives", self.lives, 1..=Self::MOST),
                ("refund", self.refund, 0..=100),
                ("rest", self.rest, 0..=WaveGroup::MAX_TIME),
                ("rest_when_clear", self.rest_when_clear, 0..=WaveGroup::MAX_TIME),
                ("early_bonus", self.early_bonus, 0..=1000),
                ("height_range", self.height_range, 0..=2000),
            ],
        )?;
        at_most(self.mobs.len().max(self.towers.len()), MAX_ENTRIES, "mobs or towers")?;
        self.mobs.iter().try_for_each(MobDefinition::validate)?;
        self.towers.iter().try_for_each(TowerDefinition::validate)?;
        wave::validate(&self.waves)
    }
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

    /// The built-in numbers of tower defense, as its packs and then its own settings change them.
    #[doc(hidden)]
    pub fn defense_config(&self) -> DefenseConfig {
        let (own, mut config) = (self.defense(), BUILT_IN.clone());
        config.cash = own.cash.unwrap_or(config.cash);
        config.lives = own.lives.unwrap_or(config.lives);
        config.refund = own.refund.unwrap_or(config.refund);
        config.rest = own.rest.unwrap_or(config.rest);
        let packs =
            self.catalog().game_data().iter().map(|it| (&it.defense.mobs, &it.defense.towers));
        for (mobs, towers) in packs.chain([(&own.mobs, &own.towers)]) {
            merge(&mut config.mobs, mobs, |it| &it.name);
            merge(&mut config.towers, towers, |it| &it.name);
        }
        if !own.waves.is_empty() {
            config.waves.clone_from(&own.waves);
        }
        config
    }
}
