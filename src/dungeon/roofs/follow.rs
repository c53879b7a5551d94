//! Brings roofs up to date after rooms have been built, changed or erased.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::rooms::{Rooms, Space, floor, touching};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Changes, Direction, Element, Flood, Grid, GridBlock, Side, Trait};

/// A new room looks for a roof to go by among about this many of the nearest in its building.
const NEAREST_ROOMS: usize = 24;

impl Dungeon {
    /// Makes the roofs follow an edit of `before`. A room that is added to a roofed building is
    /// covered, a roof moves up and down with the top storey, and one with no walls under it goes.
    /// A room that had no roof stays without.
    pub(crate) fn follow_roofs(&mut self, before: &Dungeon) {
        if !before.grid().has_held(Trait::Roof) && !self.grid().has_held(Trait::Roof) {
            return;
        }
        let (mut old, mut new) = (Rooms::of(before), Rooms::of(self));
        let mut seen = FxHashSet::default();
        let changed = rebuilt_cells(before.grid(), self.grid());
        let mut next = Vec::from_iter(changed.iter().flat_map(|&it| touching(it).chain([it])));
        while let Some(cell) = next.pop() {
            if seen.contains(&cell) {
                continue;
            }
            let (cells, roof) = match new.room(cell) {
                Some(room) => (room.cells.clone(), roof_of_room(&mut old, &mut new, &room)),
                None if new.grid().block(cell).roof().is_some() => roof_of_porch(&new, cell),
                None => {
                    // What was a room may have covered the one below.
                    let gone = old.room(cell).map_or(Vec::new(), |room| room.cells.clone());
                    let gone =
                        Vec::from_iter(gone.into_iter().filter(|&it| new.room(it).is_none()));
                    next.extend(gone.iter().map(|cell| cell.below()));
                    seen.extend(
                        gone.into_iter().filter(|&it| new.grid().block(it).roof().is_none()),
                    );
                    continue;
                }
            };
            let (exposed, under): (Vec<Cell>, Vec<Cell>) =
                cells.iter().partition(|&&cell| roof.is_some() && new.is_exposed(cell));
            let is_bare = |cell: &Cell| new.grid().block(*cell).roof().is_none();
            self.set_roof(&Vec::from_iter(exposed.into_iter().filter(is_bare)), roof.as_ref());
            self.set_roof(&under, None);
            next.extend(cells.iter().filter(|it| it.level > 0).map(|cell| cell.below()));
            seen.extend(cells);
        }
    }
}

/// The cells whose floor, walls or ladder differ.
fn rebuilt_cells(before: &Grid, after: &Grid) -> Vec<Cell> {
    let (mut before, mut after) = (before.clone(), after.clone());
    let (a, b) = (before.levels(), after.levels());
    let levels = *a.start().min(b.start())..=*a.end().max(b.end());
    if a != b && (before.set_levels(levels.clone()).is_err() || after.set_levels(levels).is_err()) {
        return Vec::new();
    }
    let Changes::Cells(mut cells) = after.changes_since(&before) else { return Vec::new() };
    let floor = |it: &GridBlock| (it.ground_traits(), it.elevation(), it.holds(Trait::Ladder));
    cells.retain(|&cell| {
        let (a, b) = (before.block(cell), after.block(cell));
        floor(a) != floor(b)
            || Direction::ALL.iter().any(|&side| a.stack(side.into()) != b.stack(side.into()))
    });
    cells
}

/// The roof that `room` has; or if a part of it is newly open to the sky, the nearest in its building.
fn roof_of_room(old: &mut Rooms, new: &mut Rooms, room: &Rc<Space>) -> Option<Element> {
    if let Some(own) = room.cells.iter().find_map(|&cell| new.grid().block(cell).roof()) {
        return Some(own.clone());
    }
    let mut is_new =
        |cell| new.is_exposed(cell) && !(old.space(cell).is_some() && old.is_exposed(cell));
    if !room.cells.iter().any(|&cell| is_new(cell)) {
        return None;
    }
    let rooms = new.building(room.clone(), NEAREST_ROOMS);
    let mut cells = rooms.iter().flat_map(|room| &room.cells);
    let roof = cells.find_map(|&cell| {
        let [now, was] = [new.grid(), old.grid()].map(|grid| grid.block(cell).roof());
        now.or(was).or(old.grid().block(cell.above()).roof())
    });
    roof.cloned()
}

/// The covered cells round `start`, which is in no room, and their roof if it can stay: walls
/// go at least half of the way round them, and there is a floor under most.
fn roof_of_porch(rooms: &Rooms, start: Cell) -> (Vec<Cell>, Option<Element>) {
    let grid = rooms.grid();
    let joins = |side: Side| !rooms.is_closed(side) && grid.block(side.beyond()).roof().is_some();
    let mut flood = Flood::starting_at(start);
    let step = |cell, direction, ()| joins(Side { cell, direction }).then_some(());
    let cells = Vec::from_iter(flood.spread(step));
    let border = cells.iter().flat_map(|&cell| Side::all(cell)).filter(|&side| !joins(side));
    let walls: i32 = border.map(|side| if rooms.is_closed(side) { 1 } else { -1 }).sum();
    let floors = cells.iter().filter(|&&cell| floor(grid, cell).is_some()).count();
    let stays = walls >= 0 && 2 * floors > cells.len();
    (cells, grid.block(start).roof().filter(|_| stays).cloned())
}
