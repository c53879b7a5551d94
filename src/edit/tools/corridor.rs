//! Drags a walled corridor with one bend, as wide as the brush. It opens the walls that it meets,
//! and has a door wherever it enters a room. It moves aside from furniture that would block it.

use super::room::demolish;
use super::{ToolDefinition, fill};
use crate::catalog::Group;
use crate::dungeon::{Dungeon, Enclosures, walls};
use crate::edit::fill::is_indoors;
use crate::edit::state::element;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{Refusal, shapes, wall_placement};
use crate::grid::{Area, Cell, Direction, Element, Region, Side, Trait, Zone};

/// How many cells a corridor moves aside at most, to keep clear of furniture.
const MAX_SHIFT: i32 = 3;

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Corridor",
    icon: "FLOW_ARROW",
    key: 'C',
    hint: "Drag from one room to another. Shift bends it the other way. Right-drag demolishes.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    let before = &context.state.dungeon;
    let (from, to) = (stroke.from.cell, stroke.cell_on_map(context)?);
    let is_row_longer = shapes::straightened(from, to).y == from.y;
    let is_row_first = is_row_longer != stroke.now.modifiers.shift;
    let course = CorridorPath { from, to, is_row_first };
    let width = i32::from(context.options.size);
    let lanes = -(width - 1) / 2..=width / 2;
    let square = |cell: Cell| {
        let [first, last] = [lanes.start(), lanes.end()].map(|&lane| cell.offset(lane, lane));
        Area::spanning(first, last).cells()
    };
    let band = |path: &[Cell]| -> Region {
        path.iter().copied().flat_map(square).filter(|&cell| context.map().contains(cell)).collect()
    };
    let dragged = course.cells();
    stroke.highlight.cells = band(&dragged);
    let wall = element(before.catalog(), &context.options.wall)?;
    let door = element(before.catalog(), &context.options.door)?;
    if stroke.erases() {
        stroke.name = "Demolish".into();
        let dug = stroke.highlight.cells.filtered(|cell| !is_in_room(before, cell, width));
        demolish(before, &mut stroke.draft.dungeon, &dug, &wall);
        return Ok(());
    }
    if dragged.len() < 2 {
        return Ok(());
    }

    // On a map that is floor all over, only walls tell a room from the rest.
    let leaves_floor = !dragged.iter().all(|&cell| is_indoors(before.grid().block(cell)));
    let mut enclosures = Enclosures::of(before);
    let mut is_built =
        |cell| (leaves_floor && is_indoors(before.grid().block(cell))) || enclosures.contains(cell);
    let course = clear_course(before, course, &mut is_built)?;
    stroke.highlight.cells = band(&course.cells());
    let path = course.extended_into_rooms(&mut is_built);
    let dug: Region = stroke.highlight.cells.cells().filter(|&cell| !is_built(cell)).collect();
    let dungeon = &mut stroke.draft.dungeon;
    fill(dungeon, &Vec::from_iter(dug.cells()), &context.options.floor, Direction::South)?;
    for &cell in path.iter().filter(|&&cell| dug.contains(cell)) {
        dungeon.grid_mut().take_where(cell, |_, _, element| is_clearable(before, element));
    }
    for side in dug.cells().flat_map(Side::all) {
        if !dug.contains(side.beyond()) {
            wall_placement::close(dungeon, side, &wall);
        } else if is_walled(dungeon, side) {
            walls::open(dungeon.grid_mut(), side);
        }
    }
    for crossed in crossings(&path) {
        if !is_walled(dungeon, crossed) {
            continue;
        }
        walls::open(dungeon.grid_mut(), crossed);
        let room = [crossed, crossed.flipped()]
            .into_iter()
            .find(|side| is_built(side.cell) && is_in_room(before, side.cell, 1));
        if let Some(side) = room.filter(|_| !door.is_large()) {
            wall_placement::put_door(dungeon, side, &door)?;
        } else if room.is_none() {
            // Another corridor is joined along the whole width.
            let is_column = crossed.cell.x == crossed.beyond().x;
            let sideways = if is_column { Direction::East } else { Direction::South };
            for lane in lanes.clone() {
                let side = Side { cell: crossed.cell.steps(sideways, lane), ..crossed };
                let mut is_floor = |cell| dug.contains(cell) || is_built(cell);
                if is_floor(side.cell) && is_floor(side.beyond()) && is_walled(dungeon, side) {
                    walls::open(dungeon.grid_mut(), side);
                }
            }
        }
    }
    Ok(())
}

/// Two straight legs: along a row and then a column, or the other way round.
#[derive(Clone, Copy)]
struct CorridorPath {
    from: Cell,
    to: Cell,
    is_row_first: bool,
}

impl CorridorPath {
    fn cells(self) -> Vec<Cell> {
        let Self { from, to, is_row_first } = self;
        let bend = if is_row_first { Cell { x: to.x, ..from } } else { Cell { y: to.y, ..from } };
        shapes::line(from, bend).chain(shapes::line(bend, to).skip(1)).collect()
    }

