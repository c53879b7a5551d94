//! What the rules' effects do: to whoever set them off, or else to the whole party.

use super::start::MAX_FIGURES;
use super::{Actor, ActorId, CharacterSheet, Event, Quest, Refusal, Status, Team, Tone};
use crate::game::Outcome;
use crate::grid::{Destination, Direction};
use crate::world::{self, Effect, ElementId, MAX_CHAIN};

impl Quest {
    /// Carries out the effects that are waiting, and those that follow from them.
    pub(super) fn settle(&mut self) {
        self.react();
        let mut left = self.effects.len() + MAX_CHAIN;
        while let Some((who, effect)) = self.effects.pop_front() {
            if self.state.outcome.is_some() {
                continue;
            }
            // Only these set off more rules.
            if matches!(effect, Effect::Teleport(_) | Effect::GoToLevel(_) | Effect::Hurt(_)) {
                if left == 0 {
                    self.effects.clear();
                    return self.report(world::Event::RulesStopped);
                }
                left -= 1;
            }
            self.carry_out(who, effect);
            self.react();
        }
    }

    fn carry_out(&mut self, who: Option<ActorId>, effect: Effect) {
        let subjects = who.map_or_else(|| self.party_ids(), |who| vec![who]);
        let standing =
            Vec::from_iter(subjects.iter().copied().filter(|&id| self.at(id).is_standing()));
        match effect {
            Effect::Win => self.end(Outcome::Won),
            Effect::Lose => self.end(Outcome::Lost),
            Effect::Spawn(spawner) => self.spawn_from(spawner),
            Effect::Show { id, is_shown } => self.show_figure(id, is_shown),
            Effect::Hurt(wounds) => {
                standing.into_iter().for_each(|id| self.wound(id, wounds, None))
            }
            Effect::Heal(most) => subjects.into_iter().for_each(|id| self.restore_body(id, most)),
            Effect::Teleport(name)
            | Effect::GoToLevel(Destination { file: None, marker: Some(name) }) => {
                if let Some(spot) = self.layout.book.spot(&name) {
                    self.teleport(&standing, spot);
                }
            }
            Effect::GoToLevel(Destination { file: None, .. }) => {
                self.teleport(&standing, (self.layout.entrance, Direction::default()));
            }
            Effect::GoToLevel(_) if !self.may_leave() => {
                self.say(Tone::Plain, Refusal::Unfinished.to_string())
            }
            Effect::GoToLevel(_) => standing.into_iter().for_each(|id| self.leave(id)),
        }
    }

    /// Heals `who`. A hero who has fallen gets up again.
    fn restore_body(&mut self, who: ActorId, most: u32) {
        if self.at(who).status == Status::Fallen && most > 0 {
            let Some(cell) = self.free_cell_near(self.at(who).cell, who) else { return };
            let hero = self.at_mut(who);
            (hero.cell, hero.status) = (cell, Status::Standing);
            self.end_turn(who);
            self.events.push(Event::Appeared { who, cell });
            self.look(who);
        }
        if self.at(who).is_standing() {
            self.heal(who, most);
        }
    }

    /// A new monster waits at the spawner until it is seen.
    fn spawn_from(&mut self, spawner: ElementId) {
        let creature =
            self.layout.spawners.iter().find(|it| it.0.id == spawner).map(|it| it.1.clone());
        let id = self.state.actors.len();
        let Some(creature) = creature.filter(|_| id < 2 * MAX_FIGURES) else { return };
        let sheet = CharacterSheet::new(creature);
        let monster = Actor::new(id, Team::Monster, sheet, spawner.cell, Direction::South);
        self.state.actors.push(Actor { origin: Some(spawner), ..monster });
        self.wake();
    }

    /// Has the spawners that need no rule send their monsters.
    pub(super) fn spawn_first(&mut self) {
        let layout = self.layout.clone();
        layout.spawners.iter().filter(|it| it.0.at_start).for_each(|it| self.spawn_from(it.0.id));
    }

    fn show_figure(&mut self, id: ElementId, is_shown: bool) {
        let figure =
            self.state.actors.iter_mut().find(|it| it.origin == Some(id) && it.is_on_board());
        match figure {
            Some(figure) if !is_shown => {
                (figure.status, figure.is_done, figure.intent) = (Status::Hidden, true, None);
                let who = figure.id;
                self.events.push(Event::Left(who));
                self.say_of(who, Tone::Plain, "vanishes");
            }
            _ => self.wake(),
        }
    }

    /// Whether rules have `actor` off the map now.
    pub(super) fn is_kept_hidden(&self, actor: &Actor) -> bool {
        let is_figure = |id: &ElementId| !self.layout.spawners.iter().any(|it| it.0.id == *id);
        actor.origin.filter(is_figure).is_some_and(|id| self.is_absent(id))
    }
}
