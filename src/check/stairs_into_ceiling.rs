//! Raised ground that climbs to where a floor leaves no headroom.

use super::{Findings, Subject, patches};
use crate::grid::{Cell, Direction, Grid};
use crate::path::{Mover, Step, Validator, can_stand};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    if !grid.has_storeys() {
        return;
    }
    for patch in patches::of(grid, |cell| ceiling(grid, cell).is_some()) {
        let Some(above) = ceiling(grid, patch[0]) else { continue };
        let message = format_args!(
            "These steps run into the floor of level {}. Erase the floor over them, to make an opening.",
            above.level
        );
        findings.warning(patch[0], message);
    }
}

/// The floor that is too low over `cell`, if a walker could otherwise step up to that.
fn ceiling(grid: &Grid, cell: Cell) -> Option<Cell> {
    let block = grid.block(cell);
    if block.elevation() == 0 || !Mover::Walker.admits(cell, block) || grid.has_headroom(cell) {
        return None;
    }
    let climbs = |side: Direction| {
        let step = Step::level(grid, cell.step(side), side.opposite());
        can_stand(grid, &Mover::Walker, step.from)
            && step.leaves.elevation() + 1 == block.elevation()
            && !step.edge().is_wall()
    };
    grid.floor_above(cell)
        .filter(|above| above.level > cell.level && Direction::ALL.into_iter().any(climbs))
}
