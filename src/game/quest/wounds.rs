//! Wounds and what stops them, bosses' phases, falls and healing.

use super::combat::counted;
use super::{Actor, ActorId, Event, Protection, Quest, Status, Team, Tone};
use crate::game::quest::data::{Ability, Damage, Phase};

impl Actor {
    /// Whether it has phases.
    pub fn is_boss(&self) -> bool {
        self.sheet.creature.is_boss()
    }

    /// The phase that it is in, unless that is still its first.
    pub fn current_phase(&self) -> Option<&Phase> {
        self.sheet.creature.phases.get(self.phase.checked_sub(1)?)
    }

    /// The body at which its next phase begins.
    fn next_phase_body(&self) -> Option<u32> {
        let creature = &self.sheet.creature;
        creature.phases.get(self.phase).map(|it| it.body(creature.body))
    }

    /// The most body that one hit can take from it now.
    pub(super) fn most_wounds(&self) -> u32 {
        if self.is_braced {
            0
        } else {
            self.body.saturating_sub(self.next_phase_body().unwrap_or(0))
        }
    }

    pub(super) fn resistance(&self, damage: Damage) -> u32 {
        self.total(|it| match *it {
            Ability::Resist(kind, wounds) if kind == damage => wounds,
            _ => 0,
        })
    }
}

impl Quest {
    /// How much body a spell of `wounds` takes from `target`.
    pub(super) fn burn_on(&self, wounds: u32, target: &Actor) -> u32 {
        let stopped = target.resistance(Damage::Spells) + target.conditions.shield;
        wounds.saturating_sub(stopped).min(target.most_wounds())
    }

    /// [`wound`](Self::wound), less what `who` resists of `damage`.
    pub(super) fn hurt(&mut self, who: ActorId, wounds: u32, damage: Damage, by: ActorId) {
        let resisted = self.at(who).resistance(damage).min(wounds);
        self.absorb(who, resisted, Protection::Resistance(damage));
        self.wound(who, wounds - resisted, Some(by));
    }

    fn absorb(&mut self, who: ActorId, wounds: u32, by: Protection) {
        if wounds > 0 {
            self.events.push(Event::Absorbed { who, wounds, by });
            let spared = counted(wounds, "wound");
            let deed = match by {
                Protection::Resistance(damage) => {
                    format!("resists {damage}, and is spared {spared}")
                }
                Protection::Shield => format!("is shielded from {spared}"),
                Protection::Phase => "can't be hurt any more in this round".to_owned(),
            };
            self.say_of(who, Tone::Plain, deed);
        }
    }

    /// Takes body from `who`, past its shield and no further than a boss's next phase.
    pub(super) fn wound(&mut self, who: ActorId, wounds: u32, by: Option<ActorId>) {
        if self.at(who).is_braced {
            return self.absorb(who, wounds, Protection::Phase);
        }
        let shielded = self.at(who).conditions.shield.min(wounds);
        self.at_mut(who).conditions.shield -= shielded;
        self.absorb(who, shielded, Protection::Shield);
        let (tone, actor) = (self.tone_of_harm(who), self.at_mut(who));
        if wounds == shielded || actor.body == 0 {
            return;
        }
        let wounds = (wounds - shielded).min(actor.most_wounds());
        actor.body -= wounds;
        (actor.conditions.ward, actor.conditions.sleep) = (0, 0);
        let (cell, body, next_phase) = (actor.cell, actor.body, actor.next_phase_body());
        self.events.push(Event::Wounded { who, cell, wounds, body });
        if body == 0 {
            return self.fall(who, by);
        }
        self.say_of(who, tone, format!("loses {wounds} body, and has {body} left"));
        self.reduce_poise(who, wounds);
        if next_phase.is_some_and(|start| body <= start) {
            self.begin_phase(who);
        }
    }

    fn begin_phase(&mut self, who: ActorId) {
        let boss = self.at_mut(who);
        (boss.phase, boss.is_braced) = (boss.phase + 1, true);
        let name = boss.current_phase().map(|it| it.name.clone()).unwrap_or_default();
        self.events.push(Event::PhaseBegan { who, name: name.clone() });
        let title = self.at(who).title();
        self.say(Tone::Bad, format!("{name}: {title} can't be hurt again in this round."));
    }

    /// A monster's loot goes to the hero it fell `by`, or else to any, and those that it has summoned
    /// fall with it.
    fn fall(&mut self, who: ActorId, by: Option<ActorId>) {
        let actor = self.at_mut(who);
        (actor.status, actor.body, actor.intent) = (Status::Fallen, 0, None);
        let (cell, is_monster) = (actor.cell, actor.is_monster());
        self.events.push(Event::Fell { who, cell });
        self.say_of(who, self.tone_of_harm(who), "falls");
        let any_hero = self.heroes().find(|it| it.is_standing()).map(|it| it.id);
        let victor = by.filter(|&it| self.at(it).team == Team::Hero).or(any_hero);
        if let Some(victor) = victor.filter(|_| is_monster) {
            let loot = std::mem::take(&mut self.at_mut(who).loot);
            self.collect(victor, cell, loot);
        }
        self.fire_death_triggers(who, victor);
        for summoned in Vec::from_iter(self.summoned_by(who).map(|it| it.id)) {
            self.fall(summoned, None);
        }
        self.queue_reactions(who, |it| matches!(it, Ability::OnDeath(_)));
        if let Some(by) = by.filter(|&it| self.at(it).is_monster() != is_monster) {
            self.queue_reactions(by, |it| matches!(it, Ability::OnKill(_)));
        }
    }

    fn queue_reactions(&mut self, who: ActorId, answers: fn(&Ability) -> bool) {
        let abilities = self.state.actors[who.0].abilities().enumerate();
        self.reactions.extend(abilities.filter(|it| answers(it.1)).map(|(index, _)| (who, index)));
    }

    pub(super) fn heal(&mut self, who: ActorId, most: u32) {
        let actor = self.at_mut(who);
        let gained = most.min(actor.wounds());
        actor.body += gained;
        let (body, tone) = (actor.body, if actor.is_monster() { Tone::Bad } else { Tone::Good });
        if gained > 0 {
            self.events.push(Event::Healed { who, gained, body });
            self.say_of(who, tone, format!("gets back {gained} body"));
        }
    }
}
