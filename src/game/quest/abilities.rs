//! Using abilities and skills, and setting off those that answer a fall.

use serde::{Deserialize, Serialize};

use super::board::{is_line_open, is_within};
use super::shapes::AimedShape;
use super::{ActionPreview, Actor, ActorId, Command, Event, Quest, Refusal, Tone};
use crate::game::quest::data::{Ability, AbilityEffect, Shape};
use crate::game::rules::require;
use crate::grid::Cell;

/// When an active ability can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readiness {
    Ready,
    /// After this many more rounds have begun.
    In(u32),
    /// Not again in this quest.
    Spent,
}

/// One of a figure's abilities or skills, as a screen lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AbilityInfo<'a> {
    /// The `ability` of [`Command::UseAbility`].
    pub index: usize,
    /// The skill's name, or [`Ability::title`].
    pub title: String,
    /// Its numbers. [`Ability::describe`] has them in words.
    pub ability: &'a Ability,
    /// A passive ability has none.
    pub readiness: Option<Readiness>,
}

impl Actor {
    /// Its creature's abilities, its skills, and those of the phases that it has reached.
    pub fn abilities(&self) -> impl Iterator<Item = &Ability> + Clone {
        let phases = self.sheet.creature.phases.iter().take(self.phase);
        self.sheet.abilities().chain(phases.flat_map(|it| &it.abilities))
    }

    /// [`abilities`](Self::abilities), each with its title and its readiness.
    pub fn ability_list(&self) -> Vec<AbilityInfo<'_>> {
        let info = |(index, ability): (usize, _)| AbilityInfo {
            index,
            title: self.ability_title(index),
            ability,
            readiness: Ability::active(ability).map(|_| self.readiness(index)),
        };
        self.abilities().enumerate().map(info).collect()
    }

    pub(super) fn ability_title(&self, index: usize) -> String {
        let skill = index.checked_sub(self.sheet.creature.abilities.len());
        let skill = skill.and_then(|it| self.sheet.skills.get(it)).map(|it| it.title());
        skill.or_else(|| self.abilities().nth(index).map(Ability::title)).unwrap_or_default()
    }

    fn readiness(&self, index: usize) -> Readiness {
        self.cooldowns.get(&index).copied().unwrap_or(Readiness::Ready)
    }

    /// What an ability does, if it can be used now.
    pub(super) fn usable(&self, index: usize) -> Result<&AbilityEffect, Refusal> {
        let ability = self.abilities().nth(index).ok_or(Refusal::NoAbility)?;
        let effect = ability.active().ok_or(Refusal::NoAbility)?;
        require(self.conditions.silence == 0, Refusal::Silenced)?;
        match self.readiness(index) {
            Readiness::In(rounds) => Err(Refusal::Cooldown(rounds)),
            Readiness::Spent => Err(Refusal::Spent),
            _ if ability.warning() > 0 && self.intent.is_some() => Err(Refusal::HasActed),
            _ if self.has_acted && !self.is_free(effect) => Err(Refusal::HasActed),
            _ => Ok(effect),
        }
    }

    /// Whether it keeps its action when it uses `effect`.
    pub(super) fn is_free(&self, effect: &AbilityEffect) -> bool {
        self.is_boss() || matches!(effect, AbilityEffect::Cast(Shape::Own, _))
    }

    /// Brings each cooldown a round nearer to its end.
    pub(super) fn recharge(&mut self) {
        self.cooldowns.retain(|_, readiness| match readiness {
            Readiness::In(rounds) => {
                *rounds = rounds.saturating_sub(1);
                *rounds > 0
            }
            _ => true,
        });
    }
}

impl Quest {
    /// Whom `who` can use an ability on in this turn, after a walk if need be. One that needs no
    /// aim has `who` alone.
    pub fn ability_targets(&self, who: ActorId, ability: usize) -> Vec<ActorId> {
        self.fit_targets(|target| Command::UseAbility { who, ability, target })
    }

    pub(super) fn plan_ability(
        &self,
        user: &Actor,
        ability: usize,
        target: ActorId,
    ) -> Result<ActionPreview, Refusal> {
        let effect = user.usable(ability)?;
        let target = self.actor(target).filter(|it| is_fit_target(user, effect, it));
        let target = target.ok_or(Refusal::WrongTarget)?;
        let plan = self.approach(user, false, |from| self.can_aim(user, from, effect, target));
        let plan = plan.map_err(|_| self.out_of_reach(user, target, Refusal::OutOfReach))?;
        let from = plan.path.last().copied().unwrap_or(user.cell);
        let cells = self.cells_of(user, from, effect, target);
        require(!cells.is_empty(), Refusal::NothingThere)?;
        let odds = match effect {
            AbilityEffect::Cast(_, effects) if target.id != user.id => {
                effects.iter().find_map(|&it| self.effect_odds(user, from, it, target))
            }
            _ => None,
        };
        Ok(ActionPreview { odds, cells, ..plan })
    }

