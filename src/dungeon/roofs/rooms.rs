//! Rooms as roofs see them: spaces of one storey that tall walls, windows and doors close in.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::dungeon::enclosures::LARGEST_ROOM;
use crate::grid::{Cell, Direction, Element, Flood, Grid, STOREY_STEPS, Side, Trait};

/// The cells of a space that is closed in and has a floor, its own or one that is seen below.
pub(super) struct Space {
    pub cells: Vec<Cell>,
    /// Whether most of that floor is of the open air, or a road.
    pub is_yard: bool,
}

/// Finds the spaces of a dungeon, looking at each once.
pub(super) struct Rooms {
    dungeon: Dungeon,
    known: FxHashMap<Cell, Option<Rc<Space>>>,
}

impl Rooms {
    pub fn of(dungeon: &Dungeon) -> Self {
        Self { dungeon: dungeon.clone(), known: FxHashMap::default() }
    }

    pub fn grid(&self) -> &Grid {
        self.dungeon.grid()
    }

    /// Whether a tall wall, a window or a doorway is on the edge at `side`.
    pub fn is_closed(&self, side: Side) -> bool {
        self.grid().edge_elements(side.cell, side.direction).any(|element| {
            element.has(Trait::BlocksFlying)
                || self.dungeon.catalog().group_of(element) == Some(Group::Door)
        })
    }

    /// The space that `cell` is in. What is below the ground has none, as it needs no roof.
    pub fn space(&mut self, cell: Cell) -> Option<Rc<Space>> {
        if cell.level < 0 || !self.grid().contains(cell) {
            return None;
        }
        if let Some(known) = self.known.get(&cell) {
            return known.clone();
        }
        let (mut flood, mut leaks) = (Flood::starting_at(cell), false);
        let mut reached = vec![cell];
        let step = |cell, direction, ()| {
            let side = Side { cell, direction };
            if leaks || self.is_closed(side) {
                return None;
            }
            leaks = !self.grid().contains(side.beyond())
                || self.known.contains_key(&side.beyond())
                || reached.len() == LARGEST_ROOM;
            (!leaks).then(|| reached.push(side.beyond()))
        };
        flood.spread(step).for_each(drop);
        let floors = Vec::from_iter(reached.iter().filter_map(|&cell| floor(self.grid(), cell)));
        let is_outside = |it: &&&Element| it.has(Trait::Outdoors) || it.has(Trait::Road);
        let is_yard = 2 * floors.iter().filter(is_outside).count() > floors.len();
        let space = (!leaks && 2 * floors.len() > reached.len())
            .then(|| Rc::new(Space { cells: reached.clone(), is_yard }));
        self.known.extend(reached.into_iter().map(|cell| (cell, space.clone())));
        space
    }

    /// The room that `cell` is in. A yard is one only if it has been given a roof.
    pub fn room(&mut self, cell: Cell) -> Option<Rc<Space>> {
        let space = self.space(cell)?;
        let has_roof = || space.cells.iter().any(|&cell| self.grid().block(cell).roof().is_some());
        (!space.is_yard || has_roof()).then_some(space)
    }

    /// Whether `cell` is open to the sky, and no stairs or ladder lead up through it.
    pub fn is_exposed(&mut self, cell: Cell) -> bool {
        let grid = self.grid();
        !grid.block(cell.above()).has_ground()
            && !grid.block(cell).holds(Trait::Ladder)
            && !leads_up(grid, cell, STOREY_STEPS)
            && self.room(cell.above()).is_none()
    }

    /// The rooms of the building that `first` is in, the nearest first, and at most `limit` of them.
    pub fn building(&mut self, first: Rc<Space>, limit: usize) -> Vec<Rc<Space>> {
        let mut seen = FxHashSet::from_iter([first.cells[0]]);
        let (mut rooms, mut next) = (vec![first], 0);
        while let Some(room) = rooms.get(next).cloned().filter(|_| rooms.len() < limit) {
            let around = room.cells.iter().flat_map(|&cell| touching(cell));
            let around = around.filter_map(|cell| self.room(cell));
            rooms.extend(around.filter(|other| seen.insert(other.cells[0])));
            next += 1;
        }
        rooms
    }
}

/// The cells above and below `cell`, and the four beside it.
pub(super) fn touching(cell: Cell) -> impl Iterator<Item = Cell> {
    [cell.above(), cell.below()].into_iter().chain(Side::all(cell).map(Side::beyond))
}

/// The ground of `cell`, or that which is seen through it.
pub(super) fn floor(grid: &Grid, cell: Cell) -> Option<&Element> {
    (*grid.levels().start()..=cell.level)
        .rev()
        .find_map(|level| grid.block(cell.on(level)).ground())
}

/// Whether `cell` is raised ground from which at most `steps` steps up lead to the storey above.
fn leads_up(grid: &Grid, cell: Cell, steps: i32) -> bool {
    let elevation = grid.block(cell).elevation();
    let climbs = |direction| {
        let next = grid.beyond(cell, direction);
        !grid.crossed_edge(cell, direction).is_wall()
            && (next.level > cell.level
                || grid.block(next).elevation() == elevation + 1 && leads_up(grid, next, steps - 1))
    };
    steps > 0 && elevation > 0 && Direction::ALL.into_iter().any(climbs)
}
