//! The game's numbers, from `assets/walk.ron`.

use std::time::Duration;

use serde::Deserialize;

use crate::file;
use crate::game::ticks_of;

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
        file::asset!("walk.ron")
    }

    pub fn spawn_ticks(&self) -> u64 {
        ticks_of(self.spawn_milliseconds).max(1).into()
    }
}
