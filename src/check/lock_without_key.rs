//! A lock whose key is nowhere in the dungeon. It may be on another level, so this only warns.

use super::{Findings, Subject};
use crate::grid::Part;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for &(place, element) in &subject.with_properties {
        if let Some(key) = element.needed_key()
            && element.part() == Part::ANCHOR
            && !subject.exploration.keys.contains_key(key.as_str())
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
