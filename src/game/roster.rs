//! A game's lists of named entries, such as its mobs, and the edits that all such lists share.
//! A dungeon keeps only the entries that differ from those it inherits: the built-in and its packs'.

use std::fmt::Debug;

use super::limits::position_of;
use crate::catalog::GameError;
use crate::dungeon::{Dungeon, free_name};
use crate::edit::{Field, GameEdit, Label, Refusal};

/// The most letters in a name that is given in the editor.
const MAX_NAME: usize = 40;

/// What a [`Roster`] can list.
pub trait RosterEntry: Clone + Debug + PartialEq + Send + Sync + 'static {}

impl<T: Clone + Debug + PartialEq + Send + Sync + 'static> RosterEntry for T {}

/// How to reach one list.
#[derive(Debug)]
pub struct Roster<T> {
    pub noun: &'static str,
    pub name: fn(&T) -> &String,
    pub(super) name_mut: fn(&mut T) -> &mut String,
    /// The entries that a game on the dungeon has.
    pub all: fn(&Dungeon) -> Vec<T>,
    pub(super) own: fn(&mut Dungeon) -> &mut Vec<T>,
    /// Makes what refers to an entry follow a change to it.
    pub(super) follow: fn(&mut Dungeon, EntryChange<T>) -> Result<(), Refusal>,
}

/// What has just happened to one entry. One that was added has no `old`, and one removed no `new`.
pub(super) struct EntryChange<'a, T> {
    pub before: &'a Dungeon,
    pub old: Option<&'a T>,
    pub new: Option<&'a T>,
}

/// A name that is gone, and the one that has taken its place, if any has.
#[derive(Clone, Copy)]
pub(super) struct Renaming<'a> {
    pub old: &'a str,
    pub new: Option<&'a str>,
}

/// A change to a list. Entries go by their names, in any letter case.
#[derive(Clone, Debug)]
pub enum EntryEdit<T> {
    Add(T),
    /// Replaces the entry of its name.
    Set(T),
    /// An inherited entry keeps its name.
    Rename {
        old: String,
        new: String,
    },
    /// An inherited entry stays.
    Remove(String),
    /// Goes back to the inherited entry.
    Reset(String),
}

#[derive(Clone, Debug)]
pub struct RosterEdit<T: 'static>(pub &'static Roster<T>, pub EntryEdit<T>);

#[derive(Debug, thiserror::Error)]
enum RosterError {
    #[error("Another {0} is called {1:?}.")]
    NameTaken(&'static str, String),
    #[error("A name has 1 to {MAX_NAME} letters.")]
    NameLength,
    #[error("That {0} is built in or a pack's, so it stays and keeps its name.")]
    Inherited(&'static str),
}

impl From<RosterError> for Refusal {
    fn from(error: RosterError) -> Self {
        Self::Game(GameError::new(error))
    }
}

impl<T: RosterEntry> Roster<T> {
    /// The entries that `dungeon` would have with none of its own.
    pub fn inherited(&self, dungeon: &Dungeon) -> Vec<T> {
        let mut bare = dungeon.clone();
        (self.own)(&mut bare).clear();
        (self.all)(&bare)
    }

    pub fn find<'a>(&self, list: &'a [T], name: &str) -> Option<&'a T> {
        position_of(list, name, self.name).map(|index| &list[index])
    }

    /// `entry` under a name like `wanted` that none has.
    pub fn copy(&self, dungeon: &Dungeon, entry: &T, wanted: &str) -> T {
        let (all, mut copy) = ((self.all)(dungeon), entry.clone());
        let wanted = String::from_iter(wanted.chars().take(MAX_NAME - " 256".len()));
        *(self.name_mut)(&mut copy) = free_name(&wanted, |name| self.find(&all, name).is_some());
        copy
    }

    /// Makes `entry` the one of its name, which is the dungeon's own unless it is as inherited.
    fn store(&self, dungeon: &mut Dungeon, entry: T, inherited: &[T]) {
        let name = (self.name)(&entry).clone();
        let is_inherited = self.find(inherited, &name) == Some(&entry);
        let place = self.discard(dungeon, &name);
        if !is_inherited {
            (self.own)(dungeon).insert(place, entry);
        }
    }

    /// Takes out the dungeon's own entries called `name`, and returns where the first was, or the end.
    fn discard(&self, dungeon: &mut Dungeon, name: &str) -> usize {
        let own = (self.own)(dungeon);
        let place = position_of(own, name, self.name).unwrap_or(own.len());
        own.retain(|it| !(self.name)(it).eq_ignore_ascii_case(name));
        place
    }

