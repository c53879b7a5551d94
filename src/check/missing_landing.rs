//! A staircase or a ramp that climbs a whole storey, and ends in the air.

use super::{Findings, Subject};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, STOREY_STEPS};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for &cell in &subject.ways_up {
        let Some(way) = dead_end(subject.dungeon, cell) else { continue };
        // Wide stairs are reported once.
        if dead_end(subject.dungeon, cell.step(way.turned(-1))) != Some(way) {
            let message = format_args!(
                "These steps end in the air. Lay floor at {} for their landing, or take them away.",
                cell.step(way).above()
            );
            findings.warning(cell, message);
        }
    }
}

/// The way that the flight climbs, if `cell` is the top of one and no floor beside it is as high.
fn dead_end(dungeon: &Dungeon, cell: Cell) -> Option<Direction> {
    let (grid, way) = (dungeon.grid(), dungeon.steps_way(cell)?);
    let is_step = |cell, elevation| {
        grid.block(cell).elevation() == elevation && dungeon.steps_way(cell) == Some(way)
    };
    let leads_on = |side| {
        let mut floors = grid.floors(cell.step(side));
        floors.any(|floor| {
            let rise = grid.floor_steps(floor) - grid.floor_steps(cell);
            rise == 1 || rise == 0 && !is_step(floor, STOREY_STEPS - 1)
        })
    };
    let is_top =
        is_step(cell, STOREY_STEPS - 1) && is_step(cell.step(way.opposite()), STOREY_STEPS - 2);
    (is_top && !Direction::ALL.into_iter().any(leads_on)).then_some(way)
}
