//! Lines of sight, from the middle of one cell to the middle of another.

use std::cmp::Ordering;

use crate::grid::{Area, Cell, Direction, Edge, Grid, Trait, Zone};

/// Whether nothing blocks sight between two cells of the map. It is the same both ways.
///
/// Edges block, and so does what stands in the `Center` of a cell in between. A line exactly
/// through a corner passes if it could go round that corner on one side. Floors and roofs stop it,
/// and it passes between storeys through openings.
pub fn can_see(grid: &Grid, eye: Cell, target: Cell) -> bool {
    is_clear(grid, eye, target, Edge::stops_sight)
}

/// [`can_see`], where it is `stops` that says which edges block.
pub(crate) fn is_clear(grid: &Grid, eye: Cell, target: Cell, stops: impl Fn(Edge) -> bool) -> bool {
    if !grid.contains(eye) || !grid.contains(target) {
        return false;
    }
    if grid.has_storeys() && !super::storeys::is_clear(grid, eye, target, &stops) {
        return false;
    }
    if eye.level != target.level {
        return true;
    }
    // A cell comes with its block, so that each is looked up once.
    let end = Line::new(eye, target).follow(
        (eye, grid.block(eye)),
        #[inline(always)]
        |(cell, block), side, _| {
            let next = cell.step(side);
            let entered = grid.block(next);
            let filled = entered.traits(Zone::Center).has(Trait::BlocksSight) && next != target;
            (!filled && !stops(Edge::between(block, side, entered))).then_some((next, entered))
        },
    );
    end.is_some()
}

/// A line as seen from above.
#[derive(Clone, Copy)]
pub(super) struct Line {
    across: Direction,
    along: Direction,
    columns: i32,
    rows: i32,
}

impl Line {
    pub fn new(from: Cell, to: Cell) -> Self {
        let across = if to.x < from.x { Direction::West } else { Direction::East };
        let along = if to.y < from.y { Direction::North } else { Direction::South };
        Self { across, along, columns: (to.x - from.x).abs(), rows: (to.y - from.y).abs() }
    }

    /// Its length, in units in which it meets every edge at a whole number.
    pub fn length(self) -> i32 {
        2 * self.columns.max(1) * self.rows.max(1)
    }

    /// Has `pass` take `state` over each edge in turn, and tells it how far along the edge is.
    #[inline]
    pub fn follow<S: Copy>(
        self,
        mut state: S,
        pass: impl Fn(S, Direction, i32) -> Option<S>,
    ) -> Option<S> {
        let Self { across, along, columns, rows } = self;
        // How far along it the next column and the next row start.
        let first = |all: i32, others: i32| if all == 0 { i32::MAX } else { others.max(1) };
        let (mut to_column, mut to_row) = (first(columns, rows), first(rows, columns));
        while to_column.min(to_row) < self.length() {
            let order = to_column.cmp(&to_row);
            let round = |first, second| pass(pass(state, first, to_row)?, second, to_row);
            state = match order {
                Ordering::Less => pass(state, across, to_column),
                Ordering::Greater => pass(state, along, to_row),
                Ordering::Equal => round(across, along).or_else(|| round(along, across)),
            }?;
            to_column += if order.is_le() { 2 * rows.max(1) } else { 0 };
            to_row += if order.is_ge() { 2 * columns.max(1) } else { 0 };
        }
        Some(state)
    }
}

/// The cells within `radius` of `eye` that it [`can_see`], storey by storey and row by row.
/// The radius is measured on the plan.
pub fn field_of_view(grid: &Grid, eye: Cell, radius: u8) -> Vec<Cell> {
    // Half a cell more than the radius gives a round outline, with no lone cell at each pole.
    let limit = i32::from(radius) * (i32::from(radius) + 1);
    (grid.size().cells_in(Area::from(eye).grown(radius.into()).through(grid.levels())))
        .filter(|cell| (cell.x - eye.x).pow(2) + (cell.y - eye.y).pow(2) <= limit)
        .filter(|&cell| can_see(grid, eye, cell))
        .collect()
}
