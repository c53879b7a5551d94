//! Spending a purse sensibly: the bot's shopping, and the kit for a quest that is played alone.

use super::{CharacterSheet, Party, Trade, danger};
use crate::dungeon::Dungeon;
use crate::game::quest::data::{Creature, Effect, Gear, Item, MAX_GOLD, QuestConfig, Slot};

/// How many healing potions a hero cares to carry.
const POTIONS: usize = 2;

impl Party {
    /// These heroes with the kit that fits `dungeon`: what its quest's `kit` buys, or else more
    /// the more dangerous its monsters are. They have the level that goes with it, and its skills.
    pub fn kitted(dungeon: &Dungeon, heroes: impl IntoIterator<Item = Creature>) -> Self {
        let config = dungeon.quest_config();
        let excess = danger(dungeon).saturating_sub(config.rules.bare_danger);
        let gold =
            dungeon.quest().kit.unwrap_or(excess.saturating_mul(config.rules.kit_per_danger));
        let mut party = Self { gold: gold.min(MAX_GOLD), ..Self::new(heroes) };
        let level =
            dungeon.quest().level.unwrap_or(1 + party.gold / config.rules.kit_per_level.max(1));
        party.heroes.iter_mut().for_each(|hero| hero.rise_to(level, &config));
        party.choose_skills(&config, 0);
        party.outfit(&config);
        Self { gold: 0, ..party }
    }

    /// Buys what helps most for its price, until nothing that helps can be afforded, and sells
    /// the gear that this replaces.
    pub fn outfit(&mut self, config: &QuestConfig) {
        loop {
            self.pass_on_spares(config);
            let offers = self.heroes.iter().enumerate().flat_map(|(hero, sheet)| {
                let wares = config.wares().enumerate().filter(|(_, item)| item.price <= self.gold);
                wares
                    .map(move |(ware, item)| (1000 * sheet.value_of(item) / item.price, hero, ware))
            });
            let best = offers.filter(|it| it.0 > 0).min_by_key(|it| std::cmp::Reverse(it.0));
            let Some((_, hero, ware)) = best else { return };
            if self.trade(config, Trade::Buy { hero, ware }).is_err() {
                return;
            }
        }
    }

    fn pass_on_spares(&mut self, config: &QuestConfig) {
        for hero in 0..self.heroes.len() {
            for item in (0..self.heroes[hero].items.len()).rev() {
                let spare = &self.heroes[hero].items[item];
                if !spare.is_worn && spare.item.gear.slot().is_some() {
                    let taker = self.heroes.iter().position(|it| it.value_of(&spare.item) > 0);
                    let give = |to| Trade::Give { hero, item, to };
                    // What the shop doesn't want is kept.
                    _ = self.trade(config, taker.map_or(Trade::Sell { hero, item }, give));
                }
            }
        }
    }
}

impl CharacterSheet {
    /// How much better off it would be with `item`, if it then wore it.
    pub(super) fn value_of(&self, item: &Item) -> u32 {
        let worn = |slot| self.worn(slot).map_or(0, |it| it.gear.dice());
        let heals = |item: &Item| matches!(item.gear, Gear::Potion(Effect::Heal(_)));
        match item.gear {
            Gear::Weapon { dice, range, diagonal } if self.can_wear(item) => {
                let gain = dice.saturating_sub(worn(Slot::Hand).max(self.creature.attack));
                gain * if range > 0 || diagonal { 110 } else { 100 }
            }
            Gear::Armour { slot, dice } if self.can_wear(item) => {
                100 * dice.saturating_sub(worn(slot))
            }
            _ if heals(item) => {
                let held = self.items.iter().filter(|it| heals(&it.item)).count();
                20 * POTIONS.saturating_sub(held) as u32
            }
            _ => 0,
        }
    }
}
