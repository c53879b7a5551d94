//! Keys, and the locks that they open.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Element, Trait};
use crate::path::Step;

/// The names of the keys that a player holds. A key opens every lock that names it, and is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Keys(BTreeSet<String>);

/// The lock of a closed door or chest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lock<'a> {
    pub key: &'a str,
    pub cell: Cell,
}

impl Keys {
    pub fn add(&mut self, key: impl Into<String>) {
        self.0.insert(key.into());
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub fn holds(&self, key: &str) -> bool {
        self.0.contains(key)
    }

    /// In alphabetical order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The key that `element` needs, unless it is held.
    pub fn missing_for<'a>(&self, element: &'a Element) -> Option<&'a str> {
        element.needed_key().map(String::as_str).filter(|key| !self.holds(key))
    }

    /// The first lock in the way of `step` that none of these opens.
    #[inline(always)]
    pub fn stopped_by<'a>(&self, step: Step<'a>) -> Option<Lock<'a>> {
        if step.edge().is_locked() { self.first_unopened(step) } else { None }
    }

    #[cold]
    fn first_unopened<'a>(&self, step: Step<'a>) -> Option<Lock<'a>> {
        door_locks(step).find(|lock| !self.holds(lock.key))
    }
}

/// The locks of the doors that `step` goes through, those on the near side first.
pub(super) fn door_locks(step: Step<'_>) -> impl Iterator<Item = Lock<'_>> {
    let doors = step.edge_elements().filter(|(_, element)| element.has(Trait::Door));
    doors.filter_map(|(cell, door)| Some(Lock { key: door.needed_key()?, cell }))
}

/// The key that `element` is, or that a player can get from it.
pub(super) fn key_in(element: &Element) -> Option<&str> {
    let holders = [Trait::Key, Trait::Container, Trait::Treasure, Trait::Monster, Trait::Captive];
    element.key_name().filter(|_| holders.into_iter().any(|one| element.has(one)))
}
