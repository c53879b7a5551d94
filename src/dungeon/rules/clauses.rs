//! The events, conditions and actions of a dungeon one by one, and what each needs of its element.

use derive_more::Display;

use super::{Action, Condition, Named, Thing, Trigger};
use crate::dungeon::Dungeon;
use crate::grid::{Element, Trait};

/// A rule, a dialogue or a goal, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// One of [`Dungeon::rules`].
    Rule(usize),
    /// One of [`Dungeon::dialogues`].
    Dialogue(usize),
    /// One of [`Dungeon::goals`].
    Goal(usize),
}

/// One part of a rule, a dialogue or a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Clause<'a> {
    When(&'a Trigger),
    /// It is neither `Not` nor `Any`.
    If(&'a Condition),
    Then(&'a Action),
}

/// The sort of thing that a clause can name. It displays as a noun.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub enum Requirement {
    /// Any element.
    #[display("a thing")]
    Element,
    /// Any element, or an area.
    #[display("a thing or an area")]
    Place,
    /// What is open or closed.
    #[display("a door, a chest or a lever")]
    Opens,
    /// What gives light.
    #[display("a light")]
    Light,
    /// What sends out mobs.
    #[display("a spawner")]
    Spawner,
    /// What is picked up.
    #[display("something to pick up")]
    Carried,
    /// A figure, or a spawner, which stands for its mobs.
    #[display("a figure or a spawner")]
    Figure,
}

impl Requirement {
    pub(crate) fn is_met_by_thing(self, dungeon: &Dungeon, thing: Thing) -> bool {
        thing.element(dungeon).map_or(self == Self::Place, |it| self.is_met_by(dungeon, it))
    }

    pub(crate) fn is_met_by(self, dungeon: &Dungeon, element: &Element) -> bool {
        let has_any = |all: &[Trait]| all.iter().any(|&one| element.has(one));
        match self {
            Self::Element | Self::Place => true,
            Self::Opens => has_any(&[Trait::Door, Trait::Container, Trait::Switch]),
            Self::Light => element.kind().light().is_some(),
            Self::Spawner => {
                let fields = dungeon.fields_of(element);
                fields.field("mob").is_some() || fields.stored().contains_key("mob")
            }
            Self::Carried => has_any(&[Trait::Key, Trait::Treasure]),
            Self::Figure => element.has(Trait::Figure) || Self::Spawner.is_met_by(dungeon, element),
        }
    }
}

impl<'a> Clause<'a> {
    /// The name that it holds, if any.
    pub fn name(self) -> Option<(Named, &'a str)> {
        let mut found = None;
        let keep = &mut |named, name: &'a String| found = Some((named, name.as_str()));
        match self {
            Self::When(it) => it.names(keep),
            Self::If(it) => it.names(keep),
            Self::Then(it) => it.names(keep),
        }
        found
    }

    /// What it needs of the element that it names.
    pub fn requirement(self) -> Requirement {
        match self {
            Self::When(Trigger::Opened(_) | Trigger::Closed(_))
            | Self::If(Condition::IsOpen(_))
            | Self::Then(Action::Open(_) | Action::Close(_) | Action::Toggle(_)) => {
                Requirement::Opens
            }
            Self::When(Trigger::Taken(_)) => Requirement::Carried,
            Self::When(Trigger::Died(_)) => Requirement::Figure,
            Self::Then(Action::Light(_) | Action::Douse(_)) => Requirement::Light,
            Self::Then(Action::Spawn(_)) => Requirement::Spawner,
            _ if matches!(self.name(), Some((Named::Place, _))) => Requirement::Place,
            _ => Requirement::Element,
        }
    }
}

fn add_conditions<'a>(all: &'a [Condition], clauses: &mut Vec<Clause<'a>>) {
    for condition in all {
        match condition {
            Condition::Not(inner) => add_conditions(std::slice::from_ref(inner), clauses),
            Condition::Any(inner) => add_conditions(inner, clauses),
            plain => clauses.push(Clause::If(plain)),
        }
    }
}

impl Dungeon {
    /// Its rules, then its dialogues, then its goals.
    pub(crate) fn owners(&self) -> impl Iterator<Item = Owner> + use<> {
        let dialogues = (0..self.dialogues().len()).map(Owner::Dialogue);
        let goals = (0..self.goals().len()).map(Owner::Goal);
        (0..self.rules().len()).map(Owner::Rule).chain(dialogues).chain(goals)
    }

    /// The clauses of one of its [`owners`](Self::owners), in order.
    pub(crate) fn clauses_of<'a>(&'a self, owner: Owner) -> Vec<Clause<'a>> {
        let mut clauses = Vec::new();
        let mut add = |when: Option<&'a Trigger>, only_if: &'a [Condition], then: &'a [Action]| {
            clauses.extend(when.map(Clause::When));
            add_conditions(only_if, &mut clauses);
            clauses.extend(then.iter().map(Clause::Then));
        };
        match owner {
            Owner::Rule(index) => {
                let rule = &self.rules()[index];
                add(Some(&rule.when), &rule.only_if, &rule.then);
            }
            Owner::Dialogue(index) => {
                for line in &self.dialogues()[index].lines {
                    add(None, &line.only_if, &line.then);
                    line.choices.iter().for_each(|it| add(None, &it.only_if, &it.then));
                }
            }
            Owner::Goal(index) => {
                add(None, &self.goals()[index].shown_if, &[]);
                add(None, &self.goals()[index].done_if, &[]);
            }
        }
        clauses
    }

    /// Every clause that it has.
    pub(crate) fn clauses(&self) -> impl Iterator<Item = (Owner, Clause<'_>)> {
        self.owners().flat_map(|it| self.clauses_of(it).into_iter().map(move |one| (it, one)))
    }
}
