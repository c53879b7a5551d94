//! What rules and dialogues mean. The games and the proof both run this, each over its own facts.

use std::collections::VecDeque;

use super::{Conversation, Effect, Rulebook};
use crate::dungeon::{Action, Condition, Line, Trigger};
use crate::grid::Cell;
use crate::world::ElementId;

/// Something about a game in play that is true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact<'a> {
    Flag(&'a str),
    Has(&'a str),
    Open(ElementId),
    Shown(ElementId),
    /// Whether the rule with this index, which runs once, has run.
    Spent(usize),
}

pub(crate) trait FactReader {
    fn get(&mut self, fact: Fact) -> bool;

    fn has_count(&mut self, counter: &str, least: u32) -> bool;

    fn holds(&mut self, book: &Rulebook, condition: &Condition) -> bool {
        match condition {
            Condition::Flag(name) => self.get(Fact::Flag(name)),
            Condition::Has(name) => self.get(Fact::Has(name)),
            Condition::IsOpen(name) => book.id(name).is_some_and(|id| self.get(Fact::Open(id))),
            Condition::IsShown(name) => book.id(name).is_some_and(|id| self.get(Fact::Shown(id))),
            Condition::AtLeast(counter, least) => self.has_count(counter, *least),
            Condition::Not(inner) => !self.holds(book, inner),
            Condition::Any(all) => all.iter().any(|it| self.holds(book, it)),
        }
    }

    fn all_hold(&mut self, book: &Rulebook, conditions: &[Condition]) -> bool {
        conditions.iter().all(|it| self.holds(book, it))
    }

    /// Whether the player may answer `line` with a choice or, where none is on offer, with `None`.
    fn accepts(&mut self, book: &Rulebook, line: &Line, choice: Option<usize>) -> bool {
        match choice {
            Some(nth) => line.choices.get(nth).is_some_and(|it| self.all_hold(book, &it.only_if)),
            None => !line.choices.iter().any(|it| self.all_hold(book, &it.only_if)),
        }
    }
}

pub(crate) trait Facts: FactReader {
    /// Whether anyone sees the play. If not, rules that only show something are passed over.
    const IS_WATCHED: bool;

    fn set(&mut self, fact: Fact, value: bool);

    fn count(&mut self, counter: &str, by: i32);

    /// Starts a timer of so many milliseconds, or stops it.
    fn set_timer(&mut self, name: &str, milliseconds: Option<u32>);

    /// Does an action that only shows something.
    fn present(&mut self, action: &Action);

    fn add_effect(&mut self, effect: Effect);

    fn conversation(&mut self) -> &mut Option<Conversation>;

    /// Hears that rules were stopped at `trigger`, since they set each other off for ever.
    fn report_loop(&mut self, trigger: Trigger);
}

pub(crate) struct Interpreter<'a, F> {
    book: &'a Rulebook,
    facts: &'a mut F,
    waiting: VecDeque<Trigger>,
    /// The line from which to look for the next one to say, once no event is waiting.
    next_line: Option<Conversation>,
}

impl<'a, F: Facts> Interpreter<'a, F> {
    pub fn new(book: &'a Rulebook, facts: &'a mut F) -> Self {
        Self { book, facts, waiting: VecDeque::new(), next_line: None }
    }

    /// Runs the rules for `trigger`, and then those for the events that they cause.
    pub fn fire(&mut self, trigger: Trigger) {
        self.add(trigger);
        self.finish();
    }

    /// Someone uses an element, which must be an anchor.
    pub fn use_element(&mut self, id: ElementId, is_switch: bool) {
        if is_switch {
            let is_on = self.facts.get(Fact::Open(id));
            self.set_open(id, !is_on);
        }
        if let Some(name) = self.book.name(id) {
            self.waiting.push_front(Trigger::Used(name.to_owned()));
        }
        self.finish();
    }

    /// Someone has opened a door or a chest by hand.
    pub fn opened(&mut self, id: ElementId) {
        self.set_open(id, true);
        self.finish();
    }

    /// Someone has picked an element up.
    pub fn taken(&mut self, id: ElementId) {
        self.facts.set(Fact::Shown(id), false);
        self.book.name(id).into_iter().for_each(|name| self.fire(Trigger::Taken(name.to_owned())));
    }

    /// Someone goes from one cell to another, or comes from or goes to nowhere.
    pub fn moved(&mut self, from: Option<Cell>, to: Option<Cell>) {
        let book = self.book;
        let [old, new] = [from, to].map(|cell| cell.map_or(&[][..], |cell| book.zones_at(cell)));
        let left = old.iter().filter(|it| !new.contains(it)).map(|&it| (it, false));
        let entered = new.iter().filter(|it| !old.contains(it)).map(|&it| (it, true));
        for (zone, is_entered) in left.chain(entered) {
            let name = book.zone_name(zone);
            let hideable = book.id(name).filter(|&id| book.can_hide(id));
            if hideable.is_none_or(|id| self.facts.get(Fact::Shown(id))) {
                let event = if is_entered { Trigger::Entered } else { Trigger::Left };
                self.add(event(name.to_owned()));
            }
        }
        self.finish();
    }

