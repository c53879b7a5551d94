//! Edges as lines between the corners of cells, joined where they run straight on.

use crate::grid::{Area, Cell, Direction};

/// The ends of the edge on `side` of `cell`, north or west first. A corner is named by the cell to
/// its south-east.
pub(super) fn ends(cell: Cell, side: Direction) -> [Cell; 2] {
    match side {
        Direction::North => [cell, cell.offset(1, 0)],
        Direction::East => [cell.offset(1, 0), cell.offset(1, 1)],
        Direction::South => [cell.offset(0, 1), cell.offset(1, 1)],
        Direction::West => [cell, cell.offset(0, 1)],
    }
}

/// The longest straight lines over edges of one sort, in and around `area`. `sort` is asked once
/// about each edge, as the north or west side of a cell that may be just outside.
pub(super) fn runs<T: PartialEq>(
    area: Area,
    mut sort: impl FnMut(Cell, Direction) -> Option<T>,
) -> Vec<(T, [Cell; 2])> {
    let (min, max) = (area.min(), area.max());
    let across = Area::spanning(min, max.offset(0, 1)).cells().map(|cell| (cell, Direction::North));
    let down = (min.x..=max.x + 1)
        .flat_map(|x| (min.y..=max.y).map(move |y| (Cell::new(x, y), Direction::West)));
    let mut runs: Vec<(T, [Cell; 2])> = Vec::new();
    for (cell, side) in across.chain(down) {
        let Some(sort) = sort(cell, side) else { continue };
        let [from, to] = ends(cell, side);
        match runs.last_mut() {
            Some((last, [start, end]))
                if *last == sort && *end == from && (start.x == to.x || start.y == to.y) =>
            {
                *end = to;
            }
            _ => runs.push((sort, [from, to])),
        }
    }
    runs
}
