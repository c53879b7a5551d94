//! Something that stands where there is no ground.

use super::{Findings, Subject};
use crate::grid::{Cell, Direction, Element, Grid, Trait, Zone};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let (grid, catalog) = (subject.grid, subject.dungeon.catalog());
    for (cell, block) in grid.blocks().filter(|(_, it)| !it.has_ground() && !it.is_empty()) {
        // An unknown kind may well be ground, and has a finding of its own.
        if block.stack(Zone::Bottom).iter().any(|it| !catalog.knows(it.kind().name())) {
            continue;
        }
        // Tiled's maps have scenery and collision past the edge of their ground.
        let is_tiled = |it: &Element| {
            catalog.tile(it.kind().name()).is_some()
                || subject.dungeon.details().layers.is_derived(it)
        };
        if let Some((_, element)) =
            block.elements().find(|&(zone, it)| floats(grid, cell, zone, it) && !is_tiled(it))
        {
            let noun = subject.noun(element);
            let message =
                format_args!("This {noun} stands on void. Paint floor under it, or erase it.");
            findings.warning(cell, message);
        }
    }
}

/// Whether `element`, in a void cell, has no neighbour's ground to stand on either.
fn floats(grid: &Grid, cell: Cell, zone: Zone, element: &Element) -> bool {
    let is_void = |cell: Cell| !grid.block(cell).has_ground();
    // A wall stands on the one under it round a hall of two storeys, and a pier on a pier.
    let is_carried = |side| grid.edge_elements(cell.below(), side).next().is_some();
    match zone.side() {
        Some(side) if is_carried(side) => false,
        None if zone == Zone::Center && grid.block(cell.below()).is_solid() => false,
        Some(side) => is_void(cell.step(side)),
        None if element.has(Trait::Corner) => {
            let [back, flank]: [Direction; 2] = [2, 1].map(|turns| element.facing().turned(turns));
            [cell.step(back), cell.step(flank), cell.step(back).step(flank)]
                .into_iter()
                .all(is_void)
        }
        None => zone != Zone::Top,
    }
}
