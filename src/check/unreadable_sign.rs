//! A sign with nowhere to stand and read it.

use super::{Findings, Subject};
use crate::grid::Trait;
use crate::world::Conventions;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    let has_reader = |cell| {
        Conventions::DEFAULT.is_floor(grid, cell)
            && (!subject.dungeon.game().has_hero() || subject.exploration.reaches(cell))
    };
    for (place, sign) in grid.find(Trait::Sign) {
        if Conventions::DEFAULT.sign_stances(grid, place, sign).iter().any(|at| has_reader(at.cell))
        {
            continue;
        }
        let message = match place.zone.side() {
            Some(side) => format!(
                "The sign on the {side} side is read from this cell, where no hero can get. \
                 Clear a way here, or hang it on the wall's other face."
            ),
            None => format!(
                "This sign faces {}, where no hero can get to read it. Turn it, or clear a way \
                 to its front.",
                sign.facing()
            ),
        };
        findings.warning(place.cell, message);
    }
}
