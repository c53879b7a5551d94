//! Gives a keep its doors, staircases, ladders and windows, so that all its floor is joined.

use std::collections::BTreeMap;

use super::plan::Role;
use super::storeys::{Building, Part};
use crate::generate::connectivity::number_floors;
use crate::generate::layout::{Claim, Enclosure, Layout};
use crate::generate::room::{Purpose, Shape};
use crate::generate::stairs::{self, Ends};
use crate::grid::{Area, Cell, Direction, Flood, UnionFind};
use crate::random::Random;

/// How many staircases rise from a yard to the wall walks.
const YARD_STAIRS: usize = 2;
const YARD_DOOR_CHANCE: u32 = 70;

/// Which of a keep's floors are joined so far.
struct Floors {
    numbers: Flood<u32>,
    groups: UnionFind,
}

impl Floors {
    /// Joins the floors of two cells, and says whether they were apart.
    fn join(&mut self, (a, b): Ends) -> bool {
        self.numbers.get(a).zip(self.numbers.get(b)).is_some_and(|(a, b)| self.groups.join(a, b))
    }

    fn group(&mut self, cell: Cell) -> Option<u32> {
        self.numbers.get(cell).map(|number| self.groups.root(number))
    }
}

/// A place for a door. Lesser ones are better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Doorway {
    need: Need,
    flaws: u8,
    luck: u32,
    cell: Cell,
    side: Direction,
}

/// When a doorway is opened.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// It leads onto a terrace.
    Always,
    /// It leads into the yard.
    Mostly,
    /// It may make a loop.
    Sometimes,
    /// It leads outside, so only if there is no other way in.
    Rarely,
    /// It would break a curve, so only on the ground, and if nothing else serves.
    LastResort,
}

impl Building {
    /// `site` has the building and the ground all round it.
    pub fn connect(&self, layout: &mut Layout, site: Area, random: &mut Random) {
        let site = site.through(layout.bounds().levels());
        let (numbers, count) = number_floors(layout, site);
        let mut floors = Floors { numbers, groups: UnionFind::new(count) };
        open_doors(layout, site, &mut floors, random);
        self.add_staircases(layout, &mut floors, random);
        // Towers are the tallest, and so the first to get a ladder.
        for part in self.parts.iter().rev() {
            (1..part.floors())
                .for_each(|level| add_ladders(layout, part, level, &mut floors, random));
        }
        self.parts.iter().for_each(|part| glaze(layout, part));
    }

    fn add_staircases(&self, layout: &mut Layout, floors: &mut Floors, random: &mut Random) {
        let yard = self.yard.into_iter().flat_map(Area::cells);
        let is_yard =
            |&cell: &Cell| layout.room_at(cell).is_some_and(|it| it.purpose == Purpose::Yard);
        let mut yard = Vec::from_iter(yard.filter(is_yard));
        for _ in 0..YARD_STAIRS {
            let Some(ends) = stairs::add_staircase(layout, &yard, random) else { break };
            floors.join(ends);
            yard.retain(|cell| cell.x.abs_diff(ends.0.x) + cell.y.abs_diff(ends.0.y) > 12);
        }
        let mut parts =
            Vec::from_iter(self.parts.iter().filter(|it| it.block.role != Role::Curtain));
        parts.sort_by_key(|it| std::cmp::Reverse((it.has_chief_room(), it.cells.len())));
        for part in parts {
            // A small tower has no room for one.
            let is_cramped = part.block.role == Role::Tower && part.block.area.width() < 7;
            for level in (1..part.floors()).filter(|_| !is_cramped) {
                let cells = part.cells_on(level - 1);
                let is_apart = |&cell: &Cell| is_apart(floors, cell);
                if part.has_chief_room() || cells.iter().any(is_apart) {
                    stairs::add_staircase(layout, &cells, random).map(|ends| floors.join(ends));
                }
            }
        }
    }
}

/// Whether there is floor in `cell` and above it, and no way yet between them.
fn is_apart(floors: &mut Floors, cell: Cell) -> bool {
    floors.group(cell).zip(floors.group(cell.above())).is_some_and(|(lower, upper)| lower != upper)
}

