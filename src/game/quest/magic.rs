//! Spells and potions.

use super::board::{is_in_sight, is_line_open, is_within};
use super::{ActionPreview, Actor, ActorId, Event, Odds, Quest, Refusal, Tone};
use crate::game::quest::data::Effect;

impl Quest {
    pub(super) fn plan_spell(
        &self,
        caster: &Actor,
        spell: usize,
        target: ActorId,
    ) -> Result<ActionPreview, Refusal> {
        let effect = caster.spells.get(spell).ok_or(Refusal::NoSpell)?.effect;
        let fits = |it: &&Actor| match effect {
            Effect::Sleep(_) => caster.may_attack(it) && it.sheet.creature.mind > 0,
            _ if effect.is_hostile() => caster.may_attack(it),
            _ => it.is_standing() && it.is_monster() == caster.is_monster(),
        };
        let target = self.actor(target).filter(fits).ok_or(Refusal::WrongTarget)?;
        if !self.is_in_spell_range(caster, target) {
            return Err(Refusal::OutOfSight);
        }
        let odds = match effect {
            Effect::Strike(dice) | Effect::Blast(dice) => Some(Odds::against(dice, target)),
            _ => None,
        };
        Ok(ActionPreview { odds, ..ActionPreview::default() })
    }

    fn is_in_spell_range(&self, from: &Actor, to: &Actor) -> bool {
        is_within(from.cell, to.cell, self.rules().sight)
            && is_line_open(self.level.grid(), from.cell, to.cell)
    }

    pub(super) fn cast(&mut self, who: ActorId, spell: usize, target: ActorId) {
        let (spell, cell) = (self.at_mut(who).spells.remove(spell), self.at(target).cell);
        self.spend_action(who);
        self.at_mut(who).face(cell);
        let on =
            if who == target { String::new() } else { format!(" on {}", self.at(target).title()) };
        let deed = format!("casts {}{on}", spell.title());
        self.events.push(Event::Cast { who, target, spell: spell.name, effect: spell.effect });
        self.say_of(who, Tone::Plain, deed);
        self.apply_effect(who, spell.effect, target);
    }

    /// Whom a spell on `target` works on.
    pub(super) fn touched_by(&self, effect: Effect, target: &Actor) -> Vec<ActorId> {
        let side =
            self.actors().filter(|it| it.is_standing() && it.is_monster() == target.is_monster());
        let touched = side.filter(|other| match effect {
            Effect::Blast(_) => {
                is_within(target.cell, other.cell, 1) && self.is_in_spell_range(target, other)
            }
            Effect::HealAll(_) => self.is_in_spell_range(target, other),
            _ => other.id == target.id,
        });
        touched.map(|it| it.id).collect()
    }

    pub(super) fn apply_effect(&mut self, who: ActorId, effect: Effect, target: ActorId) {
        for id in self.touched_by(effect, self.at(target)) {
            let actor = self.at_mut(id);
            let conditions = &mut actor.conditions;
            match effect {
                Effect::Burn(wounds) => self.wound(id, wounds, Some(who)),
                Effect::Strike(dice) | Effect::Blast(dice) => self.strike(who, id, dice),
                Effect::Heal(body) | Effect::HealAll(body) => self.heal(id, body),
                Effect::Sleep(turns) => conditions.sleep = conditions.sleep.max(turns),
                Effect::Daze(turns) => conditions.daze = conditions.daze.max(turns),
                Effect::Might(dice) => conditions.might = conditions.might.max(dice),
                Effect::Ward(dice) => conditions.ward = conditions.ward.max(dice),
                Effect::Veil(rounds) => conditions.veil = conditions.veil.max(rounds),
                Effect::Haste(steps) => (actor.steps, actor.is_done) = (actor.steps + steps, false),
                Effect::Sense(radius) => {
                    let middle = actor.cell;
                    self.uncover(who, |quest, it| {
                        // It passes walls, and not floors.
                        quest.has_seen(it)
                            && is_within(middle, it, radius)
                            && (it.level == middle.level
                                || is_in_sight(quest.level.grid(), middle, it))
                    });
                }
            }
        }
    }
}