    /// Applies `change` to every entry, inherited ones too.
    pub(super) fn change_each(&self, dungeon: &mut Dungeon, change: impl Fn(&mut T)) {
        let inherited = self.inherited(dungeon);
        for old in (self.all)(dungeon) {
            let mut new = old.clone();
            change(&mut new);
            if new != old {
                self.store(dungeon, new, &inherited);
            }
        }
    }

    /// The renaming or the removal that `change` is, if it is either.
    pub(super) fn renaming<'a>(&self, change: &EntryChange<'a, T>) -> Option<Renaming<'a>> {
        let (old, new) = ((self.name)(change.old?), change.new.map(self.name));
        (Some(old) != new).then_some(Renaming { old, new: new.map(String::as_str) })
    }

    fn check_name(&self, all: &[T], name: &str) -> Result<(), RosterError> {
        if name.trim().is_empty() || name.chars().count() > MAX_NAME {
            return Err(RosterError::NameLength);
        }
        let taken = self.find(all, name).map(|it| (self.name)(it).clone());
        taken.map_or(Ok(()), |name| Err(RosterError::NameTaken(self.noun, name)))
    }
}

impl Renaming<'_> {
    /// Makes `name` follow, and says whether it still names anything.
    pub fn keeps(self, name: &mut String) -> bool {
        !name.eq_ignore_ascii_case(self.old) || self.new.map(|new| new.clone_into(name)).is_some()
    }
}

impl<T: RosterEntry> RosterEdit<T> {
    /// Whether the editor would take this edit of `dungeon`.
    pub fn check(&self, dungeon: &Dungeon) -> Result<(), Refusal> {
        let mut draft = dungeon.clone();
        self.apply(&mut draft)?;
        let checked = draft.details().games.iter().try_for_each(|(_, it)| it.validate(&draft));
        checked.map_err(Refusal::Unplayable)
    }
}

impl<T: RosterEntry> GameEdit for RosterEdit<T> {
    fn label(&self) -> Label {
        let Self(roster, edit) = self;
        let (verb, name) = match edit {
            EntryEdit::Add(entry) => ("Add", (roster.name)(entry)),
            EntryEdit::Set(entry) => ("Edit", (roster.name)(entry)),
            EntryEdit::Rename { old, .. } => ("Rename", old),
            EntryEdit::Remove(name) => ("Remove", name),
            EntryEdit::Reset(name) => ("Reset", name),
        };
        let field = Field::Entry(roster.noun, name.clone());
        let field = matches!(edit, EntryEdit::Set(_)).then_some(field);
        Label { name: format!("{verb} {}", roster.noun), field }
    }

    fn apply(&self, dungeon: &mut Dungeon) -> Result<(), Refusal> {
        let (Self(roster, edit), before) = (self, &dungeon.clone());
        let (mut all, inherited) = ((roster.all)(before), roster.inherited(before));
        let found =
            |list: &[T], name| roster.find(list, name).cloned().ok_or(Refusal::NothingThere);
        let own = |list: &[T], name| match roster.find(&inherited, name) {
            Some(_) => Err(Refusal::from(RosterError::Inherited(roster.noun))),
            None => found(list, name),
        };
        let (old, new) = match edit {
            EntryEdit::Add(entry) => {
                roster.check_name(&all, (roster.name)(entry))?;
                (None, Some(entry.clone()))
            }
            EntryEdit::Set(entry) => {
                (Some(found(&all, (roster.name)(entry))?), Some(entry.clone()))
            }
            EntryEdit::Rename { old, new } => {
                let (entry, name) = (own(&all, old)?, new.trim());
                all.retain(|it| *it != entry);
                roster.check_name(&all, name)?;
                let mut renamed = entry.clone();
                name.clone_into((roster.name_mut)(&mut renamed));
                (Some(entry), Some(renamed))
            }
            EntryEdit::Remove(name) => (Some(own(&all, name)?), None),
            EntryEdit::Reset(name) => (Some(found(&all, name)?), Some(found(&inherited, name)?)),
        };
        let place = old.as_ref().map(|it| roster.discard(dungeon, (roster.name)(it)));
        let list = (roster.own)(dungeon);
        if let Some(entry) = new.clone().filter(|it| !inherited.contains(it)) {
            list.insert(place.unwrap_or(list.len()), entry);
        }
        (roster.follow)(dungeon, EntryChange { before, old: old.as_ref(), new: new.as_ref() })
    }
}
