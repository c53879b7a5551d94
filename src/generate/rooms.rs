//! Rooms a cell or two apart, joined by straight corridors into a tree with some loops.

use super::landscape::{lots, somewhere_in};
use super::layout::{Enclosure, Layout, SpaceId, along};
use super::room::{Room, Shape};
use super::setting::RoomMix;
use crate::grid::{Area, Cell, Direction, UnionFind};
use crate::random::Random;

const NARROWEST_ROOM: i32 = 3;
/// No narrower room is round, L-shaped or pillared.
const NARROWEST_SHAPED: i32 = 5;
const LONGEST_CORRIDOR: i32 = 14;
/// A site with fewer lots than this has a room on each.
const FEW_LOTS: usize = 8;
/// The sides of a site that may be symmetrical or have an outline. A larger one is filled.
const OUTLINED: std::ops::RangeInclusive<i32> = 26..=96;

/// A straight run of void from the wall of one room to the wall of another.
#[derive(Clone, Copy)]
struct Corridor {
    door: Cell,
    heading: Direction,
    length: i32,
    from: SpaceId,
    to: SpaceId,
}

/// The part of a site that has rooms.
#[derive(Clone, Copy)]
enum Outline {
    Whole,
    Cross,
    Diamond,
    Ring,
    /// Without the quarter that is clockwise from this side.
    Bent(Direction),
}

impl Outline {
    fn pick(site: Area, random: &mut Random) -> Self {
        let bent = Self::Bent(Direction::North.turned(random.range(0..=3)));
        let all = [Self::Whole, Self::Whole, Self::Cross, Self::Diamond, Self::Ring, bent];
        random.pick(&all).copied().filter(|_| is_outlined(site)).unwrap_or(Self::Whole)
    }

    fn contains(self, site: Area, cell: Cell) -> bool {
        // From -100 to 100.
        let x = 100 * (2 * cell.x - site.min().x - site.max().x) / site.width();
        let y = 100 * (2 * cell.y - site.min().y - site.max().y) / site.height();
        match self {
            Self::Whole => true,
            Self::Cross => x.abs().min(y.abs()) < 45,
            Self::Diamond => x.abs() + y.abs() < 120,
            Self::Ring => x.abs().max(y.abs()) > 40,
            Self::Bent(side) => {
                let towards = Cell::new(0, 0).step(side).step(side.turned(1));
                (x * towards.x).min(y * towards.y) < 10
            }
        }
    }
}

fn is_outlined(site: Area) -> bool {
    OUTLINED.contains(&site.width()) && OUTLINED.contains(&site.height())
}

pub(super) fn lay_out(layout: &mut Layout, random: &mut Random) {
    scatter(layout, layout.bounds(), 0, random);
    // By a corner, where there is a wall for the stairs to stand against.
    layout.entry =
        layout.entry.or(layout.rooms.last().map(|it| it.core(layout).min().offset(1, 1)));
}

/// Adds rooms to the storey of `site`, which has those from `first` on already, and joins them.
pub(super) fn scatter(layout: &mut Layout, site: Area, first: usize, random: &mut Random) {
    let mix = &layout.setting.mix;
    let (outline, is_mirrored) = (Outline::pick(site, random), random.chance(mix.mirrored));
    let lots = divide(site, mix, is_mirrored && is_outlined(site), random);
    for &(lot, twin) in &lots {
        let is_left_bare =
            !outline.contains(site, lot.center()) || !random.chance(layout.setting.room_chance);
        if is_left_bare && (lots.len() >= FEW_LOTS || twin.is_some()) {
            continue;
        }
        let inside = Area::spanning(lot.min(), lot.max().offset(-1, -1));
        let [width, height] = [inside.width(), inside.height()].map(|it| side(it, mix, random));
        let area = somewhere_in(inside, width, height, random);
        let Some(room) = add_room(layout, area, random) else { continue };
        let Some(sum) = twin else { continue };
        let [a, b] = [room.area.min(), room.area.max()].map(|it| Cell { x: sum - it.x, ..it });
        let area = Area::spanning(a, b);
        if trimmed(layout, area) == Some(area) {
            let shape = match room.shape {
                Shape::L(side) => Shape::L(Direction::West.turned(-(side as i32))),
                shape => shape,
            };
            add_shaped_room(layout, area, shape).is_pillared = room.is_pillared;
        }
    }
    dig_corridors(layout, first, random);
}

