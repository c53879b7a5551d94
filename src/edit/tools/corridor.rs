//! Drags a walled corridor with one bend, as wide as the brush. It opens the walls that it meets,
//! and has a door wherever it enters a room. It moves aside from furniture that would block it.

use super::room::demolish;
use super::{ToolDefinition, fill};
use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::dungeon::{Enclosures, walls};
use crate::edit::fill::is_indoors;
use crate::edit::state::entry;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::wall_placement;
use crate::edit::{Refusal, Region, Side, shapes};
use crate::grid::{Area, Cell, Direction, Element, Trait, Zone};

/// How many cells a corridor moves aside at most, to keep clear of furniture.
const MOST_SHIFT: i32 = 3;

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
    let mut bend = shapes::straightened(from, to);
    if stroke.now.modifiers.shift {
        bend = Cell::new(from.x + to.x - bend.x, from.y + to.y - bend.y);
    }
    let course = CorridorPath { from, to, is_row_first: bend == Cell::new(to.x, from.y) };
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
    let element =
        |name| entry(before.catalog(), name).map(|entry| Element::new(entry.kind().clone()));
    let (wall, door) = (element(&context.options.wall)?, element(&context.options.door)?);
    if stroke.erases() {
        stroke.name = "Demolish".into();
        let dug = stroke.highlight.cells.filtered(|cell| !is_roomy(before, cell, width));
        demolish(before, &mut stroke.draft.dungeon, &dug, &wall);
        return Ok(());
    }
    if dragged.len() < 2 {
        return Ok(());
    }

    // On a map that is floor all over, only walls tell a room from the rest.
    let breaks_ground = !dragged.iter().all(|&cell| is_indoors(before.grid().block(cell)));
    let mut enclosures = Enclosures::of(before);
    let mut is_built = |cell| {
        (breaks_ground && is_indoors(before.grid().block(cell))) || enclosures.contains(cell)
    };
    let mut path = clear_course(before, course, &mut is_built)?.cells();
    stroke.highlight.cells = band(&path);
    lead_in(&mut path, &mut is_built);
    let dug: Region = stroke.highlight.cells.cells().filter(|&cell| !is_built(cell)).collect();
    let dungeon = &mut stroke.draft.dungeon;
    fill(dungeon, &Vec::from_iter(dug.cells()), &context.options.floor, Direction::South)?;
    for &cell in path.iter().filter(|&&cell| dug.contains(cell)) {
        clear_undergrowth(dungeon, cell);
    }
    for cell in dug.cells() {
        for side in Direction::ALL.map(|direction| Side { cell, direction }) {
            if !dug.contains(side.beyond()) {
                wall_placement::close(dungeon, side, &wall);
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
        if let Some(side) = room.filter(|_| !door.is_large()) {
            wall_placement::put_door(dungeon, side, &door)?;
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
        let bend = if is_row_first { Cell::new(to.x, from.y) } else { Cell::new(from.x, to.y) };
        shapes::line(from, bend).chain(shapes::line(bend, to).skip(1)).collect()
    }

    /// It with its legs moved sideways, the least moved first. A straight one stays straight.
    fn shifts(self) -> impl Iterator<Item = Self> {
        let Self { from, to, is_row_first } = self;
        let steps = || -MOST_SHIFT..=MOST_SHIFT;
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

/// `dragged`, or else the nearest course between the same places that nothing blocks.
fn clear_course(
    dungeon: &Dungeon,
    dragged: CorridorPath,
    is_built: &mut impl FnMut(Cell) -> bool,
) -> Result<CorridorPath, Refusal> {
    let Some(refusal) = obstacle(dungeon, dragged, is_built) else { return Ok(dragged) };
    let mut shifts = dragged.shifts();
    let clear = shifts.find(|&shifted| {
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
    Vec::from_iter(shapes::line(from, to)).windows(2).all(|pair| {
        let side = pair[0].direction_to(pair[1]).map(|direction| Side { cell: pair[0], direction });
        dungeon.grid().contains(pair[1])
            && is_built(pair[0]) == is_built(pair[1])
            && side.is_some_and(|side| walls::is_open(dungeon, side))
    })
}

/// How often `course` goes into or out of what is built.
fn rooms_entered(course: CorridorPath, is_built: &mut impl FnMut(Cell) -> bool) -> usize {
    let mut path = course.cells();
    lead_in(&mut path, is_built);
    path.windows(2).filter(|pair| is_built(pair[0]) != is_built(pair[1])).count()
}

/// A drag that stops just short of a room means to go in.
fn lead_in(path: &mut Vec<Cell>, is_built: &mut impl FnMut(Cell) -> bool) {
    for _end in 0..2 {
        path.reverse();
        if let [.., behind, last] = path[..] {
            let ahead = last.offset(last.x - behind.x, last.y - behind.y);
            path.extend((!is_built(last) && is_built(ahead)).then_some(ahead));
        }
    }
}

/// The first thing that would stand in a corridor along `course`, or in one of its doorways.
fn obstacle(
    dungeon: &Dungeon,
    course: CorridorPath,
    is_built: &mut impl FnMut(Cell) -> bool,
) -> Option<Refusal> {
    let mut path = course.cells();
    lead_in(&mut path, is_built);
    path.windows(2).find_map(|pair| {
        let side = Side { cell: pair[0], direction: pair[0].direction_to(pair[1])? };
        if is_built(pair[0]) && is_built(pair[1]) && !is_walled(dungeon, side) {
            return None;
        }
        pair.iter().find_map(|&cell| {
            let is_dug = !is_built(cell);
            let mut standing = dungeon.grid().block(cell).stack(Zone::Center).iter();
            let stays = |it: &Element| !(is_dug && is_undergrowth(dungeon, it));
            let thing = standing.find(|it| it.has(Trait::BlocksWalking) && stays(it))?;
            let name = thing.kind().name();
            let title = dungeon.catalog().get(name).map(|entry| entry.definition().title());
            Some(Refusal::InTheWay {
                noun: title.map_or(name.into(), |it| it.to_lowercase()),
                cell,
            })
        })
    })
}

/// A tree or a rock that a corridor may be dug through, as nothing is written on it.
fn is_undergrowth(dungeon: &Dungeon, element: &Element) -> bool {
    element.has(Trait::BlocksWalking)
        && walls::group(dungeon.catalog(), element) == Some(Group::Nature)
        && *element.properties() == Default::default()
}

fn clear_undergrowth(dungeon: &mut Dungeon, cell: Cell) {
    let next = |dungeon: &Dungeon| {
        let mut all = dungeon.grid().elements_at(cell);
        all.find(|(_, element)| is_undergrowth(dungeon, element)).map(|(place, _)| place)
    };
    while next(dungeon).and_then(|place| dungeon.grid_mut().take(place)).is_some() {}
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
