//! The waves of tower defense.

use serde::{Deserialize, Serialize};

use super::DefenseConfig;
use crate::dungeon::Difficulty;
use crate::file::is_default;
use crate::game::limits::{ConfigError, at_most, within};

/// Groups of mobs that are called together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    /// Its groups. Each counts its delay from the start of the wave.
    pub groups: Vec<WaveGroup>,
}

/// Mobs of one kind that come one after another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaveGroup {
    /// The name of their [`MobDefinition`](crate::game::defense::data::MobDefinition).
    pub kind: String,
    pub count: u32,
    /// The milliseconds from one to the next.
    #[serde(default = "usual_interval")]
    pub interval: u32,
    /// The name of their route. Without one, they take turns on all that suit them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    /// The milliseconds before the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: u32,
    /// Their health, as a percentage of their kind's.
    #[serde(default = "usual_toughness", skip_serializing_if = "is_usual_toughness")]
    pub toughness: u32,
    /// The easiest difficulty on which they come. Without one, they come on all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<Difficulty>,
}

fn usual_interval() -> u32 {
    3000
}

fn usual_toughness() -> u32 {
    100
}

fn is_usual_toughness(toughness: &u32) -> bool {
    *toughness == usual_toughness()
}

impl WaveGroup {
    pub const MAX_COUNT: u32 = 10_000;
    /// The longest delay, interval or rest, in milliseconds.
    pub const MAX_TIME: u32 = 600_000;
    pub const MAX_TOUGHNESS: u32 = 100_000;

    /// `count` mobs of `kind`, one every three seconds, on any route.
    pub fn new(kind: impl Into<String>, count: u32) -> Self {
        let (interval, toughness) = (usual_interval(), usual_toughness());
        Self { kind: kind.into(), count, interval, route: None, delay: 0, toughness, from: None }
    }

    /// The hit points of each, if their kind has `usual`, and the game asks for `percent` of them.
    pub fn health(&self, usual: u32, percent: u32) -> u32 {
        let health = u128::from(usual) * u128::from(self.toughness) * u128::from(percent) / 10_000;
        health.clamp(1, u32::MAX.into()) as u32
    }

    pub fn comes_on(&self, difficulty: Difficulty) -> bool {
        self.from.is_none_or(|easiest| easiest <= difficulty)
    }
}

impl Wave {
    pub const MAX_WAVES: usize = 200;
    pub const MAX_GROUPS: usize = 16;

    pub fn new(groups: Vec<WaveGroup>) -> Self {
        Self { groups }
    }

    /// How hard it is to stop, in hit points of the basic mob. Speed, armour, flight and each
    /// ability count as more health. Mobs of an unknown kind, or of another difficulty, count for nothing.
    pub fn strength(&self, config: &DefenseConfig) -> u64 {
        let of_group = |group: &WaveGroup| {
            let mob = &config.mobs[config.mob_named(&group.kind)?];
            let health = u128::from(group.health(mob.health, 100)) * u128::from(group.count);
            let pace = 50 + u128::from(mob.speed) / 20;
            let tricks = (mob.abilities.len() + mob.phases.len()) as u128;
            let guard = 100 + 15 * u128::from(mob.armour) + 50 * (u128::from(mob.flies) + tricks);
            Some(u64::try_from(health * pace * guard / 10_000).unwrap_or(u64::MAX))
        };
        let groups = self.groups.iter().filter(|it| it.comes_on(config.setup.difficulty));
        groups.filter_map(of_group).fold(0, u64::saturating_add)
    }
}

pub(super) fn validate(waves: &[Wave]) -> Result<(), ConfigError> {
    at_most(waves.len(), Wave::MAX_WAVES, "waves")?;
    for (number, wave) in (1..).zip(waves) {
        if wave.groups.len() > Wave::MAX_GROUPS {
            let (owner, limit) = (format!("wave {number}"), Wave::MAX_GROUPS);
            return Err(ConfigError::HasTooMany { owner, limit, things: "groups" });
        }
        for group in &wave.groups {
            within(
                format_args!("wave {number}"),
                [
                    ("count", group.count, 0..=WaveGroup::MAX_COUNT),
                    ("interval", group.interval, 0..=WaveGroup::MAX_TIME),
                    ("delay", group.delay, 0..=WaveGroup::MAX_TIME),
                    ("toughness", group.toughness, 1..=WaveGroup::MAX_TOUGHNESS),
                ],
            )?;
        }
    }
    Ok(())
}
