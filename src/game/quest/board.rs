//! The map as the rules need it at every step: which steps can be taken, the rooms, and what has
//! been seen.

use std::mem::replace;
use std::sync::Arc;

use super::CONVENTIONS;
use crate::grid::{Area, Cell, CellMap, Direction, Edge, Grid};
use crate::path::Step;
use crate::sight::{Room, can_see, is_clear};

#[derive(Clone, Debug)]
pub(super) struct Board {
    cells: CellMap<CellInfo>,
    /// The map at the start, for where its stairs lead. Play changes no floor.
    floors: Grid,
    rooms: Arc<Rooms>,
    /// The smallest area that holds every cell seen.
    known: Option<Area>,
    /// How often the map has changed, from 1.
    age: u32,
}

/// Each mask has a bit for each direction.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellInfo {
    /// The steps that can be taken, once any door on the way is open, and the flags below.
    pub steps: u8,
    pub closed_doors: u8,
    pub locks: u8,
    pub is_seen: bool,
    /// The board's age when a hero last looked round from here.
    looked: u32,
}

/// In [`CellInfo::steps`]: a ladder can be climbed up or down, and some side leads to another storey.
const LADDER_UP: u8 = 1 << 4;
const LADDER_DOWN: u8 = 1 << 5;
const STAIRS: u8 = 1 << 6;

#[derive(Debug)]
struct Rooms {
    all: Vec<Room>,
    /// For each cell, one more than its room's place in `all`, or 0.
    numbers: CellMap<u32>,
}

pub(super) const fn bit(side: Direction) -> u8 {
    1 << side as u8
}

/// Whether a figure can stand in `cell`. Figures that take no part in the quest stay on the map.
pub(super) fn is_floor(grid: &Grid, cell: Cell) -> bool {
    CONVENTIONS.is_floor(grid, cell)
}

/// Whether a blow or a spell can go from one cell to another. Any wall, floor or closed door stops it,
/// but between storeys it clears a railing or a battlement.
pub(super) fn is_line_open(grid: &Grid, from: Cell, to: Cell) -> bool {
    let stops = |edge: Edge| edge.is_wall() || edge.is_closed() || edge.stops_sight();
    let is_tall = |edge: Edge| edge.stops_flyer() || edge.is_closed() || edge.stops_sight();
    match climb(grid, from, to) {
        Some(step) => !stops(step.edge()),
        None if from.level == to.level => is_clear(grid, from, to, stops),
        None => is_clear(grid, from, to, is_tall),
    }
}

/// [`can_see`], for someone who also looks where one step up or down would lead.
pub(super) fn is_in_sight(grid: &Grid, eye: Cell, target: Cell) -> bool {
    climb(grid, eye, target).is_some_and(|it| !it.edge().stops_sight())
        || can_see(grid, eye, target)
}

/// The step from one storey to another, by stairs or by a ladder to free floor.
fn climb(grid: &Grid, from: Cell, to: Cell) -> Option<Step<'_>> {
    let step = (from.level != to.level).then(|| Step::between(grid, from, to))??;
    (!step.is_vertical() || is_floor(grid, from) && is_floor(grid, to)).then_some(step)
}

/// Whether a hand reaches from one cell to the other: as a step would, on a ladder too.
pub(super) fn is_in_reach(grid: &Grid, from: Cell, to: Cell) -> bool {
    let is_open = |step: Step| CONVENTIONS.can_reach_across(step) && !step.edge().is_closed();
    if from.level != to.level {
        return climb(grid, from, to).is_some_and(is_open);
    }
    let side = from.direction_to(to).filter(|_| grid.contains(from) && grid.contains(to));
    let step = side.map(|side| Step::new(grid, from, side));
    from == to || step.is_some_and(|step| step.to == to && is_open(step))
}

/// Whether two cells are within `radius` of each other, as the crow flies. A storey counts as a cell.
pub(super) fn is_within(a: Cell, b: Cell, radius: u32) -> bool {
    let apart = [a.x.abs_diff(b.x), a.y.abs_diff(b.y), a.level.abs_diff(b.level)].map(u64::from);
    apart.iter().map(|it| it * it).sum::<u64>() <= u64::from(radius) * u64::from(radius + 1)
}

/// How many columns, rows and storeys two cells are apart, together.
pub(super) fn distance(a: Cell, b: Cell) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y) + a.level.abs_diff(b.level)
}

