//! Mobs use their abilities, pass from phase to phase, and get over what was done to them.

use super::data::{Ability, MobDefinition, MobEffect, percent_of};
use super::state::MobState;
use super::status::Status;
use super::{Defense, Event, FixedPoint, MobId, ticks_of};

/// With this many mobs about, none is summoned and spawners send no more.
pub(super) const MOST_MOBS: usize = 2000;
/// A mob that is this many summonings from one of a wave summons none.
const LAST_GENERATION: u32 = 3;
/// Mobs that are summoned together set out this far apart.
const TICKS_BETWEEN_SUMMONED: u32 = 18;

/// An effect that will come by itself.
pub(super) struct Timer<'a> {
    pub effect: &'a MobEffect,
    pub ticks_left: u32,
    /// The ticks of its warning.
    pub warning: u32,
}

impl Timer<'_> {
    pub fn is_warning(&self) -> bool {
        (1..=self.warning).contains(&self.ticks_left)
    }
}

/// They follow from the mob's age alone.
pub(super) fn timers<'a>(
    definition: &'a MobDefinition,
    status: &Status,
) -> impl Iterator<Item = Timer<'a>> + use<'a> {
    let (age, phase_age) = (status.age, status.age.saturating_sub(status.phase_began));
    definition.abilities_in(status.phase).enumerate().filter_map(move |(nth, ability)| {
        let age = if nth < definition.abilities.len() { age } else { phase_age };
        let (effect, ticks_left, warning) = match ability {
            Ability::Every { time, warning, effect } => {
                (effect, age.max(1).checked_next_multiple_of(ticks_of(*time))? - age, warning)
            }
            Ability::Once { warning, effect } => {
                (effect, ticks_of(*warning).max(1).checked_sub(age)?, warning)
            }
            _ => return None,
        };
        Some(Timer { effect, ticks_left, warning: ticks_of(*warning) })
    })
}

impl Defense {
    pub(super) fn use_abilities(&mut self) {
        for index in 0..self.state.mobs.len() {
            let mob = &self.state.mobs[index];
            if mob.status.poison.amount > 0 && mob.health > 0 && mob.is_due(self.state.ticks) {
                self.wound(index, mob.status.poison.amount, mob.status.poisoner, false);
            }
            let mob = &mut self.state.mobs[index];
            let definition = &self.config.mobs[mob.mob_type];
            let has_any = !definition.abilities.is_empty() || definition.is_boss();
            if !has_any || mob.health == 0 || mob.status.stun_ticks > 0 {
                continue;
            }
            // One phase at a time, and each has its opening, however fast the health falls.
            let is_opening = timers(definition, &mob.status).any(|it| it.is_warning());
            if let Some(next) = definition.phases.get(mob.status.phase)
                && mob.health <= percent_of(mob.full_health, next.below)
                && !is_opening
            {
                let phase = mob.status.phase;
                self.events.push(Event::PhaseBegan { mob: MobId(mob.id), phase });
                (mob.status.phase, mob.status.phase_began) = (phase + 1, mob.status.age);
            }
            mob.status.age = mob.status.age.saturating_add(1);
            let mut due = Vec::new();
            for timer in timers(definition, &mob.status) {
                mob.status.pause_ticks = mob.status.pause_ticks.max(timer.is_warning().into());
                due.extend((timer.ticks_left == 0).then(|| timer.effect.clone()));
            }
            let mob = *mob;
            due.into_iter().for_each(|effect| self.act(&mob, effect));
        }
    }

    /// Lets those who have just died do what they do then.
    pub(super) fn act_on_deaths(&mut self) {
        if !self.dying.is_empty() {
            self.mob_index.rebuild(&self.state.mobs);
        }
        for mob in std::mem::take(&mut self.dying) {
            let abilities = self.config.mobs[mob.mob_type].abilities_in(mob.status.phase);
            let last = abilities.filter(|it| matches!(it, Ability::OnDeath { .. }));
            for effect in Vec::from_iter(last.filter_map(Ability::effect).cloned()) {
                self.act(&mob, effect);
            }
        }
    }

    fn act(&mut self, mob: &MobState, effect: MobEffect) {
        let (at, radius, now) = (mob.point(), effect.radius(), self.state.ticks);
        let is_near = |other: FixedPoint| at.distance_squared(other) <= u64::from(radius).pow(2);
        let share = |percent| percent_of(mob.full_health, percent).max(1);
        self.events.push(Event::MobActed { mob: MobId(mob.id), at, effect: effect.clone() });
        match effect {
            MobEffect::Heal { percent, .. } => self.help(mob, radius, |it| {
                it.health = it.health.saturating_add(share(percent)).min(it.full_health.max(1))
            }),
            MobEffect::Shield { percent, .. } => {
                self.help(mob, radius, |it| it.status.shield = it.status.shield.max(share(percent)))
            }
            MobEffect::Haste { percent, time, .. } => {
                self.help(mob, radius, |it| _ = it.status.haste.renew(percent, time))
            }
            MobEffect::Hide { time, .. } => self.help(mob, radius, |it| {
                it.status.hidden_ticks = it.status.hidden_ticks.max(ticks_of(time))
            }),
            MobEffect::Summon { mob: name, count } => self.summon(mob, &name, count),
            MobEffect::Silence { time, .. } => {
                for tower in self.state.towers.iter_mut().filter(|it| is_near(it.cell.into())) {
                    tower.silent_until = tower.silent_until.max(now + u64::from(ticks_of(time)));
                }
            }
            MobEffect::Strike { damage, .. } => {
                for index in 0..self.state.fighters.len() {
                    let fighter = &self.state.fighters[index];
                    if fighter.health > 0 && is_near(fighter.point()) {
                        self.hurt_fighter(index, damage);
                    }
                }
            }
        }
    }

    /// Changes each living mob within `radius` of `mob`, or with no radius only that one.
    fn help(&mut self, mob: &MobState, radius: u32, change: impl Fn(&mut MobState)) {
        let helped = match radius {
            0 => Vec::from_iter(self.state.living(mob.id)),
            _ => self.mob_index.around(&self.state.mobs, mob.point(), radius),
        };
        helped.into_iter().for_each(|index| change(&mut self.state.mobs[index]));
    }

    fn summon(&mut self, by: &MobState, name: &str, count: u32) {
        let generation = by.status.generation.saturating_add(1);
        let Some(mob_type) = self.config.mob_named(name).filter(|_| generation <= LAST_GENERATION)
        else {
            return;
        };
        let [own, theirs] =
            [by.mob_type, mob_type].map(|it| u64::from(self.config.mobs[it].health));
        let health = (theirs * u64::from(by.full_health) / own).clamp(1, u32::MAX.into()) as u32;
        let room = MOST_MOBS.saturating_sub(self.state.mobs.len());
        for nth in (0..count).take(room) {
            let (pause_ticks, walked) = (nth * TICKS_BETWEEN_SUMMONED, by.status.walked);
            let status = Status { generation, pause_ticks, walked, ..Status::default() };
            let (id, full_health) = (self.state.spawned, health);
            self.enter(MobState {
                id,
                mob_type,
                health,
                full_health,
                status,
                slow: 0,
                slow_ticks: 0,
                ..*by
            });
        }
    }
}
