//! A lever that no rule, dialogue or goal heeds.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{Findings, Subject};
use crate::dungeon::Clause;
use crate::grid::Trait;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let heeded = LazyCell::new(|| {
        let clauses = subject.dungeon.clauses().filter(|it| !matches!(it.1, Clause::Then(_)));
        let names = clauses.filter_map(|(_, clause)| clause.name());
        FxHashSet::from_iter(names.filter(|it| it.0.is_on_map()).map(|it| it.1))
    });
    for &(place, lever) in subject.mechanisms.iter().filter(|it| it.1.has(Trait::Switch)) {
        // One with values of the user's own is there for the user's own game.
        let all = lever.properties();
        if all.custom.is_empty() && all.id.as_deref().is_none_or(|id| !heeded.contains(id)) {
            let noun = subject.noun(lever);
            let message = format_args!(
                "This {noun} does nothing. With the wire tool, drag from it to a door, or give it a rule."
            );
            findings.warning(place.cell, message);
        }
    }
}
