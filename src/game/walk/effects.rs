//! What the rules' effects do to a walking hero. The game and the proof both run this.

use std::collections::VecDeque;

use crate::dungeon::Trigger;
use crate::game::Outcome;
use crate::grid::Destination;
use crate::world::{Effect, ElementId, MAX_CHAIN};

pub(super) trait Hero {
    /// Those that are waiting, in order. All else here may add to them.
    fn effects(&mut self) -> &mut Vec<Effect>;

    fn fire(&mut self, trigger: Trigger);

    fn most_health(&self) -> u32;

    fn wounds(&mut self) -> u32;

    fn set_wounds(&mut self, wounds: u32);

    fn teleport(&mut self, name: &str);

    /// Returns whether the hero is now on another level.
    fn go_to(&mut self, destination: Destination) -> bool;

    fn spawn(&mut self, spawner: ElementId);

    fn end(&mut self, outcome: Outcome);

    /// Hears that teleports or deaths followed one another for ever, and were stopped.
    fn report_chain(&mut self);
}

/// Carries out every effect. A hero who is left with no health dies, unless a rule for that heals it.
pub(super) fn settle(hero: &mut impl Hero) {
    let (mut waiting, mut chain, mut is_dying, mut has_died) = (VecDeque::new(), 0, false, false);
    loop {
        waiting.extend(hero.effects().drain(..));
        let Some(effect) = waiting.pop_front() else {
            if !is_dying {
                return;
            }
            if std::mem::replace(&mut has_died, true) || chain > MAX_CHAIN {
                return hero.end(Outcome::Lost);
            }
            chain += 1;
            hero.fire(Trigger::HeroDied);
            continue;
        };
        match effect {
            Effect::Hurt(0) | Effect::Heal(0) | Effect::Show { .. } => {}
            Effect::Hurt(amount) => {
                let wounds = hero.wounds().saturating_add(amount).min(hero.most_health());
                hero.set_wounds(wounds);
                is_dying = wounds == hero.most_health();
            }
            Effect::Heal(amount) => {
                let wounds = hero.wounds().saturating_sub(amount);
                hero.set_wounds(wounds);
                (is_dying, has_died) = (false, false);
            }
            Effect::Teleport(_) | Effect::GoToLevel(_) if chain >= MAX_CHAIN => hero.report_chain(),
            Effect::Teleport(name) => {
                chain += 1;
                hero.teleport(&name);
            }
            Effect::GoToLevel(destination) => {
                chain += 1;
                if hero.go_to(destination) {
                    waiting.retain(outlasts_level);
                }
            }
            Effect::Spawn(spawner) => hero.spawn(spawner),
            Effect::Win | Effect::Lose => {
                return hero.end(if effect == Effect::Win { Outcome::Won } else { Outcome::Lost });
            }
        }
    }
}

/// Whether `effect` still means something once the hero is on another level.
fn outlasts_level(effect: &Effect) -> bool {
    matches!(effect, Effect::Hurt(_) | Effect::Heal(_) | Effect::Win | Effect::Lose)
}
