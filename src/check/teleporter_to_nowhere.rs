//! A teleporter with no other end. One that leads to another file is checked as stairs are.

use std::cell::LazyCell;

use super::{Findings, Subject};
use crate::dungeon::Trigger;
use crate::grid::Trait;

const REMEDY: &str = "With the wire tool, drag from it to another.";

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let ids = LazyCell::new(|| subject.grid.ids());
    for &(place, element) in subject.mechanisms.iter().filter(|it| it.1.has(Trait::Teleporter)) {
        let (all, noun) = (element.properties(), subject.noun(element));
        let has_rule = |id: &String| {
            let mut rules = subject.dungeon.rules().iter();
            rules.any(|rule| matches!(&rule.when, Trigger::Entered(name) if name == id))
        };
        match all.leads_to.as_ref().map(|to| (&to.file, &to.marker)) {
            None if !all.id.as_ref().is_some_and(has_rule) => {
                findings.warning(place.cell, format_args!("This {noun} leads nowhere. {REMEDY}"));
            }
            Some((None, marker @ Some(_))) if *marker == all.id => {
                findings.error(place.cell, format_args!("This {noun} leads to itself. {REMEDY}"));
            }
            Some((None, Some(marker))) if !ids.contains_key(marker.as_str()) => findings.error(
                place.cell,
                format_args!("This {noun} leads to {marker:?}, but nothing has that id. {REMEDY}"),
            ),
            _ => {}
        }
    }
}
