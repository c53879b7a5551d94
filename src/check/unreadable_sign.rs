//! A sign with nowhere to stand and read it.

use super::{Findings, Subject};
use crate::dungeon::Mode;
use crate::grid::{Direction, Trait};
use crate::path::{Mover, Validator};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    let has_reader = |cell| {
        Mover::Walker.admits(cell, grid.block(cell))
            && (subject.dungeon.mode() == Mode::Defense || subject.exploration.reaches(cell))
    };
    for (place, _) in grid.find(Trait::Sign) {
        let cell = place.cell;
        let is_seen_from = |side| !grid.edge(cell, side).is_wall() && has_reader(cell.step(side));
        match place.zone.side() {
            _ if has_reader(cell) => {}
            Some(side) => findings.warning(
                cell,
                format_args!(
                    "The sign on the {side} side is read from this cell, where no hero can get. \
                     Clear a way here, or hang it on the wall's other face."
                ),
            ),
            None if Direction::ALL.into_iter().any(is_seen_from) => {}
            None => findings.warning(
                cell,
                "No hero can get beside this sign to read it. Clear a way to it, or move it.",
            ),
        }
    }
}
