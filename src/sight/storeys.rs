//! Lines of sight in three dimensions, on a map with several storeys.

use super::line::Line;
use crate::grid::{Cell, Direction, Edge, Grid, STOREY_HEIGHT, Trait, Zone};

/// How far above its floor a line ends, in units. It is low enough that those who can step to each
/// other see each other under the lowest ceiling, and high enough to see the foot of a wall from its top.
const EYE_HEIGHT: i32 = 27;

/// Whether nothing on any storey is in the way. If both ends are on one storey, only the others
/// count, since heights play no part within it.
pub(super) fn is_clear(grid: &Grid, eye: Cell, target: Cell, stops: impl Fn(Edge) -> bool) -> bool {
    let line = Line::new(eye, target);
    let [start, end] = [eye, target].map(|cell| i64::from(grid.floor_height(cell) + EYE_HEIGHT));
    let ray =
        Ray { grid, ends: [eye, target], start, rise: end - start, length: line.length().into() };
    let pass = |(cell, entered): (Cell, i64), side, along: i32| {
        let left = ray.height(along.into());
        let is_clear =
            ray.crosses_column(cell, entered, left) && !stops(ray.edge(cell, side, left));
        is_clear.then_some((cell.step(side), left))
    };
    (line.follow((eye, ray.height(0)), pass))
        .is_some_and(|(cell, entered)| ray.crosses_column(cell, entered, ray.height(ray.length)))
}

/// Heights along it are multiplied by its length, so that they are exact.
struct Ray<'a> {
    grid: &'a Grid,
    ends: [Cell; 2],
    start: i64,
    rise: i64,
    length: i64,
}

impl Ray<'_> {
    fn height(&self, along: i64) -> i64 {
        self.start * self.length + self.rise * along
    }

    fn scaled(&self, height: i32) -> i64 {
        i64::from(height) * self.length
    }

    /// The cells in the column of `cell` that count, and start no higher than `height`.
    fn cells(&self, cell: Cell, height: i64) -> impl Iterator<Item = Cell> {
        let levels =
            self.grid.levels().take_while(move |it| self.scaled(it * STOREY_HEIGHT) <= height);
        let levels = levels.filter(|&level| self.ends.iter().any(|end| end.level != level));
        levels.map(move |level| cell.on(level))
    }

    /// How high the walls and the roof of `cell` reach.
    fn top(&self, cell: Cell) -> i64 {
        self.scaled(self.grid.floor_height(cell) + STOREY_HEIGHT)
    }

    /// Whether it gets from one height to another within the column of `cell`.
    fn crosses_column(&self, cell: Cell, entered: i64, left: i64) -> bool {
        let (low, high) = (entered.min(left), entered.max(left));
        !self.cells(cell, high).any(|cell| {
            let (block, top) = (self.grid.block(cell), self.top(cell));
            let is_filled = block.traits(Zone::Center).has(Trait::BlocksSight);
            (block.has_ground() && low <= self.scaled(self.grid.floor_height(cell)))
                || (block.holds(Trait::Roof) && (low..=high).contains(&top))
                || (is_filled && low < top && !self.ends.contains(&cell))
        })
    }

    /// What stands at `height` on `side` of the column of `cell`.
    fn edge(&self, cell: Cell, side: Direction, height: i64) -> Edge {
        let halves =
            self.cells(cell, height).flat_map(|it| [(it, side), (it.step(side), side.opposite())]);
        (halves.filter(|&(cell, _)| height < self.top(cell)))
            .map(|(cell, side)| self.grid.block(cell).half_edge(side))
            .fold(Edge::default(), Edge::with)
    }
}
