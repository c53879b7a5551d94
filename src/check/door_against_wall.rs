//! A door that a wall on the same edge makes useless.

use super::{Findings, Subject};
use crate::grid::{Direction, Trait};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    for (cell, block) in grid.blocks().filter(|(_, block)| block.holds(Trait::Door)) {
        for side in Direction::ALL {
            let has_door = block.traits(side.into()).has(Trait::Door);
            // Doors back to back are on one edge, which is reported from the earlier cell.
            let is_reported = cell.step(side) < cell
                && grid.block(cell.step(side)).traits(side.opposite().into()).has(Trait::Door);
            if has_door && !is_reported && grid.edge(cell, side).is_door_against_wall() {
                let message = format_args!(
                    "The door on the {side} side has a wall behind it, so nothing can pass. \
                     Erase the wall, or move the door."
                );
                findings.error(cell, message);
            }
        }
    }
}
