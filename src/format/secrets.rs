//! A dungeon as its players may see it. Every format is given this in place of the real one, so
//! that none can give away what it was never told.

use std::borrow::Cow;

use super::Options;
use super::hidden_rooms::HiddenRooms;
use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Kind, Properties, Trait, Zone};

/// What players have to find or meet, or never see.
const UNSEEN: [Trait; 4] = [Trait::Figure, Trait::Marker, Trait::Secret, Trait::Key];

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
    for cell in real.size().area().cells().filter(|&cell| hidden.contains(cell)) {
        grid.set(cell, GridBlock::default());
        for side in Direction::ALL {
            let (beyond, facing) = (cell.step(side), Zone::from(side.opposite()));
            if !real.block(beyond).has_ground() {
                grid.update(beyond, |block| block.edit(facing, Vec::clear));
            } else if !hidden.contains(beyond) && !grid.edge(cell, side).stops_sight() {
                let wall = full_wall(&walled, cell, side).into_iter().cloned().map(Element::new);
                grid.update(beyond, |block| block.edit(facing, |all| _ = all.splice(..0, wall)));
            }
        }
    }
    grid.replace(real.size().area().cells(), |block| {
        let seen = block.elements().filter(|(_, it)| !UNSEEN.iter().any(|&one| it.has(one)));
        seen.map(|(zone, element)| (zone, at_first_sight(element))).collect()
    });

    let mut shown = Dungeon::new(grid);
    shown.set_catalog(dungeon.catalog().clone());
    shown.set_name(dungeon.name());
    shown.set_story(dungeon.story());
    shown.set_mode(dungeon.mode());
    shown.set_ambient(dungeon.ambient());
    shown
}

/// The dungeon's grid, with each secret door made the wall beside it.
pub(super) fn with_secret_doors_walled(dungeon: &Dungeon) -> Grid {
    let (real, mut grid) = (dungeon.grid(), dungeon.grid().clone());
    for (cell, _) in real.blocks().filter(|(_, block)| block.holds(Trait::Secret)) {
        for side in Direction::ALL.into_iter().filter(|&side| owns_secret_door(real, cell, side)) {
            let (left, right, beyond) = (side.turned(-1), side.turned(1), cell.step(side));
            let near = [
                (cell.step(left), side),
                (cell.step(right), side),
                (cell, left),
                (cell, right),
                (beyond, left),
                (beyond, right),
            ];
            let beside = near.into_iter().find_map(|(cell, side)| full_wall(real, cell, side));
            let wall = beside.unwrap_or(dungeon.catalog().first_of(Group::Wall));
            let is_needed = full_wall(&grid, cell, side).is_none();
            grid.update(cell, |block| {
                block.edit(side.into(), |stack| {
                    stack.retain(|element| !element.has(Trait::Door));
                    stack.splice(..0, is_needed.then(|| Element::new(wall.clone())));
                });
            });
            grid.update(beyond, |block| {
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

/// The kind of the wall on an edge, if it is one that can't be seen past.
pub(super) fn full_wall(grid: &Grid, cell: Cell, side: Direction) -> Option<&Kind> {
    let far = grid.block(cell.step(side)).stack(side.opposite().into());
    let mut kinds = grid.block(cell).stack(side.into()).iter().chain(far).map(Element::kind);
    kinds.find(|it| {
        it.has(Trait::BlocksWalking) && it.has(Trait::BlocksSight) && !it.has(Trait::Door)
    })
}

/// `element` with no text, no lock and no content.
fn at_first_sight(element: &Element) -> Element {
    element.clone().with_properties(|all| *all = Properties::default())
}
