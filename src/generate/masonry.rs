//! Builds a plan's floors and walls.

use super::draft::Draft;
use super::plan::{Plan, Space};
use super::setting::LORE;
use crate::grid::{Cell, Direction, Zone};

pub(super) fn build(plan: &Plan, draft: &mut Draft) {
    plan.site().for_each(|cell| {
        let Some(space) = plan.space(cell) else { return };
        for _ in 0..plan.level(cell) {
            draft.push(cell, Zone::Bottom, LORE.riser.element());
        }
        draft.push(cell, Zone::Bottom, space.theme.floor.element());
        let Some(wall) = &space.theme.wall else { return };
        for side in Direction::ALL {
            if owns_wall(plan, space, cell, side) {
                draft.push(cell, side, wall.element());
            }
        }
    });
}

/// Whether a wall belongs on this edge, and on this side of it.
fn owns_wall(plan: &Plan, space: &Space, cell: Cell, side: Direction) -> bool {
    let Some(beyond) = plan.space(cell.step(side)) else {
        return !plan.is_opening(cell, side) && !plan.is_edge_kept(cell, side);
    };
    // Between equals it goes on the side that the default camera sees.
    let is_seen = matches!(side, Direction::North | Direction::West);
    (space.enclosure, is_seen) > (beyond.enclosure, !is_seen) && plan.is_walled(cell, side)
}
