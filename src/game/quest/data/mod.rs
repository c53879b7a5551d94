//! What a dungeon says about its quest, and the numbers that follow from it.

mod ability;
mod campaign;
mod config;
mod creature;
mod descriptions;
mod gear;
mod skill;

use derive_more::Display;
use serde::{Deserialize, Serialize};

pub use ability::{
    Ability, AbilityEffect, Damage, MAX_ABILITIES, MAX_EFFECTS, MAX_PHASES, MAX_REACH,
    MAX_SUMMONED, MAX_WARNING, Phase, Shape, Stat,
};
pub use campaign::Campaign;
pub use config::{Find, MAX_DICE, MAX_POINTS, QuestConfig, QuestRules, Trap};
pub use creature::Creature;
pub(crate) use descriptions::counted_dice;
pub use gear::{Effect, Gear, Item, Slot, Spell};
pub use skill::{MAX_LEVEL, Skill};

use crate::dungeon::Dungeon;
use crate::file::is_default;
use crate::game::limits::merge;
use crate::grid::{Cell, Element, Trait};

pub(crate) const MAX_GOLD: u32 = 1_000_000;

/// A dungeon's quest. Monsters, traps and treasure are elements of its map; this is the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct QuestSettings {
    /// What is read before it begins. Without it, the dungeon's story is.
    #[serde(skip_serializing_if = "is_default")]
    pub opening: String,
    #[serde(skip_serializing_if = "is_default")]
    pub closing: String,
    /// What the heroes must do, in any order.
    #[serde(skip_serializing_if = "is_default")]
    pub objectives: Vec<Objective>,
    /// How they leave afterwards.
    #[serde(skip_serializing_if = "is_default")]
    pub exit: Exit,
    /// What is read on entering or searching a room.
    #[serde(skip_serializing_if = "is_default")]
    pub rooms: Vec<RoomText>,
    #[serde(skip_serializing_if = "is_default")]
    pub reward: Reward,
    /// The gold that equips a party outside a campaign. Without it, the monsters decide.
    #[serde(skip_serializing_if = "is_default")]
    pub kit: Option<u32>,
    /// The heroes' level, 1 to [`MAX_LEVEL`]. Without it, a campaign's heroes rise by one after each
    /// win, and outside a campaign the kit decides.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u32>,
    /// The name of the monster that a search may draw. Without it, the first of the monsters.
    #[serde(skip_serializing_if = "is_default")]
    pub wanderer: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Option<QuestRules>,
    /// Heroes to add, each in place of any of its name. The next six lists work likewise.
    #[serde(skip_serializing_if = "is_default")]
    pub heroes: Vec<Creature>,
    #[serde(skip_serializing_if = "is_default")]
    pub monsters: Vec<Creature>,
    #[serde(skip_serializing_if = "is_default")]
    pub captives: Vec<Creature>,
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    #[serde(skip_serializing_if = "is_default")]
    pub spells: Vec<Spell>,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Vec<Skill>,
    #[serde(skip_serializing_if = "is_default")]
    pub traps: Vec<Trap>,
    /// What a search may draw, in place of all the built-in finds.
    #[serde(skip_serializing_if = "is_default")]
    pub finds: Vec<Find>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub goal: Goal,
    /// The id of the element that it is done to.
    pub target: String,
    /// What the log calls it. Without it, the goal and the target's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

impl Objective {
    pub fn new(goal: Goal, target: impl Into<String>) -> Self {
        Self { goal, target: target.into(), text: String::new() }
    }
}

/// It displays as an order, such as "Kill".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
pub enum Goal {
    Kill,
    /// Take a treasure or a key, or empty a chest.
    Fetch,
    /// Stand at anything, or beside it.
    Reach,
    /// Free a captive, and bring them out alive.
    Escort,
}

impl Goal {
    pub const ALL: &[Self] = &[Self::Kill, Self::Fetch, Self::Reach, Self::Escort];

    /// The goal that `element` most likely stands for. It can also be reached.
    pub fn of(element: &Element) -> Self {
        if element.has(Trait::Captive) {
            Self::Escort
        } else if element.has(Trait::Figure) {
            Self::Kill
        } else if [Trait::Treasure, Trait::Container, Trait::Key].iter().any(|&it| element.has(it))
        {
            Self::Fetch
        } else {
            Self::Reach
        }
    }

    pub fn suits(self, element: &Element) -> bool {
        self == Self::Reach || self == Self::of(element)
    }
}

/// How a quest ends, once its objectives are met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    #[default]
    AnyStairs,
    /// They leave by the element with this id.
    At(String),
    /// It is won at once.
    Anywhere,
}

/// The texts of the room that a cell is in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomText {
    /// Any cell of the room. In a corridor or on open ground, the place to come near.
    pub cell: Cell,
    /// What is read when a hero first enters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entering: String,
    /// What is read when a hero first searches for treasure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub searching: String,
}

impl RoomText {
    pub fn new(cell: Cell) -> Self {
        Self { cell, entering: String::new(), searching: String::new() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reward {
    #[serde(skip_serializing_if = "is_default")]
    pub gold: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<String>,
}

impl Dungeon {
    #[doc(hidden)]
    pub fn quest(&self) -> &QuestSettings {
        &self.details().games.quest
    }

    #[doc(hidden)]
    pub fn quest_mut(&mut self) -> &mut QuestSettings {
        &mut self.details_mut().games.quest
    }

    /// Its quest with what its packs add, for a copy of the dungeon that will have no packs.
    pub(crate) fn standalone_quest(&self) -> QuestSettings {
        let own = self.quest();
        let (mut heroes, mut monsters, mut skills) = Default::default();
        let packs = self.catalog().game_data().iter().map(|it| &it.quest);
        let packs = packs.map(|it| (&it.heroes, &it.monsters, &it.skills));
        for added in packs.chain([(&own.heroes, &own.monsters, &own.skills)]) {
            merge(&mut heroes, added.0, |it| &it.name);
            merge(&mut monsters, added.1, |it| &it.name);
            merge(&mut skills, added.2, |it| &it.name);
        }
        QuestSettings { heroes, monsters, skills, ..own.clone() }
    }

    /// The built-in numbers of quests, as its packs and then its own settings change them.
    #[doc(hidden)]
    pub fn quest_config(&self) -> QuestConfig {
        let mut config = QuestConfig::built_in().changed_by(&self.standalone_quest());
        // A kind that stands in for a monster places that monster too.
        for kind in self.catalog().added().iter().map(|entry| entry.definition()) {
            let is_look =
                |look: Option<&String>| config.monsters.iter().find(|it| Some(&it.look) == look);
            if let (None, Some(monster)) =
                (is_look(Some(&kind.name)), is_look(kind.stands_in_for.as_ref()))
            {
                let (name, look) = (kind.name.clone(), kind.name.clone());
                config.monsters.push(Creature { name, look, ..monster.clone() });
            }
        }
        config
    }
}
