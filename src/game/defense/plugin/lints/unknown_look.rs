//! A mob or a tower that looks like a kind which the catalog doesn't have.

use std::collections::BTreeSet;

use crate::dungeon::{Dungeon, Findings};
use crate::grid::Cell;

pub(super) fn check(dungeon: &Dungeon, findings: &mut Findings) {
    let config = dungeon.defense_config();
    let towers = config.towers.iter().flat_map(|tower| &tower.levels).map(|it| &it.look);
    let looks = config.mobs.iter().map(|mob| &mob.look).chain(towers);
    for look in BTreeSet::from_iter(looks.filter(|it| dungeon.catalog().get(it).is_none())) {
        let message = format_args!(
            "A mob or a tower looks like {look:?}, which is not in the catalog. Correct its look."
        );
        findings.error(Cell::new(0, 0), message);
    }
}
