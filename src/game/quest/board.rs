//! The map as the rules need it at every step: which steps can be taken, the rooms, and what has
//! been seen.

use std::mem::replace;
use std::sync::Arc;

use super::WORLD_RULES;
use crate::grid::{Area, Cell, CellMap, Direction, Edge, Grid};
use crate::path::Step;
use crate::sight::{Room, is_clear};

#[derive(Clone, Debug)]
pub(super) struct Board {
    cells: CellMap<CellInfo>,
    rooms: Arc<Rooms>,
    /// The smallest area that holds every cell seen.
    known: Option<Area>,
    /// How often the map has changed, from 1.
    age: u32,
}

/// Each mask has a bit for each direction.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellInfo {
    /// The steps that can be taken, once any door on the way is open.
    pub steps: u8,
    pub closed_doors: u8,
    pub locks: u8,
    pub is_seen: bool,
    /// The board's age when a hero last looked round from here.
    looked: u32,
}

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
    WORLD_RULES.is_floor(grid, cell)
}

/// Whether a blow or a spell can go from one cell to another. Any wall or closed door stops it.
pub(super) fn is_line_open(grid: &Grid, from: Cell, to: Cell) -> bool {
    is_clear(grid, from, to, |edge: Edge| edge.is_wall() || edge.is_closed() || edge.stops_sight())
}

pub(super) fn is_in_reach(grid: &Grid, from: Cell, to: Cell) -> bool {
    let is_open = |step: Step| WORLD_RULES.can_reach_across(step) && !step.edge().is_closed();
    let side = from.direction_to(to).filter(|_| grid.contains(from) && grid.contains(to));
    from == to || side.is_some_and(|side| is_open(Step::new(grid, from, side)))
}

/// Whether two cells are within `radius` of each other, as the crow flies.
pub(super) fn is_within(a: Cell, b: Cell, radius: u32) -> bool {
    let (east, south) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    east * east + south * south <= u64::from(radius) * u64::from(radius + 1)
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
        let mut board =
            Self { cells, rooms: Arc::new(Rooms { all, numbers }), known: None, age: 0 };
        board.redo(grid, area);
        board
    }

    /// Reads the cells of `area` again.
    pub fn redo(&mut self, grid: &Grid, area: Area) {
        self.age += 1;
        for cell in area.cells() {
            let Some(info) = self.cells.get_mut(cell) else { continue };
            (info.steps, info.closed_doors, info.locks) = (0, 0, 0);
            for side in Direction::ALL {
                let step = Step::new(grid, cell, side);
                let edge = step.edge();
                let mask = |holds: bool| if holds && !edge.is_wall() { bit(side) } else { 0 };
                info.steps |= mask(step.is_climbable() && is_floor(grid, step.to));
                info.closed_doors |= mask(edge.is_closed());
                info.locks |= mask(edge.is_locked());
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

    /// The neighbours of `cell` that can be stepped to with no door to open.
    pub fn open_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let CellInfo { steps, closed_doors, .. } = self.info(cell);
        let sides =
            Direction::ALL.into_iter().filter(move |&it| steps & !closed_doors & bit(it) != 0);
        sides.map(move |side| cell.step(side))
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
