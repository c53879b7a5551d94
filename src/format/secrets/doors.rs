//! Where the secret doors are, and the walls that they pass for.

use super::{is_seen, storeys};
use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Element, Footprint, Grid, Kind, Side, Trait, Zone};

/// Whether the edge has a secret door on either side. One that stands open is secret too.
pub(in crate::format) fn has_secret_door(grid: &Grid, cell: Cell, side: Direction) -> bool {
    let near = Side { cell, direction: side };
    owns_secret_door(grid, near) || owns_secret_door(grid, near.flipped())
}

fn owns_secret_door(grid: &Grid, side: Side) -> bool {
    grid.block(side.cell).traits(side.zone()).has(Trait::Secret)
}

fn secret_doors(grid: &Grid) -> impl Iterator<Item = Side> {
    let cells = grid.blocks().filter(|(_, block)| block.holds(Trait::Secret));
    cells.flat_map(|(cell, _)| Side::all(cell)).filter(|&side| owns_secret_door(grid, side))
}

/// The cells on both sides of each secret door, those with secret stairs, and the ends of
/// secret ways between storeys.
pub(super) fn secret_places(grid: &Grid) -> Vec<Cell> {
    let doors = secret_doors(grid).flat_map(|door| [door.cell, door.beyond()]);
    let stairs = grid.find(Trait::Stairs).filter(|(_, element)| !is_seen(element));
    let mut places = Vec::from_iter(doors.chain(stairs.map(|(place, _)| place.cell)));
    if grid.has_storeys() {
        let floors = grid.blocks().filter(|it| it.1.has_ground()).map(|it| it.0);
        places.extend(floors.filter(|&cell| storeys::ways(grid, cell).any(|way| way.is_secret)));
    }
    places
}

/// The dungeon's grid, with each secret door made the wall beside it.
pub(in crate::format) fn with_secret_doors_walled(dungeon: &Dungeon) -> Grid {
    let (real, mut grid) = (dungeon.grid(), dungeon.grid().clone());
    for door @ Side { cell, direction: side } in secret_doors(real) {
        let halves = [door, door.flipped()];
        for half in halves {
            let is_door = |it: &Element| it.has(Trait::Door) || it.has(Trait::Secret);
            grid.update(half.cell, |it| it.edit(half.zone(), |all| all.retain(|it| !is_door(it))));
        }
        if grid.full_wall(cell, side).is_some() {
            continue;
        }
        let walls = walls_in_line(real, cell, side).unwrap_or_else(|| {
            let plain = dungeon.catalog().first_of(Group::Wall);
            [Some(real.disguise(cell, side).unwrap_or(plain)), None]
        });
        for (half, wall) in halves.into_iter().zip(walls) {
            if let Some(wall) = wall {
                grid.update(half.cell, |block| block.insert(half.zone(), 0, wall.clone()));
            }
        }
        grid.set_bend(door, real.bend(door));
    }
    grid
}

/// The walls on the near and the far side of the edge that carries on from a secret door. A single
/// wall in a run of double ones would show.
fn walls_in_line(grid: &Grid, cell: Cell, side: Direction) -> Option<[Option<&Kind>; 2]> {
    let own_wall = |cell, side: Direction| {
        let mut kinds = grid.block(cell).stack(Zone::from(side)).iter().map(Element::kind);
        kinds.find(|kind| is_wall(kind) && kind.has(Trait::BlocksSight))
    };
    [-1, 1].into_iter().find_map(|turns| {
        let steps = 1..=i32::from(Footprint::MAX_SIDE);
        let mut line = steps.map(|steps| cell.steps(side.turned(turns), steps));
        let next = line.find(|&it| !has_secret_door(grid, it, side))?;
        let walls = [own_wall(next, side), own_wall(next.step(side), side.opposite())];
        walls.iter().any(Option::is_some).then_some(walls)
    })
}

/// Whether `kind`, on a side, is a wall of any height.
pub(super) fn is_wall(kind: &Kind) -> bool {
    kind.has(Trait::BlocksWalking) && !kind.has(Trait::Door) && !kind.has(Trait::Secret)
}
