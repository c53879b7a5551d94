//! The map as play has changed it, and the ids by which its elements are found.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::dungeon::Dungeon;
use crate::grid::{Cell, Element, Grid, Place, Side, Trait, Zone};
use crate::path::{Mover, Pathfinder};

/// Names one element for a whole game, however its stack changes. Saves and replays hold these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ElementId {
    pub cell: Cell,
    pub zone: Zone,
    /// Its index in the stack as that was designed.
    serial: usize,
}

impl ElementId {
    /// That of the element at `place` in the dungeon as it was designed.
    pub const fn designed_at(Place { cell, zone, index }: Place) -> Self {
        Self { cell, zone, serial: index }
    }

    /// Its place in the dungeon as it was designed.
    pub(crate) const fn designed(self) -> Place {
        Place { cell: self.cell, zone: self.zone, index: self.serial }
    }
}

/// A copy of a dungeon that a game changes. It checks no lock: that is for [`Keys`](super::Keys).
#[derive(Clone, Debug)]
pub(crate) struct Level {
    dungeon: Dungeon,
    designed: Grid,
    /// For each stack that has gained or lost an element, the serials of those that it has now.
    serials: FxHashMap<(Cell, Zone), Vec<usize>>,
    /// The parts of each element that is hidden or was picked up, anchor first.
    hidden: FxHashMap<ElementId, Vec<(ElementId, Element)>>,
}

impl Level {
    pub fn new(dungeon: Dungeon) -> Self {
        let (serials, hidden) = Default::default();
        Self { designed: dungeon.grid().clone(), dungeon, serials, hidden }
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        self.dungeon.grid()
    }

    /// The middle of the largest area that a walker can get about in.
    pub fn middle(&self) -> Option<Cell> {
        Pathfinder::new(self.grid(), Mover::Walker).center_of_largest_region()
    }

    /// The id of the element that is at `place` now.
    pub fn id(&self, place: Place) -> Option<ElementId> {
        let Place { cell, zone, index } = place;
        self.grid().element(place)?;
        let serial = self.serials.get(&(cell, zone)).map_or(index, |serials| serials[index]);
        Some(ElementId { cell, zone, serial })
    }

    /// Where an element is now, unless it is off the map.
    pub fn place(&self, ElementId { cell, zone, serial }: ElementId) -> Option<Place> {
        let index = match self.serials.get(&(cell, zone)) {
            Some(serials) => serials.iter().position(|&it| it == serial)?,
            None => serial,
        };
        Some(Place { cell, zone, index }).filter(|&place| self.grid().element(place).is_some())
    }

    pub fn element(&self, id: ElementId) -> Option<&Element> {
        self.grid().element(self.place(id)?)
    }

    /// The part that holds the properties of an element which may cover several cells.
    pub fn anchor(&self, id: ElementId) -> Option<ElementId> {
        self.id(*self.grid().whole(self.place(id)?).first()?)
    }

    /// The [`anchor`](Self::anchor) of the element that is at `place` now.
    pub fn anchor_at(&self, place: Place) -> Option<ElementId> {
        self.anchor(self.id(place)?)
    }

    /// The anchors of the closed doors that a step across `side` passes.
    pub fn closed_doors(&self, Side { cell, direction }: Side) -> Vec<ElementId> {
        let grid = self.grid();
        let is_closed = grid.crossed_edge(cell, direction).is_closed();
        let doors = grid.crossed_sides(cell, direction).filter(|_| is_closed).flat_map(|side| {
            // Between storeys, what faces this side is on another floor.
            grid.doors(side.cell, side.direction).into_iter().filter(move |it| it.cell == side.cell)
        });
        let closed = doors.filter(|&door| grid.element(door).is_some_and(|it| !it.is_open()));
        closed.filter_map(|door| self.anchor_at(door)).collect()
    }

    /// Opens those, and says whether there was one.
    pub fn open_doors(&mut self, side: Side) -> bool {
        let doors = self.closed_doors(side);
        doors.iter().for_each(|&door| self.alter(door, |it| it.with_open(true)));
        !doors.is_empty()
    }

