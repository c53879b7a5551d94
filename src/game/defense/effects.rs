//! What the rules' effects do: to the mob that set them off, or else to the player's lives.

use super::{Defense, Event};
use crate::game::Outcome;
use crate::grid::Destination;
use crate::path::{Mover, Validator, landing};
use crate::world::{self, Effect, MAX_CHAIN};

impl Defense {
    /// Those that are waiting, and those that follow from them, until the game ends.
    pub(super) fn carry_out_effects(&mut self) {
        // Only teleports and spawns set off more rules.
        let mut left = self.effects.len() + MAX_CHAIN;
        while let Some((mob, effect)) = self.effects.pop_front() {
            if matches!(effect, Effect::Teleport(_) | Effect::GoToLevel(_) | Effect::Spawn(_)) {
                if left == 0 {
                    self.events.push(Event::Rule(world::Event::RulesStopped));
                    continue;
                }
                left -= 1;
            }
            if self.state.outcome.is_none() {
                self.carry_out(mob, effect);
            }
        }
    }

    fn carry_out(&mut self, mob: Option<u32>, effect: Effect) {
        let index = mob.and_then(|id| self.state.living(id));
        match (effect, index) {
            (Effect::Win, _) if !self.is_endless() => self.end(Outcome::Won),
            (Effect::Lose, _) => self.end(Outcome::Lost),
            (Effect::Spawn(spawner), _) => self.spawn_from(spawner),
            (Effect::Hurt(amount), _) if mob.is_none() => {
                self.set_lives(self.state.lives.saturating_sub(amount))
            }
            (Effect::Heal(amount), _) if mob.is_none() => {
                self.set_lives(self.state.lives.saturating_add(amount).min(self.config.lives))
            }
            (Effect::Hurt(amount), Some(index)) => self.wound(index, amount, None, false),
            (Effect::Heal(amount), Some(index)) => {
                let mob = &mut self.state.mobs[index];
                mob.health = mob.health.saturating_add(amount).min(mob.full_health.max(1));
            }
            (Effect::Teleport(name), Some(index))
            | (Effect::GoToLevel(Destination { file: None, marker: Some(name) }), Some(index)) => {
                self.teleport(index, &name)
            }
            _ => {}
        }
    }

    fn set_lives(&mut self, new: u32) {
        let old = std::mem::replace(&mut self.state.lives, new);
        let hurt = (new < old).then(|| world::Event::Hurt { amount: old - new });
        let healed = (new > old).then(|| world::Event::Healed { amount: new - old });
        self.events.extend(hurt.or(healed).map(Event::Rule));
    }

    /// Moves a mob to the element or the area called `name`, or beside it, if there is room.
    fn teleport(&mut self, index: usize, name: &str) {
        let free = Mover::Walker.within(|cell, _| !self.courses.is_taken(cell));
        let spot = self.book.spot(name);
        let Some(to) =
            spot.and_then(|(cell, front)| landing(self.level.grid(), &free, cell, front))
        else {
            return;
        };
        let mob = &mut self.state.mobs[index];
        let from = std::mem::replace(&mut mob.from, to);
        mob.halt();
        let mob = *mob;
        self.courses.admit(&mob, &self.state.mobs);
        self.events.push(Event::Rule(world::Event::Teleported { from, to }));
        self.mob_moved(&mob, Some(from), Some(to));
    }
}
