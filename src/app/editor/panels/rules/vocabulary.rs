//! Every event, condition and action: what menus and sentences call it, and the games that it suits.

use std::mem::discriminant;

use crate::dungeon::{Action, Clause, Condition, Mode, Named, Trigger};
use crate::grid::Destination;

pub struct Term<T> {
    /// What a menu calls it.
    pub label: &'static str,
    /// What a sentence says, with `@` for its name and `#` for its number or its text.
    pub phrase: &'static str,
    pub blank: T,
    pub games: &'static [Mode],
}

const fn term<T>(
    label: &'static str,
    phrase: &'static str,
    blank: T,
    games: &'static [Mode],
) -> Term<T> {
    Term { label, phrase, blank, games }
}

const ALL: &[Mode] = &[Mode::Walk, Mode::Defense, Mode::Quest];
const WITH_HERO: &[Mode] = &[Mode::Walk, Mode::Quest];
const WITH_FIGHTS: &[Mode] = &[Mode::Defense, Mode::Quest];
const NAME: String = String::new();
const ANOTHER_LEVEL: Destination = Destination { file: Some(NAME), marker: None };

#[rustfmt::skip]
const TRIGGERS: &[Term<Trigger>] = &[
    term("Used", "@ is used", Trigger::Used(NAME), ALL),
    term("Entered", "@ is entered", Trigger::Entered(NAME), ALL),
    term("Left", "@ is left", Trigger::Left(NAME), ALL),
    term("Opened", "@ opens", Trigger::Opened(NAME), ALL),
    term("Closed", "@ closes", Trigger::Closed(NAME), ALL),
    term("Picked up", "@ is picked up", Trigger::Taken(NAME), WITH_HERO),
    term("Level starts", "the level starts", Trigger::Started, ALL),
    term("Timer ends", "the timer @ ends", Trigger::Timer(NAME), ALL),
    term("Every", "another # is up", Trigger::Every(5000), ALL),
    term("Figure dies", "@ dies", Trigger::Died(NAME), WITH_FIGHTS),
    term("Kind dies", "any @ dies", Trigger::KindDied(NAME), WITH_FIGHTS),
    term("Hero dies", "a hero dies", Trigger::HeroDied, WITH_HERO),
    term("Wave starts", "# starts", Trigger::WaveStarted(1), &[Mode::Defense]),
    term("Wave ends", "# ends", Trigger::WaveEnded(1), &[Mode::Defense]),
];

#[rustfmt::skip]
const CONDITIONS: &[Term<Condition>] = &[
    term("Carries", "@ is carried", Condition::Has(NAME), WITH_HERO),
    term("Flag set", "@ is set", Condition::Flag(NAME), ALL),
    term("Is open", "@ is open", Condition::IsOpen(NAME), ALL),
    term("Is there", "@ is there", Condition::IsShown(NAME), ALL),
    term("At least", "@ is at least #", Condition::AtLeast(NAME, 1), ALL),
    term("Any of", "#", Condition::Any(Vec::new()), ALL),
];

/// What each of [`CONDITIONS`] is within a `Not`.
#[rustfmt::skip]
const OPPOSITES: &[Term<Condition>] = &[
    term("Lacks", "@ is not carried", Condition::Has(NAME), WITH_HERO),
    term("Flag not set", "@ is not set", Condition::Flag(NAME), ALL),
    term("Is closed", "@ is closed", Condition::IsOpen(NAME), ALL),
    term("Is gone", "@ is gone", Condition::IsShown(NAME), ALL),
    term("Less than", "@ is less than #", Condition::AtLeast(NAME, 1), ALL),
    term("None of", "not #", Condition::Any(Vec::new()), ALL),
];

#[rustfmt::skip]
const ACTIONS: &[Term<Action>] = &[
    term("Open", "open @", Action::Open(NAME), ALL),
    term("Close", "close @", Action::Close(NAME), ALL),
    term("Toggle", "toggle @", Action::Toggle(NAME), ALL),
    term("Show", "show @", Action::Show(NAME), ALL),
    term("Hide", "hide @", Action::Hide(NAME), ALL),
    term("Light", "light @", Action::Light(NAME), ALL),
    term("Douse", "douse @", Action::Douse(NAME), ALL),
    term("Spawn", "spawn at @", Action::Spawn(NAME), ALL),
    term("Say", "say #", Action::Say(NAME), ALL),
    term("Talk", "begin the dialogue @", Action::Talk(NAME), WITH_HERO),
    term("Give", "give @", Action::Give(NAME), WITH_HERO),
    term("Take", "take @", Action::Take(NAME), WITH_HERO),
    term("Hurt", "hurt by #", Action::Hurt(1), ALL),
    term("Heal", "heal by #", Action::Heal(1), ALL),
    term("Teleport", "teleport to @", Action::Teleport(NAME), ALL),
    term("Go to level", "go to #", Action::GoToLevel(ANOTHER_LEVEL), &[Mode::Walk]),
    term("Set flag", "set @", Action::Set(NAME), ALL),
    term("Clear flag", "clear @", Action::Clear(NAME), ALL),
    term("Count", "add # to @", Action::Count(NAME, 1), ALL),
    term("Start timer", "start the timer @ for #", Action::StartTimer(NAME, 5000), ALL),
    term("Stop timer", "stop the timer @", Action::StopTimer(NAME), ALL),
    term("Win", "win", Action::Win, ALL),
    term("Lose", "lose", Action::Lose, ALL),
];

