//! A crypt: a chapel in its graveyard, over storeys of rooms. Each storey shares some rooms with
//! the one above, and those have the stairs, shafts, galleries and bridges.

use super::connectivity::join_all;
use super::landscape::{somewhere_in, spread_patches};
use super::layout::{Claim, Enclosure, Layout};
use super::room::{Purpose, Room, Shape};
use super::setting::{BUILDINGS, Terrain};
use super::{caves, rooms, stairs};
use crate::grid::{Area, Cell, Direction};
use crate::random::Random;

/// The fewest and the most cells along a side of the graveyard.
const GRAVEYARD: (i32, i32) = (13, 16);
const TRIES_FOR_A_MAUSOLEUM: usize = 10;
/// A storey shares about one room in this many with the next.
const ROOMS_PER_SHARED: usize = 4;
/// A room this wide makes a good gallery, with pillars under it.
const WIDE_ROOM: i32 = 7;
const FEWEST_SHARED: usize = 3;
/// The chance in a hundred that a pit goes on down through the next storey.
const DEEP_PIT_CHANCE: u32 = 50;

/// What a room that two storeys share has.
#[derive(Clone, Copy)]
enum Feature {
    Staircase,
    Gallery,
    Bridge,
    /// A gallery with a ladder down.
    Shaft,
}

pub(super) fn lay_out(layout: &mut Layout, random: &mut Random) {
    let (bounds, setting) = (layout.bounds(), layout.setting);
    let Some(surface) = setting.surface.as_ref().filter(|_| bounds.storey_count() > 1) else {
        return rooms::lay_out(layout, random);
    };
    lay_graveyard(layout, surface, random);
    // The chapel is the first room.
    let mut uppers = vec![0];
    for level in (bounds.min().level..0).rev() {
        let (site, first) = (bounds.on(level), layout.rooms.len());
        for &upper in &uppers {
            let Room { area, shape, .. } = layout.rooms[upper];
            rooms::add_shaped_room(layout, area.on(level), shape);
        }
        let is_lowest = level == bounds.min().level && level < -1;
        match setting.cavern.as_ref().filter(|(_, chance)| is_lowest && random.chance(*chance)) {
            Some((cavern, _)) => dig_cavern(layout, site, cavern, random),
            None => rooms::scatter(layout, site, first, random),
        }
        join_all(layout, site);
        let mut features = [Feature::Gallery, Feature::Bridge, Feature::Shaft];
        random.shuffle(&mut features);
        let features = [Feature::Staircase].into_iter().chain(features).cycle();
        for ((lower, &upper), feature) in (first..).zip(&uppers).zip(features) {
            build(layout, feature, upper, lower, random);
        }
        uppers = choose_shared(layout, first, uppers.len(), random);
    }
}

/// Which rooms of the storey that begins at `first` go on down, of which the first has the stairs.
/// Its first `shared` rooms come from the storey above.
fn choose_shared(layout: &Layout, first: usize, shared: usize, random: &mut Random) -> Vec<usize> {
    let mut own: Vec<_> = (first + shared..layout.rooms.len()).collect();
    let count = (own.len() / ROOMS_PER_SHARED).max(FEWEST_SHARED);
    own.retain(|&index| layout.rooms[index].narrowest() >= 5);
    random.shuffle(&mut own);
    own.sort_by_key(|&index| layout.rooms[index].narrowest() < WIDE_ROOM);
    let arrival = layout.rooms[first].area.center();
    let distance = |&place: &usize| {
        let cell = layout.rooms[own[place]].area.center();
        cell.x.abs_diff(arrival.x) + cell.y.abs_diff(arrival.y)
    };
    // The way down is across the storey from the way up, or failing that beside it.
    let stairs = (0..own.len()).max_by_key(distance).map_or(first, |place| own.remove(place));
    let is_pit = |&index: &usize| layout.rooms[index].purpose == Purpose::Pit;
    let pits =
        (first + 1..first + shared).filter(is_pit).filter(|_| random.chance(DEEP_PIT_CHANCE));
    [stairs].into_iter().chain(pits).chain(own).take(count).collect()
}

fn build(layout: &mut Layout, feature: Feature, upper: usize, lower: usize, random: &mut Random) {
    let (room, cells) = (layout.rooms[upper], Vec::from_iter(layout.rooms[lower].cells(layout)));
    let (middle, is_wide) = (room.area.center(), room.area.width() >= room.area.height());
    let is_on_bridge = |cell: Cell| if is_wide { cell.y == middle.y } else { cell.x == middle.x };
    let purpose = match feature {
        Feature::Staircase => {
            stairs::add_staircase(layout, &cells, random)
                .or_else(|| stairs::add_ladder(layout, &cells, random));
            return;
        }
        Feature::Bridge => {
            stairs::open_floor(layout, room, is_on_bridge).then_some(Purpose::Bridge)
        }
        _ => stairs::open_floor(layout, room, |_| false).then_some(Purpose::Gallery),
    };
    if let Some(purpose) = purpose {
        (layout.rooms[upper].purpose, layout.rooms[lower].purpose) = (purpose, Purpose::Pit);
        layout.rooms[upper].is_pillared = false;
        layout.rooms[lower].is_pillared = room.narrowest() >= WIDE_ROOM;
    }
    if matches!(feature, Feature::Shaft) {
        stairs::add_ladder(layout, &cells, random);
    }
}

