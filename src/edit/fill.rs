//! How far a fill spreads from a cell.

use crate::dungeon::{Dungeon, walls};
use crate::grid::{Cell, Element, Flood, GridBlock, Region, Side, Trait};

/// The cells that `start` reaches without crossing a wall or a doorway, by way of those that
/// `admits`. `None` if there are more than `most`.
pub(super) fn flood(
    dungeon: &Dungeon,
    start: Cell,
    most: usize,
    admits: impl Fn(Cell, &GridBlock) -> bool,
) -> Option<Vec<Cell>> {
    let (grid, mut flood) = (dungeon.grid(), Flood::new(dungeon.grid().area().on(start.level)));
    flood.seed(start, ());
    let step = |cell, direction, ()| {
        let side = Side { cell, direction };
        let beyond = side.beyond();
        (admits(beyond, grid.block(beyond)) && walls::is_open(dungeon, side)).then_some(())
    };
    let cells = Vec::from_iter(flood.spread(step).take(most.saturating_add(1)));
    (cells.len() <= most).then_some(cells)
}

/// What a fill from `start` covers: the same ground at the same height, up to the walls. From
/// inside the selection, it stays inside.
pub(super) fn fill(
    dungeon: &Dungeon,
    start: Cell,
    selection: &Region,
    most: usize,
) -> Option<Region> {
    let first = dungeon.grid().block(start);
    let (ground, confined) = (first.ground().map(Element::kind), selection.contains(start));
    let alike = |cell, block: &GridBlock| {
        block.ground().map(Element::kind) == ground
            && block.elevation() == first.elevation()
            && (!confined || selection.contains(cell))
    };
    flood(dungeon, start, most, alike).map(Region::from_iter)
}

/// Whether `block` has a floor that belongs under a roof.
pub(super) fn is_indoors(block: &GridBlock) -> bool {
    block.has_ground() && !block.ground_traits().has(Trait::Outdoors)
}
