//! When the bot casts, drinks and uses skills.

use std::cmp::Reverse;

use super::allowed;
use super::combat::{Fight, LOW, is_sturdy};
use crate::game::quest::data::{Ability, AbilityEffect, Effect, Gear};
use crate::game::quest::{Actor, Command, Conditions, Quest, Team};

/// The danger of a monster that is worth a spell, and of a fight that is worth a potion.
const DANGEROUS_MONSTER: u32 = 8;
const DANGEROUS_FIGHT: u32 = 14;
/// A skill must be worth this much more than a plain blow, which has no cooldown.
const COST_OF_A_SKILL: i32 = 60;

/// A healing spell or potion that would not be wasted.
pub(super) fn heal_command(quest: &Quest) -> Option<Command> {
    let spells = quest.party_members().flat_map(|hero| {
        let spells = hero.spells.iter().enumerate();
        spells.flat_map(move |(spell, it)| {
            let needy =
                quest.party_members().filter(|target| healing(quest, it.effect, target) > 0);
            needy.map(move |target| Command::Cast { who: hero.id, spell, target: target.id })
        })
    });
    spells.into_iter().find_map(|it| allowed(quest, it)).or_else(|| potion(quest, false))
}

/// How much body `effect` gives back, or 0 if it is better kept.
fn healing(quest: &Quest, effect: Effect, target: &Actor) -> u32 {
    let (Effect::Heal(most) | Effect::HealAll(most)) = effect else { return 0 };
    let touched = quest.touched_by(effect, target).into_iter();
    let gain: u32 = touched.map(|id| quest.at(id).wounds().min(most)).sum();
    let is_due = target.body <= LOW && target.wounds() >= LOW || gain >= 5;
    if is_due || target.wounds() >= most.max(4) && target.body <= LOW + 1 { gain } else { 0 }
}

pub(super) fn potion(quest: &Quest, is_fighting: bool) -> Option<Command> {
    let is_dangerous = is_fighting && is_dangerous(quest);
    quest.party_members().filter(|it| it.team == Team::Hero).find_map(|hero| {
        let item = hero.sheet.items.iter().position(|it| match it.item.gear {
            Gear::Potion(effect @ Effect::Heal(_)) => healing(quest, effect, hero) > 0,
            Gear::Potion(Effect::Might(_)) => is_dangerous && hero.conditions.might == 0,
            Gear::Potion(Effect::Ward(_)) => is_dangerous && hero.conditions.ward == 0,
            _ => false,
        })?;
        Some(Command::Drink { who: hero.id, item })
    })
}

fn danger(monster: &Actor) -> u32 {
    monster.sheet.creature.danger().max(1)
}

fn is_dangerous(quest: &Quest) -> bool {
    quest.foes().map(danger).sum::<u32>() >= DANGEROUS_FIGHT
}

impl Fight<'_> {
    /// The best skill of `hero` that `is_free` or takes the action, or the move to use it from.
    /// One that can be used only once is kept for a dangerous fight.
    pub fn skill(&self, hero: &Actor, is_free: bool) -> Option<(i32, Command)> {
        let is_wanted = |index, effect: &AbilityEffect| {
            let is_once = matches!(hero.abilities().nth(index), Some(Ability::Once { .. }));
            hero.is_free(effect) == is_free && (!is_once || is_dangerous(self.quest))
        };
        let cells = if is_free { vec![hero.cell] } else { self.fighting_stances(hero) };
        let best =
            self.quest.best_ability(hero, &cells, is_wanted, |it| self.place_worth(hero, it))?;
        let command = match best.from == hero.cell {
            true => {
                Command::UseAbility { who: hero.id, ability: best.ability, target: best.target }
            }
            false => Command::Move { who: hero.id, to: best.from },
        };
        Some((best.worth - COST_OF_A_SKILL, allowed(self.quest, command)?))
    }

    pub fn spell(&self, hero: &Actor) -> Option<(i32, Command)> {
        let quest = self.quest;
        let casts = hero.spells.iter().enumerate().flat_map(|(spell, it)| {
            let targets = quest.actors().filter(|target| target.is_standing());
            let targets = targets.filter(|target| target.is_monster() == it.effect.is_hostile());
            targets.filter_map(move |target| {
                let worth =
                    Some(self.worth_of(hero, it.effect, target)).filter(|&worth| worth > 0)?;
                let command = Command::Cast { who: hero.id, spell, target: target.id };
                Some((worth, allowed(quest, command)?))
            })
        });
        casts.min_by_key(|&(worth, _)| Reverse(worth))
    }

    /// What `effect` on `target` is worth, or 0 if the spell is better kept.
    fn worth_of(&self, hero: &Actor, effect: Effect, target: &Actor) -> i32 {
        let (quest, Conditions { might, ward, veil, sleep, daze, .. }) =
            (self.quest, target.conditions);
        let is_dangerous = is_dangerous(quest);
        let harm = |foe, share| share * quest.weight_of(foe);
        let is_dire =
            quest.party_members().any(|it| it.body <= LOW && self.distance_of(it.cell) <= 2);
        let is_prey = danger(target) >= DANGEROUS_MONSTER || is_dire || self.is_desperate;
        let is_engaged = self.distance_of(target.cell) <= 2;
        let rolled =
            |foe| quest.effect_odds(hero, hero.cell, effect, foe).map_or(0, |it| it.worth());
        match effect {
            Effect::Burn(wounds) if is_prey => {
                harm(target, (1000 * quest.burn_on(wounds, target) / target.body) as i32)
            }
            Effect::Strike(_) if is_prey => harm(target, rolled(target)),
            Effect::Blast(_) => {
                let touched = quest.touched_by(effect, target);
                let harms = touched.iter().map(|&id| quest.at(id));
                let harms = harms.map(|foe| harm(foe, rolled(foe)));
                if touched.len() > 1 || is_prey { harms.sum() } else { 0 }
            }
            Effect::Sleep(_) | Effect::Daze(_) if target.is_boss() => {
                let covers = |it: &Actor| {
                    target.intent.as_ref().is_some_and(|own| own.cells.contains(&it.cell))
                };
                harm(target, 100 * quest.party_members().filter(|it| covers(it)).count() as i32)
            }
            Effect::Sleep(_) if danger(target) >= DANGEROUS_MONSTER && sleep == 0 => {
                harm(target, 900)
            }
            Effect::Daze(_) if is_prey && sleep + daze == 0 => harm(target, 200),
            Effect::Heal(_) | Effect::HealAll(_) => 1200 * healing(quest, effect, target) as i32,
            Effect::Ward(_) if is_dangerous && is_engaged && ward == 0 => 900,
            Effect::Might(_) if is_dangerous && is_engaged && is_sturdy(target) && might == 0 => {
                1500
            }
            Effect::Veil(_) if target.body <= LOW && is_engaged && veil == 0 => 2500,
            Effect::Blow(_)
            | Effect::Curse(_)
            | Effect::Silence(_)
            | Effect::Snare(_)
            | Effect::Push(_)
            | Effect::Shield(_)
                if is_dangerous =>
            {
                harm(target, quest.share_of(hero, hero.cell, effect, target))
            }
            _ => 0,
        }
    }
}
