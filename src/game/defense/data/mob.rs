//! A mob's numbers, as the assets, a pack or a dungeon writes them.
//! Distances are in thousandths of a cell, and times in milliseconds.

use serde::{Deserialize, Serialize};

use super::{Ability, DamageKind, MOST, MobEffect};
use crate::catalog::title;
use crate::file::is_default;
use crate::game::limits::{ConfigError, within};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Breed")]
pub struct MobDefinition {
    /// What waves call it.
    pub name: String,
    /// The kind of element that it is drawn as.
    pub look: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    pub health: u32,
    /// How far it goes in a second.
    pub speed: u32,
    /// The cash that killing it pays.
    pub reward: u32,
    /// What is taken off each hit. A hit always does at least 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: u32,
    /// The lives that it takes if it gets through.
    #[serde(default = "one")]
    pub lives: u32,
    /// Whether it moves by the flyer's rules, over towers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flies: bool,
    /// The damage that it does each second to a fighter who holds it up.
    #[serde(default = "usual_attack", skip_serializing_if = "is_usual_attack")]
    pub attack: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// What it turns into as its health falls, in order. A mob with phases is a boss.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phases: Vec<Phase>,
}

fn one() -> u32 {
    1
}

fn usual_attack() -> u32 {
    3
}

fn is_usual_attack(attack: &u32) -> bool {
    *attack == usual_attack()
}

/// One stage of a boss's fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// What the player is told.
    pub name: String,
    /// The percentage of its health at which it begins.
    pub below: u32,
    /// What the mob can do until the next phase, besides its own abilities.
    pub abilities: Vec<Ability>,
}

impl MobDefinition {
    /// The most abilities in one list, and the most phases.
    pub const MAX_ABILITIES: usize = 8;

    pub fn title(&self) -> String {
        title(&self.name)
    }

    pub fn is_boss(&self) -> bool {
        !self.phases.is_empty()
    }

    /// The phase that it is in once `begun` of them have begun.
    #[inline]
    pub fn phase(&self, begun: usize) -> Option<&Phase> {
        self.phases.get(begun.checked_sub(1)?)
    }

    /// What it can do once `begun` phases have begun.
    #[inline]
    pub fn abilities_in(&self, begun: usize) -> impl Iterator<Item = &Ability> {
        self.abilities.iter().chain(self.phase(begun).map_or(&[][..], |it| &it.abilities))
    }

    /// What it can do in any phase.
    pub fn all_abilities(&self) -> impl Iterator<Item = &Ability> {
        self.abilities.iter().chain(self.phases.iter().flat_map(|it| &it.abilities))
    }

    /// Whether neither fighters nor stuns can stop it, once `begun` phases have begun.
    #[inline]
    pub fn is_unstoppable(&self, begun: usize) -> bool {
        self.abilities_in(begun).any(|it| *it == Ability::Unstoppable)
    }

    /// The percentage of that kind of damage that it is spared.
    #[inline]
    pub fn resistance(&self, begun: usize, to: DamageKind) -> u32 {
        let percent = |ability: &Ability| match *ability {
            Ability::Resist { kind, percent } if kind == to => percent,
            _ => 0,
        };
        self.abilities_in(begun).map(percent).max().unwrap_or(0)
    }

    /// How long it takes to break a locked door, if it can.
    pub fn door_time(&self) -> Option<u32> {
        self.all_abilities().filter(|_| !self.flies).find_map(|ability| match *ability {
            Ability::BreakDoors { time } => Some(time),
            _ => None,
        })
    }

    /// The names of the mobs that it summons or splits into.
    pub fn summons(&self) -> impl Iterator<Item = &String> {
        self.all_abilities().filter_map(|ability| match ability.effect()? {
            MobEffect::Summon { mob, .. } => Some(mob),
            _ => None,
        })
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let owner = format!("the mob {:?}", self.name);
        within(
            &owner,
            [
                ("health", self.health, 1..=MOST),
                ("speed", self.speed, 10..=MOST),
                ("reward", self.reward, 0..=MOST),
                ("armour", self.armour, 0..=MOST),
                ("lives", self.lives, 0..=MOST),
                ("attack", self.attack, 1..=MOST),
            ],
        )?;
        let lists = self.phases.iter().map(|it| (it.abilities.len(), "abilities"));
        let mut lists =
            lists.chain([(self.abilities.len(), "abilities"), (self.phases.len(), "phases")]);
        if let Some((_, things)) = lists.find(|&(count, _)| count > Self::MAX_ABILITIES) {
            return Err(ConfigError::HasTooMany { owner, limit: Self::MAX_ABILITIES, things });
        }
        let mut highest = 100;
        for phase in &self.phases {
            within(&owner, [("below", phase.below, 1..=highest)])?;
            highest = phase.below;
        }
        self.all_abilities().try_for_each(|ability| ability.validate(&owner))
    }
}
