//! What a roof stands on, and what stands beside it.

use rustc_hash::FxHashMap;

use super::STOREYS_ABOVE;
use crate::grid::{Grid, Kind, STOREY_HEIGHT, Side, Trait};

/// What is beyond a wall, at the height of the roof.
#[derive(Clone, Copy, PartialEq)]
pub enum Beyond {
    Air,
    /// A floor or a parapet, which eaves must not overhang.
    Floor,
    /// A wall of this many more storeys, which the roof leans on.
    Wall(i32),
}

/// The height of the top of the tall wall or the door on `side`, above its storey's floor.
pub fn wall_top(grid: &Grid, side: Side) -> Option<i32> {
    let of_half = |side: Side| {
        let standing = grid.block(side.cell).standing(side.zone());
        let tall = standing.filter(|(element, _)| element.has(Trait::BlocksFlying));
        tall.map(|(element, foot)| match element.kind().height() {
            // Doors and windows are a little higher or lower than the walls that they are in.
            height if (height - STOREY_HEIGHT).abs() <= 8 => foot + STOREY_HEIGHT,
            height => foot + height,
        })
        .max()
    };
    of_half(side).max(of_half(side.flipped()))
}

/// Whether a roof runs into what is beyond `side`: a higher storey, or the cone of a round room.
pub fn leans(grid: &Grid, side: Side) -> bool {
    matches!(beyond(grid, side), Beyond::Wall(_))
        || grid.bend(side).slope() < 0.0 && grid.block(side.beyond()).roof().is_some()
}

pub fn beyond(grid: &Grid, side: Side) -> Beyond {
    let up = |storeys: i32| Side { cell: side.cell.on(side.cell.level + storeys), ..side };
    let walled = (1..=STOREYS_ABOVE).take_while(|&storeys| wall_top(grid, up(storeys)).is_some());
    let above = up(1);
    match walled.last() {
        Some(storeys) => Beyond::Wall(storeys),
        None if grid.block(above.beyond()).has_ground() => Beyond::Floor,
        None if grid.edge(above.cell, above.direction).is_wall() => Beyond::Floor,
        None => Beyond::Air,
    }
}

pub fn commonest<'a>(kinds: impl Iterator<Item = &'a Kind>) -> Option<Kind> {
    let mut counts = FxHashMap::<&Kind, usize>::default();
    kinds.for_each(|kind| *counts.entry(kind).or_default() += 1);
    counts.into_iter().max_by_key(|&(kind, count)| (count, kind.name())).map(|it| it.0.clone())
}
