//! The part of a mob's state that abilities, fighters and lasting effects keep. A release freezes this shape.

use serde::{Deserialize, Serialize};

use crate::file::is_default;
use crate::grid::Cell;
use crate::world::ticks_of;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Status {
    /// The ticks for which it has had abilities and not been stunned.
    #[serde(skip_serializing_if = "is_default")]
    pub age: u32,
    /// How many of its phases have begun, and at what age the last did.
    #[serde(skip_serializing_if = "is_default")]
    pub phase: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub phase_began: u32,
    /// How many summonings it is from a mob that was sent.
    #[serde(skip_serializing_if = "is_default")]
    pub generation: u32,
    /// The steps that it has taken, where the config limits detours.
    #[serde(skip_serializing_if = "is_default")]
    pub walked: u32,
    /// Whether a fighter held it in the last tick.
    #[serde(skip_serializing_if = "is_default")]
    pub is_held: bool,
    /// The ticks for which fighters have held it in all.
    #[serde(skip_serializing_if = "is_default")]
    pub held_ticks: u32,
    /// The ticks for which it stands still by its own will.
    #[serde(skip_serializing_if = "is_default")]
    pub pause_ticks: u32,
    /// The ticks that it has spent at the locked door before it.
    #[serde(skip_serializing_if = "is_default")]
    pub battered: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub stun_ticks: u32,
    /// The ticks until it can be stunned again.
    #[serde(skip_serializing_if = "is_default")]
    pub steady_ticks: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden_ticks: u32,
    /// The damage that it takes before it loses health.
    #[serde(skip_serializing_if = "is_default")]
    pub shield: u32,
    /// A percentage of speed, one of damage, and the damage in a second.
    #[serde(skip_serializing_if = "is_default")]
    pub haste: Lasting,
    #[serde(skip_serializing_if = "is_default")]
    pub weakness: Lasting,
    #[serde(skip_serializing_if = "is_default")]
    pub poison: Lasting,
    #[serde(skip_serializing_if = "is_default")]
    pub poisoner: Option<Cell>,
}

/// An effect that wears off. Only the strongest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lasting {
    pub amount: u32,
    pub ticks: u32,
}

impl Status {
    /// Whether it is stunned, or about to use an ability.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.stun_ticks > 0 || self.pause_ticks > 0
    }

    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.hidden_ticks > 0 && !self.is_held
    }

    /// Lets a tick pass. Fighters take hold afresh in each.
    #[inline]
    pub fn wear_off(&mut self) {
        let Self { pause_ticks, stun_ticks, steady_ticks, hidden_ticks, .. } = self;
        for ticks in [pause_ticks, stun_ticks, steady_ticks, hidden_ticks] {
            *ticks = ticks.saturating_sub(1);
        }
        for effect in [&mut self.haste, &mut self.weakness, &mut self.poison] {
            effect.ticks = effect.ticks.saturating_sub(1);
            effect.amount = if effect.ticks == 0 { 0 } else { effect.amount };
        }
        self.held_ticks = self.held_ticks.saturating_add(std::mem::take(&mut self.is_held).into());
    }
}

impl Lasting {
    /// Begins again with `amount` for `time` milliseconds, and says so, unless that is weaker.
    pub fn renew(&mut self, amount: u32, time: u32) -> bool {
        let is_stronger = amount >= self.amount.max(1);
        if is_stronger {
            *self = Self { amount, ticks: ticks_of(time) };
        }
        is_stronger
    }
}
