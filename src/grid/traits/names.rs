//! Interned sets of the names of custom traits, which let [`Traits`](super::Traits) be `Copy`.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// A sorted set that isn't empty. Each name and each set is stored once, until the program ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NameSet(&'static Vec<&'static String>);

static NAMES: Mutex<BTreeSet<&String>> = Mutex::new(BTreeSet::new());
static SETS: Mutex<BTreeSet<&Vec<&String>>> = Mutex::new(BTreeSet::new());

fn intern<T: Ord>(known: &Mutex<BTreeSet<&'static T>>, value: T) -> &'static T {
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    known.get(&value).copied().unwrap_or_else(|| {
        let stored = &*Box::leak(Box::new(value));
        known.insert(stored);
        stored
    })
}

impl NameSet {
    /// The set of `names` in lower case, unless there are none.
    pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let lower = names.map(|name| name.chars().flat_map(char::to_lowercase).collect());
        let names = BTreeSet::from_iter(lower.map(|name| intern(&NAMES, name)));
        (!names.is_empty()).then(|| Self(intern(&SETS, Vec::from_iter(names))))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|name| name.as_str())
    }
}