    /// Whether `user` could aim `effect` at a fit `target` from `from`.
    pub(super) fn can_aim(
        &self,
        user: &Actor,
        from: Cell,
        effect: &AbilityEffect,
        target: &Actor,
    ) -> bool {
        effect.range().filter(|_| target.id != user.id).is_none_or(|range| {
            is_within(from, target.cell, range)
                && !target.hides_from(user, from)
                && is_line_open(self.level.grid(), from, target.cell)
        })
    }

    /// The cells that `effect` would cover, or in which it would summon.
    fn cells_of(
        &self,
        user: &Actor,
        from: Cell,
        effect: &AbilityEffect,
        target: &Actor,
    ) -> Vec<Cell> {
        match *effect {
            AbilityEffect::Summon(_, count) => self.summoning_cells(user, count),
            AbilityEffect::Cast(shape, _) => {
                let at = if target.id == user.id { from } else { target.cell };
                let mut cells = self.covered(AimedShape { shape, from, at });
                cells.retain(|&cell| cell != from || !effect.is_hostile());
                cells
            }
        }
    }

    pub(super) fn use_ability(&mut self, who: ActorId, index: usize, target: ActorId) {
        let (user, aimed_at) = (self.at(who), self.at(target));
        let Some(ability) = user.abilities().nth(index).cloned() else { return };
        let Some(effect) = ability.active().filter(|_| user.is_standing()) else { return };
        let (cells, cell) = (self.cells_of(user, user.cell, effect, aimed_at), aimed_at.cell);
        if !user.is_free(effect) {
            self.spend_action(who);
        }
        let readiness = match ability {
            Ability::Every { rounds, .. } => Readiness::In(rounds),
            _ => Readiness::Spent,
        };
        self.at_mut(who).cooldowns.insert(index, readiness);
        self.at_mut(who).face(cell);
        if ability.warning() > 0 {
            return self.announce(who, index, cells, ability.warning());
        }
        let is_on_other = who != target && matches!(effect, AbilityEffect::Cast(Shape::One(_), _));
        let on =
            if is_on_other { format!(" on {}", self.at(target).title()) } else { String::new() };
        let title = self.at(who).ability_title(index);
        self.say_of(who, Tone::Plain, format!("uses {title}{on}"));
        self.release(who, title, effect, cells, false);
    }

    /// Lets `effect` work on `cells`. If it `hits_friends`, a hostile one spares only its user.
    pub(super) fn release(
        &mut self,
        who: ActorId,
        title: String,
        effect: &AbilityEffect,
        cells: Vec<Cell>,
        hits_friends: bool,
    ) {
        let user = self.at(who);
        let is_touched = |it: &&Actor| match effect.is_hostile() {
            true if hits_friends => it.id != who && it.is_standing() && it.conditions.veil == 0,
            true => user.may_attack(it),
            false => user.is_friend_of(it),
        };
        let touched = self.actors().filter(is_touched).filter(|it| cells.contains(&it.cell));
        let touched = Vec::from_iter(touched.map(|it| it.id));
        let used = Event::AbilityUsed { who, title, effect: effect.clone(), cells: cells.clone() };
        self.events.push(used);
        match effect {
            AbilityEffect::Summon(name, _) => self.summon(who, name, &cells),
            AbilityEffect::Cast(_, effects) => {
                if touched.is_empty() && hits_friends {
                    self.say_of(who, Tone::Good, "hits nobody");
                }
                // One use is one attack, however many it strikes.
                let before = self.at(who).conditions;
                for id in touched {
                    effects.iter().for_each(|&it| self.apply_effect(who, it, id));
                }
                if effects.iter().any(|it| it.is_blow()) {
                    self.at_mut(who).spend_conditions(before);
                }
            }
        }
    }

    /// Sets off the abilities that answer the falls so far, and those that follow from them.
    pub(super) fn react(&mut self) {
        while let Some((who, index)) = self.reactions.pop_front() {
            let user = self.at(who);
            let effect = match user.abilities().nth(index) {
                Some(Ability::OnDeath(effect)) => effect.clone(),
                Some(Ability::OnKill(effect)) if user.is_standing() => effect.clone(),
                _ => continue,
            };
            let targets = self.actors().filter(|it| {
                is_fit_target(user, &effect, it) && self.can_aim(user, user.cell, &effect, it)
            });
            let nearest = targets.min_by_key(|it| super::board::distance(it.cell, user.cell));
            if let Some(target) = nearest {
                let cells = self.cells_of(user, user.cell, &effect, target);
                self.release(who, user.ability_title(index), &effect, cells, false);
            }
        }
    }
}

/// Whether `effect` can be aimed at `target`, were it near enough.
pub(super) fn is_fit_target(user: &Actor, effect: &AbilityEffect, target: &Actor) -> bool {
    match effect.range() {
        None => target.id == user.id,
        Some(_) if effect.is_hostile() => user.may_attack(target),
        Some(_) => user.is_friend_of(target),
    }
}
