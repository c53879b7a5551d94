//! Builds a layout's floors and walls.

use super::canvas::Canvas;
use super::layout::{Layout, Space};
use super::setting::LORE;
use crate::grid::{Cell, Direction, Zone};

pub(super) fn build(layout: &Layout, canvas: &mut Canvas) {
    layout.site().for_each(|cell| {
        let Some(space) = layout.space(cell) else { return };
        for _ in 0..layout.level(cell) {
            canvas.push(cell, Zone::Bottom, LORE.riser.element());
        }
        canvas.push(cell, Zone::Bottom, space.theme.floor.element());
        let Some(wall) = &space.theme.wall else { return };
        for side in Direction::ALL {
            if owns_wall(layout, space, cell, side) {
                canvas.push(cell, side, wall.element());
            }
        }
    });
}

/// Whether a wall belongs on this edge, and on this side of it.
fn owns_wall(layout: &Layout, space: &Space, cell: Cell, side: Direction) -> bool {
    let Some(beyond) = layout.space(cell.step(side)) else {
        return !layout.is_opening(cell, side) && !layout.is_edge_kept(cell, side);
    };
    // Between equals it goes on the side that the default camera sees.
    let is_seen = matches!(side, Direction::North | Direction::West);
    (space.enclosure, is_seen) > (beyond.enclosure, !is_seen) && layout.is_walled(cell, side)
}
