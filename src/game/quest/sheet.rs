//! A figure's character sheet: its creature, its level, and what it carries.

use serde::{Deserialize, Serialize};

use crate::file::is_default;
use crate::game::ConfigError;
use crate::game::limits::within;
use crate::game::quest::data::{Ability, Creature, Gear, Item, MAX_LEVEL, Skill, Slot, Stat};

/// The most attack dice of a weapon that a frail hero can wield.
const FRAIL_DICE: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterSheet {
    pub creature: Creature,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<Carried>,
    /// From 1. Each level brings a skill.
    #[serde(default = "first_level", skip_serializing_if = "is_first_level")]
    pub level: u32,
    /// Those that it has learnt, by level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<Skill>,
}

fn first_level() -> u32 {
    1
}

fn is_first_level(level: &u32) -> bool {
    *level == first_level()
}

/// An attack from a distance, by a weapon or an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RangedAttack {
    pub dice: u32,
    /// In cells.
    pub range: u32,
}

impl RangedAttack {
    pub(super) fn of(ability: &Ability) -> Option<Self> {
        match *ability {
            Ability::Shoots { dice, range } => Some(Self { dice, range }),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carried {
    pub item: Item,
    /// Whether it is in hand or worn, and so counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_worn: bool,
}

impl CharacterSheet {
    pub fn new(creature: Creature) -> Self {
        Self { creature, items: Vec::new(), level: first_level(), skills: Vec::new() }
    }

    pub fn worn(&self, slot: Slot) -> Option<&Item> {
        let mut worn = self.items.iter().filter(|it| it.is_worn).map(|it| &it.item);
        worn.find(|item| item.gear.slot() == Some(slot))
    }

    /// Its dice against a neighbour: its own, or its weapon's if those are more.
    pub fn attack_dice(&self) -> u32 {
        match self.worn(Slot::Hand).map(|item| item.gear) {
            Some(Gear::Weapon { dice, range: 0, .. }) => dice.max(self.creature.attack),
            _ => self.creature.attack,
        }
    }

    /// Its shot of the most dice, if it shoots.
    pub fn shot(&self) -> Option<RangedAttack> {
        self.abilities()
            .filter_map(RangedAttack::of)
            .chain(self.weapon_shot())
            .max_by_key(|it| it.dice)
    }

    pub(super) fn weapon_shot(&self) -> Option<RangedAttack> {
        match self.worn(Slot::Hand)?.gear {
            Gear::Weapon { dice, range: range @ 1.., .. } => Some(RangedAttack { dice, range }),
            _ => None,
        }
    }

    /// What its abilities and skills add to `stat`.
    pub fn bonus(&self, stat: Stat) -> u32 {
        self.abilities().map(|it| it.bonus(stat)).sum()
    }

    /// Its own defend dice, and those of its armour and skills.
    pub fn defend_dice(&self) -> u32 {
        let armour = self.items.iter().map(|it| match it.item.gear {
            Gear::Armour { dice, .. } if it.is_worn => dice,
            _ => 0,
        });
        armour.fold(self.creature.defend + self.bonus(Stat::Defend), u32::saturating_add)
    }

    /// Whether `item` is a weapon or armour that it can use.
    pub fn can_wear(&self, item: &Item) -> bool {
        match item.gear {
            Gear::Weapon { dice, .. } => !self.creature.frail || dice <= FRAIL_DICE,
            Gear::Armour { .. } => !self.creature.frail,
            _ => false,
        }
    }

    pub fn can_disarm(&self) -> bool {
        self.creature.disarms || self.items.iter().any(|it| it.item.gear == Gear::Tools)
    }

    /// Takes `item`, and wears it if it has more dice than what is in its slot.
    pub(super) fn receive(&mut self, item: Item) {
        let worn = item.gear.slot().and_then(|slot| self.worn(slot));
        let is_better = worn.is_none_or(|worn| worn.gear.dice() < item.gear.dice());
        let wears = is_better && self.can_wear(&item);
        self.items.push(Carried { item, is_worn: false });
        if wears {
            self.wear(self.items.len() - 1);
        }
    }

    pub(super) fn wear(&mut self, index: usize) {
        let slot = self.items[index].item.gear.slot();
        for (place, carried) in self.items.iter_mut().enumerate() {
            if carried.item.gear.slot() == slot {
                carried.is_worn = place == index;
            }
        }
    }

    pub(super) fn validate(&self) -> Result<(), ConfigError> {
        self.creature.validate()?;
        let counts = [
            ("level", self.level, 1..=MAX_LEVEL),
            ("skills", self.skills.len() as u32, 0..=MAX_LEVEL),
        ];
        within(format_args!("the hero {:?}", self.creature.name), counts)?;
        self.skills.iter().try_for_each(Skill::validate)?;
        self.items.iter().try_for_each(|it| it.item.validate())
    }
}
