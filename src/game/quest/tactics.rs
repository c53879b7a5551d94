//! What an ability is worth, for the computer's monsters and for the bot alike. Worth is in
//! thousandths of a figure's body, times how much that figure matters.

use std::cmp::Reverse;

use super::abilities::is_fit_target;
use super::board::is_within;
use super::shapes::AimedShape;
use super::{Actor, ActorId, Quest};
use crate::game::quest::data::{AbilityEffect, Effect};
use crate::grid::Cell;

/// A way to use an ability.
#[derive(Clone, Copy)]
pub(super) struct AbilityUse {
    pub worth: i32,
    pub from: Cell,
    pub ability: usize,
    pub target: ActorId,
}

impl Quest {
    /// How much `actor` matters in a fight: its dice, and more for each trick that it has. What is
    /// summoned counts for its summoner, whose fall ends it.
    pub(super) fn weight_of(&self, actor: &Actor) -> i32 {
        if actor.summoner.is_some_and(|it| self.at(it).is_standing()) {
            return 1;
        }
        let dice = actor.shots().map(|it| it.dice).fold(actor.sheet.creature.attack, u32::max);
        let tricks = actor.abilities().filter(|it| it.active().is_some()).count().min(2);
        let summoned = self.summoned_by(actor.id).count();
        dice as i32 + 1 + 2 * (tricks + summoned) as i32
    }

    /// The best use of an ability that `is_wanted` from one of `cells`, if any does good. What
    /// standing in a cell is worth comes from `place`.
    pub(super) fn best_ability(
        &self,
        user: &Actor,
        cells: &[Cell],
        is_wanted: impl Fn(usize, &AbilityEffect) -> bool,
        place: impl Fn(Cell) -> i32,
    ) -> Option<AbilityUse> {
        let mut uses = Vec::new();
        for ability in 0..user.abilities().count() {
            let Some(effect) = user.usable(ability).ok().filter(|it| is_wanted(ability, it)) else {
                continue;
            };
            for target in self.actors().filter(|it| is_fit_target(user, effect, it)) {
                for &from in cells.iter().filter(|&&it| self.can_aim(user, it, effect, target)) {
                    let (worth, target) = (self.worth_of(user, from, effect, target), target.id);
                    if worth > 0 {
                        uses.push(AbilityUse { worth: worth + place(from), from, ability, target });
                    }
                }
            }
        }
        uses.into_iter().min_by_key(|it| Reverse(it.worth))
    }

    fn worth_of(&self, user: &Actor, from: Cell, effect: &AbilityEffect, target: &Actor) -> i32 {
        let (shape, effects) = match effect {
            AbilityEffect::Cast(shape, effects) => (*shape, effects),
            AbilityEffect::Summon(_, count) => {
                return 1500 * self.summoning_cells(user, *count).len() as i32;
            }
        };
        let cell_of = |it: &Actor| if it.id == user.id { from } else { it.cell };
        let aim = AimedShape { shape, from, at: cell_of(target) };
        let touched = self.actors().filter(|it| match effect.is_hostile() {
            true => user.may_attack(it),
            false => user.is_friend_of(it),
        });
        let touched = touched.filter(|it| self.covers(aim, cell_of(it)));
        let worths = touched.map(|it| {
            let shares = effects.iter().map(|&effect| self.share_of(user, from, effect, it));
            self.weight_of(it) * shares.sum::<i32>().min(1000)
        });
        worths.sum()
    }

    /// What `effect` on `target` is worth, in thousandths of that figure.
    pub(super) fn share_of(&self, user: &Actor, from: Cell, effect: Effect, target: &Actor) -> i32 {
        use Effect::*;
        let (has, body) = (target.conditions, target.sheet.creature.body);
        let is_near = |cells| {
            let is_close =
                |it: &Actor| target.may_attack(it) && is_within(target.cell, it.cell, cells);
            self.actors().any(is_close)
        };
        let casts =
            || !target.spells.is_empty() || target.abilities().any(|it| it.active().is_some());
        let share = match effect {
            Burn(wounds) => 1000 * self.burn_on(wounds, target) / target.body.max(1),
            Strike(_) | Blast(_) | Blow(_) => {
                return self.effect_odds(user, from, effect, target).map_or(0, |it| it.worth());
            }
            Sleep(_) | Daze(_) | Silence(_) | Push(_) if target.intent.is_some() => 300,
            Sleep(_) | Daze(_) | Silence(_) if target.is_boss() => 0,
            Sleep(_) if has.sleep == 0 && target.sheet.creature.mind > 0 => 400,
            Daze(_) if has.daze + has.sleep == 0 => 200,
            Silence(_) if has.silence == 0 && casts() => 100 + 20 * target.spells.len() as u32,
            Curse(_) if has.curse == 0 => 40 * target.sheet.attack_dice(),
            Snare(_) if has.snare == 0 => 60,
            Push(_) => 30,
            Heal(most) | HealAll(most) if target.wounds() >= most.min(body / 2).max(1) => {
                1000 * target.wounds().min(most) / body
            }
            Shield(_) if has.shield == 0 && is_near(4) => 100 + 200 / target.body.max(1),
            Ward(_) if has.ward == 0 && is_near(2) => 150,
            Might(dice) if has.might == 0 && is_near(3) => 80 * dice,
            Veil(_) if has.veil == 0 && 2 * target.body <= body && is_near(2) => 400,
            Haste(_) if !target.has_acted && !is_near(target.steps) => 50,
            _ => 0,
        };
        share as i32
    }
}
