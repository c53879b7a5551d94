//! What one hit does to a mob, be it a tower's, a fighter's or a spell's.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{MAX_EFFECT_TIME, MOST, MobDefinition};
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

/// What a mob can resist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[display(rename_all = "lowercase")]
pub enum DamageKind {
    #[default]
    Piercing,
    Blast,
    Magic,
    Blade,
}

impl DamageKind {
    pub const ALL: &[Self] = &[Self::Piercing, Self::Blast, Self::Magic, Self::Blade];
}

/// A tower's [`Level`](super::Level) explains the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    pub damage: u32,
    pub kind: DamageKind,
    #[serde(skip_serializing_if = "is_default")]
    pub hits_flyers: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub pierces_armour: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub slow: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub slow_time: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub poison: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub poison_time: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub stun: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub stun_time: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub weaken: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub weaken_time: u32,
}

impl Attack {
    #[inline]
    pub fn can_hit(&self, mob: &MobDefinition) -> bool {
        self.hits_flyers || !mob.flies
    }

    /// The hit points that it takes from `mob`, of whose phases `begun` have begun. Armour counts
    /// first, and a resistance then takes its share.
    #[inline]
    pub fn harm(&self, mob: &MobDefinition, begun: usize) -> u32 {
        let armour = if self.pierces_armour { 0 } else { mob.armour };
        self.resisted(past_armour(self.damage, armour), mob, begun)
    }

    /// Those that its poison takes in each second.
    #[inline]
    pub fn poison_harm(&self, mob: &MobDefinition, begun: usize) -> u32 {
        self.resisted(self.poison, mob, begun)
    }

    /// To the nearest hit point.
    #[inline]
    fn resisted(&self, damage: u32, mob: &MobDefinition, begun: usize) -> u32 {
        let share = if self.can_hit(mob) { 100 - mob.resistance(begun, self.kind) } else { 0 };
        ((u64::from(damage) * u64::from(share) + 50) / 100) as u32
    }

    /// This attack with `percent` of its damage and its poison.
    #[must_use]
    pub fn scaled(self, percent: u32) -> Self {
        let [damage, poison] = [self.damage, self.poison].map(|it| percent_of(it, percent));
        Self { damage, poison, ..self }
    }

    pub(super) fn validate(&self, owner: &str) -> Result<(), ConfigError> {
        within(
            owner,
            [
                ("damage", self.damage, 0..=MOST),
                ("slow", self.slow, 0..=90),
                ("slow_time", self.slow_time, 0..=MAX_EFFECT_TIME),
                ("poison", self.poison, 0..=MOST),
                ("poison_time", self.poison_time, 0..=MAX_EFFECT_TIME),
                ("stun", self.stun, 0..=100),
                ("stun_time", self.stun_time, 0..=MAX_EFFECT_TIME),
                ("weaken", self.weaken, 0..=1000),
                ("weaken_time", self.weaken_time, 0..=MAX_EFFECT_TIME),
            ],
        )
    }
}

/// What `armour` leaves of a hit. It lets at least 1 through.
#[inline]
pub(crate) fn past_armour(damage: u32, armour: u32) -> u32 {
    damage.saturating_sub(armour).max(damage.min(1))
}

/// Rounded down, and no more than the largest `u32`.
#[inline]
pub(crate) fn percent_of(whole: u32, percent: u32) -> u32 {
    u32::try_from(u64::from(whole) * u64::from(percent) / 100).unwrap_or(u32::MAX)
}
