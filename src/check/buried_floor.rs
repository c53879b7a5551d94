//! A floor that lies inside the raised ground of a storey under it.

use super::{Findings, Subject, patches};
use crate::grid::{Cell, Grid};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let grid = subject.grid;
    if !grid.has_storeys() {
        return;
    }
    for patch in patches::of(grid, |cell| ground_over(grid, cell).is_some()) {
        let Some(cell) = patches::middle(&patch) else { continue };
        let Some(Cell { level, .. }) = ground_over(grid, cell) else { continue };
        let message = format_args!(
            "This floor is buried in the raised ground of level {level}. Lower that ground, or erase the floor."
        );
        findings.warning(cell, message);
    }
}

/// The cell on a lower storey whose floor is as high as that of `cell`, or higher.
fn ground_over(grid: &Grid, cell: Cell) -> Option<Cell> {
    grid.block(cell).has_ground().then_some(())?;
    let mut lower = grid.floors(cell).take_while(|it| it.level < cell.level);
    lower.find(|&it| grid.floor_steps(it) >= grid.floor_steps(cell))
}