fn dig_cavern(layout: &mut Layout, site: Area, cavern: &'static Terrain, random: &mut Random) {
    let ground = layout.add_space(cavern.ground.0, Enclosure::Open);
    let hollows = caves::dig(layout, site, ground, random);
    spread_patches(layout, site, ground, &cavern.patches, random);
    let first = layout.rooms.len();
    caves::furnish_hollows(layout, hollows, ground, random);
    layout.rooms[first..].iter_mut().for_each(|room| room.purpose = Purpose::Hollow);
}

/// A plot towards the back of the map, where it hides the least of what is below.
fn lay_graveyard(layout: &mut Layout, surface: &'static Terrain, random: &mut Random) {
    let (map, setting) = (layout.bounds().on(0), layout.setting);
    let [width, height] =
        [map.width(), map.height()].map(|most| random.range(GRAVEYARD.0..=GRAVEYARD.1).min(most));
    let reach =
        Area::sized(map.min(), (map.width() + 2 * width) / 3, (map.height() + 2 * height) / 3);
    let plot = somewhere_in(reach, width, height, random);
    let ground = layout.add_space(surface.ground.0, Enclosure::Open);
    let is_round = surface.ground.0.wall.is_none() && width.min(height) >= GRAVEYARD.0;
    let outline = if is_round { Shape::Round } else { Shape::Rectangle };
    outline.cells(plot).for_each(|cell| layout.assign(cell, ground));

    let path = setting.road.map_or(ground, |theme| layout.add_space(theme.0, Enclosure::Open));
    let verge = setting.verge.map_or(ground, |theme| layout.add_space(theme.0, Enclosure::Open));
    let chapels = [
        (5, 7, Shape::Rectangle),
        (7, 5, Shape::Rectangle),
        (7, 7, Shape::Round),
        (7, 7, Shape::Cross),
        (7, 7, Shape::L(Direction::East)),
        (9, 5, Shape::Rectangle),
    ];
    let fitting = if width.min(height) >= GRAVEYARD.0 { &chapels[..] } else { &chapels[..3] };
    let &(across, down, shape) = random.pick(fitting).unwrap_or(&chapels[0]);
    let area = Area::sized(plot.center().offset(-across / 2, -down / 2), across, down);
    let mut buildings = vec![(area, shape, Purpose::Chapel)];
    let front = if random.chance(50) { Direction::South } else { Direction::East };
    let way = Area::spanning(area.center(), area.center().steps(front, GRAVEYARD.1));
    for _ in 0..TRIES_FOR_A_MAUSOLEUM {
        let area = somewhere_in(plot, 3, 3, random);
        let mut taken = buildings.iter().map(|it| it.0).chain([way]);
        if area.grown(1).cells().all(|cell| layout.space(cell).is_some())
            && taken.all(|other| other.intersection(area.grown(1)).is_none())
        {
            buildings.push((area, Shape::Rectangle, Purpose::Mausoleum));
        }
    }
    let (wall, roof) = (random.pick(&setting.masonry), random.pick(&BUILDINGS.chapel_roofs));
    for (area, shape, purpose) in buildings {
        layout.cover(area.grown(1), ground, verge);
        let room = rooms::add_shaped_room(layout, area, shape);
        (room.purpose, room.wall, room.roof) = (purpose, wall, roof);
        let room = *room;
        let doors = Vec::from_iter(room.outermost(front, layout));
        layout.open(doors[doors.len() / 2], front);
        if purpose == Purpose::Chapel {
            glaze(layout, room);
        }
    }
    layout.cover(way, ground, path);
    layout.cover(way, verge, path);
    layout.entry = way.cells().filter(|&cell| layout.is_floor(cell)).last();
    layout.entry.into_iter().for_each(|cell| layout.reserve(cell, Claim::Anchor));
    spread_patches(layout, plot, ground, &surface.patches, random);
    join_all(layout, plot);
}

fn glaze(layout: &mut Layout, room: Room) {
    for side in Direction::ALL {
        for cell in Vec::from_iter(room.outermost(side, layout).skip(1).step_by(2)) {
            if layout.is_straight(cell, side) {
                layout.glaze(cell, side);
            }
        }
    }
}
