//! The game's numbers, from `assets/walk.ron`.

use std::time::Duration;

use serde::Deserialize;

use crate::game::TICKS_PER_SECOND;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tuning {
    pub hero: Creature,
    pub flyer: Creature,
    pub mob: Creature,
    spawn_milliseconds: u32,
    pub sight_radius: u8,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Creature {
    pub kind: String,
    /// In thousandths of a cell a second.
    pub speed: u32,
}

/// How long a mob takes from one cell to the next.
pub(crate) fn mob_step_time() -> Duration {
    Duration::from_secs(1000) / Tuning::built_in().mob.speed
}

impl Tuning {
    pub fn built_in() -> Self {
        ron::from_str(include_str!("../../../assets/walk.ron")).expect("walk.ron is valid")
    }

    pub fn spawn_ticks(&self) -> u64 {
        (u64::from(self.spawn_milliseconds) * u64::from(TICKS_PER_SECOND) / 1000).max(1)
    }
}
