//! Calling waves, spawning their mobs, and the end of the game.

use super::state::{MobState, Spawner};
use super::{Defense, Event, ticks_of};
use crate::dungeon::Trigger;
use crate::game::Outcome;
use crate::grid::Cell;

impl Defense {
    pub(super) fn start_wave(&mut self, bonus: u32) {
        let wave = self.state.waves_started;
        let Some(listed) = self.listed(wave) else { return };
        let groups = self.config.waves[listed].groups.iter().enumerate();
        let spawners =
            groups.map(|(group, it)| Spawner { wave, group, sent: 0, wait: ticks_of(it.delay) });
        self.state.spawners.extend(spawners);
        (self.state.waves_started, self.state.countdown) = (wave + 1, None);
        self.events.push(Event::WaveStarted { wave, bonus });
        self.fire_for_wave(wave, Trigger::WaveStarted);
        self.settle();
    }

    pub(super) fn spawn(&mut self) {
        let mut spawners = std::mem::take(&mut self.state.spawners);
        spawners.retain_mut(|spawner| {
            let Some(listed) = self.listed(spawner.wave) else { return false };
            let group = &self.config.waves[listed].groups[spawner.group];
            let (count, interval) = (group.count, ticks_of(group.interval));
            while spawner.wait == 0 && spawner.sent < count {
                self.send(spawner, listed);
                (spawner.sent, spawner.wait) = (spawner.sent + 1, interval);
            }
            spawner.wait = spawner.wait.saturating_sub(1);
            spawner.sent < count
        });
        self.state.spawners = spawners;
    }

    fn send(&mut self, &Spawner { wave, group, sent, .. }: &Spawner, listed: usize) {
        let squad = &self.schedule[listed][group];
        let (mob_type, course) =
            (squad.mob_type, squad.courses[sent as usize % squad.courses.len()]);
        let spawns = &self.courses.all[course].legs[0].starts;
        let from = spawns[self.state.draw(spawns.len() as u32) as usize];
        let group = &self.config.waves[listed].groups[group];
        let health = self.health_in(wave, group, self.config.mobs[mob_type].health);
        self.add_mob(mob_type, wave, course, from, health);
    }

    pub(super) fn add_mob(
        &mut self,
        mob_type: usize,
        wave: usize,
        course: usize,
        from: Cell,
        health: u32,
    ) {
        let (id, full_health) = (self.state.spawned, health);
        let mut mob = MobState {
            id,
            mob_type,
            wave,
            course,
            from,
            health,
            full_health,
            ..MobState::default()
        };
        mob.halt();
        // A flyer's spawn can lie in its route's end, where no walker's could. It never sets out.
        if mob.turn(&self.courses.all[course]) {
            mob.progress = 0;
            self.enter(mob);
        }
    }

    /// Puts `mob` on the map. Its id is the next.
    pub(super) fn enter(&mut self, mob: MobState) {
        self.state.spawned = self.state.spawned.saturating_add(1);
        self.state.mobs.push(mob);
        self.courses.admit(&mob, &self.state.mobs);
        self.open_door(Some(mob.id), mob.from, mob.to());
        self.mob_moved(&mob, None, Some(mob.from));
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        self.state.outcome = Some(outcome);
        self.state.shots.clear();
        self.events.push(Event::Ended(outcome));
    }

    /// Ends the game, or counts down to the next wave.
    pub(super) fn conclude(&mut self) {
        let is_last = self.listed(self.state.waves_started).is_none();
        let state = &mut self.state;
        if state.outcome.is_some() {
            // Towers have shot since a rule ended it.
            return state.shots.clear();
        }
        // A patrol would never leave by itself.
        let is_clear = state.mobs.iter().all(|mob| self.courses.all[mob.course].is_patrol);
        let has_spawned = state.spawners.is_empty();
        if state.lives == 0 || is_last && has_spawned && is_clear {
            let outcome = if state.lives == 0 { Outcome::Lost } else { Outcome::Won };
            self.end(outcome);
        } else if has_spawned && !is_last && state.waves_started > 0 {
            let left = state.countdown.unwrap_or(ticks_of(self.config.rest));
            let most = if is_clear { ticks_of(self.config.rest_when_clear) } else { left };
            state.countdown = left.min(most).checked_sub(1);
            if state.countdown.is_none() {
                self.start_wave(0);
            }
        }
    }
}
