//! A kind that the dungeon's catalog doesn't have: one finding for each name.

use std::collections::{BTreeMap, BTreeSet};

use super::{Findings, Subject};
use crate::dungeon::Mode;
use crate::grid::{Cell, Traits};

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
    if subject.dungeon.mode() == Mode::Defense {
        let numbers = subject.dungeon.defense_config();
        let towers = numbers.towers.iter().flat_map(|tower| &tower.levels).map(|it| &it.look);
        let looks = numbers.mobs.iter().map(|mob| &mob.look).chain(towers);
        for look in
            BTreeSet::from_iter(looks.filter(|it| subject.dungeon.catalog().get(it).is_none()))
        {
            findings.error(
                Cell::new(0, 0),
                format_args!("A mob or a tower looks like {look:?}, which is not in the catalog. Correct its look."),
            );
        }
    }
    let remedy = match subject.dungeon.catalog().problems().next() {
        Some(_) => "Mend or add the pack that has it",
        None => "Add the pack that has it",
    };
    for (name, (cell, count)) in uses {
        let times = if count == 1 { "once".to_owned() } else { format!("{count} times") };
        findings.error(
            cell,
            format_args!(
                "The kind {name:?}, used {times}, is not in the catalog. {remedy}, \
                 or correct its name."
            ),
        );
    }
}
