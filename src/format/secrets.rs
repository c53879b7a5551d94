//! A dungeon as its players may see it. Every format is given this in place of the real one, so
//! that none can give away what it was never told.

use std::borrow::Cow;

use super::Options;
use super::hidden_rooms::HiddenRooms;
use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Properties, Trait, Zone};

/// What players have to find or meet, or never see.
const UNSEEN: [Trait; 5] =
    [Trait::Figure, Trait::Marker, Trait::Secret, Trait::Key, Trait::Treasure];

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
                let wall = walled.full_wall(cell, side).into_iter().cloned().map(Element::new);
                grid.update(beyond, |block| block.edit(facing, |all| _ = all.splice(..0, wall)));
            }
        }
    }
    grid.replace(real.size().area().cells(), |block| {
        let seen = block.elements().filter(|(_, it)| !UNSEEN.iter().any(|&one| it.has(one)));
        seen.map(|(zone, element)| (zone, at_first_sight(dungeon.catalog().untrapped(element))))
            .collect()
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
            let (beyond, beside) = (cell.step(side), real.disguise(cell, side));
            let wall = beside.unwrap_or(dungeon.catalog().first_of(Group::Wall));
            let is_needed = grid.full_wall(cell, side).is_none();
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

/// `element` with no text, no lock and no content.
fn at_first_sight(element: Element) -> Element {
    element.with_properties(|all| *all = Properties::default())
}
