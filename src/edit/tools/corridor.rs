//! Drags a walled corridor with one bend, as wide as the brush. It opens the walls that it meets,
//! and has a door wherever it enters a room.

use super::room::demolish;
use super::{Behaviour, fill};
use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::edit::stroke::{Desk, Stroke};
use crate::edit::surroundings::{Enclosures, is_indoors};
use crate::edit::work::entry;
use crate::edit::{Refusal, Region, Side, shapes, walls, zones};
use crate::grid::{Area, Cell, Direction, Element};

pub(super) const TOOL: Behaviour = Behaviour {
    title: "Corridor",
    icon: "FLOW_ARROW",
    key: 'C',
    hint: "Drag from one room to another. Shift bends it the other way. Right-drag demolishes.",
    shaped: false,
    step,
};

fn step(desk: &Desk, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(desk);
    let before = &desk.work.dungeon;
    let (from, to) = (stroke.from.cell, stroke.cell_on_map(desk)?);
    let mut bend = shapes::straightened(from, to);
    if stroke.now.modifiers.shift {
        bend = Cell::new(from.x + to.x - bend.x, from.y + to.y - bend.y);
    }
    let mut path: Vec<Cell> =
        shapes::line(from, bend).chain(shapes::line(bend, to).skip(1)).collect();
    let width = i32::from(desk.options.size);
    let lanes = -(width - 1) / 2..=width / 2;
    let square = |cell: Cell| {
        let [first, last] = [lanes.start(), lanes.end()].map(|&lane| cell.offset(lane, lane));
        Area::spanning(first, last).cells()
    };
    let band = path.iter().copied().flat_map(square).filter(|&cell| desk.map().contains(cell));
    stroke.highlight.cells = band.collect();
    let element =
        |name| entry(before.catalog(), name).map(|entry| Element::new(entry.kind().clone()));
    let (wall, door) = (element(&desk.options.wall)?, element(&desk.options.door)?);
    if stroke.erases() {
        stroke.name = "Demolish".into();
        let dug = stroke.highlight.cells.filtered(|cell| !is_roomy(before, cell, width));
        demolish(before, &mut stroke.draft.dungeon, &dug, &wall);
        return Ok(());
    }
    if path.len() < 2 {
        return Ok(());
    }

    // On a map that is floor all over, only walls tell a room from the rest.
    let breaks_ground = !path.iter().all(|&cell| is_indoors(before.grid().block(cell)));
    let mut enclosures = Enclosures::of(before);
    let mut is_built = |cell| {
        (breaks_ground && is_indoors(before.grid().block(cell))) || enclosures.contains(cell)
    };
    for _end in 0..2 {
        path.reverse();
        // A drag that stops just short of a room means to go in.
        if let [.., behind, last] = path[..] {
            let ahead = last.offset(last.x - behind.x, last.y - behind.y);
            path.extend((!is_built(last) && is_built(ahead)).then_some(ahead));
        }
    }
    let dug: Region = stroke.highlight.cells.cells().filter(|&cell| !is_built(cell)).collect();
    let dungeon = &mut stroke.draft.dungeon;
    fill(dungeon, &Vec::from_iter(dug.cells()), &desk.options.floor, Direction::South)?;
    for cell in dug.cells() {
        for side in Direction::ALL.map(|direction| Side { cell, direction }) {
            if !dug.contains(side.beyond()) {
                walls::close(dungeon, side, &wall);
            } else if is_walled(dungeon, side) {
                walls::open(dungeon.grid_mut(), side);
            }
        }
    }
    for pair in path.windows(2) {
        let Some(direction) = pair[0].direction_to(pair[1]) else { continue };
        let side = Side { cell: pair[0], direction };
        if !is_walled(dungeon, side) {
            continue;
        }
        walls::open(dungeon.grid_mut(), side);
        let room = [side, side.flipped()]
            .into_iter()
            .find(|side| is_built(side.cell) && is_roomy(before, side.cell, 1));
        if let Some(side) = room.filter(|_| !zones::is_large(&door)) {
            walls::put_door(dungeon, side, &door)?;
        } else if room.is_none() {
            // Another corridor is joined along the whole width.
            let sideways = if pair[0].x == pair[1].x { Direction::East } else { Direction::South };
            for lane in lanes.clone() {
                let side = Side { cell: pair[0].steps(sideways, lane), direction };
                let mut is_floor = |cell| dug.contains(cell) || is_built(cell);
                if is_floor(side.cell) && is_floor(side.beyond()) && is_walled(dungeon, side) {
                    walls::open(dungeon.grid_mut(), side);
                }
            }
        }
    }
    Ok(())
}

fn is_walled(dungeon: &Dungeon, side: Side) -> bool {
    !walls::is_open(dungeon, side) && !walls::edge_has(dungeon, side, Group::Door)
}

/// Whether `cell` is in a square of open floor too large for a corridor of `width`.
fn is_roomy(dungeon: &Dungeon, cell: Cell, width: i32) -> bool {
    let has_ground = |cell| dungeon.grid().block(cell).has_ground();
    Area::spanning(cell.offset(-width, -width), cell).cells().any(|corner| {
        let square = Area::spanning(corner, corner.offset(width, width));
        let is_open = |side: Side| !square.contains(side.beyond()) || walls::is_open(dungeon, side);
        let sides =
            |cell| [Direction::East, Direction::South].map(|direction| Side { cell, direction });
        has_ground(square.max())
            && square.cells().all(has_ground)
            && square.cells().flat_map(sides).all(is_open)
    })
}
