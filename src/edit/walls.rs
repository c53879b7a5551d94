//! What goes on a side, and what it takes the place of: walls, doors and fixtures.

use super::Refusal;
use super::state::group;
use super::zones::{clear, ensure_room, place_lowest};
use crate::catalog::{Catalog, Group};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Element, Grid, Part, Place, Zone};

/// One cell's side of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub cell: Cell,
    pub direction: Direction,
}

impl Side {
    /// The side that `place` is on, if it is on one.
    pub(super) fn of(place: Place) -> Option<Self> {
        place.zone.side().map(|direction| Self { cell: place.cell, direction })
    }

    pub(super) fn zone(self) -> Zone {
        self.direction.into()
    }

    /// The neighbour across the edge.
    pub(super) fn beyond(self) -> Cell {
        self.cell.step(self.direction)
    }

    /// The neighbour's side of the same edge.
    pub(super) fn flipped(self) -> Self {
        Self { cell: self.beyond(), direction: self.direction.opposite() }
    }

    /// The side of this edge to build on: this one, unless the other has more to stand on.
    pub(super) fn supported(self, grid: &Grid) -> Self {
        let support = |cell| (grid.contains(cell), grid.block(cell).has_ground());
        if support(self.beyond()) > support(self.cell) { self.flipped() } else { self }
    }
}

/// Whether `element`, on a side, is a wall or a door rather than something fixed to one.
pub(super) fn is_structure(catalog: &Catalog, element: &Element) -> bool {
    matches!(group(catalog, element), Some(Group::Wall | Group::Door))
}

/// The lowest element of `wanted` on this side alone.
pub(super) fn find(dungeon: &Dungeon, side: Side, wanted: Group) -> Option<Place> {
    let stack = dungeon.grid().block(side.cell).stack(side.zone());
    let index = stack.iter().position(|one| group(dungeon.catalog(), one) == Some(wanted))?;
    Some(Place { cell: side.cell, zone: side.zone(), index })
}

/// Whether either side of the edge has something of `wanted`. Unlike [`Grid::edge`], this asks
/// what was built and not what blocks, so an archway counts as a door.
pub(super) fn edge_has(dungeon: &Dungeon, side: Side, wanted: Group) -> bool {
    [side, side.flipped()].into_iter().any(|side| find(dungeon, side, wanted).is_some())
}

/// Whether the edge has neither wall nor door.
pub(super) fn is_open(dungeon: &Dungeon, side: Side) -> bool {
    !edge_has(dungeon, side, Group::Wall) && !edge_has(dungeon, side, Group::Door)
}

/// Empties both sides of the edge.
pub(super) fn open(grid: &mut Grid, side: Side) {
    for side in [side, side.flipped()] {
        clear(grid, side.cell, side.zone(), |_| true);
    }
}

/// Takes what is of `unwanted` off this side, and with the edge's last wall, its fixtures.
pub(super) fn remove(dungeon: &mut Dungeon, side: Side, unwanted: Group) {
    while let Some(place) = find(dungeon, side, unwanted) {
        take(dungeon, place);
    }
}

/// Takes out the element at `place`, and any fixtures that it leaves hanging in the air.
pub(super) fn take(dungeon: &mut Dungeon, place: Place) {
    let catalog = dungeon.catalog().clone();
    let places = dungeon.grid().whole(place);
    let taken = dungeon.grid_mut().take(place);
    if taken.is_some_and(|element| group(&catalog, &element) == Some(Group::Wall)) {
        for side in places.into_iter().filter_map(Side::of) {
            if !edge_has(dungeon, side, Group::Wall) {
                remove(dungeon, side, Group::Fixture);
                remove(dungeon, side.flipped(), Group::Fixture);
            }
        }
    }
}

/// The sides that `element` covers when it is put on `side`.
pub(super) fn covered(grid: &Grid, side: Side, element: &Element) -> Result<Vec<Side>, Refusal> {
    let sides = element.parts(side.cell, side.zone()).map(|(_, cell)| Side { cell, ..side });
    sides.map(|side| grid.contains(side.cell).then_some(side).ok_or(Refusal::OffMap)).collect()
}

/// Puts `wall` on `side`, under the fixtures there, in place of that side's wall and of any door.
pub(super) fn put_wall(dungeon: &mut Dungeon, side: Side, wall: &Element) -> Result<(), Refusal> {
    let catalog = dungeon.catalog().clone();
    let sides = covered(dungeon.grid(), side, wall)?;
    for &side in &sides {
        remove(dungeon, side.flipped(), Group::Door);
        clear(dungeon.grid_mut(), side.cell, side.zone(), |old| is_structure(&catalog, old));
        ensure_room(dungeon.grid(), side.cell, side.zone())?;
    }
    place_lowest(dungeon.grid_mut(), side.cell, side.zone(), wall.clone());
    Ok(())
}

/// Puts `wall` on the edge, unless it has a wall or a door already.
pub(super) fn close(dungeon: &mut Dungeon, side: Side, wall: &Element) {
    if is_open(dungeon, side) {
        // A wall that doesn't fit leaves a gap, which the preview shows.
        put_wall(dungeon, side, wall).ok();
    }
}

/// Puts `door` in place of all that is on both sides of its edges. It takes over the lock and
/// the other properties of a door that was there.
pub(super) fn put_door(dungeon: &mut Dungeon, side: Side, door: &Element) -> Result<(), Refusal> {
    let sides = covered(dungeon.grid(), side, door)?;
    let old = [side, side.flipped()].into_iter().find_map(|side| find(dungeon, side, Group::Door));
    let old = old.and_then(|place| dungeon.grid_mut().take(place));
    let door = old.map_or_else(
        || door.clone(),
        |old| old.with_kind(door.kind().clone()).with_part(Part::ANCHOR),
    );
    sides.into_iter().for_each(|side| open(dungeon.grid_mut(), side));
    dungeon.grid_mut().place(side.cell, side.zone(), door);
    Ok(())
}

/// Hangs `fixture` on the wall of this edge, on `side`, unless one like it hangs there.
pub(super) fn put_fixture(
    dungeon: &mut Dungeon,
    side: Side,
    fixture: &Element,
) -> Result<(), Refusal> {
    for side in covered(dungeon.grid(), side, fixture)? {
        let stack = dungeon.grid().block(side.cell).stack(side.zone());
        if stack.iter().any(|old| old.kind() == fixture.kind()) {
            return Ok(());
        }
        if !edge_has(dungeon, side, Group::Wall) {
            return Err(Refusal::NoWall);
        }
        ensure_room(dungeon.grid(), side.cell, side.zone())?;
    }
    dungeon.grid_mut().place(side.cell, side.zone(), fixture.clone());
    Ok(())
}
