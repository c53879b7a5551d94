//! The numbers of a quest: `assets/quest.ron`, as a dungeon changes it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Ability, Creature, Item, MAX_GOLD, QuestSettings, Skill, Spell};
use crate::file::{self, is_default};
use crate::game::limits::{ConfigError, MAX_ENTRIES, merge, position_of, within};
use crate::grid::{Element, Trait};

/// The most dice that anyone rolls at once. It keeps the odds' counts within 64 bits.
pub const MAX_DICE: u32 = 12;
/// The limit of a body, a pace and most other numbers.
pub const MAX_POINTS: u32 = 40;

static BUILT_IN: LazyLock<QuestConfig> = LazyLock::new(|| file::asset!("quest.ron"));

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "QuestNumbers")]
pub struct QuestConfig {
    pub rules: QuestRules,
    pub heroes: Vec<Creature>,
    pub monsters: Vec<Creature>,
    pub captives: Vec<Creature>,
    pub items: Vec<Item>,
    pub spells: Vec<Spell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<Skill>,
    pub traps: Vec<Trap>,
    /// What a search may draw, each as likely as the next.
    pub finds: Vec<Find>,
}

/// The numbers that belong to no one creature or thing. Distances are in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuestRules {
    /// How many six-sided dice a hero moves by.
    pub move_dice: u32,
    /// How far a hero sees outside rooms, and casts.
    pub sight: u32,
    /// How far beyond its room a search for traps reaches.
    pub search: u32,
    /// From how many steps away a monster gives chase.
    pub alarm: u32,
    /// How many rounds a monster holds a doorway before it comes out.
    pub patience: u32,
    /// The most cells of a room. Anything larger is open ground, and is revealed by sight.
    pub largest_room: u32,
    /// The percentage of its price that the shop pays for an item.
    pub resale: u32,
    /// The danger that a party with no gear can face.
    pub bare_danger: u32,
    /// The gold of a kit, for each point of danger beyond that.
    pub kit_per_danger: u32,
    /// The gold of a kit that comes with each level after the first.
    #[serde(default = "usual_kit_per_level")]
    pub kit_per_level: u32,
    /// The wounds that break what a monster has announced.
    #[serde(default = "usual_poise")]
    pub poise: u32,
}

fn usual_kit_per_level() -> u32 {
    BUILT_IN.rules.kit_per_level
}

fn usual_poise() -> u32 {
    BUILT_IN.rules.poise
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    /// The kind of element that places it.
    pub name: String,
    /// What the log says when it springs.
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: u32,
    /// Its combat dice. Each skull is one more wound, and there is no defence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: u32,
}

/// What a search for treasure may draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Find {
    Nothing,
    Gold(u32),
    Item(String),
    /// A wound, unless the hero notices it in time. The text says what gives it.
    Hazard(String),
    /// The quest's wandering monster, which attacks at once.
    Wanderer,
}

/// The entry called `name`, in any letter case.
fn named<'a, T>(list: &'a [T], name: &str, name_of: fn(&T) -> &String) -> Option<&'a T> {
    position_of(list, name, name_of).map(|index| &list[index])
}

/// The creature that `figure` is: the one named by its id, or the first that looks like it.
fn creature_of<'a>(list: &'a [Creature], figure: &Element) -> Option<&'a Creature> {
    let by_id = figure.properties().id.as_ref().and_then(|id| named(list, id, |it| &it.name));
    by_id.or_else(|| named(list, figure.kind().name(), |it| &it.look))
}

impl QuestConfig {
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    pub(super) fn changed_by(mut self, own: &QuestSettings) -> Self {
        self.rules = own.rules.unwrap_or(self.rules);
        merge(&mut self.heroes, &own.heroes, |it| &it.name);
        merge(&mut self.monsters, &own.monsters, |it| &it.name);
        merge(&mut self.captives, &own.captives, |it| &it.name);
        merge(&mut self.items, &own.items, |it| &it.name);
        merge(&mut self.spells, &own.spells, |it| &it.name);
        merge(&mut self.skills, &own.skills, |it| &it.name);
        merge(&mut self.traps, &own.traps, |it| &it.name);
        if !own.finds.is_empty() {
            self.finds.clone_from(&own.finds);
        }
        self
    }

