//! What goes on a side, and what it takes the place of: walls, doors and fixtures.

use super::Refusal;
use super::placement::ensure_room;
use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::dungeon::walls::{edge_has, find, is_open, is_structure, open, remove};
use crate::grid::{Element, Grid, Part, Side, Trait};

/// The sides that `element` covers when it is put on `side`.
pub(super) fn covered(grid: &Grid, side: Side, element: &Element) -> Result<Vec<Side>, Refusal> {
    let sides = element.parts(side.cell, side.zone()).map(|(_, cell)| Side { cell, ..side });
    sides.map(|side| grid.contains(side.cell).then_some(side).ok_or(Refusal::OffMap)).collect()
}

/// Puts `wall` on `side`, under the fixtures there, in place of that side's wall and of any door.
/// It takes their bend.
pub(super) fn put_wall(dungeon: &mut Dungeon, side: Side, wall: &Element) -> Result<(), Refusal> {
    let catalog = dungeon.catalog().clone();
    let sides = covered(dungeon.grid(), side, wall)?;
    let bends = dungeon.grid().bends(sides.iter().copied());
    for &side in &sides {
        remove(dungeon, side.flipped(), Group::Door);
        dungeon.grid_mut().take_all(side.cell, side.zone(), |old| is_structure(&catalog, old));
        ensure_room(dungeon.grid(), side.cell, side.zone())?;
    }
    dungeon.grid_mut().place_lowest(side.cell, side.zone(), wall.clone());
    dungeon.grid_mut().set_bends(bends);
    Ok(())
}

/// Puts `wall` on the edge, unless it has a wall or a door already. The rail of stairs makes way for
/// a tall one.
pub(super) fn close(dungeon: &mut Dungeon, side: Side, wall: &Element) {
    if wall.has(Trait::BlocksFlying) && dungeon.is_stair_rail(side) {
        open(dungeon.grid_mut(), side);
    }
    if is_open(dungeon, side) {
        // A wall that doesn't fit leaves a gap, which the preview shows.
        put_wall(dungeon, side, wall).ok();
    }
}

/// Whether `wall` can be seen through, but not flown over.
pub(super) fn is_window(wall: &Element) -> bool {
    wall.has(Trait::BlocksFlying) && !wall.has(Trait::BlocksSight) && !wall.has(Trait::Door)
}

/// [`put_wall`], and takes away the neighbour's wall behind `window` and what hung on either.
pub(super) fn put_window(
    dungeon: &mut Dungeon,
    side: Side,
    window: &Element,
) -> Result<(), Refusal> {
    put_wall(dungeon, side, window)?;
    let catalog = dungeon.catalog().clone();
    let hangs = |it: &Element| !is_structure(&catalog, it) && it.properties().is_empty();
    for side in covered(dungeon.grid(), side, window)? {
        remove(dungeon, side.flipped(), Group::Wall);
        for side in [side, side.flipped()] {
            dungeon.grid_mut().take_all(side.cell, side.zone(), hangs);
        }
    }
    Ok(())
}

/// Puts `door` in place of all that is on both sides of its edges. It takes over the lock and
/// the other properties of a door that was there, and the bend of a wall.
pub(super) fn put_door(dungeon: &mut Dungeon, side: Side, door: &Element) -> Result<(), Refusal> {
    let sides = covered(dungeon.grid(), side, door)?;
    let bends = dungeon.grid().bends(sides.iter().copied());
    let old = [side, side.flipped()].into_iter().find_map(|side| find(dungeon, side, Group::Door));
    let old = old.and_then(|place| dungeon.grid_mut().take(place));
    let replaced = old.map(|old| old.with_kind(door.kind().clone()).with_part(Part::ANCHOR));
    sides.into_iter().for_each(|side| open(dungeon.grid_mut(), side));
    dungeon.grid_mut().place(side.cell, side.zone(), replaced.unwrap_or_else(|| door.clone()));
    dungeon.grid_mut().set_bends(bends);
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
