//! An id that two elements have, so that nothing can tell which is meant.

use rustc_hash::FxHashMap;

use super::{Findings, Subject};
use crate::grid::Place;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let mut firsts = FxHashMap::default();
    for &(place, element) in &subject.with_properties {
        let Some(id) = &element.properties().id else { continue };
        let first @ Place { cell, .. } = *firsts.entry(id).or_insert(place);
        if first != place {
            let message =
                format_args!("The id {id:?} is already used at {cell}. Rename one of them.");
            findings.error(place.cell, message);
        }
    }
}
