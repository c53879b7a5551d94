//! Fighters who stand at their posts hold mobs up, and trade blows with them.

use super::data::percent_of;
use super::flight::Flight;
use super::state::{FighterState, MobState, Owner};
use super::{Defense, Event, FighterId, MobId, ticks_of};
use crate::world::TICKS_PER_SECOND;

/// How near a mob must be to be held or struck: a cell and a little, so that one who stands
/// beside the road still meets it.
pub(super) const REACH: u32 = 1100;

impl Defense {
    pub(super) fn fight(&mut self) {
        // All keep whom they hold before any takes on more, so that a crowd is shared out.
        for index in 0..self.state.fighters.len() {
            let mut holding = std::mem::take(&mut self.state.fighters[index].holding);
            holding.retain(|&id| self.state.living(id).is_some_and(|mob| self.hold(index, mob)));
            self.state.fighters[index].holding = holding;
        }
        for index in 0..self.state.fighters.len() {
            if self.state.fighters[index].is_at_post() {
                self.take_blows(index);
            }
            if self.state.fighters[index].is_at_post() {
                self.engage(index);
            } else {
                self.state.fighters[index].foe = None;
            }
        }
    }

    /// Whether `mob` is within [`REACH`] of `fighter`, with no wall or cliff between them.
    fn is_in_reach(&self, fighter: &FighterState, mob: &MobState) -> bool {
        let grid = self.level.grid();
        fighter.point().distance_squared(mob.point()) <= u64::from(REACH).pow(2)
            && grid.floor_steps(fighter.from).abs_diff(grid.floor_steps(mob.position().cell())) <= 1
            && Flight::new(fighter.point()).reaches(grid, mob.point())
    }

    /// Holds the mob at `mob` for this tick, if the fighter can and no other does.
    fn hold(&mut self, index: usize, mob: usize) -> bool {
        let (fighter, state) = (&self.state.fighters[index], &self.state.mobs[mob]);
        let definition = &self.config.mobs[state.mob_type];
        let holds = fighter.is_at_post()
            && !state.status.is_held
            && state.status.held_ticks < ticks_of(self.config.longest_hold)
            && !definition.flies
            && !definition.is_unstoppable(state.status.phase)
            && self.is_in_reach(fighter, state);
        self.state.mobs[mob].status.is_held |= holds;
        holds
    }

    /// Each mob that it holds strikes once a second, and a tougher one by the root of that harder.
    fn take_blows(&mut self, index: usize) {
        for id in self.state.fighters[index].holding.clone() {
            let Some(mob) = self.state.living(id).map(|it| self.state.mobs[it]) else { continue };
            if mob.is_due(self.state.ticks)
                && !mob.status.is_busy()
                && self.state.fighters[index].health > 0
            {
                let definition = &self.config.mobs[mob.mob_type];
                let toughness = u64::from(mob.full_health) * 10_000 / u64::from(definition.health);
                let damage = percent_of(definition.attack, toughness.isqrt() as u32).max(1);
                let fighter = FighterId(self.state.fighters[index].id);
                self.events.push(Event::MobStruck { mob: MobId(id), fighter });
                self.hurt_fighter(index, damage);
            }
        }
    }

    /// Takes hold of mobs that come by, strikes one, or else rests.
    fn engage(&mut self, index: usize) {
        let FighterState { id, owner, struck_at, .. } = self.state.fighters[index];
        let Some(definition) = self.definition_of(owner) else { return };
        let (holds, range, splash) = (definition.holds, definition.range, definition.splash);
        let (reload, healing) = (ticks_of(definition.reload), definition.healing);
        let attack = definition.attack.scaled(self.power_of(owner));
        let (at, now) = (self.state.fighters[index].point(), self.state.ticks);
        let near = self.mob_index.around(&self.state.mobs, at, range.max(REACH));
        for &mob in &near {
            if self.state.fighters[index].holding.len() < holds as usize && self.hold(index, mob) {
                self.state.fighters[index].holding.push(self.state.mobs[mob].id);
            }
        }
        let fighter = &self.state.fighters[index];
        let can_strike = |&mob: &usize| {
            let mob = &self.state.mobs[mob];
            attack.can_hit(&self.config.mobs[mob.mob_type])
                && (self.is_in_reach(fighter, mob)
                    || range > 0
                        && !mob.status.is_hidden()
                        && Flight::new(at).reaches(self.level.grid(), mob.point()))
        };
        let held = fighter.holding.iter().find_map(|&id| self.state.living(id));
        let target = held.or_else(|| near.into_iter().find(can_strike));
        self.state.fighters[index].foe = target.map(|mob| self.state.mobs[mob].id);
        let Some(target) = target else { return self.rest(index, healing) };
        if struck_at.is_some_and(|tick| now.saturating_sub(tick) < reload.into()) {
            return;
        }
        let (mob, to) = (MobId(self.state.mobs[target].id), self.state.mobs[target].point());
        self.state.fighters[index].struck_at = Some(now);
        self.events.push(Event::FighterStruck { fighter: FighterId(id), mob, at: to });
        let tower = if let Owner::Tower(cell) = owner { Some(cell) } else { None };
        match splash {
            0 => _ = self.hit(target, &attack, tower, false),
            _ => self.burst(Flight::new(to), splash, &attack, tower, false),
        }
    }

    fn rest(&mut self, index: usize, healing: u32) {
        if self.state.ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            let full = self.full_health_of(self.state.fighters[index].owner);
            let health = &mut self.state.fighters[index].health;
            *health =
                health.saturating_add(percent_of(full, healing).max(healing.min(1))).min(full);
        }
    }
}