/// What a part holds beside its name.
pub enum Argument<'a> {
    Amount(&'a mut u32),
    Change(&'a mut i32),
    /// 0 stands for every wave.
    Wave(&'a mut u32),
    Milliseconds(&'a mut u32),
    Text(&'a mut String),
    Destination(&'a mut Destination),
    Conditions(&'a mut Vec<Condition>),
}

/// An event, a condition or an action.
pub trait RulePart: Clone + 'static {
    const TERMS: &[Term<Self>];

    fn clause(&self) -> Clause<'_>;

    fn name_mut(&mut self) -> Option<(Named, &mut String)>;

    fn argument(&mut self) -> Option<Argument<'_>>;

    /// Its own among `terms`.
    fn term_in(&self, terms: &'static [Term<Self>]) -> &'static Term<Self> {
        terms.iter().find(|it| discriminant(&it.blank) == discriminant(self)).unwrap_or(&terms[0])
    }
}

impl RulePart for Trigger {
    const TERMS: &[Term<Self>] = TRIGGERS;

    fn clause(&self) -> Clause<'_> {
        Clause::When(self)
    }

    fn name_mut(&mut self) -> Option<(Named, &mut String)> {
        let mut found = None;
        self.names_mut(&mut |named, name| found = Some((named, name)));
        found
    }

    fn argument(&mut self) -> Option<Argument<'_>> {
        match self {
            Self::WaveStarted(number) | Self::WaveEnded(number) => Some(Argument::Wave(number)),
            Self::Every(time) => Some(Argument::Milliseconds(time)),
            _ => None,
        }
    }
}

impl RulePart for Condition {
    const TERMS: &[Term<Self>] = CONDITIONS;

    fn clause(&self) -> Clause<'_> {
        Clause::If(self)
    }

    fn name_mut(&mut self) -> Option<(Named, &mut String)> {
        let mut found = None;
        if !matches!(self, Self::Any(_)) {
            self.names_mut(&mut |named, name| found = Some((named, name)));
        }
        found
    }

    fn argument(&mut self) -> Option<Argument<'_>> {
        match self {
            Self::AtLeast(_, least) => Some(Argument::Amount(least)),
            Self::Any(all) => Some(Argument::Conditions(all)),
            _ => None,
        }
    }
}

impl RulePart for Action {
    const TERMS: &[Term<Self>] = ACTIONS;

    fn clause(&self) -> Clause<'_> {
        Clause::Then(self)
    }

    fn name_mut(&mut self) -> Option<(Named, &mut String)> {
        let mut found = None;
        if !matches!(self, Self::GoToLevel(_)) {
            self.names_mut(&mut |named, name| found = Some((named, name)));
        }
        found
    }

    fn argument(&mut self) -> Option<Argument<'_>> {
        match self {
            Self::Count(_, by) => Some(Argument::Change(by)),
            Self::Say(text) => Some(Argument::Text(text)),
            Self::StartTimer(_, time) => Some(Argument::Milliseconds(time)),
            Self::Hurt(amount) | Self::Heal(amount) => Some(Argument::Amount(amount)),
            Self::GoToLevel(to) => Some(Argument::Destination(to)),
            _ => None,
        }
    }
}

/// `condition` without its `Not`s, and whether they reverse it.
pub fn without_nots(condition: &mut Condition) -> (&mut Condition, bool) {
    match condition {
        Condition::Not(inner) => {
            let (plain, is_reversed) = without_nots(inner);
            (plain, !is_reversed)
        }
        plain => (plain, false),
    }
}

/// The terms of a condition that may be reversed.
pub fn condition_terms(is_reversed: bool) -> &'static [Term<Condition>] {
    if is_reversed { OPPOSITES } else { CONDITIONS }
}

/// One of each event, condition and action, with its name still blank.
#[cfg(test)]
pub fn every_part() -> (Vec<Trigger>, Vec<Condition>, Vec<Action>) {
    fn blanks<T: Clone>(terms: &[Term<T>]) -> Vec<T> {
        terms.iter().map(|it| it.blank.clone()).collect()
    }
    let opposites = blanks(OPPOSITES).into_iter().map(|it| Condition::Not(it.into()));
    (blanks(TRIGGERS), blanks(CONDITIONS).into_iter().chain(opposites).collect(), blanks(ACTIONS))
}
