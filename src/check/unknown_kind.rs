//! A kind that the dungeon's catalog doesn't have: one finding for each name.

use std::collections::BTreeMap;

use super::{Findings, Subject};
use crate::grid::Traits;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let mut uses = BTreeMap::new();
    subject.grid.blocks().for_each(|(cell, block)| {
        // An unknown kind has no traits, which spares looking most kinds up.
        let kinds = block.elements().map(|(_, element)| element.kind());
        kinds.filter(|kind| kind.traits() == Traits::NONE).for_each(|kind| {
            if subject.dungeon.catalog().get(kind.name()).is_none() {
                uses.entry(kind.name()).or_insert((cell, 0)).1 += 1;
            }
        });
    });
    let remedy = match subject.dungeon.catalog().problems().next() {
        Some(_) => "Mend or add the pack that has it",
        None => "Add the pack that has it",
    };
    for (name, (cell, count)) in uses {
        let times = if count == 1 { "once".to_owned() } else { format!("{count} times") };
        let message = format_args!(
            "The kind {name:?}, used {times}, is not in the catalog. {remedy}, \
             or correct its name."
        );
        findings.error(cell, message);
    }
}
