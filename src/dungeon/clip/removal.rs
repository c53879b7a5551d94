//! Taking a region out of a dungeon: what goes with it, and what its neighbours keep.

use std::sync::Arc;

use crate::catalog::Group;
use crate::dungeon::{Dungeon, Enclosures, Note, walls};
use crate::grid::{Area, Cell, Place, Region, Side, Zone};
use crate::path::Route;

pub(super) fn lies_within(route: &Route, region: &Region) -> bool {
    let mut cells = route.stops().flat_map(Area::cells).peekable();
    cells.peek().is_some() && cells.all(|cell| region.contains(cell))
}

impl Dungeon {
    /// Moves a wall or a door from the neighbour's side of this edge to `side`, unless that has its
    /// own. A wide door comes only if `region` is behind all of it.
    pub(crate) fn take_shared_wall(&mut self, side: Side, region: &Region) {
        let structure = |side| {
            [Group::Wall, Group::Door].into_iter().find_map(|group| walls::find(self, side, group))
        };
        let Some(place) = structure(side.flipped()).filter(|_| structure(side).is_none()) else {
            return;
        };
        let (parts, back) = (self.grid.whole(place), side.direction.opposite());
        let behind: Vec<Cell> = parts.iter().map(|part| part.cell.step(back)).collect();
        let has_room = |cell| self.grid.block(cell).has_room(side.zone());
        let bends = self.grid.bends(behind.iter().map(|&cell| Side { cell, ..side }));
        if behind.iter().all(|&cell| region.contains(cell) && has_room(cell))
            && let Some(&anchor) = behind.last()
            && let Some(element) = self.grid.take(place)
        {
            // From the other side, its parts are in reverse order.
            self.grid.place_lowest(anchor, side.zone(), element);
            self.grid.set_bends(bends);
        }
    }

    /// Takes the objects, notes, pins, waypoints and areas for which `goes` holds to where `to` says.
    pub(crate) fn move_annotations(
        &mut self,
        goes: impl Fn(Cell) -> bool,
        to: impl Fn(Cell) -> Cell,
    ) {
        self.move_objects(&goes, &to);
        let details = self.details_mut();
        for route in &mut details.routes {
            let areas = route.start.iter_mut().chain(&mut route.end);
            for area in areas.filter(|area| area.cells().all(&goes)) {
                *area = Area::spanning(to(area.min()), to(area.max()));
            }
        }
        let waypoints = details.routes.iter_mut().flat_map(|route| &mut route.waypoints);
        let notes = Arc::make_mut(&mut details.notes).iter_mut().map(|Note { cell, .. }| cell);
        waypoints.chain(notes).filter(|cell| goes(**cell)).for_each(|cell| *cell = to(*cell));
        details.games.move_pins(|cell| Some(if goes(cell) { to(cell) } else { cell }));
    }

    /// Empties `region` of all that a copy of it carries.
    pub(crate) fn delete_region(&mut self, region: &Region) {
        self.clear_region(region);
        let before = self.clone();
        self.objects_mut()
            .retain(|it| !before.placed(it).lies_within(|cell| region.contains(cell)));
        self.routes_mut().retain(|route| !lies_within(route, region));
        self.notes_mut().retain(|note| !region.contains(note.cell));
        self.details.games.move_pins(|cell| (!region.contains(cell)).then_some(cell));
    }

    /// Empties the blocks of `region`. The walls round it go too, but for those of a room next door.
    pub(crate) fn clear_region(&mut self, region: &Region) {
        let before = self.clone();
        let mut enclosures = Enclosures::of(&before);
        self.grid.clear(region.cells(), &Zone::ALL);
        for side in region.border().filter(|&side| !walls::is_open(&before, side)) {
            let own =
                |side| [Group::Wall, Group::Door].map(|group| walls::find(&before, side, group));
            if enclosures.contains(side.beyond()) {
                let shared = own(side)[0].and_then(|place| before.grid().element(place));
                let (cell, zone) = (side.beyond(), side.flipped().zone());
                let has_room = self.grid.block(cell).has_room(zone);
                if let Some(wall) = shared.filter(|wall| !wall.is_large() && has_room)
                    && walls::is_open(self, side)
                {
                    self.grid.place_lowest(cell, zone, wall.kind().clone().into());
                    self.grid.set_bend(side, before.grid.bend(side));
                }
            } else if own(side) == [None; 2] {
                walls::remove(self, side.flipped(), Group::Wall);
                let door = walls::find(self, side.flipped(), Group::Door);
                let behind =
                    |part: &Place| region.contains(part.cell.step(side.direction.opposite()));
                if let Some(door) = door.filter(|&door| self.grid.whole(door).iter().all(behind)) {
                    self.grid.take(door);
                }
            }
        }
    }
}
