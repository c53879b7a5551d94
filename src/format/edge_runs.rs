//! Edges as lines between the corners of cells, joined where they run straight on. A corner
//! is named by the cell to its south-east.

use crate::grid::{Area, Cell, Direction};

/// The longest straight lines over edges of one class, in and around `area`. `classify` is asked
/// once about each edge, as the north or west side of a cell that may be just outside.
pub(super) fn runs<T: PartialEq>(
    area: Area,
    mut classify: impl FnMut(Cell, Direction) -> Option<T>,
) -> Vec<(T, [Cell; 2])> {
    let (min, max) = (area.min(), area.max());
    let across = Area::spanning(min, max.offset(0, 1)).cells().map(|cell| (cell, Direction::North));
    let down = (min.x..=max.x + 1)
        .flat_map(|x| (min.y..=max.y).map(move |y| (Cell { x, y, ..min }, Direction::West)));
    let mut runs: Vec<(T, [Cell; 2])> = Vec::new();
    for (cell, side) in across.chain(down) {
        let Some(class) = classify(cell, side) else { continue };
        let along = if side == Direction::North { Direction::East } else { Direction::South };
        let (from, to) = (cell, cell.step(along));
        match runs.last_mut() {
            Some((last, [start, end]))
                if *last == class && *end == from && (start.x == to.x || start.y == to.y) =>
            {
                *end = to;
            }
            _ => runs.push((class, [from, to])),
        }
    }
    runs
}

/// The same over the edges that `is_meant`.
pub(super) fn lines(
    area: Area,
    is_meant: impl Fn(Cell, Direction) -> bool,
) -> impl Iterator<Item = [Cell; 2]> {
    runs(area, |cell, side| is_meant(cell, side).then_some(())).into_iter().map(|((), ends)| ends)
}
