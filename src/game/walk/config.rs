//! What a walk begins with besides its dungeon: the stats of `assets/walk.ron`, and linked levels.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::catalog::Fields;
use crate::file;
use crate::game::Mismatch;
use crate::grid::{Cell, Value};
use crate::path::{Mover, Route};
use crate::world::{LinkedLevels, interval_ticks};

/// In thousandths of a cell a second.
const SPEEDS: std::ops::RangeInclusive<u32> = 100..=1_000_000;

/// A release freezes this shape, and those within it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub(super) config: WalkConfig,
    /// It grows as the hero travels, so a replay has every level from its start.
    pub(super) levels: LinkedLevels,
    /// Where the hero sets out, if not from the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) start: Option<Cell>,
    /// Whether mobs never strike, as in the replay of a proof's steps.
    #[serde(default, skip_serializing_if = "file::is_default")]
    pub(super) is_harmless: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WalkConfig {
    pub hero: FigureConfig,
    pub flyer: FigureConfig,
    pub mob: FigureConfig,
    spawn_milliseconds: u32,
    pub sight_radius: u8,
    /// Walks of version 1 have none. In those, traps do nothing, and no figure speaks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub danger: Option<DangerConfig>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DangerConfig {
    pub health: u8,
    pub trap_damage: u32,
    pub mob_damage: u32,
    /// How many cells a mob that chases can see.
    pub mob_sight: u8,
    /// In thousandths of a cell a second.
    pub chase_speed: u32,
    /// How long a mob stands after it has struck, and no other can strike.
    pub rest_milliseconds: u32,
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
    pub(super) fn new(levels: LinkedLevels) -> Self {
        Self { config: WalkConfig::built_in(), levels, start: None, is_harmless: false }
    }

    pub(super) fn validate(&self) -> Result<(), Mismatch> {
        let WalkConfig { hero, flyer, mob, danger, .. } = &self.config;
        let speeds = [hero, flyer, mob].map(|it| it.speed).into_iter();
        let speeds_fit =
            speeds.chain(danger.map(|it| it.chase_speed)).all(|it| SPEEDS.contains(&it));
        Mismatch::first_of([("speeds", speeds_fit), ("levels", self.levels.is_sound())])
    }
}

impl WalkConfig {
    pub fn built_in() -> Self {
        file::asset!("walk.ron")
    }

    /// The kind that follows `route`.
    pub fn mob_of<'a>(&'a self, route: &'a Route) -> &'a str {
        let usual = if route.mover == Mover::Flyer { &self.flyer.kind } else { &self.mob.kind };
        route.mob.as_ref().unwrap_or(usual)
    }

    pub fn health(&self) -> u32 {
        self.danger.map_or(1, |it| it.health.max(1)).into()
    }

    /// What a trap with these fields takes of the hero's health.
    pub fn damage(&self, trap: Fields) -> u32 {
        let own = match trap.stated("damage") {
            Some(&Value::Int(damage)) => u32::try_from(damage).ok(),
            _ => None,
        };
        self.danger.map_or(0, |danger| own.unwrap_or(danger.trap_damage))
    }

    pub fn spawn_ticks(&self) -> u64 {
        interval_ticks(self.spawn_milliseconds)
    }
}
