//! A sign with nowhere to stand and read it.

use super::{Findings, Subject};
use crate::grid::Trait;
use crate::path::{Mover, Validator};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    let has_reader = |cell| {
        Mover::Walker.admits(cell, grid.block(cell))
            && (!subject.dungeon.game().has_hero() || subject.exploration.reaches(cell))
    };
    for (place, sign) in grid.find(Trait::Sign) {
        let (cell, front) = (place.cell, sign.facing());
        match place.zone.side() {
            Some(side) if !has_reader(cell) => findings.warning(
                cell,
                format_args!(
                    "The sign on the {side} side is read from this cell, where no hero can get. \
                     Clear a way here, or hang it on the wall's other face."
                ),
            ),
            None if grid.edge(cell, front).stops_sight() || !has_reader(cell.step(front)) => {
                findings.warning(
                    cell,
                    format_args!(
                        "This sign faces {front}, where no hero can get to read it. Turn it, or \
                         clear a way to its front."
                    ),
                );
            }
            _ => {}
        }
    }
}
