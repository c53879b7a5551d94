//! Spells and potions, and what each effect does.

use super::board::{is_in_sight, is_line_open, is_within};
use super::{ActionPreview, Actor, ActorId, Event, Quest, Refusal, Tone, Turn};
use crate::game::quest::data::{Damage, Effect};
use crate::game::rules::require;

impl Quest {
    pub(super) fn plan_spell(
        &self,
        caster: &Actor,
        spell: usize,
        target: ActorId,
    ) -> Result<ActionPreview, Refusal> {
        let effect = caster.spells.get(spell).ok_or(Refusal::NoSpell)?.effect;
        require(caster.conditions.silence == 0, Refusal::Silenced)?;
        let fits = |it: &&Actor| match effect {
            Effect::Sleep(_) => caster.may_attack(it) && it.sheet.creature.mind > 0,
            _ if effect.is_hostile() => caster.may_attack(it),
            _ => it.is_standing() && it.is_monster() == caster.is_monster(),
        };
        let target = self.actor(target).filter(fits).ok_or(Refusal::WrongTarget)?;
        if !self.is_in_spell_range(caster, target) {
            return Err(Refusal::OutOfSight);
        }
        require(!target.hides_from(caster, caster.cell), Refusal::Hiding)?;
        let odds = self.effect_odds(caster, caster.cell, effect, target);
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
            let (user, actor) = (self.at(who), self.at(id));
            if !actor.is_standing() {
                continue;
            }
            if let Some(blow) = self.blow_of(user, user.cell, effect, actor) {
                self.strike(who, id, blow);
                continue;
            }
            match effect {
                Effect::Burn(wounds) => self.hurt(id, wounds, Damage::Spells, who),
                Effect::Push(cells) => self.push(id, cells, who),
                Effect::Heal(body) | Effect::HealAll(body) => self.heal(id, body),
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
                _ => self.affect(id, effect),
            }
        }
    }

    /// Gives `who` the condition of `effect`. One that would cost a boss its turn or its abilities
    /// only breaks what it has announced.
    fn affect(&mut self, who: ActorId, effect: Effect) {
        use Effect::*;
        if matches!(effect, Sleep(_)) && self.at(who).sheet.creature.mind == 0 {
            return;
        }
        if matches!(effect, Sleep(_) | Daze(_) | Silence(_)) {
            self.interrupt(who);
            if self.at(who).is_boss() {
                return self.say_of(who, Tone::Plain, "shakes it off");
            }
        }
        let is_playing = self.at(who).is_monster() != (self.state.turn == Turn::Heroes);
        let actor = self.at_mut(who);
        let has = &mut actor.conditions;
        match effect {
            Sleep(turns) => has.sleep = has.sleep.max(turns),
            Daze(turns) => has.daze = has.daze.max(turns),
            Silence(turns) => has.silence = has.silence.max(turns),
            Snare(turns) => has.snare = has.snare.max(turns),
            Curse(dice) => has.curse = has.curse.max(dice),
            Might(dice) => has.might = has.might.max(dice),
            Ward(dice) => has.ward = has.ward.max(dice),
            Shield(wounds) => has.shield = has.shield.max(wounds),
            Veil(rounds) => has.veil = has.veil.max(rounds),
            Haste(steps) if is_playing => {
                (actor.steps, actor.is_done) = (actor.steps + steps, false)
            }
            _ => return,
        }
        self.events.push(Event::Affected { who, effect });
        let tone =
            if effect.is_hostile() == self.at(who).is_monster() { Tone::Good } else { Tone::Bad };
        self.say_of(who, tone, effect.describe());
    }
}
