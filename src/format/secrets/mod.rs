//! A dungeon as its players may see it. Every format is given this in place of the real one, so
//! that none can give away what it was never told.

mod hidden_rooms;

use std::borrow::Cow;

use super::Options;
use crate::catalog::{Catalog, Group};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Kind, Properties, Trait, Zone};
use hidden_rooms::HiddenRooms;

/// What players have to find or meet, or never see.
const UNSEEN: [Trait; 6] =
    [Trait::Figure, Trait::Marker, Trait::Secret, Trait::Trap, Trait::Key, Trait::Treasure];
/// How far along a hidden room's wall its ends are looked for.
const LONGEST_WALL: i32 = 64;

/// What a file written with `options` may show of `dungeon`.
pub(super) fn as_shown<'a>(dungeon: &'a Dungeon, options: &Options) -> Cow<'a, Dungeon> {
    if options.player { Cow::Owned(for_players(dungeon)) } else { Cow::Borrowed(dungeon) }
}

/// `dungeon` without its secrets, at the same size. It is built up from nothing, so whatever a
/// dungeon comes to hold stays out until it is let in here.
fn for_players(dungeon: &Dungeon) -> Dungeon {
    let (real, hidden) = (dungeon.grid(), HiddenRooms::of(dungeon.grid()));
    let walled = with_secret_doors_walled(dungeon);
    let mut grid = walled.clone();
    for wing in hidden.wings() {
        let sides = wing.iter().flat_map(|&cell| Direction::ALL.map(|side| (cell, side)));
        let border: Vec<_> =
            sides.filter(|&(cell, side)| !hidden.contains(cell.step(side))).collect();
        let cover = cover(real, &border);
        wing.iter().for_each(|&cell| grid.set(cell, cover.clone()));
        for (cell, side) in border {
            let (beyond, facing) = (cell.step(side), Zone::from(side.opposite()));
            let block = real.block(beyond);
            if !block.has_ground() || (cover.has_ground() && is_outdoors(block)) {
                grid.update(beyond, |block| block.edit(facing, Vec::clear));
            } else if grid.full_wall(cell, side).is_none() {
                let own = walled.full_wall(cell, side);
                let wall = own.map(|own| wall_in_line(&walled, &hidden, cell, side).unwrap_or(own));
                let wall = wall.cloned().map(Element::new);
                grid.update(beyond, |block| block.edit(facing, |all| _ = all.splice(..0, wall)));
            }
        }
    }
    grid.replace(real.size().area().cells(), |block| {
        let seen = |(zone, element)| Some((zone, at_first_sight(element, dungeon.catalog())?));
        block.elements().filter_map(seen).collect()
    });

    let mut shown = Dungeon::new(grid);
    shown.set_catalog(dungeon.catalog().clone());
    shown.set_name(dungeon.name());
    shown.set_ambient(dungeon.ambient());
    shown
}

/// The wall that carries on where that of a hidden `cell` ends. One of another kind would show
/// how wide the hidden room is.
fn wall_in_line<'a>(
    grid: &'a Grid,
    hidden: &HiddenRooms,
    cell: Cell,
    side: Direction,
) -> Option<&'a Kind> {
    [-1, 1].into_iter().find_map(|turns| {
        let mut line = (1..=LONGEST_WALL).map(|steps| cell.steps(side.turned(turns), steps));
        grid.full_wall(line.find(|&it| !hidden.contains(it))?, side)
    })
}

/// What takes the place of hidden cells with this `border`. It is void, unless they stand out into
/// open country, where a hole would show their shape.
fn cover(grid: &Grid, border: &[(Cell, Direction)]) -> GridBlock {
    let beyond = |&(cell, side): &(Cell, Direction)| grid.block(cell.step(side));
    let outdoors: Vec<_> = border.iter().filter(|edge| is_outdoors(beyond(edge))).collect();
    let stands_out = 2 * outdoors.len() >= border.len()
        && border.iter().all(|edge| beyond(edge).has_ground())
        && !outdoors.iter().any(|&&(cell, side)| has_secret_door(grid, cell, side));
    let land = outdoors.into_iter().map(beyond).min_by_key(|block| block.holds(Trait::Road));
    let ground = land.filter(|_| stands_out).into_iter().flat_map(|it| it.stack(Zone::Bottom));
    ground.map(|element| (Zone::Bottom, element.clone())).collect()
}

fn is_outdoors(block: &GridBlock) -> bool {
    block.ground_traits().has(Trait::Outdoors)
}

/// `element` with no text, no lock and no content, if it is seen at all.
fn at_first_sight(element: &Element, catalog: &Catalog) -> Option<Element> {
    let bare = catalog.untrapped(element).with_properties(|all| *all = Properties::default());
    (!UNSEEN.iter().any(|&one| bare.has(one))).then_some(bare)
}

/// The dungeon's grid, with each secret door made the wall beside it.
pub(super) fn with_secret_doors_walled(dungeon: &Dungeon) -> Grid {
    let (real, mut grid) = (dungeon.grid(), dungeon.grid().clone());
    for (cell, _) in real.blocks().filter(|(_, block)| block.holds(Trait::Secret)) {
        for side in Direction::ALL.into_iter().filter(|&side| owns_secret_door(real, cell, side)) {
            let wall = real.disguise(cell, side).unwrap_or(dungeon.catalog().first_of(Group::Wall));
            let is_needed = grid.full_wall(cell, side).is_none();
            grid.update(cell, |block| {
                block.edit(side.into(), |stack| {
                    stack.retain(|element| !element.has(Trait::Door));
                    stack.splice(..0, is_needed.then(|| Element::new(wall.clone())));
                });
            });
            grid.update(cell.step(side), |block| {
                block.edit(side.opposite().into(), |all| all.retain(|it| !it.has(Trait::Door)));
            });
        }
    }
    grid
}

/// Whether the edge has a secret door on either side. One that stands open is secret too.
pub(super) fn has_secret_door(grid: &Grid, cell: Cell, side: Direction) -> bool {
    owns_secret_door(grid, cell, side) || owns_secret_door(grid, cell.step(side), side.opposite())
}

fn owns_secret_door(grid: &Grid, cell: Cell, side: Direction) -> bool {
    let traits = grid.block(cell).traits(side.into());
    traits.has(Trait::Secret) && traits.has(Trait::Door)
}

#[cfg(test)]
mod tests;