/// Adds ladders up to `level` of `part` until all that is reached from the storey below. A tower
/// has one anyway.
fn add_ladders(
    layout: &mut Layout,
    part: &Part,
    level: i32,
    floors: &mut Floors,
    random: &mut Random,
) {
    let mut cells = part.cells_on(level - 1);
    let has_way_up =
        cells.iter().any(|&cell| layout.linked(cell).is_some_and(|it| it.level == level));
    if part.block.role == Role::Tower && !has_way_up {
        stairs::add_ladder(layout, &cells, random).map(|ends| floors.join(ends));
    }
    loop {
        cells.retain(|&cell| is_apart(floors, cell));
        let Some(ends) = stairs::add_ladder(layout, &cells, random) else { return };
        floors.join(ends);
    }
}

/// Opens the best doorway between each two floors that need one, and some that make loops.
fn open_doors(layout: &mut Layout, site: Area, floors: &mut Floors, random: &mut Random) {
    let mut best = BTreeMap::new();
    for cell in site.cells() {
        let Some(near) = floors.numbers.get(cell) else { continue };
        for side in [Direction::East, Direction::South] {
            let far = floors.numbers.get(cell.step(side)).filter(|&far| far != near);
            let Some(far) = far.filter(|_| layout.is_walled(cell, side)) else { continue };
            let doorway = doorway(layout, cell, side, random.below(u32::MAX));
            let old = best.entry((near.min(far), near.max(far))).or_insert(doorway);
            *old = doorway.min(*old);
        }
    }
    let mut doorways = Vec::from_iter(best.into_values());
    doorways.sort();
    for Doorway { need, flaws, cell, side, .. } in doorways {
        let chance = match need {
            Need::Always => 100,
            Need::Mostly if flaws == 0 => YARD_DOOR_CHANCE,
            Need::Sometimes if flaws == 0 => layout.setting.loop_chance,
            Need::LastResort if cell.level > 0 => continue,
            _ => 0,
        };
        if floors.join((cell, cell.step(side))) || random.chance(chance) {
            layout.open(cell, side);
        }
    }
}

fn doorway(layout: &Layout, cell: Cell, side: Direction, luck: u32) -> Doorway {
    let halves = [(cell, side), (cell.step(side), side.opposite())];
    let rooms = halves.map(|(cell, _)| layout.room_at(cell));
    let is_crooked = halves.map(|(cell, side)| !layout.is_straight(cell, side));
    let is_round = rooms.map(|room| room.is_some_and(|it| it.shape == Shape::Round));
    let has = |purpose| rooms.iter().flatten().any(|it| it.purpose == purpose);
    let need = if (0..2).any(|half| is_round[half] && is_crooked[half]) {
        Need::LastResort
    } else if rooms.iter().any(Option::is_none) {
        if cell.level > 0 { Need::Always } else { Need::Rarely }
    } else if has(Purpose::Yard) && !has(Purpose::Passage) {
        Need::Mostly
    } else {
        Need::Sometimes
    };
    let is_by_a_door = halves.iter().any(|&(cell, _)| layout.claim(cell) != Claim::Free);
    // A door in a south or an east wall shows from outside.
    let is_hidden = need == Need::Rarely && rooms[0].is_none();
    let flaws = [is_crooked[0], is_crooked[1], is_by_a_door, is_hidden].map(u8::from).iter().sum();
    Doorway { need, flaws, luck, cell, side }
}

/// Puts windows, one above another, in the walls of `part` that look outside.
fn glaze(layout: &mut Layout, part: &Part) {
    let (block, middle) = (part.block, part.block.area.center());
    let lowest = match block.role {
        Role::Curtain => return,
        Role::House | Role::Hall => 0,
        _ => 1,
    };
    for cell in (lowest..block.storeys).flat_map(|level| part.cells_on(level)) {
        for side in Direction::ALL {
            let is_across = matches!(side, Direction::North | Direction::South);
            let from_middle = if is_across { cell.x - middle.x } else { cell.y - middle.y };
            let beyond = cell.step(side);
            let is_outside = match layout.space(beyond) {
                Some(space) => space.enclosure != Enclosure::OwnWalls,
                // Not into the slope of a lower roof.
                None => layout.room_at(beyond.below()).is_none_or(|it| it.roof.is_none()),
            };
            let is_plain =
                layout.claim(cell) <= Claim::Clear && layout.claim(cell.below()) != Claim::Anchor;
            if from_middle % 3 == 0 && is_outside && is_plain && layout.is_straight(cell, side) {
                layout.glaze(cell, side);
            }
        }
    }
}
