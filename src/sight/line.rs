//! Lines of sight, from the middle of one cell to the middle of another.

use std::cmp::Ordering;

use crate::grid::{Area, Cell, Direction, Edge, Grid, GridBlock, Trait, Zone};

/// Whether nothing blocks sight between two cells of the map. It is the same both ways.
///
/// Edges block, and so does what stands in the `Center` of a cell in between. A line exactly
/// through a corner passes if it could go round that corner on one side.
pub fn can_see(grid: &Grid, eye: Cell, target: Cell) -> bool {
    is_clear(grid, eye, target, Edge::stops_sight)
}

/// [`can_see`], where it is `stops` that says which edges block.
pub(crate) fn is_clear(grid: &Grid, eye: Cell, target: Cell, stops: impl Fn(Edge) -> bool) -> bool {
    if !grid.contains(eye) || !grid.contains(target) {
        return false;
    }
    let across = if target.x < eye.x { Direction::West } else { Direction::East };
    let along = if target.y < eye.y { Direction::North } else { Direction::South };
    let (columns, rows) = ((target.x - eye.x).abs(), (target.y - eye.y).abs());
    // A cell comes with its block, so that each is looked up once.
    let pass = |(cell, block): (Cell, &GridBlock), side: Direction| {
        let next = cell.step(side);
        let entered = grid.block(next);
        let filled = next != target && entered.traits(Zone::Center).has(Trait::BlocksSight);
        (!filled && !stops(Edge::between(block, side, entered))).then_some((next, entered))
    };
    let round = |from, first, second| pass(pass(from, first)?, second);
    let (mut cell, mut block) = (eye, grid.block(eye));
    while cell != target {
        // How far the line has to go to the next column and the next row, cross-multiplied.
        let to_column = (2 * (cell.x - eye.x).abs() + 1) * rows;
        let to_row = (2 * (cell.y - eye.y).abs() + 1) * columns;
        let from = (cell, block);
        let next = match to_column.cmp(&to_row) {
            Ordering::Less => pass(from, across),
            Ordering::Greater => pass(from, along),
            Ordering::Equal => round(from, across, along).or_else(|| round(from, along, across)),
        };
        let Some(next) = next else { return false };
        (cell, block) = next;
    }
    true
}

/// The cells within `radius` of `eye` that it [`can_see`], row by row.
pub fn field_of_view(grid: &Grid, eye: Cell, radius: u8) -> Vec<Cell> {
    // Half a cell more than the radius gives a round outline, with no lone cell at each pole.
    let limit = i32::from(radius) * (i32::from(radius) + 1);
    (grid.size().cells_in(Area::from(eye).grown(radius.into())))
        .filter(|cell| (cell.x - eye.x).pow(2) + (cell.y - eye.y).pow(2) <= limit)
        .filter(|&cell| can_see(grid, eye, cell))
        .collect()
}
