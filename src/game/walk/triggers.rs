//! Tells the rules what the hero does, and carries out what they ask.

use super::effects::{Hero, settle};
use super::state::{LevelState, State};
use super::{Event, Walk};
use crate::dungeon::Trigger;
use crate::game::Outcome;
use crate::grid::{Cell, Destination};
use crate::world::{Effect, ElementId, FactView, Interaction, Runner, Speech, Touch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health {
    pub left: u32,
    pub most: u32,
}

impl Walk {
    /// The hero's health, if it is hurt or something on this level can hurt it.
    pub fn health(&self) -> Option<Health> {
        let (most, wounds) = (self.setup.config.health(), self.state.adventure.wounds);
        let is_dangerous = self.loaded.is_dangerous && self.setup.config.danger.is_some();
        (wounds > 0 || is_dangerous).then_some(Health { left: most - wounds, most })
    }

    /// The line of dialogue that waits for [`Command::Answer`](super::Command::Answer). All stands
    /// still meanwhile. If the line has ended the game, it is still here.
    pub fn speech(&self) -> Option<Speech> {
        self.rules().speech(&self.loaded.level)
    }

    /// Whether the hero's level has rules, or the walk has goals.
    pub fn is_adventure(&self) -> bool {
        !self.dungeon().rules().is_empty() || !self.goal_books.is_empty()
    }

    pub(super) fn rules(&self) -> FactView<'_> {
        self.state.adventure.rules.view(&self.loaded.book, self.state.level, &self.state.keys)
    }

    /// Whether nothing moves, since the game is over or someone waits for an answer.
    pub(super) fn is_held(&self) -> bool {
        self.state.adventure.outcome.is_some() || self.state.adventure.rules.is_talking()
    }

    pub(super) fn answer(&mut self, choice: Option<usize>) {
        self.run_rules(|it| _ = it.answer(choice));
        self.settle();
    }

    /// Play has come to the hero's level, for the first time or again.
    pub(super) fn start_level(&mut self) {
        self.list_goals();
        self.start_mobs();
        self.run_rules(|it| it.start());
    }

    /// The hero has come to `cell`, by a step or otherwise.
    pub(super) fn arrive(&mut self, cell: Cell) {
        if self.setup.config.danger.is_none() && self.loaded.book.is_empty() {
            return self.interact(|it| it.enter(cell));
        }
        let from = self.state.adventure.standing.replace(cell);
        if from != Some(cell) {
            self.interact(|it| {
                it.enter(cell);
                it.spring_traps(cell);
            });
            self.run_rules(|it| {
                from.into_iter().for_each(|from| it.press_plates(from, false));
                it.press_plates(cell, true);
                it.moved(from, Some(cell));
            });
        }
    }

    /// Lets the hero `act` on the level, and tells the rules, the searches and the view.
    pub(super) fn interact(&mut self, act: impl FnOnce(&mut Interaction)) {
        let State { keys, level, levels, .. } = &mut self.state;
        let LevelState { changes, .. } = levels.entry(*level).or_default();
        let (before, mut touches, events) = (changes.len(), Vec::new(), &mut self.events);
        act(&mut Interaction {
            level: &mut self.loaded.level,
            keys,
            changes,
            events,
            touches: &mut touches,
        });
        if changes.len() > before {
            self.loaded.update_searches(&changes[before..], keys);
            self.view_is_stale = true;
        }
        for touch in touches {
            match touch {
                Touch::Opened(id) => self.run_rules(|it| it.opened(id)),
                Touch::Taken(id) => self.run_rules(|it| it.taken(id)),
                Touch::Used(id) => self.run_rules(|it| it.use_element(id)),
                Touch::Sprang(id) => self.spring(id),
            }
        }
    }

    fn spring(&mut self, id: ElementId) {
        let level = self.designed(self.state.level).filter(|_| self.setup.config.danger.is_some());
        let Some((level, trap)) =
            level.and_then(|it| Some((it, it.grid().element(id.designed())?.clone())))
        else {
            return;
        };
        let damage = self.setup.config.damage(level.fields_of(&trap));
        self.effects.push(Effect::Hurt(damage));
        self.events.push(Event::TrapSprung { cell: id.cell, trap: trap.kind().clone() });
    }

    pub(super) fn run_rules(&mut self, run: impl FnOnce(&mut Runner)) {
        let (now, state, loaded) = (self.level_ticks(), &mut self.state, &mut self.loaded);
        let mut runner = Runner::new(
            &loaded.book,
            &mut state.adventure.rules,
            &mut loaded.level,
            &mut state.keys,
            now,
            &mut self.events,
            &mut self.effects,
        );
        runner.level_id = state.level;
        run(&mut runner);
        if runner.has_changed {
            loaded.update_searches(&[], &state.keys);
            self.view_is_stale = true;
        }
    }

    /// Carries out what rules and traps have asked for, and all that follows from it.
    pub(super) fn settle(&mut self) {
        settle(self);
        self.tick_off_goals();
        if self.is_held() {
            self.state.hero.stop();
        }
    }
}

impl Hero for Walk {
    fn effects(&mut self) -> &mut Vec<Effect> {
        &mut self.effects
    }

    fn fire(&mut self, trigger: Trigger) {
        self.run_rules(|it| it.fire(trigger));
    }

    fn most_health(&self) -> u32 {
        self.setup.config.health()
    }

    fn wounds(&mut self) -> u32 {
        self.state.adventure.wounds
    }

    fn set_wounds(&mut self, new: u32) {
        let old = std::mem::replace(&mut self.state.adventure.wounds, new);
        self.events.extend((new > old).then(|| Event::Hurt { amount: new - old }));
        self.events.extend((new < old).then(|| Event::Healed { amount: old - new }));
    }

    fn teleport(&mut self, name: &str) {
        let Some((cell, front)) = self.loaded.book.spot(name) else { return };
        let landing = self.loaded.walking.borrow().validator().landing(self.grid(), cell, front);
        if let Some(to) = landing {
            self.events.push(Event::Teleported { from: self.state.hero.position.cell(), to });
            self.put_hero(to);
        }
    }

    fn go_to(&mut self, destination: Destination) -> bool {
        let level = self.state.level;
        if let Some(cell) = self.landing_of(&destination) {
            self.events.push(Event::StairsTaken { destination });
            self.put_hero(cell);
        }
        self.state.level != level
    }

    fn spawn(&mut self, spawner: ElementId) {
        self.spawn_mob(spawner);
    }

    fn end(&mut self, outcome: Outcome) {
        self.state.adventure.outcome.get_or_insert(outcome);
    }

    fn report_chain(&mut self) {
        self.events.push(Event::RulesStopped);
    }
}
