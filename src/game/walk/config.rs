//! What a walk begins with besides its dungeon: the stats of `assets/walk.ron`, and linked levels.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::file;
use crate::game::Mismatch;
use crate::world::{LinkedLevels, ticks_of};

/// In thousandths of a cell a second.
const SPEEDS: std::ops::RangeInclusive<u32> = 100..=1_000_000;

/// A release freezes this shape, and those within it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub(super) config: WalkConfig,
    /// It grows as the hero travels, so a replay has every level from its start.
    pub(super) levels: LinkedLevels,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WalkConfig {
    pub hero: FigureConfig,
    pub flyer: FigureConfig,
    pub mob: FigureConfig,
    spawn_milliseconds: u32,
    pub sight_radius: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FigureConfig {
    pub kind: String,
    /// In thousandths of a cell a second.
    pub speed: u32,
}

pub(crate) fn mob_step_time() -> Duration {
    Duration::from_secs(1000) / WalkConfig::built_in().mob.speed
}

impl Setup {
    pub(super) fn validate(&self) -> Result<(), Mismatch> {
        let WalkConfig { hero, flyer, mob, .. } = &self.config;
        let speeds_fit = [hero, flyer, mob].iter().all(|it| SPEEDS.contains(&it.speed));
        Mismatch::first_of([("speeds", speeds_fit), ("levels", self.levels.is_sound())])
    }
}

impl WalkConfig {
    pub fn built_in() -> Self {
        file::asset!("walk.ron")
    }

    pub fn spawn_ticks(&self) -> u64 {
        ticks_of(self.spawn_milliseconds).max(1).into()
    }
}
