//! Blows and shots: who can strike whom, with how many dice, and the roll.

use super::board::{is_in_reach, is_line_open, is_within};
use super::{Actor, ActorId, Event, Face, Odds, Quest, Refusal, Tone};
use crate::game::quest::data::{Ability, Damage, Effect, Gear, MAX_DICE, Slot, Stat};
use crate::grid::Cell;

/// An attack that is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Blow {
    pub dice: u32,
    pub damage: Damage,
}

impl Quest {
    /// Whether `who` hides, and no hero can aim at it from where they stand.
    pub fn is_hiding(&self, who: ActorId) -> bool {
        self.actor(who).is_some_and(|actor| {
            let mut foes = self.actors().filter(|it| it.is_standing() && !actor.is_friend_of(it));
            actor.abilities().any(|it| matches!(it, Ability::Hides(_)))
                && foes.all(|foe| actor.hides_from(foe, foe.cell))
        })
    }

    /// Why `actor` can't get at `target`: that it hides, or `otherwise`.
    pub(super) fn out_of_reach(
        &self,
        actor: &Actor,
        target: &Actor,
        otherwise: Refusal,
    ) -> Refusal {
        if target.hides_from(actor, actor.cell) { Refusal::Hiding } else { otherwise }
    }

    /// How `actor` could attack `target` from `from`, if it could.
    pub(super) fn blow_from(&self, actor: &Actor, from: Cell, target: &Actor) -> Option<Blow> {
        let (grid, to) = (self.level.grid(), target.cell);
        let (east, south) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let is_level = from.level == to.level;
        let blow = if from != to && east + south <= 1 && is_in_reach(grid, from, to) {
            Blow { dice: actor.sheet.attack_dice(), damage: Damage::Blades }
        } else if from == to || is_level && east + south == 1 {
            return None;
        } else {
            let is_across_corner = (east, south) == (1, 1)
                && (is_level || grid.floor_steps(from).abs_diff(grid.floor_steps(to)) <= 1);
            let pole = match actor.sheet.worn(Slot::Hand).map(|it| it.gear) {
                Some(Gear::Weapon { dice, diagonal: true, .. }) if is_across_corner => {
                    Some(Blow { dice, damage: Damage::Blades })
                }
                _ => None,
            };
            let shots = actor.shots().filter(|it| is_within(from, to, it.range));
            let shots = shots.map(|it| Blow { dice: it.dice, damage: Damage::Shots });
            shots.chain(pole).max_by_key(|it| it.dice).filter(|_| is_line_open(grid, from, to))?
        };
        let can_strike = blow.dice > 0 && !target.hides_from(actor, from);
        can_strike.then(|| self.with_bonuses(actor, blow, target))
    }

    fn with_bonuses(&self, actor: &Actor, blow: Blow, target: &Actor) -> Blow {
        let is_flanked = || {
            let mut friends =
                self.actors().filter(|it| it.id != actor.id && actor.is_friend_of(it));
            friends.any(|it| is_in_reach(self.level.grid(), it.cell, target.cell))
        };
        let more = actor.abilities().map(|ability| match (ability, blow.damage) {
            (&Ability::Bonus(Stat::Attack, dice), Damage::Blades) => dice,
            (&Ability::Bonus(Stat::Shots, dice), Damage::Shots) => dice,
            (&Ability::Rage(dice), _) if 2 * actor.body <= actor.sheet.creature.body => dice,
            (&Ability::Flanks(dice), _) if is_flanked() => dice,
            _ => 0,
        });
        let dice = blow.dice + more.sum::<u32>() + actor.conditions.might;
        Blow { dice: dice.saturating_sub(actor.conditions.curse).max(1), ..blow }
    }

    /// The attack that `effect` makes, if it rolls one.
    pub(super) fn blow_of(
        &self,
        user: &Actor,
        from: Cell,
        effect: Effect,
        target: &Actor,
    ) -> Option<Blow> {
        match effect {
            Effect::Strike(dice) | Effect::Blast(dice) => {
                Some(Blow { dice: dice + user.bonus(Stat::Spells), damage: Damage::Spells })
            }
            Effect::Blow(more) => {
                let shot = user.shots().map(|it| it.dice).max();
                let blow = match shot.filter(|_| !is_within(from, target.cell, 1)) {
                    Some(dice) => Blow { dice: dice + more, damage: Damage::Shots },
                    None => Blow { dice: user.sheet.attack_dice() + more, damage: Damage::Blades },
                };
                Some(self.with_bonuses(user, blow, target))
            }
            _ => None,
        }
    }

