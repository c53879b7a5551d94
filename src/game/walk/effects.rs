//! What the rules' effects do to a walking hero. The game and the proof both run this.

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

    fn go_to(&mut self, destination: Destination);

    fn spawn(&mut self, spawner: ElementId);

    fn end(&mut self, outcome: Outcome);

    /// Hears that teleports or deaths followed one another for ever, and were stopped.
    fn report_chain(&mut self);
}

/// Carries out every effect. A hero who is left with no health dies, unless a rule for that heals it.
pub(super) fn settle(hero: &mut impl Hero) {
    let (mut chain, mut is_dying) = (0, false);
    let mut has_died = false;
    loop {
        let Some(effect) = take_first(hero.effects()) else {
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
                hero.go_to(destination);
            }
            Effect::Spawn(spawner) => hero.spawn(spawner),
            Effect::Win | Effect::Lose => {
                hero.effects().clear();
                return hero.end(if effect == Effect::Win { Outcome::Won } else { Outcome::Lost });
            }
        }
    }
}

fn take_first(effects: &mut Vec<Effect>) -> Option<Effect> {
    (!effects.is_empty()).then(|| effects.remove(0))
}

/// Whether `effect` still means something once the hero is on another level.
pub(super) fn outlasts_level(effect: &Effect) -> bool {
    matches!(effect, Effect::Hurt(_) | Effect::Heal(_) | Effect::Win | Effect::Lose)
}
