//! Rooms a cell or two apart, joined by straight corridors into a tree with some loops.

use super::landscape::{lots, somewhere_in};
use super::layout::{Enclosure, Layout, Room, SpaceId, along};
use crate::grid::{Area, Cell, Direction, UnionFind};
use crate::random::Random;

const NARROWEST_ROOM: i32 = 3;
const WIDEST_ROOM: i32 = 9;
const LONGEST_CORRIDOR: i32 = 14;
/// A site with fewer lots than this has a room on each.
const FEW_LOTS: usize = 8;

/// A straight run of void from the wall of one room to the wall of another.
#[derive(Clone, Copy)]
struct Corridor {
    door: Cell,
    heading: Direction,
    length: i32,
    from: SpaceId,
    to: SpaceId,
}

pub(super) fn lay_out(layout: &mut Layout, random: &mut Random) {
    let bounds = layout.bounds();
    // Each lot leaves its last row and column void, and those of the last lots lie beyond the site.
    let with_gap = Area::spanning(bounds.min(), bounds.max().offset(1, 1));
    let is_cramped = bounds.width().max(bounds.height()) < 14;
    let lots = lots(with_gap, if is_cramped { 5..=9 } else { 6..=12 }, random);
    for lot in &lots {
        if lots.len() >= FEW_LOTS && !random.chance(layout.setting.room_chance) {
            continue;
        }
        let inside = Area::spanning(lot.min(), lot.max().offset(-1, -1));
        let [width, height] = [inside.width(), inside.height()].map(|most| side(most, random));
        if let Some(area) = trimmed_to_site(layout, somewhere_in(inside, width, height, random)) {
            layout.add_room(area, Enclosure::OwnWalls);
        }
    }
    layout.entry = layout.entry.or(layout.rooms.last().map(|room| room.area.min().offset(1, 1)));
    dig_corridors(layout, random);
}

/// Odd where it can be, so that a room has a middle to be symmetrical about.
fn side(most: i32, random: &mut Random) -> i32 {
    let side = most.min(WIDEST_ROOM);
    if side < 5 { side } else { ((side - 1) | 1) - if random.chance(10) { 2 } else { 0 } }
}

/// What is left of `area` when its worst side is cut off until all of it is in the site.
fn trimmed_to_site(layout: &Layout, mut area: Area) -> Option<Area> {
    while area.width().min(area.height()) >= NARROWEST_ROOM {
        if area.cells().all(|cell| layout.in_site(cell)) {
            return Some(area);
        }
        let outside =
            |&side: &Direction| along(area, side).filter(|&it| !layout.in_site(it)).count();
        area = match Direction::ALL.into_iter().max_by_key(outside)? {
            side @ (Direction::North | Direction::West) => {
                Area::spanning(area.min().step(side.opposite()), area.max())
            }
            side => Area::spanning(area.min(), area.max().step(side.opposite())),
        };
    }
    None
}

fn dig_corridors(layout: &mut Layout, random: &mut Random) {
    let mut corridors = Vec::new();
    for room in &layout.rooms {
        for heading in [Direction::East, Direction::South] {
            let possible: Vec<_> = along(room.area, heading)
                .filter_map(|door| corridor_from(layout, room, door, heading))
                .collect();
            for to_one_room in possible.chunk_by(|a, b| a.to == b.to) {
                corridors.extend(random.pick(to_one_room).copied());
            }
        }
    }
    random.shuffle(&mut corridors);
    let mut groups =
        UnionFind::new(layout.rooms.last().map_or(0, |it| it.space.index() + 1) as u32);
    for Corridor { door, heading, length, from, to } in corridors {
        let were_apart = groups.join(from.index() as u32, to.index() as u32);
        if were_apart || random.chance(layout.setting.loop_chance) {
            (1..=length).for_each(|step| layout.assign(door.steps(heading, step), layout.ground));
            layout.open(door, heading);
            layout.open(door.steps(heading, length), heading);
        }
    }
}

/// The corridor from `door`, unless it would end in a corner or brush against a room.
fn corridor_from(layout: &Layout, room: &Room, door: Cell, heading: Direction) -> Option<Corridor> {
    let flanks = |cell: Cell| [1, -1].map(|turn| layout.space_id(cell.step(heading.turned(turn))));
    let is_bare =
        |cell| layout.in_site(cell) && layout.space(cell).is_none() && flanks(cell) == [None; 2];
    let length = (0..=LONGEST_CORRIDOR).find(|step| !is_bare(door.steps(heading, step + 1)))?;
    let end = door.steps(heading, length + 1);
    let (from, to) = (room.space, layout.space_id(end)?);
    let is_clear = flanks(door) == [Some(from); 2] && flanks(end) == [Some(to); 2];
    is_clear.then_some(Corridor { door, heading, length, from, to })
}
