//! Snaps a free line to edges: those where it passes between two cells' centres. A closed
//! line has every centre either inside or outside, so it leaves no gap.

use glam::{DVec2, Vec2Swizzles};

use crate::grid::{Cell, Direction, Side, Size};

/// Centres are taken to lie just off the middle, where no line that people draw goes exactly
/// through them.
const CENTRE: DVec2 = DVec2::new(0.501_37, 0.500_59);
/// How far outside the map a line still counts as on its border.
const SLACK: f64 = 0.01;

/// The edges that the line from `from` to `to` stands on, as sides of a map of `size`.
pub(super) fn edges(size: Size, [from, to]: [DVec2; 2]) -> impl Iterator<Item = Side> {
    let extent = extent(size);
    let upright = between_centres(from, to, CENTRE, extent)
        .map(move |(x, y)| on_map(size, Cell::new(x, y), Direction::West));
    let level = between_centres(from.yx(), to.yx(), CENTRE.yx(), extent.yx())
        .map(move |(y, x)| on_map(size, Cell::new(x, y), Direction::North));
    upright.chain(level)
}

/// How much work [`edges`] would be.
pub(super) fn cost(size: Size, [from, to]: [DVec2; 2]) -> f64 {
    (to - from).abs().min(extent(size)).element_sum()
}

/// Whether `point` is on the map or its border.
pub(super) fn is_inside(size: Size, point: DVec2) -> bool {
    point.cmpge(DVec2::splat(-SLACK)).all() && point.cmple(extent(size) + SLACK).all()
}

/// The edge nearest to the middle of a line, of those that run most nearly its way.
pub(super) fn nearest(size: Size, [from, to]: [DVec2; 2]) -> Side {
    let (middle, span) = (from.midpoint(to), (to - from).abs());
    let cell = cell_at(size, middle);
    match span.x < span.y {
        true => on_map(size, Cell::new(middle.x.round() as i32, cell.y), Direction::West),
        false => on_map(size, Cell::new(cell.x, middle.y.round() as i32), Direction::North),
    }
}

/// The cell of a point that [`is_inside`].
pub(super) fn cell_at(size: Size, point: DVec2) -> Cell {
    let at = point.clamp(DVec2::ZERO, extent(size) - 1.0).as_ivec2();
    Cell::new(at.x, at.y)
}

/// The corner of the grid that lies between the same four centres as `point`.
pub(super) fn corner_at(point: DVec2) -> Cell {
    let at = (point - CENTRE).ceil().as_ivec2();
    Cell::new(at.x, at.y)
}

fn extent(size: Size) -> DVec2 {
    DVec2::new(size.width().into(), size.height().into())
}

/// For each row whose centres the line passes between: the cell after it, as column and row.
fn between_centres(
    from: DVec2,
    to: DVec2,
    centre: DVec2,
    extent: DVec2,
) -> impl Iterator<Item = (i32, i32)> {
    let next_row = |y: f64| (y - centre.y).ceil().clamp(0.0, extent.y) as i32;
    (next_row(from.y.min(to.y))..next_row(from.y.max(to.y))).filter_map(move |row| {
        let share = (f64::from(row) + centre.y - from.y) / (to.y - from.y);
        let x = from.x + share * (to.x - from.x);
        (-SLACK..=extent.x + SLACK).contains(&x).then(|| ((x - centre.x).ceil() as i32, row))
    })
}

fn on_map(size: Size, cell: Cell, direction: Direction) -> Side {
    if size.contains(cell) { Side { cell, direction } } else { Side { cell, direction }.flipped() }
}