/// The lots of `site`. One whose room has a mirror image comes with the sum of the two's columns.
fn divide(
    site: Area,
    mix: &RoomMix,
    is_mirrored: bool,
    random: &mut Random,
) -> Vec<(Area, Option<i32>)> {
    // Each lot leaves its last row and column void, and those of the last lots lie beyond the site.
    let (min, max) = (site.min(), site.max().offset(1, 1));
    let is_cramped = site.width().max(site.height()) < 14;
    let sides = if is_cramped { 5..=9 } else { mix.lots.0..=mix.lots.1 };
    if !is_mirrored {
        return lots(Area::spanning(min, max), sides, random)
            .into_iter()
            .map(|it| (it, None))
            .collect();
    }
    let nave = (mix.widest.min(mix.lots.1 - 2) - 1) | 1;
    let wing = (site.width() - nave) / 2;
    let sum = 2 * (min.x + wing) + nave - 1;
    let wings = lots(Area::sized(min, wing, max.y - min.y + 1), sides.clone(), random);
    let middle = lots(Area::sized(min.offset(wing, 0), nave + 1, max.y - min.y + 1), sides, random);
    wings
        .into_iter()
        .map(|it| (it, Some(sum)))
        .chain(middle.into_iter().map(|it| (it, None)))
        .collect()
}

/// Odd where it can be, so that a room has a middle to be symmetrical about.
fn side(most: i32, mix: &RoomMix, random: &mut Random) -> i32 {
    let side = most.min(mix.widest);
    if side < 5 { side } else { ((side - 1) | 1) - if random.chance(10) { 2 } else { 0 } }
}

/// Adds a room of some shape in as much of `area` as is free.
fn add_room(layout: &mut Layout, area: Area, random: &mut Random) -> Option<Room> {
    let (area, mix) = (trimmed(layout, area)?, &layout.setting.mix);
    let narrowest = area.width().min(area.height());
    let (area, shape) = if narrowest < NARROWEST_SHAPED {
        (area, Shape::Rectangle)
    } else if random.chance(mix.round) {
        let side = (narrowest - 1) | 1;
        (Area::from(area.center()).grown(side as u16 / 2), Shape::Round)
    } else if narrowest >= 7 && random.chance(mix.crossed) {
        (area, Shape::Cross)
    } else if random.chance(mix.bent) {
        (area, Shape::L(Direction::North.turned(random.range(0..=3))))
    } else {
        (area, Shape::Rectangle)
    };
    let room = add_shaped_room(layout, area, shape);
    room.is_pillared = narrowest >= 7 && random.chance(mix.pillared);
    Some(*room)
}

/// Adds a walled room that fills `area`.
pub(super) fn add_shaped_room(layout: &mut Layout, area: Area, shape: Shape) -> &mut Room {
    let room = layout.add_room(area, shape.cells(area), Enclosure::OwnWalls);
    room.shape = shape;
    room
}

/// What is left of `area` when its worst side is cut off until all of it is in the site, and a
/// cell away from any other room.
fn trimmed(layout: &Layout, mut area: Area) -> Option<Area> {
    while area.width().min(area.height()) >= NARROWEST_ROOM {
        let is_bare = |cell| layout.space_id(cell).is_none();
        if area.cells().all(|cell| layout.in_site(cell)) && area.grown(1).cells().all(is_bare) {
            return Some(area);
        }
        let outside = |&side: &Direction| {
            along(area, side).filter(|&it| !layout.in_site(it)).count()
                + along(area.grown(1), side).filter(|&it| !is_bare(it)).count()
        };
        area = match Direction::ALL.into_iter().max_by_key(outside)? {
            side @ (Direction::North | Direction::West) => {
                Area::spanning(area.min().step(side.opposite()), area.max())
            }
            side => Area::spanning(area.min(), area.max().step(side.opposite())),
        };
    }
    None
}

fn dig_corridors(layout: &mut Layout, first: usize, random: &mut Random) {
    let mut corridors = Vec::new();
    for room in &layout.rooms[first..] {
        for heading in [Direction::East, Direction::South] {
            let possible: Vec<_> = room
                .outermost(heading, layout)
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