    pub fn monster(&self, name: &str) -> Option<&Creature> {
        named(&self.monsters, name, |it| &it.name)
    }

    pub fn item(&self, name: &str) -> Option<&Item> {
        named(&self.items, name, |it| &it.name)
    }

    pub fn wares(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.price > 0)
    }

    pub fn resale(&self, item: &Item) -> u32 {
        item.price.saturating_mul(self.rules.resale) / 100
    }

    pub fn monster_of(&self, element: &Element) -> Option<&Creature> {
        let may_be = element.has(Trait::Figure) && !element.has(Trait::Captive);
        creature_of(&self.monsters, element).filter(|_| may_be)
    }

    /// The captive that `element` places. One of a kind that has no numbers takes the first's.
    pub(crate) fn captive_of(&self, element: &Element) -> Option<&Creature> {
        let creature = creature_of(&self.captives, element).or(self.captives.first());
        creature.filter(|_| element.has(Trait::Captive))
    }

    pub(crate) fn trap_of(&self, element: &Element) -> Option<&Trap> {
        named(&self.traps, element.kind().name(), |it| &it.name)
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let Self { rules, heroes, monsters, captives, items, spells, skills, traps, finds } = self;
        within(
            "the quest",
            [
                ("move_dice", rules.move_dice, 1..=6),
                ("sight", rules.sight, 2..=MAX_POINTS),
                ("search", rules.search, 1..=MAX_POINTS),
                ("alarm", rules.alarm, 2..=2 * MAX_POINTS),
                ("patience", rules.patience, 0..=MAX_POINTS),
                ("largest_room", rules.largest_room, 4..=4096),
                ("resale", rules.resale, 0..=100),
                ("kit_per_danger", rules.kit_per_danger, 0..=1000),
                ("kit_per_level", rules.kit_per_level, 1..=MAX_GOLD),
                ("poise", rules.poise, 1..=MAX_POINTS),
                ("skills", skills.len() as u32, 0..=MAX_ENTRIES as u32),
            ],
        )?;
        let creatures = [heroes, monsters, captives];
        let lengths = [items.len(), spells.len(), traps.len(), finds.len()];
        if creatures.map(Vec::len).into_iter().chain(lengths).any(|it| it == 0 || it > MAX_ENTRIES)
        {
            return Err(ConfigError::ListLength);
        }
        creatures.into_iter().flatten().try_for_each(Creature::validate)?;
        heroes.iter().chain(captives).try_for_each(Creature::validate_as_friend)?;
        for monster in monsters {
            let mut names = monster.all_abilities().filter_map(Ability::summoned);
            if let Some(name) = names.find(|name| self.monster(name).is_none()) {
                let (owner, name) = (monster.name.clone(), name.to_owned());
                return Err(ConfigError::UnknownSummons { owner, name });
            }
        }
        skills.iter().try_for_each(Skill::validate)?;
        items.iter().try_for_each(Item::validate)?;
        spells.iter().try_for_each(Spell::validate)?;
        for trap in traps {
            within(
                format_args!("the trap {:?}", trap.name),
                [("wounds", trap.wounds, 0..=MAX_POINTS), ("dice", trap.dice, 0..=MAX_DICE)],
            )?;
        }
        finds.iter().try_for_each(|find| match find {
            Find::Gold(gold) if *gold > MAX_GOLD => Err(ConfigError::FindTooRich(MAX_GOLD)),
            Find::Item(name) if self.item(name).is_none() => {
                Err(ConfigError::UnknownFind(name.clone()))
            }
            _ => Ok(()),
        })
    }
}
