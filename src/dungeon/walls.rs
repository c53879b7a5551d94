//! Finding and removing the walls, doors and fixtures on a cell's sides.

use super::Dungeon;
use crate::catalog::{Catalog, Group};
use crate::grid::{Element, Grid, Place, Side};

/// Whether `element`, on a side, is a wall or a door rather than something fixed to one.
pub(crate) fn is_structure(catalog: &Catalog, element: &Element) -> bool {
    matches!(catalog.group_of(element), Some(Group::Wall | Group::Door))
}

/// The lowest element of `wanted` on this side alone.
pub(crate) fn find(dungeon: &Dungeon, side: Side, wanted: Group) -> Option<Place> {
    let stack = dungeon.grid().block(side.cell).stack(side.zone());
    let index = stack.iter().position(|one| dungeon.catalog().group_of(one) == Some(wanted))?;
    Some(Place { cell: side.cell, zone: side.zone(), index })
}

/// Whether either side of the edge has something of `wanted`. Unlike [`Grid::edge`], this asks
/// what was built and not what blocks, so an archway counts as a door.
pub(crate) fn edge_has(dungeon: &Dungeon, side: Side, wanted: Group) -> bool {
    [side, side.flipped()].into_iter().any(|side| find(dungeon, side, wanted).is_some())
}

/// Whether the edge has neither wall nor door.
pub(crate) fn is_open(dungeon: &Dungeon, side: Side) -> bool {
    !edge_has(dungeon, side, Group::Wall) && !edge_has(dungeon, side, Group::Door)
}

/// Empties both sides of the edge.
pub(crate) fn open(grid: &mut Grid, side: Side) {
    for side in [side, side.flipped()] {
        grid.take_all(side.cell, side.zone(), |_| true);
    }
}

/// Takes what is of `unwanted` off this side, and with the edge's last wall, its fixtures.
pub(crate) fn remove(dungeon: &mut Dungeon, side: Side, unwanted: Group) {
    while let Some(place) = find(dungeon, side, unwanted) {
        take(dungeon, place);
    }
}

/// [`remove`], on both sides of the edge.
pub(crate) fn remove_from_edge(dungeon: &mut Dungeon, side: Side, unwanted: Group) {
    remove(dungeon, side, unwanted);
    remove(dungeon, side.flipped(), unwanted);
}

/// Takes out the element at `place`, and any fixtures that it leaves hanging in the air.
pub(crate) fn take(dungeon: &mut Dungeon, place: Place) {
    let places = dungeon.grid().whole(place);
    let taken = dungeon.grid_mut().take(place);
    if taken.is_some_and(|element| dungeon.catalog().group_of(&element) == Some(Group::Wall)) {
        for side in places.into_iter().filter_map(Side::of) {
            if !edge_has(dungeon, side, Group::Wall) {
                remove_from_edge(dungeon, side, Group::Fixture);
            }
        }
    }
}