    /// Its cells, and one more at each end that stops just short of a room.
    fn extended_into_rooms(self, is_built: &mut impl FnMut(Cell) -> bool) -> Vec<Cell> {
        let mut path = self.cells();
        for _end in 0..2 {
            path.reverse();
            if let [.., behind, last] = path[..] {
                let ahead = last.offset(last.x - behind.x, last.y - behind.y);
                path.extend((!is_built(last) && is_built(ahead)).then_some(ahead));
            }
        }
        path
    }

    /// It with its legs moved sideways, the least moved first. A straight one stays straight.
    fn shifts(self) -> impl Iterator<Item = Self> {
        let Self { from, to, is_row_first } = self;
        let steps = || -MAX_SHIFT..=MAX_SHIFT;
        let mut shifts = Vec::from_iter(steps().flat_map(|x| steps().map(move |y| (x, y))));
        shifts.retain(|&(x, y)| (x == 0 || from.y != to.y) && (y == 0 || from.x != to.x));
        shifts.sort_by_key(|&(x, y)| x.abs() + y.abs());
        shifts.into_iter().map(move |(x, y)| {
            let (from, to) = match is_row_first {
                _ if from.x == to.x || from.y == to.y => (from.offset(x, y), to.offset(x, y)),
                true => (from.offset(0, y), to.offset(x, 0)),
                false => (from.offset(x, 0), to.offset(0, y)),
            };
            Self { from, to, is_row_first }
        })
    }
}

/// The side by which `path` leaves each of its cells.
fn crossings(path: &[Cell]) -> impl Iterator<Item = Side> {
    let side = |from: Cell, to| Some(Side { cell: from, direction: from.direction_to(to)? });
    path.windows(2).filter_map(move |pair| side(pair[0], pair[1]))
}

/// `dragged`, or else the nearest course between the same places that nothing blocks.
fn clear_course(
    dungeon: &Dungeon,
    dragged: CorridorPath,
    is_built: &mut impl FnMut(Cell) -> bool,
) -> Result<CorridorPath, Refusal> {
    let Some(refusal) = obstacle(dungeon, dragged, is_built) else { return Ok(dragged) };
    let clear = dragged.shifts().find(|&shifted| {
        is_same_place(dungeon, dragged.from, shifted.from, is_built)
            && is_same_place(dungeon, dragged.to, shifted.to, is_built)
            && rooms_entered(shifted, is_built) == rooms_entered(dragged, is_built)
            && obstacle(dungeon, shifted, is_built).is_none()
    });
    clear.ok_or(refusal)
}

fn is_same_place(
    dungeon: &Dungeon,
    from: Cell,
    to: Cell,
    is_built: &mut impl FnMut(Cell) -> bool,
) -> bool {
    crossings(&Vec::from_iter(shapes::line(from, to))).all(|side| {
        dungeon.grid().contains(side.beyond())
            && is_built(side.cell) == is_built(side.beyond())
            && walls::is_open(dungeon, side)
    })
}

/// How often `course` goes into or out of what is built.
fn rooms_entered(course: CorridorPath, is_built: &mut impl FnMut(Cell) -> bool) -> usize {
    let path = course.extended_into_rooms(is_built);
    crossings(&path).filter(|side| is_built(side.cell) != is_built(side.beyond())).count()
}

/// The first thing that would stand in a corridor along `course`, or in one of its doorways.
fn obstacle(
    dungeon: &Dungeon,
    course: CorridorPath,
    is_built: &mut impl FnMut(Cell) -> bool,
) -> Option<Refusal> {
    crossings(&course.extended_into_rooms(is_built)).find_map(|side| {
        if is_built(side.cell) && is_built(side.beyond()) && !is_walled(dungeon, side) {
            return None;
        }
        [side.cell, side.beyond()].into_iter().find_map(|cell| {
            let is_dug = !is_built(cell);
            let mut standing = dungeon.grid().block(cell).stack(Zone::Center).iter();
            let stays = |it: &Element| !(is_dug && is_clearable(dungeon, it));
            let thing = standing.find(|it| it.has(Trait::BlocksWalking) && stays(it))?;
            let noun = dungeon.catalog().title_of(thing.kind()).to_lowercase();
            Some(Refusal::InTheWay { noun, cell })
        })
    })
}

/// A tree or a rock that a corridor may be dug through, as it has no properties.
fn is_clearable(dungeon: &Dungeon, element: &Element) -> bool {
    element.has(Trait::BlocksWalking)
        && dungeon.catalog().group_of(element) == Some(Group::Nature)
        && element.properties().is_empty()
}

fn is_walled(dungeon: &Dungeon, side: Side) -> bool {
    !walls::is_open(dungeon, side) && !walls::edge_has(dungeon, side, Group::Door)
}

/// Whether `cell` is in a square of open floor too large for a corridor of `width`.
fn is_in_room(dungeon: &Dungeon, cell: Cell, width: i32) -> bool {
    let has_ground = |cell| dungeon.grid().block(cell).has_ground();
    Area::spanning(cell.offset(-width, -width), cell).cells().any(|corner| {
        let square = Area::spanning(corner, corner.offset(width, width));
        let is_open = |side: Side| !square.contains(side.beyond()) || walls::is_open(dungeon, side);
        has_ground(square.max())
            && square.cells().all(has_ground)
            && square.cells().flat_map(Side::east_and_south).all(is_open)
    })
}
