//! A lock whose key is nowhere in the dungeon or those linked to it. A level that leads here may
//! have it, so this only warns.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::{Findings, Subject};
use crate::dungeon::Action;
use crate::grid::Part;
use crate::world::Adventure;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let elsewhere = LazyCell::new(|| {
        let mut keys = BTreeSet::new();
        for level in Adventure::of(subject.dungeon).dungeons().chain([subject.dungeon]) {
            keys.extend(level.carried_names());
            keys.extend(level.actions().filter_map(|action| match action {
                Action::Give(key) => Some(key.clone()),
                _ => None,
            }));
        }
        keys
    });
    let switched = BTreeSet::from_iter(subject.dungeon.actions().filter_map(Action::switched));
    let is_opened_by_rule = |id: Option<&str>| id.is_some_and(|id| switched.contains(id));
    for &(place, element) in &subject.with_properties {
        if let Some(key) = element.needed_key()
            && element.part() == Part::ANCHOR
            && !subject.exploration.keys.contains_key(key.as_str())
            && !elsewhere.contains(key)
            && !is_opened_by_rule(element.properties().id.as_deref())
        {
            let noun = subject.noun(element);
            let message = format_args!(
                "This {noun} needs the key {key:?}, which is not in this dungeon. Give that \
                 name to a key, put it in a chest, or take the lock off."
            );
            findings.warning(place.cell, message);
        }
    }
}
