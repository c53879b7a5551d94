//! Tells the rules what happens in a game.

use super::state::MobState;
use super::{Defense, Event, Refusal};
use crate::dungeon::Trigger;
use crate::game::rules::require;
use crate::grid::{Cell, Changes, Grid, Place};
use crate::world::{self, Effect, ElementId, FactView, LevelId, MAX_CHAIN, Runner, Speech};

impl Defense {
    /// The line of dialogue that waits for [`Command::Answer`](super::Command::Answer). The game
    /// goes on meanwhile, so a screen holds its clock.
    pub fn speech(&self) -> Option<Speech> {
        self.rules().speech(&self.level)
    }

    /// The element at `place`, if it is a lever, someone to speak to, or anything else whose use a
    /// rule waits for.
    pub fn usable_at(&self, place: Place) -> Option<ElementId> {
        self.level.anchor(self.level.id(place)?).filter(|&id| self.book.can_use(&self.level, id))
    }

    /// All on the map that rules wait to be used or moved.
    pub fn controls(&self) -> impl Iterator<Item = ElementId> {
        self.book.elements().map(|it| it.0).filter(|&id| self.book.can_use(&self.level, id))
    }

    pub(super) fn rules(&self) -> FactView<'_> {
        self.state.rules.view(&self.book, LevelId::default(), &self.state.keys)
    }

    pub(super) fn check_use(&self, id: ElementId) -> Result<(), Refusal> {
        require(!self.state.rules.is_talking(), Refusal::Talking)?;
        require(
            self.level.place(id).and_then(|it| self.usable_at(it)) == Some(id),
            Refusal::NothingToUse,
        )
    }

    /// Refuses a lever that would lengthen the way of a mob that has strayed. It tries it on a copy.
    pub(super) fn check_detours_of_use(&self, id: ElementId) -> Result<(), Refusal> {
        let strays =
            Vec::from_iter(self.state.mobs.iter().filter(|it| self.courses.has_strayed(it)));
        if strays.is_empty() || !self.courses.can_change() {
            return Ok(());
        }
        let mut trial = self.clone();
        trial.run_rules(None, |it| it.use_element(id));
        let left =
            |game: &Self, mob: &MobState| game.courses.all[mob.course].distance_left(mob).cost;
        let is_longer = |mob: &MobState| left(&trial, mob) > left(self, mob);
        require(!strays.into_iter().any(is_longer), Refusal::TurnsMobsBack)
    }

    /// Brings on the fighters and runs the rules, for the start of a game that has only been set up.
    pub(super) fn begin(&mut self) {
        self.place_hero();
        let towers = Vec::from_iter(self.state.towers.iter().map(|tower| tower.cell));
        towers.into_iter().for_each(|cell| self.refill_soldiers(cell));
        self.post_soldiers();
        let first =
            Vec::from_iter(self.spawn_points.iter().filter(|it| it.at_start).map(|it| it.id));
        first.into_iter().for_each(|id| self.spawn_from(id));
        self.run_rules(None, |it| it.start());
        self.settle();
    }

    /// Runs rules that `mob` has set off, if any has. What they ask for waits for [`Self::settle`].
    pub(super) fn run_rules(&mut self, mob: Option<u32>, run: impl FnOnce(&mut Runner)) {
        let (mut events, mut effects) = (Vec::new(), Vec::<Effect>::new());
        let (state, before) = (&mut self.state, self.level.grid().clone());
        let mut runner = Runner::new(
            &self.book,
            &mut state.rules,
            &mut self.level,
            &mut state.keys,
            state.ticks,
            &mut events,
            &mut effects,
        );
        run(&mut runner);
        let has_changed = runner.has_changed;
        self.events.extend(events.into_iter().map(Event::Rule));
        self.effects.extend(effects.into_iter().map(|effect| (mob, effect)));
        if has_changed {
            self.follow_map(&before);
        }
    }

    /// Lets mobs and towers know of what has changed on the map since it was as `before`.
    pub(super) fn follow_map(&mut self, before: &Grid) {
        let Changes::Cells(cells) = self.level.grid().changes_since(before) else { return };
        if cells.is_empty() || !self.courses.can_change() {
            return;
        }
        self.courses.follow(self.level.grid(), &self.state.mobs);
        for mob in &mut self.state.mobs {
            mob.reconsider(&self.courses.all[mob.course]);
        }
        self.refresh_cover_near(&cells);
        self.post_soldiers();
        self.events.push(Event::Rerouted);
    }

    /// `mob` has gone from one cell to another, or come from or gone to nowhere. Flyers set nothing off.
    pub(super) fn mob_moved(&mut self, mob: &MobState, from: Option<Cell>, to: Option<Cell>) {
        let is_watched = |cell: &Cell| !self.book.zones_at(*cell).is_empty();
        if self.config.mobs[mob.mob_type].flies
            || from == to
            || !from.iter().chain(&to).any(is_watched)
        {
            return;
        }
        let plates =
            Vec::from_iter(from.iter().chain(&to).map(|&cell| (cell, self.is_trodden(cell))));
        self.run_rules(Some(mob.id), |it| {
            plates.into_iter().for_each(|(cell, is_pressed)| it.press_plates(cell, is_pressed));
            it.moved(from, to);
        });
    }

    pub(super) fn is_trodden(&self, cell: Cell) -> bool {
        let walks = |mob: &MobState| mob.health > 0 && !self.config.mobs[mob.mob_type].flies;
        self.state.mobs.iter().any(|mob| mob.from == cell && walks(mob))
    }

    /// `wave` counts from 0.
    pub(super) fn fire_for_wave(&mut self, wave: usize, trigger: fn(u32) -> Trigger) {
        for number in [wave as u32 + 1, 0] {
            self.run_rules(None, |it| it.fire(trigger(number)));
        }
    }

    /// Runs the timers, and the rules for each wave whose last mob is gone.
    pub(super) fn pass_time(&mut self) {
        self.run_rules(None, |it| it.tick());
        self.settle();
        for wave in 0..self.state.waves_started {
            let is_of_wave =
                |mob: &MobState| mob.wave == wave && self.spawner_of(mob.course).is_none();
            if !self.state.waves_ended.contains(&wave)
                && !self.state.spawners.iter().any(|it| it.wave == wave)
                && !self.state.mobs.iter().any(is_of_wave)
            {
                self.state.waves_ended.insert(wave);
                self.fire_for_wave(wave, Trigger::WaveEnded);
                self.settle();
            }
        }
    }

    /// Carries out what rules have asked for, and takes the dead off the map, with all that follows.
    pub(super) fn settle(&mut self) {
        for _ in 0..MAX_CHAIN {
            self.carry_out_effects();
            self.act_on_deaths();
            let gone = Vec::from_iter(self.state.mobs.extract_if(.., |mob| mob.health == 0));
            if gone.is_empty() {
                return;
            }
            gone.iter().for_each(|mob| self.mob_gone(mob));
        }
        self.effects.clear();
        self.events.push(Event::Rule(world::Event::RulesStopped));
    }

    fn mob_gone(&mut self, mob: &MobState) {
        self.mob_moved(mob, Some(mob.from), None);
        if self
            .events
            .iter()
            .any(|it| matches!(it, Event::Leaked { mob: it, .. } if it.id.0 == mob.id))
        {
            return;
        }
        let spawner = self.spawner_of(mob.course).and_then(|id| self.book.name(id));
        let definition = &self.config.mobs[mob.mob_type];
        let mut kinds = vec![definition.look.to_lowercase(), definition.name.to_lowercase()];
        kinds.dedup();
        let died = spawner.map(|name| Trigger::Died(name.to_owned()));
        for trigger in died.into_iter().chain(kinds.into_iter().map(Trigger::KindDied)) {
            self.run_rules(None, |it| it.fire(trigger));
        }
    }
}
