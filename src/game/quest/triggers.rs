//! Tells the rules what happens in a quest, and shows what they change.

use serde::{Deserialize, Serialize};

use super::features::{FeatureKind, Knowledge};
use super::{ActorId, Event, Quest, Team, Tone};
use crate::dungeon::Trigger;
use crate::grid::{Cell, Changes, Grid, Trait};
use crate::world::{
    self, BARRED, ElementId, Fact, FactReader, FactView, LevelId, Runner, Speech, TICKS_PER_SECOND,
};

/// To the rules' timers, a round is a second.
const TICKS_PER_ROUND: u64 = TICKS_PER_SECOND as u64;
/// No one command lets more rounds pass than this.
const MOST_ROUNDS_AT_ONCE: u64 = 8;

/// Who is in a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Talk {
    /// Whoever set it off, if anyone did.
    pub who: Option<ActorId>,
    /// The tick at which its present line came up.
    pub since: u64,
}

impl Quest {
    /// The line of dialogue that waits for [`Command::Answer`](super::Command::Answer). Nothing else
    /// is done meanwhile.
    pub fn speech(&self) -> Option<Speech> {
        self.facts().speech(&self.level)
    }

    /// The levers, the people and all else in `cell` that there is to use, but for doors.
    pub fn controls_at(&self, cell: Cell) -> Vec<ElementId> {
        let elements = self.level.grid().elements_at(cell).filter(|it| !it.1.has(Trait::Door));
        let ids = elements.filter_map(|(place, _)| self.level.anchor_at(place));
        ids.filter(|&id| self.layout.book.can_use(&self.level, id)).collect()
    }

