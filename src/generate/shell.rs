//! Builds a layout's floors, walls, windows, railings, stairs and roofs.

use super::canvas::Canvas;
use super::layout::{Claim, Enclosure, Layout, Space};
use super::room::{Purpose, Shape};
use super::setting::{BUILDINGS, LORE};
use crate::grid::{Cell, Direction, Grid, Zone};

pub(super) fn build(layout: &Layout, canvas: &mut Canvas) {
    let setting = layout.setting;
    layout.bounds().cells().for_each(|cell| {
        let Some(space) = layout.space(cell) else { return };
        let (room, has_floor) = (layout.room_at(cell), layout.claim(cell) != Claim::Well);
        if has_floor {
            for _ in 0..layout.elevation(cell) {
                canvas.push(cell, Zone::Bottom, LORE.riser.element());
            }
            canvas.push(cell, Zone::Bottom, setting.material(&space.theme.floor).element());
        }
        if let Some(roof) = room.and_then(|room| room.roof) {
            canvas.push(cell, Zone::Top, roof.element());
        }
        let own = || space.theme.wall.as_ref().map(|wall| setting.material(wall));
        let Some(wall) = room.and_then(|room| room.wall).or_else(own) else { return };
        for side in Direction::ALL {
            if owns_wall(layout, space, cell, side) {
                let is_window = layout.is_window(cell, side);
                let is_turret = room.is_some_and(|it| it.purpose == Purpose::Tower);
                let kind = if is_window { BUILDINGS.window_in(wall, is_turret) } else { wall };
                canvas.push(cell, side, kind.element());
            } else if has_floor && is_brink(layout, cell, side) {
                canvas.push(cell, side, BUILDINGS.railing.element());
            }
        }
    });
    for (cell, element) in &layout.fittings {
        canvas.push(*cell, Zone::Center, element.clone());
    }
}

/// Curves the walls of round rooms, and the battlements on top of them.
pub(super) fn bend_walls(layout: &Layout, grid: &mut Grid) {
    for room in layout.rooms.iter().filter(|room| room.shape == Shape::Round) {
        let above = room.area.center().above();
        let has_terrace =
            layout.space(above).is_some_and(|it| it.enclosure == Enclosure::Partitions);
        grid.round_walls(if has_terrace { room.area.union(above.into()) } else { room.area });
    }
}

/// Whether there is a drop beyond this edge, with no wall before it and no stairs.
fn is_brink(layout: &Layout, cell: Cell, side: Direction) -> bool {
    layout.claim(cell.step(side)) == Claim::Well
        && !layout.is_opening(cell, side)
        && !layout.is_walled(cell, side)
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
