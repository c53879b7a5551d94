//! The cells of lines, brushes, ellipses and lassos.

use crate::grid::{Area, Cell, Region, Size};

/// The cells from `from` to `to`, each sharing a side with the last, so that it can be walked.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (east, south) = (to.x - from.x, to.y - from.y);
    std::iter::successors(Some(from), move |&cell| {
        let (gone_x, gone_y) = ((cell.x - from.x).abs(), (cell.y - from.y).abs());
        let sideways = (2 * gone_x + 1) * south.abs() < (2 * gone_y + 1) * east.abs();
        let step = if sideways { (east.signum(), 0) } else { (0, south.signum()) };
        (cell.flat() != to.flat()).then(|| cell.offset(step.0, step.1))
    })
}

/// The cells under a brush `size` cells wide. It is square up to 3, and round from there.
pub(super) fn brush(center: Cell, size: u8) -> impl Iterator<Item = Cell> {
    let size = i32::from(size);
    let corner = center.offset(-(size - 1) / 2, -(size - 1) / 2);
    let area = Area::sized(corner, size, size);
    area.cells().filter(move |&cell| area.ellipse_contains(cell))
}

/// The rectangle dragged from `from` to `to`, made `square` if asked, and cut to the map.
pub(super) fn dragged(from: Cell, to: Cell, square: bool, map: Size) -> Option<Area> {
    let (east, south) = (to.x - from.x, to.y - from.y);
    let side = east.abs().max(south.abs());
    let towards = |distance: i32| if distance < 0 { -side } else { side };
    let to = if square { from.offset(towards(east), towards(south)) } else { to };
    Area::spanning(from, to).intersection(map.area().on(from.level))
}

/// `to`, moved onto the row or the column of `from`, whichever is nearer.
pub(super) fn straightened(from: Cell, to: Cell) -> Cell {
    if (to.x - from.x).abs() >= (to.y - from.y).abs() {
        Cell { x: to.x, ..from }
    } else {
        Cell { y: to.y, ..from }
    }
}

/// The cells of `region` that touch the outside, even by a corner, so that they form a ring.
pub(super) fn outline(region: &Region) -> Region {
    region.filtered(|cell| Area::from(cell).grown(1).cells().any(|near| !region.contains(near)))
}

/// The cells on and inside the loop through `corners`.
pub(super) fn lasso(corners: &[Cell], map: Size) -> Region {
    let bounds = Area::around(corners.iter().copied());
    let on_map = |bounds: Area| bounds.intersection(map.area().through(bounds.levels()));
    let Some(bounds) = bounds.and_then(on_map) else {
        return Region::default();
    };
    let legs = || corners.iter().zip(corners.iter().cycle().skip(1));
    let mut cells: Vec<Cell> = legs().flat_map(|(&a, &b)| line(a, b)).collect();
    for y in bounds.min().y..=bounds.max().y {
        let mut crossings: Vec<i32> = legs()
            .filter(|(a, b)| (a.y <= y) != (b.y <= y))
            .map(|(a, b)| a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y))
            .collect();
        crossings.sort_unstable();
        for pair in crossings.chunks_exact(2) {
            let span = pair[0].max(bounds.min().x)..=pair[1].min(bounds.max().x);
            cells.extend(span.map(|x| Cell { x, y, ..bounds.min() }));
        }
    }
    cells.into_iter().filter(|&cell| map.contains(cell)).collect()
}
