//! One run of a move, which takes each variable that it reads to be as a script says.

use rustc_hash::FxHashMap;

use crate::dungeon::{Action, Trigger};
use crate::grid::Side;
use crate::world::{Conversation, Effect, ElementId, Fact, FactReader, Facts, LevelId, Rulebook};

const COUNTER_BITS: u8 = Action::MAX_COUNT.count_ones() as u8;

/// Every variable is false when play begins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Flag(String),
    Has(String),
    /// One bit of a counter.
    Counter(String, u8),
    /// One bit of the health that the hero has lost.
    Wounds(u8),
    OfLevel(LevelId, LevelVariable),
}

/// What has happened on one level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LevelVariable {
    Started,
    Spent(usize),
    TimerRuns(String),
    /// It is open or closed otherwise than it was designed.
    Toggled(ElementId),
    ShownOtherwise(ElementId),
    /// A chest has given its key, or a trap has sprung.
    UsedUp(ElementId),
    SecretFound(Side),
}

/// The value of a variable, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Assignment {
    pub variable: u32,
    pub is_true: bool,
}

#[derive(Default)]
pub(crate) struct Trial {
    pub(super) numbers: FxHashMap<Variable, u32>,
    script: Vec<bool>,
    /// What was read before it was written, in that order.
    pub(super) assumed: Vec<Assignment>,
    pub(super) written: Vec<Assignment>,
    /// What each variable is known to be, by its number.
    current: FxHashMap<u32, bool>,
    /// The event at which rules were stopped, since they set each other off for ever.
    pub endless: Option<Trigger>,
}

impl Trial {
    pub fn read(&mut self, variable: Variable) -> bool {
        let variable = self.number(variable);
        *self.current.entry(variable).or_insert_with(|| {
            let is_true = self.script.get(self.assumed.len()).is_some_and(|&it| it);
            self.assumed.push(Assignment { variable, is_true });
            is_true
        })
    }

    pub fn write(&mut self, variable: Variable, is_true: bool) {
        let variable = self.number(variable);
        if self.current.insert(variable, is_true) != Some(is_true) {
            self.written.retain(|it| it.variable != variable);
            self.written.push(Assignment { variable, is_true });
        }
    }

    /// Gets ready for the next way in which the move can go, or returns false after the last. It is
    /// then ready for another move.
    pub(super) fn advance(&mut self) -> bool {
        let last_false = self.assumed.iter().rposition(|it| !it.is_true);
        self.script.clear();
        if let Some(last) = last_false {
            self.script.extend(self.assumed[..last].iter().map(|it| it.is_true).chain([true]));
        }
        self.assumed.clear();
        self.written.clear();
        self.current.clear();
        self.endless = None;
        last_false.is_some()
    }

    fn number(&mut self, variable: Variable) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(variable).or_insert(next)
    }
}

/// The facts of one level in a trial.
pub(crate) struct TrialFacts<'a> {
    pub trial: &'a mut Trial,
    pub level: LevelId,
    pub book: &'a Rulebook,
    pub effects: &'a mut Vec<Effect>,
    pub conversation: &'a mut Option<Conversation>,
}

impl TrialFacts<'_> {
    /// The variable that holds `fact`, and whether the fact is true while that is false.
    fn variable(&self, fact: Fact) -> (Variable, bool) {
        let marked = |mark| Variable::OfLevel(self.level, mark);
        match fact {
            Fact::Flag(name) => (Variable::Flag(name.to_owned()), false),
            Fact::Has(name) => (Variable::Has(name.to_owned()), false),
            Fact::Spent(rule) => (marked(LevelVariable::Spent(rule)), false),
            Fact::Open(id) => (
                marked(LevelVariable::Toggled(id)),
                self.book.designed(id).is_some_and(|it| it.is_open()),
            ),
            Fact::Shown(id) => {
                let is_hidden =
                    self.book.designed(id).is_some_and(|it| it.properties().starts_hidden);
                (marked(LevelVariable::ShownOtherwise(id)), !is_hidden)
            }
        }
    }
}

impl FactReader for TrialFacts<'_> {
    fn get(&mut self, fact: Fact) -> bool {
        let (variable, at_first) = self.variable(fact);
        self.trial.read(variable) != at_first
    }

    /// It reads from the highest bit, and no more bits than settle the answer.
    fn has_count(&mut self, counter: &str, least: u32) -> bool {
        let bits = (0..COUNTER_BITS).rev().take_while(|&bit| least & ((2 << bit) - 1) != 0);
        let mut pairs = bits.map(|bit| {
            (self.trial.read(Variable::Counter(counter.to_owned(), bit)), least >> bit & 1 == 1)
        });
        least <= Action::MAX_COUNT && pairs.find(|(own, other)| own != other).is_none_or(|it| it.0)
    }
}

impl Facts for TrialFacts<'_> {
    const IS_WATCHED: bool = false;

    fn set(&mut self, fact: Fact, value: bool) {
        let (variable, at_first) = self.variable(fact);
        self.trial.write(variable, value != at_first);
    }

    /// It adds bit by bit, and reads only the bits that change.
    fn count(&mut self, counter: &str, by: i32) {
        let (amount, is_added) = (by.unsigned_abs().min(Action::MAX_COUNT), by > 0);
        let variable = |bit| Variable::Counter(counter.to_owned(), bit);
        let mut carry = false;
        for bit in 0..COUNTER_BITS {
            if (amount >> bit & 1 == 1) != carry {
                let old = self.trial.read(variable(bit));
                self.trial.write(variable(bit), !old);
                carry = old == is_added;
            }
        }
        (0..COUNTER_BITS)
            .filter(|_| carry)
            .for_each(|bit| self.trial.write(variable(bit), is_added));
    }

    fn set_timer(&mut self, name: &str, milliseconds: Option<u32>) {
        let runs = Variable::OfLevel(self.level, LevelVariable::TimerRuns(name.to_owned()));
        self.trial.write(runs, milliseconds.is_some());
    }

    fn present(&mut self, _: &Action) {}

    fn add_effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    fn conversation(&mut self) -> &mut Option<Conversation> {
        self.conversation
    }

    fn report_loop(&mut self, trigger: Trigger) {
        self.trial.endless.get_or_insert(trigger);
    }
}
