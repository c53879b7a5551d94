//! The heroes and their purse, which outlast a quest, and the shop's rules.

use serde::{Deserialize, Serialize};

use super::{CharacterSheet, StartError};
use crate::game::quest::data::{Creature, MAX_GOLD, QuestConfig};
use crate::game::rules::require;

pub const MAX_HEROES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    /// One to [`MAX_HEROES`] sheets.
    pub heroes: Vec<CharacterSheet>,
    pub gold: u32,
}

/// Something done between quests. Each number is a place in a list: heroes, wares or a hero's items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trade {
    Buy {
        hero: usize,
        ware: usize,
    },
    Sell {
        hero: usize,
        item: usize,
    },
    Equip {
        hero: usize,
        item: usize,
    },
    Give {
        hero: usize,
        item: usize,
        to: usize,
    },
    /// Learns one of the config's `skills` for nothing, in place of any other of its level.
    Learn {
        hero: usize,
        skill: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TradeRefusal {
    #[error("There is no such hero or item.")]
    Missing,
    #[error("The purse is {0} gold short.")]
    TooDear(u32),
    #[error("This hero can't use that.")]
    Unfit,
    #[error("The shop doesn't want that.")]
    Unwanted,
    #[error("There is no shop in the middle of a quest.")]
    Away,
    #[error("That takes level {0}.")]
    NeedsLevel(u32),
}

impl Party {
    pub fn new(heroes: impl IntoIterator<Item = Creature>) -> Self {
        Self { heroes: heroes.into_iter().map(CharacterSheet::new).collect(), gold: 0 }
    }

    pub fn validate(&self, config: &QuestConfig, trade: Trade) -> Result<(), TradeRefusal> {
        let sheet = |hero: usize| self.heroes.get(hero).ok_or(TradeRefusal::Missing);
        let carried = |hero, item: usize| {
            sheet(hero)?.items.get(item).map(|it| &it.item).ok_or(TradeRefusal::Missing)
        };
        match trade {
            Trade::Buy { hero, ware } => {
                let item = config.wares().nth(ware).ok_or(TradeRefusal::Missing)?;
                let fits = sheet(hero)?.can_wear(item) || item.gear.slot().is_none();
                require(fits, TradeRefusal::Unfit)?;
                let lack = item.price.saturating_sub(self.gold);
                require(lack == 0, TradeRefusal::TooDear(lack))
            }
            Trade::Sell { hero, item } => {
                require(carried(hero, item)?.price > 0, TradeRefusal::Unwanted)
            }
            Trade::Equip { hero, item } => {
                require(sheet(hero)?.can_wear(carried(hero, item)?), TradeRefusal::Unfit)
            }
            Trade::Give { hero, item, to } => carried(hero, item).and(sheet(to)).map(drop),
            Trade::Learn { hero, skill } => {
                let (hero, skill) =
                    (sheet(hero)?, config.skills.get(skill).ok_or(TradeRefusal::Missing)?);
                require(skill.is_for(&hero.creature), TradeRefusal::Unfit)?;
                require(skill.level <= hero.level, TradeRefusal::NeedsLevel(skill.level))
            }
        }
    }

    pub fn trade(&mut self, config: &QuestConfig, trade: Trade) -> Result<(), TradeRefusal> {
        self.validate(config, trade)?;
        match trade {
            Trade::Buy { hero, ware } => {
                let item = config.wares().nth(ware).ok_or(TradeRefusal::Missing)?;
                self.gold -= item.price;
                self.heroes[hero].receive(item.clone());
            }
            Trade::Sell { hero, item } => {
                let sold = self.heroes[hero].items.remove(item);
                self.gold = earn(self.gold, config.resale(&sold.item));
            }
            Trade::Equip { hero, item } => self.heroes[hero].wear(item),
            Trade::Learn { hero, skill } => self.heroes[hero].learn(config.skills[skill].clone()),
            Trade::Give { hero, item, to } => {
                let given = self.heroes[hero].items.remove(item);
                self.heroes[to].receive(given.item);
            }
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), StartError> {
        require((1..=MAX_HEROES).contains(&self.heroes.len()), StartError::PartySize)?;
        Ok(self.heroes.iter().try_for_each(CharacterSheet::validate)?)
    }
}

/// What is in a purse of `purse` gold after `gain` more.
pub(super) fn earn(purse: u32, gain: u32) -> u32 {
    purse.saturating_add(gain).min(MAX_GOLD)
}
