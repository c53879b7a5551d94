//! Items and spells, as the assets or a dungeon write them.

use serde::{Deserialize, Serialize};

use super::{MAX_DICE, MAX_GOLD, MAX_POINTS};
use crate::catalog::title;
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// What the shop asks. At 0 it is neither bought nor sold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub price: u32,
    pub gear: Gear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Gear {
    /// In hand, it replaces the hero's own attack.
    Weapon {
        dice: u32,
        /// Whether it also strikes across corners.
        #[serde(default, skip_serializing_if = "is_default")]
        diagonal: bool,
        /// How many cells it shoots, or 0. It is no use against a neighbour.
        #[serde(default, skip_serializing_if = "is_default")]
        range: u32,
    },
    /// Worn, it adds defend dice.
    Armour { slot: Slot, dice: u32 },
    /// It is drunk once, for no action.
    Potion(Effect),
    /// It lets any hero disarm traps.
    Tools,
    /// It is only carried.
    Keepsake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Slot {
    Hand,
    Arm,
    Head,
    Body,
}

/// What a spell, a potion or an ability does to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// A foe loses this much body, with no dice.
    Burn(u32),
    /// A foe is attacked with this many dice.
    Strike(u32),
    /// A foe, and each foe that touches it, is attacked with this many dice.
    Blast(u32),
    /// A foe with a mind misses this many turns, and can't defend. A wound wakes it.
    Sleep(u32),
    /// A foe misses this many turns.
    Daze(u32),
    /// A foe is attacked with the user's own weapon or shot, and this many more dice, which may be 0.
    Blow(u32),
    /// A foe's next attack has this many fewer dice, but at least one.
    Curse(u32),
    /// A foe can't use spells, skills or active abilities for this many turns.
    Silence(u32),
    /// A foe can't move for this many turns.
    Snare(u32),
    /// A foe is pushed back this many cells, and loses 1 body if anything stops it.
    Push(u32),
    /// A friend is spared this many wounds.
    Shield(u32),
    /// A friend gets back this much body.
    Heal(u32),
    /// A friend, and each friend in its sight, gets back this much body.
    HealAll(u32),
    /// A friend's next attack has this many more dice.
    Might(u32),
    /// A friend has this many more defend dice, until wounded.
    Ward(u32),
    /// A friend has this many more steps, in this round.
    Haste(u32),
    /// A friend can't be attacked, and passes through foes, for this many rounds.
    Veil(u32),
    /// The traps and secret doors within this many cells of a friend are found.
    Sense(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub name: String,
    /// The heroes who have this school know it.
    pub school: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    pub effect: Effect,
}

impl Gear {
    pub fn dice(self) -> u32 {
        match self {
            Self::Weapon { dice, .. } | Self::Armour { dice, .. } => dice,
            _ => 0,
        }
    }

    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Weapon { .. } => Some(Slot::Hand),
            Self::Armour { slot, .. } => Some(slot),
            _ => None,
        }
    }
}

impl Effect {
    pub fn is_hostile(self) -> bool {
        use Effect::*;
        matches!(self, Burn(_) | Strike(_) | Blast(_) | Blow(_) | Push(_))
            || matches!(self, Sleep(_) | Daze(_) | Curse(_) | Silence(_) | Snare(_))
    }

    pub(crate) fn is_blow(self) -> bool {
        matches!(self, Self::Blow(_))
    }

    pub(super) fn validate(self, owner: &str) -> Result<(), ConfigError> {
        use Effect::*;
        match self {
            Strike(dice) | Blast(dice) | Might(dice) | Ward(dice) | Curse(dice) => {
                within(owner, [("dice", dice, 1..=MAX_DICE)])
            }
            Blow(dice) => within(owner, [("dice", dice, 0..=MAX_DICE)]),
            Silence(it) | Snare(it) | Push(it) | Shield(it) | Burn(it) | Sleep(it) | Daze(it)
            | Heal(it) | HealAll(it) | Haste(it) | Veil(it) | Sense(it) => {
                within(owner, [("effect", it, 1..=MAX_POINTS)])
            }
        }
    }
}

impl Item {
    pub fn title(&self) -> String {
        title(&self.name)
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let owner = &format!("the item {:?}", self.name);
        let gear = match self.gear {
            Gear::Weapon { dice, range, .. } => {
                within(owner, [("dice", dice, 1..=MAX_DICE), ("range", range, 0..=MAX_POINTS)])
            }
            Gear::Armour { dice, .. } => within(owner, [("dice", dice, 1..=MAX_DICE)]),
            Gear::Potion(effect) if effect.is_hostile() => {
                Err(ConfigError::HarmfulPotion(self.name.clone()))
            }
            Gear::Potion(effect) => effect.validate(owner),
            Gear::Tools | Gear::Keepsake => Ok(()),
        };
        gear.and(within(owner, [("price", self.price, 0..=MAX_GOLD)]))
    }
}

impl Spell {
    pub fn title(&self) -> String {
        title(&self.name)
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        self.effect.validate(&format!("the spell {:?}", self.name))
    }
}
