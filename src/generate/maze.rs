//! A maze of thin walls and passages two cells wide, with a few loops and open courts.

use super::landscape::{lots, somewhere_in};
use super::layout::{Enclosure, Layout, along};
use crate::grid::{Area, Cell, CellMap, Direction};
use crate::random::Random;

/// The side of a chamber, in cells. The maze is a lattice of chambers.
const PITCH: i32 = 2;

pub(super) fn lay_out(layout: &mut Layout, random: &mut Random) {
    let bounds = layout.bounds();
    let [columns, rows] = [bounds.width(), bounds.height()].map(|cells| (cells / PITCH).max(1));
    let lattice = Area::sized(Cell::new(0, 0), columns, rows);
    // The last chambers take in an odd row or column.
    let chamber = |at: Cell| {
        let width = if at.x == columns - 1 { bounds.width() - at.x * PITCH } else { PITCH };
        let height = if at.y == rows - 1 { bounds.height() - at.y * PITCH } else { PITCH };
        Area::sized(bounds.min().offset(at.x * PITCH, at.y * PITCH), width, height)
    };
    for at in lattice.cells() {
        let space = layout.add_space(layout.setting.ground.0, Enclosure::Partitions);
        chamber(at).cells().for_each(|cell| layout.assign(cell, space));
    }
    for lot in lots(lattice, 6..=11, random) {
        let side = random.range(2..=3);
        if lot.width().min(lot.height()) >= side + 3 && random.chance(layout.setting.room_chance) {
            let inside = Area::spanning(lot.min().offset(1, 1), lot.max().offset(-1, -1));
            let court = somewhere_in(inside, side, side, random);
            let area = chamber(court.min()).union(chamber(court.max()));
            if area.cells().all(|cell| layout.in_site(cell)) {
                layout.add_room(area, area.cells(), Enclosure::OwnWalls);
            }
        }
    }
    carve(layout, lattice, chamber, random);
}

/// The recursive backtracker: a random depth-first search of the chambers.
fn carve(layout: &mut Layout, lattice: Area, chamber: impl Fn(Cell) -> Area, random: &mut Random) {
    let mut unseen = CellMap::new(lattice, false);
    for at in lattice.cells() {
        unseen.set(at, chamber(at).cells().all(|cell| layout.in_site(cell)));
    }
    for first in lattice.cells() {
        let mut trail = Vec::from_iter(unseen[first].then_some(first));
        while let Some(&at) = trail.last() {
            let is_new = unseen[at];
            unseen.set(at, false);
            let mut sides = Direction::ALL;
            random.shuffle(&mut sides);
            if let Some(side) = sides.into_iter().find(|&side| unseen[at.step(side)]) {
                open_side(layout, chamber(at), side);
                trail.push(at.step(side));
            } else {
                if is_new && random.chance(layout.setting.loop_chance) {
                    open_side(layout, chamber(at), sides[0]);
                }
                trail.pop();
            }
        }
    }
}

fn open_side(layout: &mut Layout, chamber: Area, side: Direction) {
    for cell in along(chamber, side) {
        if layout.is_floor(cell.step(side)) && layout.is_walled(cell, side) {
            layout.open(cell, side);
        }
    }
}