    pub(super) fn effect_odds(
        &self,
        user: &Actor,
        from: Cell,
        effect: Effect,
        target: &Actor,
    ) -> Option<Odds> {
        self.blow_of(user, from, effect, target).map(|blow| self.odds(blow, target))
    }

    pub(super) fn odds(&self, blow: Blow, target: &Actor) -> Odds {
        let odds = Odds::new(blow.dice, self.defence_of(target), target.team, target.body);
        odds.reduced(
            target.resistance(blow.damage) + target.conditions.shield,
            target.most_wounds(),
        )
    }

    /// The defend dice of `actor`, with those of the best guard beside it.
    pub fn defence_of(&self, actor: &Actor) -> u32 {
        let near = self.actors().filter(|it| {
            it.id != actor.id && actor.is_friend_of(it) && is_within(it.cell, actor.cell, 1)
        });
        let guards = near.flat_map(|friend| friend.abilities().map(move |it| (friend.cell, it)));
        let dice = guards.filter_map(|(cell, ability)| match *ability {
            Ability::Guards(dice) if is_line_open(self.level.grid(), cell, actor.cell) => {
                Some(dice)
            }
            _ => None,
        });
        let more = dice.max().filter(|_| actor.conditions.sleep == 0).unwrap_or(0);
        (actor.defend_dice() + more).min(MAX_DICE)
    }

    pub(super) fn attack(&mut self, who: ActorId, target: ActorId) {
        let (attacker, victim) = (self.at(who), self.at(target));
        let Some(blow) = self.blow_from(attacker, attacker.cell, victim) else { return };
        let (cell, body, conditions) = (victim.cell, victim.body, attacker.conditions);
        self.spend_action(who);
        self.at_mut(who).face(cell);
        self.at_mut(who).spend_conditions(conditions);
        self.strike(who, target, blow);
        if self.at(target).body < body {
            let on_hit =
                |it: &Ability| if let Ability::OnHit(effect) = *it { Some(effect) } else { None };
            for effect in Vec::from_iter(self.at(who).abilities().filter_map(on_hit)) {
                self.apply_effect(who, effect, target);
            }
        }
        self.retaliate(target, who);
    }

    fn retaliate(&mut self, who: ActorId, attacker: ActorId) {
        let (actor, foe) = (self.at(who), self.at(attacker));
        let dice = actor.total(|it| if let Ability::Retaliates(dice) = *it { dice } else { 0 });
        let is_able = actor.is_standing() && actor.conditions.sleep == 0 && actor.may_attack(foe);
        if dice > 0 && is_able && is_in_reach(self.level.grid(), actor.cell, foe.cell) {
            self.say_of(who, Tone::Plain, "strikes back");
            self.strike(who, attacker, Blow { dice, damage: Damage::Blades });
        }
    }

    pub(super) fn strike(&mut self, who: ActorId, target: ActorId, blow: Blow) {
        let (attack, defence) = (self.roll(blow.dice), self.roll(self.defence_of(self.at(target))));
        let shields = Face::shield_of(self.at(target).team).count(&defence);
        let skulls = Face::Skull.count(&attack);
        let damage = skulls.saturating_sub(shields);
        self.events.push(Event::Struck { who, target, attack, defence, damage });
        let (name, dice) =
            (self.at(target).title(), [counted(skulls, "skull"), counted(shields, "shield")]);
        let verb = if blow.damage == Damage::Shots { "shoots at" } else { "attacks" };
        let deed = match skulls {
            0 => format!("misses {name}"),
            _ => format!("{verb} {name}: {}", dice.join(" against ")),
        };
        self.say_of(who, Tone::Plain, deed);
        self.hurt(target, damage, blow.damage, who);
    }
}

pub(super) fn counted(count: u32, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        _ => crate::words::counted(count as usize, noun),
    }
}
