//! A mob, a tower or a fighter that looks like a kind which the catalog doesn't have.

use std::collections::BTreeSet;

use crate::dungeon::{Dungeon, Findings};
use crate::game::defense::data::{DefenseConfig, looks_mut};
use crate::grid::Cell;

pub(super) fn check(dungeon: &Dungeon, findings: &mut Findings) {
    let DefenseConfig { mut mobs, mut towers, mut heroes, mut spells, .. } =
        dungeon.defense_config();
    let looks = looks_mut(&mut mobs, &mut towers, &mut heroes, &mut spells);
    for look in BTreeSet::from_iter(looks.filter(|it| dungeon.catalog().get(it).is_none())) {
        let message = format_args!(
            "A mob or a tower looks like {look:?}, which is not in the catalog. Correct its look."
        );
        findings.error(Cell::new(0, 0), message);
    }
}