    /// The player answers the line that is waiting. It returns false if that is no answer to it.
    pub fn answer(&mut self, choice: Option<usize>) -> bool {
        let (book, Some(at)) = (self.book, *self.facts.conversation()) else { return false };
        let dialogue = &book.dialogues[at.dialogue];
        let line = &dialogue.lines[at.line];
        if !self.facts.accepts(book, line, choice) {
            return false;
        }
        let choice = choice.map(|nth| &line.choices[nth]);
        let next = choice.map_or(&line.next, |it| &it.next);
        self.next_line = Some(Conversation { line: dialogue.follow(at.line, next), ..at });
        choice.into_iter().flat_map(|it| &it.then).for_each(|action| self.act(action));
        self.finish();
        true
    }

    fn add(&mut self, trigger: Trigger) {
        if self.book.waits_for(&trigger) {
            self.waiting.push_back(trigger);
        }
    }

    fn finish(&mut self) {
        let mut last = Trigger::Started;
        for _ in 0..self.book.most_events() {
            if let Some(trigger) = self.waiting.pop_front() {
                self.run_rules(&trigger);
                last = trigger;
            } else if let Some(from) = self.next_line.take() {
                self.say(from);
            } else {
                return;
            }
        }
        (self.waiting, self.next_line) = Default::default();
        self.facts.report_loop(last);
    }

    fn run_rules(&mut self, trigger: &Trigger) {
        let book = self.book;
        for &index in book.rules_for(trigger) {
            let rule = &book.rules[index];
            if !F::IS_WATCHED && rule.then.iter().all(is_only_shown)
                || rule.once && self.facts.get(Fact::Spent(index))
                || !self.facts.all_hold(book, &rule.only_if)
            {
                continue;
            }
            if rule.once {
                self.facts.set(Fact::Spent(index), true);
            }
            rule.then.iter().for_each(|action| self.act(action));
        }
    }

    /// Says the first line at or after `from` whose conditions hold, or ends the conversation.
    fn say(&mut self, from: Conversation) {
        let book = self.book;
        let mut lines = book.dialogues[from.dialogue].lines.iter().enumerate().skip(from.line);
        let said = lines.find(|(_, line)| self.facts.all_hold(book, &line.only_if));
        *self.facts.conversation() = said.map(|(line, _)| Conversation { line, ..from });
        said.into_iter().flat_map(|(_, line)| &line.then).for_each(|action| self.act(action));
    }

    fn act(&mut self, action: &Action) {
        let book = self.book;
        match action {
            Action::Open(name) | Action::Close(name) | Action::Toggle(name) => {
                let Some(id) = book.id(name) else { return };
                let is_open = match action {
                    Action::Toggle(_) => !self.facts.get(Fact::Open(id)),
                    _ => matches!(action, Action::Open(_)),
                };
                self.set_open(id, is_open);
            }
            Action::Show(name) | Action::Hide(name) => {
                let Some(id) = book.id(name) else { return };
                self.facts.set(Fact::Shown(id), matches!(action, Action::Show(_)));
            }
            Action::Set(flag) => self.facts.set(Fact::Flag(flag), true),
            Action::Clear(flag) => self.facts.set(Fact::Flag(flag), false),
            Action::Give(item) => self.facts.set(Fact::Has(item), true),
            Action::Take(item) => self.facts.set(Fact::Has(item), false),
            Action::Count(counter, by) => self.facts.count(counter, *by),
            Action::StartTimer(name, time) => self.facts.set_timer(name, Some(*time)),
            Action::StopTimer(name) => self.facts.set_timer(name, None),
            Action::Talk(name) => {
                let first = book.dialogue(name).map(|dialogue| Conversation { dialogue, line: 0 });
                self.next_line = first.or(self.next_line);
            }
            Action::Say(_) | Action::Light(_) | Action::Douse(_) => self.facts.present(action),
            Action::Spawn(name) => {
                book.id(name).into_iter().for_each(|id| self.facts.add_effect(Effect::Spawn(id)));
            }
            Action::Hurt(amount) => self.facts.add_effect(Effect::Hurt(*amount)),
            Action::Heal(amount) => self.facts.add_effect(Effect::Heal(*amount)),
            Action::Teleport(name) => self.facts.add_effect(Effect::Teleport(name.clone())),
            Action::GoToLevel(to) => self.facts.add_effect(Effect::GoToLevel(to.clone())),
            Action::Win => self.facts.add_effect(Effect::Win),
            Action::Lose => self.facts.add_effect(Effect::Lose),
        }
    }

    fn set_open(&mut self, id: ElementId, is_open: bool) {
        let event = if is_open { Trigger::Opened } else { Trigger::Closed };
        let trigger = self.book.name(id).map(|name| event(name.to_owned()));
        // The proof branches on each fact that is read, so this one is read only if it matters.
        if let Some(trigger) = trigger.filter(|it| self.book.waits_for(it))
            && self.facts.get(Fact::Open(id)) != is_open
        {
            self.waiting.push_back(trigger);
        }
        self.facts.set(Fact::Open(id), is_open);
    }
}

fn is_only_shown(action: &Action) -> bool {
    matches!(action, Action::Say(_) | Action::Light(_) | Action::Douse(_) | Action::Spawn(_))
}
