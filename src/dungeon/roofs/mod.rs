//! Puts roofs on buildings and takes them off. A roof is an element in `Top` of each covered cell.

mod follow;
mod rooms;
#[cfg(test)]
mod tests;

use super::{Arranger, Dungeon};
use crate::grid::{Cell, Element, Flood, Kind, MAX_STACK, Trait, Zone};
use rooms::Rooms;

/// How much of a building a roof is put on or taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoofExtent {
    /// All the rooms that share a wall or a floor with one another.
    Building,
    /// The highest room over a cell, even if that is a yard.
    Room,
}

impl Dungeon {
    /// Covers the building that `cell` is in with `roof`, in place of any that it has. It returns
    /// false if `cell` is in no room, or no part of the building is open to the sky.
    ///
    /// A room is closed in by tall walls, windows and doors, and most of its floor is neither
    /// outdoors nor road. A building is the rooms that share a wall or a floor, from level 0 up.
    pub fn roof_building(&mut self, cell: Cell, roof: &Kind) -> bool {
        self.put_roof(&self.roof_cells(cell, RoofExtent::Building), roof)
    }

    /// Like [`Self::roof_building`], for only the highest room over `cell`. That may be a yard.
    pub fn roof_room(&mut self, cell: Cell, roof: &Kind) -> bool {
        self.put_roof(&self.roof_cells(cell, RoofExtent::Room), roof)
    }

    /// Takes the roofs off the building that `cell` is in, and says whether it had any.
    pub fn unroof_building(&mut self, cell: Cell) -> bool {
        let covered = self.covered_cells(cell, RoofExtent::Building);
        self.set_roof(&covered, None);
        !covered.is_empty()
    }

    /// The cells that a roof over `cell` would cover.
    pub(crate) fn roof_cells(&self, cell: Cell, extent: RoofExtent) -> Vec<Cell> {
        let mut rooms = Rooms::of(self);
        let mut cells = room_cells(&mut rooms, cell, extent);
        cells.retain(|&cell| rooms.is_exposed(cell));
        cells
    }

    /// The cells over `cell` that have a roof. Outside a room, they are those of the roof there.
    pub(crate) fn covered_cells(&self, cell: Cell, extent: RoofExtent) -> Vec<Cell> {
        let is_covered = |cell| self.grid().block(cell).roof().is_some();
        let mut cells = room_cells(&mut Rooms::of(self), cell, extent);
        cells.retain(|&cell| is_covered(cell));
        if cells.is_empty() && is_covered(cell) {
            let mut flood = Flood::starting_at(cell);
            cells.extend(flood.spread(|cell, side, ()| is_covered(cell.step(side)).then_some(())));
        }
        cells
    }

    fn put_roof(&mut self, cells: &[Cell], roof: &Kind) -> bool {
        let fits = roof.has(Trait::Roof) && !cells.is_empty();
        if fits {
            self.set_roof(cells, Some(&roof.clone().into()));
        }
        fits
    }

    /// Makes `roof` the one roof of each of `cells`, or leaves them none. A locked layer keeps its own.
    pub(crate) fn set_roof(&mut self, cells: &[Cell], roof: Option<&Element>) {
        let (catalog, layers) = (self.catalog().clone(), self.details().layers.clone());
        let mut arranger = Arranger::new(&catalog, &layers);
        let is_locked = |element: &Element| {
            element.layer().and_then(|id| layers.state(id)).is_some_and(|state| state.is_locked)
        };
        self.grid_mut().replace(cells.iter().copied(), |old| {
            let mut block = old.clone();
            let is_kept = old.roof().map(Element::kind) == roof.map(Element::kind);
            if is_kept || old.roof().into_iter().chain(roof).any(is_locked) {
                return block;
            }
            block.edit(Zone::Top, |stack| {
                stack.retain(|element| !element.has(Trait::Roof));
                stack.extend(roof.filter(|_| stack.len() < MAX_STACK).cloned());
            });
            match layers.is_empty() {
                true => block,
                false => arranger.block(block.elements().map(|(zone, it)| (zone, it.clone()))),
            }
        });
    }
}

fn room_cells(rooms: &mut Rooms, cell: Cell, extent: RoofExtent) -> Vec<Cell> {
    let found = match extent {
        RoofExtent::Building => {
            // The ground floor may be an open arcade.
            let first = rooms.room(cell).or_else(|| rooms.room(cell.above()));
            first.map(|first| rooms.building(first, usize::MAX)).unwrap_or_default()
        }
        RoofExtent::Room => {
            let above = (cell.level + 1..).map_while(|level| rooms.room(cell.on(level))).last();
            Vec::from_iter(above.or_else(|| rooms.space(cell)))
        }
    };
    found.iter().flat_map(|room| room.cells.iter().copied()).collect()
}