    pub(super) fn facts(&self) -> FactView<'_> {
        self.state.rules.view(&self.layout.book, LevelId::default(), &self.state.keys)
    }

    /// Whether rules have an element off the map now.
    pub(super) fn is_absent(&self, id: ElementId) -> bool {
        self.layout.book.can_hide(id) && !self.facts().get(Fact::Shown(id))
    }

    /// Makes the map as the rules have left it, in a quest that has only been set up.
    pub(super) fn apply_rules(&mut self) {
        let before = self.level.grid().clone();
        self.layout.book.bar_doors(&mut self.level);
        self.state.rules.apply(&self.layout.book, LevelId::default(), &mut self.level);
        self.follow_secret_doors();
        self.follow_map(&before);
    }

    /// Runs rules that `who` has set off, if anyone has. What they ask for waits for
    /// [`settle`](Self::settle).
    pub(super) fn run_rules(&mut self, who: Option<ActorId>, run: impl FnOnce(&mut Runner)) {
        let (mut events, mut effects) = (Vec::new(), Vec::new());
        let (state, before) = (&mut self.state, self.level.grid().clone());
        let mut runner = Runner::new(
            &self.layout.book,
            &mut state.rules,
            &mut self.level,
            &mut state.keys,
            state.clock,
            &mut events,
            &mut effects,
        );
        run(&mut runner);
        let has_changed = runner.has_changed;
        let talk = state.talk.unwrap_or(Talk { who, since: state.ticks });
        state.talk = state.rules.is_talking().then_some(talk);
        self.effects.extend(effects.into_iter().map(|effect| (who, effect)));
        events.into_iter().for_each(|event| self.report(event));
        if has_changed {
            self.follow_secret_doors();
            self.follow_map(&before);
            self.put_back_prizes();
            self.events.push(Event::MapChanged);
            self.party_looks();
            self.notice();
        }
    }

    /// Keeps the secret doors that a search has found shut, if they are ones that rules move.
    pub(super) fn bar_found_doors(&mut self) {
        let before = self.level.grid().clone();
        self.follow_secret_doors();
        self.follow_map(&before);
    }

    fn follow_map(&mut self, before: &Grid) {
        if let Changes::Cells(cells) = self.level.grid().changes_since(before) {
            cells.into_iter().for_each(|cell| self.map_changed(cell));
        }
    }

    /// A secret door that a rule opens is found by that.
    fn follow_secret_doors(&mut self) {
        let layout = self.layout.clone();
        let is_ruled = |id| layout.book.is_barred(id);
        for (index, secret) in layout.features.iter().enumerate() {
            if secret.kind != FeatureKind::Secret || !is_ruled(secret.anchor) {
                continue;
            }
            let is_open = self.facts().get(Fact::Open(secret.anchor));
            if is_open || self.state.features[index] == Knowledge::Known {
                self.state.features[index] = Knowledge::Known;
                secret.show(&mut self.level, Knowledge::Known);
                self.level.alter(secret.id, |door| {
                    door.with_open(is_open).with_properties(|all| all.lock = Some(BARRED.into()))
                });
                self.state.rules.apply_to(
                    &layout.book,
                    LevelId::default(),
                    &mut self.level,
                    secret.id,
                );
            }
        }
    }

    /// What was taken, and a rule has shown again, is there to be found.
    fn put_back_prizes(&mut self) {
        let book = &self.layout.book;
        let back = self.features_that(Knowledge::Spent, |it| {
            matches!(it.kind, FeatureKind::Prize | FeatureKind::Cache) && book.can_hide(it.id)
        });
        back.into_iter().for_each(|index| self.learn(index, Knowledge::Hidden));
    }

    /// Hands an event of the rules on, and logs it.
    pub(super) fn report(&mut self, event: world::Event) {
        use world::Event::*;
        let catalog = self.level.dungeon().catalog();
        let line = match &event {
            Said { text } => Some((Tone::Story, text.clone())),
            Spoken { figure, text } => {
                Some((Tone::Story, format!("{}: {text}", catalog.title_of(figure))))
            }
            KeyTaken { key } => Some((Tone::Good, format!("The party now has \"{key}\"."))),
            KeyLost { key } => Some((Tone::Plain, format!("The party parts with \"{key}\"."))),
            RulesStopped => Some((Tone::Bad, world::RULES_STOPPED.into())),
            Switched { id, is_open } if self.layout.book.is_barred(*id) => {
                let door = if self.has_seen(id.cell) { "A door" } else { "Somewhere, a door" };
                Some((
                    Tone::Plain,
                    format!("{door} {}.", if *is_open { "opens" } else { "closes" }),
                ))
            }
            _ => None,
        };
        self.events.push(Event::Rule(event));
        line.into_iter().for_each(|(tone, text)| self.say(tone, text));
    }

    pub(super) fn answer(&mut self, choice: Option<usize>) {
        let (Some(talk), Some(speech)) = (self.state.talk.take(), self.speech()) else { return };
        let speaker = if speech.speaker.is_empty() { String::new() } else { speech.speaker + ": " };
        self.say(Tone::Story, speaker + &speech.text);
        for offer in speech.choices.into_iter().filter(|it| Some(it.answer) == choice) {
            self.say(Tone::Plain, format!("You: {}", offer.text));
        }
        self.run_rules(talk.who, |it| _ = it.answer(choice));
    }

    /// One of the party has gone from one cell to another, or come from or gone to nowhere.
    pub(super) fn member_moved(&mut self, who: ActorId, from: Option<Cell>, to: Option<Cell>) {
        if from.iter().chain(&to).any(|&cell| !self.layout.book.zones_at(cell).is_empty()) {
            self.run_rules(Some(who), |it| it.moved(from, to));
        }
    }

    /// Shows the plates that the party stands on as pressed, and those `left` by it as not.
    pub(super) fn press_plates(&mut self, left: &[Cell]) {
        let trodden = Vec::from_iter(self.party_members().map(|it| it.cell));
        self.run_rules(None, |it| {
            left.iter().for_each(|&cell| it.press_plates(cell, trodden.contains(&cell)));
            trodden.iter().for_each(|&cell| it.press_plates(cell, true));
        });
    }

    /// `who` has fallen, maybe `by` someone's hand.
    pub(super) fn fire_death_triggers(&mut self, who: ActorId, by: Option<ActorId>) {
        let (actor, layout) = (self.at(who), self.layout.clone());
        let (team, cell, kind) = (actor.team, actor.cell, actor.sheet.creature.look.clone());
        let name = actor.origin.and_then(|id| layout.book.name(id));
        let subject = if team == Team::Monster { by } else { Some(who) };
        let triggers = name.map(|name| Trigger::Died(name.to_owned())).into_iter();
        let triggers = triggers.chain([Trigger::KindDied(kind)]);
        if team != Team::Monster {
            self.member_moved(who, Some(cell), None);
        }
        for trigger in triggers.chain((team == Team::Hero).then_some(Trigger::HeroDied)) {
            self.run_rules(subject, |it| it.fire(trigger));
        }
    }

    /// Runs the timers for the rounds that have begun, and sees what follows.
    pub(super) fn pass_time(&mut self) {
        let now = u64::from(self.state.round.saturating_sub(1)) * TICKS_PER_ROUND;
        if self.layout.book.is_empty() || self.state.clock >= now {
            return;
        }
        let earliest = now.saturating_sub(MOST_ROUNDS_AT_ONCE * TICKS_PER_ROUND);
        for clock in self.state.clock.max(earliest) + 1..=now {
            self.state.clock = clock;
            if self.state.outcome.is_none() {
                self.run_rules(None, |it| it.tick());
                self.settle();
            }
        }
        self.review_tasks();
        self.check_outcome();
    }
}
