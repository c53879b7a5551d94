//! What mobs can do, in parts that combine: when something happens, and what.
//! Each part describes itself to the player.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use super::{DamageKind, MAX_EFFECT_TIME, MOST};
use crate::catalog::title;
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

const MAX_RADIUS: u32 = 8000;

/// For a `warning` before an effect, the mob stands still and shows what is coming.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Ability {
    /// It is spared `percent` of one kind of damage.
    Resist {
        kind: DamageKind,
        percent: u32,
    },
    /// It goes at `percent` of its speed.
    Speed {
        percent: u32,
    },
    /// No fighter holds it up, and nothing stuns it.
    Unstoppable,
    /// It takes ways through locked doors, and breaks each in `time`. Even in a phase, this holds
    /// from the start.
    BreakDoors {
        time: u32,
    },
    Every {
        time: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        warning: u32,
        effect: MobEffect,
    },
    /// When it appears, or when the phase begins.
    Once {
        #[serde(default, skip_serializing_if = "is_default")]
        warning: u32,
        effect: MobEffect,
    },
    OnDeath {
        effect: MobEffect,
    },
}

/// What is done for mobs is done for all within `radius`, the mob itself included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum MobEffect {
    /// Each gets back `percent` of the healer's full health.
    Heal { percent: u32, radius: u32 },
    /// Each gets a shield of `percent` of the giver's full health. Shields don't add up.
    Shield { percent: u32, radius: u32 },
    /// Each goes `percent` faster.
    Haste { percent: u32, radius: u32, time: u32 },
    /// Towers can't aim at them, unless they see hidden mobs or a fighter holds them.
    Hide { radius: u32, time: u32 },
    /// They are as tough as the summoner, and pay nothing.
    Summon { mob: String, count: u32 },
    /// Towers don't shoot.
    Silence { radius: u32, time: u32 },
    /// Fighters are hurt.
    Strike { damage: u32, radius: u32 },
}

impl Ability {
    pub fn effect(&self) -> Option<&MobEffect> {
        match self {
            Self::Every { effect, .. } | Self::Once { effect, .. } | Self::OnDeath { effect } => {
                Some(effect)
            }
            _ => None,
        }
    }

    pub(super) fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        match *self {
            Self::Resist { percent, .. } => within(owner, [("percent", percent, 0..=100)]),
            Self::Speed { percent } => within(owner, [("percent", percent, 10..=1000)]),
            Self::BreakDoors { time } => within(owner, [("time", time, 0..=MAX_EFFECT_TIME)]),
            // A mob that was always warning would never move.
            Self::Every { time, warning, .. } => within(
                owner,
                [("time", time, 200..=MAX_EFFECT_TIME), ("warning", warning, 0..=time / 2)],
            ),
            Self::Once { warning, .. } => {
                within(owner, [("warning", warning, 0..=MAX_EFFECT_TIME)])
            }
            Self::Unstoppable | Self::OnDeath { .. } => Ok(()),
        }?;
        self.effect().map_or(Ok(()), |effect| effect.validate(owner))
    }
}

impl MobEffect {
    /// How far around the mob it acts.
    pub fn radius(&self) -> u32 {
        match *self {
            Self::Heal { radius, .. }
            | Self::Shield { radius, .. }
            | Self::Haste { radius, .. }
            | Self::Hide { radius, .. }
            | Self::Silence { radius, .. }
            | Self::Strike { radius, .. } => radius,
            Self::Summon { .. } => 0,
        }
    }

    fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        let share = |percent| ("percent", percent, 1..=1000);
        let lasting = |time| ("time", time, 0..=MAX_EFFECT_TIME);
        within(owner, [("radius", self.radius(), 0..=MAX_RADIUS)])?;
        match *self {
            Self::Heal { percent, .. } | Self::Shield { percent, .. } => {
                within(owner, [share(percent)])
            }
            Self::Haste { percent, time, .. } => within(owner, [share(percent), lasting(time)]),
            Self::Hide { time, .. } | Self::Silence { time, .. } => within(owner, [lasting(time)]),
            Self::Summon { count, .. } => within(owner, [("count", count, 1..=20)]),
            Self::Strike { damage, .. } => within(owner, [("damage", damage, 0..=MOST)]),
        }
    }
}

/// Thousandths as a number, such as `2` or `2.5`.
fn whole(thousandths: u32) -> f64 {
    f64::from(thousandths) / 1000.0
}

/// A sentence.
impl Display for Ability {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Resist { kind, percent } => write!(out, "Takes {percent}% less {kind} damage."),
            Self::Speed { percent } => write!(out, "Goes at {percent}% of its speed."),
            Self::Unstoppable => write!(out, "Can't be held up or stunned."),
            Self::BreakDoors { time } => write!(out, "Breaks a locked door in {} s.", whole(*time)),
            Self::Every { time, effect, .. } => write!(out, "Every {} s, {effect}.", whole(*time)),
            Self::Once { effect, .. } => write!(out, "At first, {effect}."),
            Self::OnDeath { effect: MobEffect::Summon { mob, count } } => {
                write!(out, "When it dies, splits into {count} × {}.", title(mob))
            }
            Self::OnDeath { effect } => write!(out, "When it dies, {effect}."),
        }
    }
}

/// What the mob does, such as `heals mobs nearby`.
impl Display for MobEffect {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let whom = if self.radius() == 0 { "itself" } else { "mobs nearby" };
        match self {
            Self::Heal { .. } => write!(out, "heals {whom}"),
            Self::Shield { .. } => write!(out, "shields {whom}"),
            Self::Haste { time, .. } => write!(out, "speeds {whom} up for {} s", whole(*time)),
            Self::Hide { time, .. } => write!(out, "hides {whom} for {} s", whole(*time)),
            Self::Summon { mob, count } => write!(out, "summons {count} × {}", title(mob)),
            Self::Silence { time, .. } => {
                write!(out, "silences towers nearby for {} s", whole(*time))
            }
            Self::Strike { damage, .. } => write!(out, "hits fighters nearby for {damage}"),
        }
    }
}