/// Whether `room` is a chamber, which is revealed whole, and not a corridor or open ground.
fn is_chamber(room: &Room, largest: u32) -> bool {
    let count = room.cells().len() as i32;
    count <= largest as i32
        && Area::around(room.cells().iter().copied()).is_some_and(|area| {
            area.width().min(area.height()) > 1 && 2 * count > area.width() * area.height()
        })
}

impl Board {
    pub fn new(grid: &Grid, largest_room: u32) -> Self {
        let area = grid.area();
        let all: Vec<_> = Room::all(grid).filter(|room| is_chamber(room, largest_room)).collect();
        let mut numbers = CellMap::new(area, 0);
        for (number, room) in (1..).zip(&all) {
            room.cells().iter().for_each(|&cell| numbers.set(cell, number));
        }
        let cells = CellMap::new(area, CellInfo::default());
        let rooms = Arc::new(Rooms { all, numbers });
        let mut board = Self { cells, floors: grid.clone(), rooms, known: None, age: 0 };
        board.update(grid, area);
        board
    }

    /// Reads the columns and rows of `area` again, on every storey.
    pub fn update(&mut self, grid: &Grid, area: Area) {
        self.age += 1;
        for cell in area.through(grid.levels()).cells() {
            let Some(info) = self.cells.get_mut(cell) else { continue };
            (info.steps, info.closed_doors, info.locks) = (0, 0, 0);
            for side in Direction::ALL {
                let step = Step::new(grid, cell, side);
                let edge = step.edge();
                let mask = |holds: bool| if holds && !edge.is_wall() { bit(side) } else { 0 };
                info.steps |= mask(step.is_climbable() && is_floor(grid, step.to));
                info.closed_doors |= mask(edge.is_closed());
                info.locks |= mask(edge.is_locked());
                info.steps |= if step.to.level == cell.level { 0 } else { STAIRS };
            }
            for end in grid.ladder_ends(cell).filter(|&end| is_floor(grid, end)) {
                info.steps |= if end > cell { LADDER_UP } else { LADDER_DOWN };
            }
        }
    }

    /// Nothing leads from beyond the map, and nothing is seen there.
    #[inline]
    pub fn info(&self, cell: Cell) -> CellInfo {
        self.cells[cell]
    }

    #[inline]
    pub fn is_seen(&self, cell: Cell) -> bool {
        self.info(cell).is_seen
    }

    /// Where a step from `cell` leads, by each side that is not in the mask `shut`, and then by any ladder.
    #[inline]
    pub fn neighbours(
        &self,
        cell: Cell,
        shut: impl FnOnce(CellInfo) -> u8,
    ) -> impl Iterator<Item = Cell> {
        let info = self.info(cell);
        let mut ways = info.steps & !STAIRS & !shut(info);
        std::iter::from_fn(move || {
            let way = ways.trailing_zeros() as usize;
            ways &= ways.checked_sub(1)?;
            Some(match Direction::ALL.get(way) {
                Some(&side) if info.steps & STAIRS == 0 => cell.step(side),
                Some(&side) => self.floors.beyond(cell, side),
                None if 1 << way == LADDER_UP => cell.above(),
                None => cell.below(),
            })
        })
    }

    /// The neighbours of `cell` that can be stepped to with no door to open.
    pub fn open_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.neighbours(cell, |info| info.closed_doors)
    }

    pub fn known(&self) -> Option<Area> {
        self.known
    }

    /// Marks a cell of the map as seen, and says whether it was unseen.
    pub fn see(&mut self, cell: Cell) -> bool {
        self.known = Some(self.known.map_or(cell.into(), |known| known.union(cell.into())));
        self.cells.get_mut(cell).is_some_and(|it| !replace(&mut it.is_seen, true))
    }

    /// Notes a look round from `cell`, and says whether it could show anything new.
    pub fn look_from(&mut self, cell: Cell) -> bool {
        self.cells.get_mut(cell).is_some_and(|it| replace(&mut it.looked, self.age) != self.age)
    }

    /// The cells of the chamber that `cell` is in.
    pub fn room(&self, cell: Cell) -> Option<&[Cell]> {
        Some(self.rooms.all[self.rooms.numbers[cell].checked_sub(1)? as usize].cells())
    }

    pub fn share_room(&self, a: Cell, b: Cell) -> bool {
        self.room(a).zip(self.room(b)).is_some_and(|(a, b)| a[0] == b[0])
    }
}
