//! What a hit does to a mob, and who gets the credit.

use super::data::{Ability, Attack, percent_of};
use super::flight::Flight;
use super::{Defense, Event, MobId, ticks_of};
use crate::grid::Cell;

impl Defense {
    /// Hits every mob within `radius` of `centre` that no wall shelters.
    pub(super) fn burst(
        &mut self,
        centre: Flight,
        radius: u32,
        attack: &Attack,
        tower: Option<Cell>,
        critical: bool,
    ) {
        for index in self.mob_index.around(&self.state.mobs, centre.at, radius) {
            if centre.reaches(self.level.grid(), self.state.mobs[index].point()) {
                self.hit(index, attack, tower, critical);
            }
        }
    }

    /// Hits the living mob at `index` for `tower`, unless it flies above such attacks.
    pub(super) fn hit(
        &mut self,
        index: usize,
        attack: &Attack,
        tower: Option<Cell>,
        critical: bool,
    ) -> bool {
        let stuns = attack.stun > 0 && self.state.draw(100) < attack.stun;
        let mob = &mut self.state.mobs[index];
        let (definition, status) = (&self.config.mobs[mob.mob_type], &mut mob.status);
        if !attack.can_hit(definition) {
            return false;
        }
        let harm = attack.scaled(if critical { 200 } else { 100 }).harm(definition, status.phase);
        let harm = percent_of(harm, status.weakness.amount.saturating_add(100));
        if attack.slow >= mob.slow.max(1) {
            let left = if attack.slow == mob.slow { mob.slow_ticks } else { 0 };
            (mob.slow, mob.slow_ticks) = (attack.slow, left.max(ticks_of(attack.slow_time)));
        }
        status.weakness.renew(attack.weaken, attack.weaken_time);
        if status.poison.renew(attack.poison_harm(definition, status.phase), attack.poison_time) {
            status.poisoner = tower;
        }
        if stuns && status.steady_ticks == 0 && !definition.is_unstoppable(status.phase) {
            status.stun_ticks = ticks_of(attack.stun_time);
            // So that no number of towers can keep it still.
            status.steady_ticks = 2 * status.stun_ticks;
        }
        let absorbed = harm.min(status.shield);
        status.shield -= absorbed;
        if absorbed > 0 {
            self.events.push(Event::Absorbed { mob: MobId(mob.id), at: mob.point() });
            self.credit(tower, absorbed, false);
        }
        if absorbed == 0 || harm > absorbed {
            self.wound(index, harm - absorbed, tower, critical);
        }
        true
    }

    /// Takes health from the living mob at `index`, and pays for it if it dies.
    pub(super) fn wound(&mut self, index: usize, damage: u32, tower: Option<Cell>, critical: bool) {
        let mob = &mut self.state.mobs[index];
        let damage = damage.min(mob.health);
        mob.health -= damage;
        let (id, at, is_killed) = (MobId(mob.id), mob.point(), mob.health == 0);
        self.events.push(Event::Hit { mob: id, at, damage, critical });
        self.credit(tower, damage, is_killed);
        if is_killed {
            let mob = self.state.mobs[index];
            let definition = &self.config.mobs[mob.mob_type];
            // Or a summoner who is kept alive would be a mine.
            let reward = if mob.status.generation == 0 { definition.reward } else { 0 };
            let acts = |it: &Ability| matches!(it, Ability::OnDeath { .. });
            self.dying.extend(definition.abilities_in(mob.status.phase).any(acts).then_some(mob));
            self.state.cash = self.state.cash.saturating_add(reward);
            self.state.kills = self.state.kills.saturating_add(1);
            self.events.push(Event::Killed { mob: self.show_mob(&mob), reward });
            self.learn_from(&mob, reward);
        }
    }

    fn credit(&mut self, tower: Option<Cell>, damage: u32, is_kill: bool) {
        if let Some(index) = tower.and_then(|cell| self.tower_index(cell).ok()) {
            let tally = &mut self.state.towers[index].tally;
            tally.damage = tally.damage.saturating_add(damage.into());
            tally.kills = tally.kills.saturating_add(is_kill.into());
        }
    }
}
