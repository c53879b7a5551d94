//! The numbers of a quest: `assets/quest.ron`, as a dungeon changes it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Item, MAX_GOLD, QuestSettings, Spell};
use crate::catalog::title;
use crate::file::{self, is_default};
use crate::game::limits::{ConfigError, MAX_ENTRIES, put, within};
use crate::grid::{Element, Trait};

pub(super) const MAX_DICE: u32 = 12;
pub(super) const MAX_POINTS: u32 = 40;

static BUILT_IN: LazyLock<QuestConfig> = LazyLock::new(|| file::asset!("quest.ron"));

/// Every number of a quest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "QuestNumbers")]
#[non_exhaustive]
pub struct QuestConfig {
    /// Dice, distances and prices.
    pub rules: QuestRules,
    /// The heroes to choose from.
    pub heroes: Vec<Creature>,
    /// The kinds of monster.
    pub monsters: Vec<Creature>,
    /// The kinds of people to escort.
    pub captives: Vec<Creature>,
    /// All that can be found or bought.
    pub items: Vec<Item>,
    /// The spells of all schools.
    pub spells: Vec<Spell>,
    /// The kinds of trap.
    pub traps: Vec<Trap>,
    /// What a search may draw, each as likely as the next.
    pub finds: Vec<Find>,
}

/// The numbers that belong to no one creature or thing. Distances are in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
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
}

/// A kind of hero, monster or captive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Creature {
    /// What it is called. A figure that has this as its id is this creature, whatever its kind.
    pub name: String,
    /// The kind of element that it is drawn as, and that places it in the editor.
    pub look: String,
    /// A line for the player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// How far it moves in a turn. At 0, it rolls for that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: u32,
    /// Its attack dice, with no weapon bought.
    pub attack: u32,
    /// Its defend dice, with no armour.
    pub defend: u32,
    /// The wounds that fell it.
    pub body: u32,
    /// Its dice for noticing a hazard. With none, it never sleeps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mind: u32,
    /// The schools whose spells it knows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub schools: Vec<String>,
    /// Whether it disarms traps without tools, and more surely.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disarms: bool,
    /// Whether it wears no armour, and no weapon of more than two dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frail: bool,
}

/// A kind of trap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trap {
    /// The kind of element that places it.
    pub name: String,
    /// What the log says when it springs.
    pub text: String,
    /// The wounds that it always gives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: u32,
    /// Its combat dice. Each skull is one more wound, and there is no defence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: u32,
}

/// What a search for treasure may draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Find {
    /// Dust.
    Nothing,
    /// This much gold.
    Gold(u32),
    /// The item of this name.
    Item(String),
    /// A wound, unless the hero notices it in time. The text says what gives it.
    Hazard(String),
    /// The quest's wandering monster, which attacks at once.
    Wanderer,
}

impl Creature {
    /// The limit of its attack, its defence and its mind.
    pub const MOST_DICE: u32 = MAX_DICE;
    /// The limit of its body and its pace.
    pub const MOST_POINTS: u32 = MAX_POINTS;

    /// Its name as people read it.
    pub fn title(&self) -> String {
        title(&self.name)
    }

    /// How much of a fight it is. A goblin is 2.
    pub fn danger(&self) -> u32 {
        self.attack.saturating_mul(self.body).saturating_mul(self.defend.saturating_add(3)) / 4
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        within(
            format_args!("the creature {:?}", self.name),
            [
                ("pace", self.pace, 0..=MAX_POINTS),
                ("attack", self.attack, 0..=MAX_DICE),
                ("defend", self.defend, 0..=MAX_DICE),
                ("body", self.body, 1..=MAX_POINTS),
                ("mind", self.mind, 0..=MAX_DICE),
            ],
        )
    }
}

/// Where in `list` the entry called `name` is, in any letter case.
fn named<T>(list: &[T], name: &str, name_of: fn(&T) -> &String) -> Option<usize> {
    list.iter().position(|entry| name_of(entry).eq_ignore_ascii_case(name))
}

fn merge<T: Clone>(list: &mut Vec<T>, changes: &[T], name_of: fn(&T) -> &String) {
    changes.iter().for_each(|entry| put(named(list, name_of(entry), name_of), list, entry));
}

/// The creature that `figure` is: the one named by its id, or the first that looks like it.
fn cast_as(list: &[Creature], figure: &Element) -> Option<usize> {
    let by_id = figure.properties().id.as_ref().and_then(|id| named(list, id, |it| &it.name));
    by_id.or_else(|| named(list, figure.kind().name(), |it| &it.look))
}

impl QuestConfig {
    /// The numbers of a dungeon that changes none.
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
        merge(&mut self.traps, &own.traps, |it| &it.name);
        if !own.finds.is_empty() {
            self.finds.clone_from(&own.finds);
        }
        self
    }

    /// The hero called `name`, in any letter case.
    pub fn hero(&self, name: &str) -> Option<&Creature> {
        named(&self.heroes, name, |it| &it.name).map(|index| &self.heroes[index])
    }

    /// The monster called `name`, in any letter case.
    pub fn monster(&self, name: &str) -> Option<&Creature> {
        named(&self.monsters, name, |it| &it.name).map(|index| &self.monsters[index])
    }

    /// The item called `name`, in any letter case.
    pub fn item(&self, name: &str) -> Option<&Item> {
        named(&self.items, name, |it| &it.name).map(|index| &self.items[index])
    }

    /// What the shop sells.
    pub fn wares(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.price > 0)
    }

    /// What the shop pays for `item`.
    pub fn resale(&self, item: &Item) -> u32 {
        item.price.saturating_mul(self.rules.resale) / 100
    }

    /// The monster that `element` places, if it places one.
    pub fn monster_of(&self, element: &Element) -> Option<&Creature> {
        let may_be = element.has(Trait::Figure) && !element.has(Trait::Captive);
        cast_as(&self.monsters, element).filter(|_| may_be).map(|index| &self.monsters[index])
    }

    /// The captive that `element` places. One of a kind that has no numbers takes the first's.
    pub(crate) fn captive_of(&self, element: &Element) -> Option<&Creature> {
        let index = cast_as(&self.captives, element).unwrap_or(0);
        self.captives.get(index).filter(|_| element.has(Trait::Captive))
    }

    /// The trap that `element` places.
    pub(crate) fn trap_of(&self, element: &Element) -> Option<&Trap> {
        named(&self.traps, element.kind().name(), |it| &it.name).map(|index| &self.traps[index])
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let Self { rules, heroes, monsters, captives, items, spells, traps, finds } = self;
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
            ],
        )?;
        let creatures = [heroes, monsters, captives];
        let lengths = [items.len(), spells.len(), traps.len(), finds.len()];
        if creatures.map(Vec::len).into_iter().chain(lengths).any(|it| it == 0 || it > MAX_ENTRIES)
        {
            return Err(ConfigError::ListLength);
        }
        creatures.into_iter().flatten().try_for_each(Creature::validate)?;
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
