//! Taking a region out of a dungeon: what goes with it, and what its neighbours keep.

use crate::catalog::Group;
use crate::dungeon::{Dungeon, Note};
use crate::edit::surroundings::Enclosures;
use crate::edit::{Region, Side, walls, zones};
use crate::grid::{Area, Cell, MAX_STACK, Place, Zone};
use crate::path::Route;

/// Moves a wall or a door from the neighbour's side of this edge to `side`, unless that has its
/// own. A wide door comes only if `region` is behind all of it.
pub(in crate::edit) fn borrow_structure(dungeon: &mut Dungeon, side: Side, region: &Region) {
    let structure = |side| {
        [Group::Wall, Group::Door].into_iter().find_map(|group| walls::find(dungeon, side, group))
    };
    let Some(place) = structure(side.flipped()).filter(|_| structure(side).is_none()) else {
        return;
    };
    let behind: Vec<Cell> = dungeon
        .grid()
        .whole(place)
        .iter()
        .map(|part| part.cell.step(side.direction.opposite()))
        .collect();
    let has_room = |cell| dungeon.grid().block(cell).stack(side.zone()).len() < MAX_STACK;
    if behind.iter().all(|&cell| region.contains(cell) && has_room(cell))
        && let Some(&anchor) = behind.last()
        && let Some(element) = dungeon.grid_mut().take(place)
    {
        // Seen from the other side, its parts run the other way.
        zones::place_lowest(dungeon.grid_mut(), anchor, side.zone(), element);
    }
}

fn stops(route: &Route) -> impl Iterator<Item = Cell> {
    let areas = route.start.into_iter().chain(route.end);
    areas.flat_map(Area::cells).chain(route.waypoints.iter().copied())
}

pub(super) fn lies_within(route: &Route, region: &Region) -> bool {
    stops(route).next().is_some() && stops(route).all(|cell| region.contains(cell))
}

/// Takes the texts, waypoints and areas for which `goes` holds to where `to` says.
pub(in crate::edit) fn carry(
    dungeon: &mut Dungeon,
    goes: impl Fn(Cell) -> bool,
    to: impl Fn(Cell) -> Cell,
) {
    let details = dungeon.details_mut();
    for route in &mut details.routes {
        for area in
            route.start.iter_mut().chain(&mut route.end).filter(|area| area.cells().all(&goes))
        {
            *area = Area::spanning(to(area.min()), to(area.max()));
        }
    }
    let waypoints = details.routes.iter_mut().flat_map(|route| &mut route.waypoints);
    let notes = details.notes.iter_mut().map(|Note { cell, .. }| cell);
    let rooms = details.quest.rooms.iter_mut().map(|room| &mut room.cell);
    waypoints
        .chain(notes)
        .chain(rooms)
        .filter(|cell| goes(**cell))
        .for_each(|cell| *cell = to(*cell));
}

/// Empties `region` of all that a copy of it carries.
pub(in crate::edit) fn delete(dungeon: &mut Dungeon, region: &Region) {
    vacate(dungeon, region);
    dungeon.routes_mut().retain(|route| !lies_within(route, region));
    dungeon.notes_mut().retain(|note| !region.contains(note.cell));
    dungeon.quest_mut().rooms.retain(|room| !region.contains(room.cell));
}

/// Empties the blocks of `region`. The walls round it go too, but for those of a room next door.
pub(super) fn vacate(dungeon: &mut Dungeon, region: &Region) {
    let before = dungeon.clone();
    let mut enclosures = Enclosures::of(&before);
    zones::empty(dungeon.grid_mut(), region.cells(), &Zone::ALL);
    for side in region.border().filter(|&side| !walls::is_open(&before, side)) {
        let own = |side| [Group::Wall, Group::Door].map(|group| walls::find(&before, side, group));
        if enclosures.contains(side.beyond()) {
            let shared = own(side)[0].and_then(|place| before.grid().element(place));
            if let Some(wall) = shared.filter(|wall| !zones::is_large(wall)) {
                walls::close(dungeon, side.flipped(), &wall.kind().clone().into());
            }
        } else if own(side) == [None; 2] {
            walls::remove(dungeon, side.flipped(), Group::Wall);
            let door = walls::find(dungeon, side.flipped(), Group::Door);
            let behind = |part: &Place| region.contains(part.cell.step(side.direction.opposite()));
            if let Some(door) = door.filter(|&door| dungeon.grid().whole(door).iter().all(behind)) {
                dungeon.grid_mut().take(door);
            }
        }
    }
}
