//! Runs rules in a real game: on its level, its keys and its state.

use std::collections::BTreeSet;

use super::state::LevelRules;
use super::{Conversation, Effect, Fact, FactReader, Facts, Interpreter, RuleState, Rulebook};
use crate::dungeon::{Action, Trigger};
use crate::grid::{Cell, Trait};
use crate::world::{ElementId, Event, Keys, Level, LevelId, interval_ticks};

/// A game makes one whenever it has something to tell. It costs nothing to make.
pub(crate) struct Runner<'a> {
    /// It is left at its default in a game of one level.
    pub level_id: LevelId,
    /// Whether the level's grid or the keys may have changed, so that searches must catch up.
    pub has_changed: bool,
    book: &'a Rulebook,
    state: &'a mut RuleState,
    level: &'a mut Level,
    keys: &'a mut Keys,
    now: u64,
    events: &'a mut Vec<Event>,
    effects: &'a mut Vec<Effect>,
}

impl<'a> Runner<'a> {
    /// Timers run by `now`, which is the ticks that have passed on this level.
    pub fn new(
        book: &'a Rulebook,
        state: &'a mut RuleState,
        level: &'a mut Level,
        keys: &'a mut Keys,
        now: u64,
        events: &'a mut Vec<Event>,
        effects: &'a mut Vec<Effect>,
    ) -> Self {
        let (level_id, has_changed) = Default::default();
        Self { level_id, has_changed, book, state, level, keys, now, events, effects }
    }

    pub fn fire(&mut self, trigger: Trigger) {
        Interpreter::new(self.book, self).fire(trigger);
    }

    /// Play has come to this level. Only the first time counts.
    pub fn start(&mut self) {
        if self.book.waits_for(&Trigger::Started)
            && !std::mem::replace(&mut self.own().has_started, true)
        {
            self.fire(Trigger::Started);
        }
    }

    /// Runs the timers that are due now. It is called once for each tick from 1.
    pub fn tick(&mut self) {
        let (book, now) = (self.book, self.now);
        let timers = self.state.levels.get(&self.level_id).into_iter().flat_map(|it| &it.timers);
        for name in Vec::from_iter(timers.filter(|it| *it.1 <= now).map(|it| it.0.clone())) {
            // An earlier one may have stopped it, or started it again.
            if self.own().timers.get(&name).is_some_and(|&due| due <= now) {
                self.own().timers.remove(&name);
                self.fire(Trigger::Timer(name));
            }
        }
        for &interval in &book.intervals {
            if now.is_multiple_of(interval_ticks(interval)) {
                self.fire(Trigger::Every(interval));
            }
        }
    }

    /// Someone pulls a lever, speaks to a figure or uses anything else. It must be the anchor.
    pub fn use_element(&mut self, id: ElementId) {
        let element = self.level.element(id).or(self.book.designed(id)).cloned();
        let Some(element) = element else { return };
        self.state.partner = Some(id);
        Interpreter::new(self.book, self).use_element(id, element.has(Trait::Switch));
        if !self.state.is_talking() {
            self.state.partner = None;
            let text = element.properties().text.clone().filter(|_| element.has(Trait::Figure));
            let figure = element.kind().clone();
            self.events.extend(text.map(|text| Event::Spoken { figure, text }));
        }
    }

    /// Someone has opened a door or a chest by hand. It must be the anchor.
    pub fn opened(&mut self, id: ElementId) {
        if self.book.designed(id).is_some() {
            Interpreter::new(self.book, self).opened(id);
        }
    }

    /// Someone has picked an element up. It must be the anchor.
    pub fn taken(&mut self, id: ElementId) {
        if self.book.designed(id).is_some() {
            Interpreter::new(self.book, self).taken(id);
        }
    }

    /// Someone goes from one cell to another, or comes from or goes to nowhere.
    pub fn moved(&mut self, from: Option<Cell>, to: Option<Cell>) {
        Interpreter::new(self.book, self).moved(from, to);
    }

    /// Shows the plates in `cell` as pressed, or not. No rule can tell.
    pub fn press_plates(&mut self, cell: Cell, is_pressed: bool) {
        let book = self.book;
        for id in book.zones_at(cell).iter().filter_map(|&zone| book.id(book.zone_name(zone))) {
            let opens = [Trait::Door, Trait::Container, Trait::Switch];
            let is_plain =
                book.designed(id).is_some_and(|it| !opens.iter().any(|&one| it.has(one)));
            if is_plain && !book.is_switched(id) {
                self.level.alter(id, |plate| plate.with_open(is_pressed));
            }
        }
    }

