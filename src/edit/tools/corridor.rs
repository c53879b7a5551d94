//! Drags a walled corridor with one bend. It opens the walls that it meets, and has a door
//! wherever it enters a room.

use super::room::demolish;
use super::{Behaviour, fill};
use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::edit::stroke::{Desk, Stroke};
use crate::edit::surroundings::{Enclosures, is_indoors};
use crate::edit::work::entry;
use crate::edit::{Refusal, Side, shapes, walls, zones};
use crate::grid::{Cell, Direction, Element};

pub(super) const TOOL: Behaviour = Behaviour {
    title: "Corridor",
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
    stroke.highlight.cells = path.iter().copied().collect();
    let element =
        |name| entry(before.catalog(), name).map(|entry| Element::new(entry.kind().clone()));
    let (wall, door) = (element(&desk.options.wall)?, element(&desk.options.door)?);
    if stroke.erases() {
        stroke.name = "Demolish".into();
        let dug = stroke.highlight.cells.filtered(|cell| !is_roomy(before, cell));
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
    let dug: Vec<Cell> = path.iter().copied().filter(|&cell| !is_built(cell)).collect();
    let dungeon = &mut stroke.draft.dungeon;
    fill(dungeon, &dug, &desk.options.floor, Direction::South)?;
    for &cell in &dug {
        for side in Direction::ALL.map(|direction| Side { cell, direction }) {
            walls::close(dungeon, side, &wall);
        }
    }
    for pair in path.windows(2) {
        let Some(direction) = pair[0].direction_to(pair[1]) else { continue };
        let side = Side { cell: pair[0], direction };
        if walls::edge_has(before, side, Group::Door) || walls::is_open(dungeon, side) {
            continue;
        }
        walls::open(dungeon.grid_mut(), side);
        let room = [side, side.flipped()]
            .into_iter()
            .find(|side| is_built(side.cell) && is_roomy(before, side.cell));
        if let Some(side) = room.filter(|_| !zones::is_large(&door)) {
            walls::put_door(dungeon, side, &door)?;
        }
    }
    Ok(())
}

/// Whether `cell` is one of four of open floor in a square, as no cell of a corridor is.
fn is_roomy(dungeon: &Dungeon, cell: Cell) -> bool {
    Direction::ALL.into_iter().any(|first| {
        let round = (0..4).try_fold(cell, |cell, turn| {
            let side = Side { cell, direction: first.turned(turn) };
            (dungeon.grid().block(cell).has_ground() && walls::is_open(dungeon, side))
                .then(|| side.beyond())
        });
        round.is_some()
    })
}