    /// Takes an element off the map, with all its parts, and returns its anchor.
    pub fn take(&mut self, id: ElementId) -> Option<Element> {
        let place = self.place(id)?;
        for Place { cell, zone, index } in self.grid().whole(place) {
            self.serials_mut(cell, zone).remove(index);
        }
        self.dungeon.grid_mut().take(place)
    }

    /// Hides an element by its anchor, or puts it back where it was in its stack. It returns false
    /// for one that has been [taken](Self::take).
    pub fn set_shown(&mut self, id: ElementId, is_shown: bool) -> bool {
        match (self.place(id), is_shown) {
            (Some(place), false) => {
                let parts = self.grid().whole(place).into_iter();
                let parts =
                    parts.filter_map(|it| Some((self.id(it)?, self.grid().element(it)?.clone())));
                self.hidden.insert(id, parts.collect());
                self.take(id);
                true
            }
            (Some(_), true) => true,
            (None, false) => self.hidden.contains_key(&id),
            (None, true) => {
                let Some(parts) = self.hidden.remove(&id) else { return false };
                for (ElementId { cell, zone, serial }, part) in parts {
                    let serials = self.serials_mut(cell, zone);
                    let index = serials.iter().take_while(|&&it| it < serial).count();
                    serials.insert(index, serial);
                    let grid = self.dungeon.grid_mut();
                    grid.update(cell, |block| block.edit(zone, |stack| stack.insert(index, part)));
                }
                true
            }
        }
    }

    /// Changes an element by its anchor, be it on the map or hidden.
    pub fn alter(&mut self, id: ElementId, change: impl FnOnce(Element) -> Element) {
        let is_hidden = self.hidden.contains_key(&id) && self.set_shown(id, true);
        if let Some((place, old)) = self.place(id).zip(self.element(id)) {
            let new = change(old.clone());
            if new != *old {
                self.dungeon.grid_mut().alter(place, |_| new);
            }
        }
        self.set_shown(id, !is_hidden);
    }

    /// Takes the figures that are wanted off the map, and returns them with the places that they had.
    pub fn take_figures(&mut self, is_wanted: impl Fn(&Element) -> bool) -> Vec<(Place, Element)> {
        let figures = self.grid().find(Trait::Figure).filter(|(_, it)| is_wanted(it));
        let ids: Vec<_> = figures.filter_map(|(place, _)| Some((place, self.id(place)?))).collect();
        ids.into_iter().filter_map(|(place, id)| Some((place, self.take(id)?))).collect()
    }

    /// Shows `element` in place of the one called `id`, in all its parts. If that has been taken,
    /// it comes back on top of its stack.
    pub fn put(&mut self, id: ElementId, element: Element) {
        if let Some(place) = self.place(id) {
            return self.dungeon.grid_mut().alter(place, |_| element);
        }
        let ElementId { cell, zone, serial } = id;
        let cells: Vec<_> = element.parts(cell, zone).map(|(_, cell)| cell).collect();
        if cells.iter().all(|&cell| self.grid().contains(cell)) {
            let designed = self.designed.whole(Place { cell, zone, index: serial });
            for cell in cells {
                // A part that the design lacks needs no id, since its anchor has one.
                let part = designed.iter().find(|part| part.cell == cell);
                self.serials_mut(cell, zone).push(part.map_or(usize::MAX, |part| part.index));
            }
            self.dungeon.grid_mut().place(cell, zone, element);
        }
    }

    /// Shows `element` in place of one part of another, such as one edge of a wide door.
    pub fn replace_part(&mut self, id: ElementId, element: Element) {
        if let Some(Place { cell, zone, index }) = self.place(id) {
            let grid = self.dungeon.grid_mut();
            grid.update(cell, |block| block.edit(zone, |stack| stack[index] = element));
        }
    }

    fn serials_mut(&mut self, cell: Cell, zone: Zone) -> &mut Vec<usize> {
        let count = self.grid().block(cell).stack(zone).len();
        self.serials.entry((cell, zone)).or_insert_with(|| (0..count).collect())
    }
}