    /// The player answers the line that is waiting. It returns false if that is no answer to it.
    pub fn answer(&mut self, choice: Option<usize>) -> bool {
        let is_answer = Interpreter::new(self.book, self).answer(choice);
        self.state.partner = self.state.partner.filter(|_| self.state.is_talking());
        is_answer
    }

    /// Ends the conversation, since play leaves the level. Its line is told of as an event.
    pub fn end_conversation(&mut self) {
        let speech = self.state.view(self.book, self.level_id, self.keys).speech(self.level);
        self.events.extend(speech.map(|it| Event::Said { text: it.text }));
        (self.state.conversation, self.state.partner) = (None, None);
    }

    fn own(&mut self) -> &mut LevelRules {
        self.state.levels.entry(self.level_id).or_default()
    }
}

fn flip(set: &mut BTreeSet<ElementId>, id: ElementId) {
    if !set.remove(&id) {
        set.insert(id);
    }
}

impl FactReader for Runner<'_> {
    fn get(&mut self, fact: Fact) -> bool {
        match fact {
            // A lever that no rule names still moves.
            Fact::Open(id) if self.book.designed(id).is_none() => {
                self.level.element(id).is_some_and(|it| it.is_open())
            }
            _ => self.state.view(self.book, self.level_id, self.keys).get(fact),
        }
    }

    fn has_count(&mut self, counter: &str, least: u32) -> bool {
        self.state.view(self.book, self.level_id, self.keys).has_count(counter, least)
    }
}

impl Facts for Runner<'_> {
    const IS_WATCHED: bool = true;

    fn set(&mut self, fact: Fact, value: bool) {
        if self.get(fact) == value {
            return;
        }
        self.has_changed |= matches!(fact, Fact::Has(_) | Fact::Open(_) | Fact::Shown(_));
        match fact {
            Fact::Flag(name) if value => _ = self.state.flags.insert(name.to_owned()),
            Fact::Flag(name) => _ = self.state.flags.remove(name),
            Fact::Has(key) if value => {
                self.keys.add(key);
                self.events.push(Event::KeyTaken { key: key.to_owned() });
            }
            Fact::Has(key) => {
                self.keys.remove(key);
                self.events.push(Event::KeyLost { key: key.to_owned() });
            }
            Fact::Spent(rule) => _ = self.own().spent.insert(rule),
            Fact::Open(id) => {
                flip(&mut self.own().toggled, id);
                if self.level.element(id).is_some_and(|it| it.is_open() != value) {
                    self.events.push(Event::Switched { id, is_open: value });
                }
                self.level.alter(id, |it| it.with_open(value));
            }
            Fact::Shown(id) => {
                flip(&mut self.own().shown_otherwise, id);
                if !self.level.set_shown(id, value) {
                    let is_figure = self.book.designed(id).is_some_and(|it| it.has(Trait::Figure));
                    self.effects.extend(is_figure.then_some(Effect::Show { id, is_shown: value }));
                }
            }
        }
    }

    fn count(&mut self, counter: &str, by: i32) {
        let old = self.state.counters.remove(counter).unwrap_or(0);
        let new = old.saturating_add_signed(by).min(Action::MAX_COUNT);
        self.state.counters.extend((new > 0).then(|| (counter.to_owned(), new)));
    }

    fn set_timer(&mut self, name: &str, milliseconds: Option<u32>) {
        let due = milliseconds.map(|it| self.now + interval_ticks(it));
        self.own().timers.remove(name);
        self.own().timers.extend(due.map(|due| (name.to_owned(), due)));
    }

    fn present(&mut self, action: &Action) {
        match action {
            Action::Say(text) => self.events.push(Event::Said { text: text.clone() }),
            Action::Light(name) | Action::Douse(name) => {
                let (book, doused) = (self.book, matches!(action, Action::Douse(_)));
                let Some(id) = book.id(name) else { return };
                self.own().lit_otherwise.remove(&id);
                if book.designed(id).is_some_and(|it| it.properties().doused != doused) {
                    self.own().lit_otherwise.insert(id);
                }
                self.level.alter(id, |it| it.with_properties(|all| all.doused = doused));
            }
            _ => {}
        }
    }

    fn add_effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    fn conversation(&mut self) -> &mut Option<Conversation> {
        &mut self.state.conversation
    }

    fn report_loop(&mut self, _: Trigger) {
        self.events.push(Event::RulesStopped);
    }
}
