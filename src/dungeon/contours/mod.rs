//! Where walls and the edges of ground are drawn. Pictures, light and exported lines all ask here;
//! movement and sight never do.
//!
//! A corner of the grid is moved by the bends of the walls that end there, or by a hash where a
//! rough wall or a shore runs through. Every edge then runs between its corners, so no gap opens.

mod corner;
mod line;
mod memo;
mod pieces;

use glam::DVec2;

use super::Dungeon;
use crate::catalog::Catalog;
use crate::grid::{Area, Cell, Curve, Grid, Side, Trait};
use line::Line;
pub(crate) use memo::Memo;
pub(crate) use pieces::{Border, Pieces, crossing};

/// How far what stands in a cell keeps from a bent wall, in cells.
const CLEARANCE: f64 = 0.38;
/// The depth of a rough edge's small waves, in cells.
const RIPPLE: f64 = 0.035;

/// The drawn shapes of one map. Lengths are in cells, from its north-west corner.
#[derive(Clone, Copy)]
pub(crate) struct Contours<'a> {
    grid: &'a Grid,
    catalog: &'a Catalog,
    /// Rough edges repeat after this many columns.
    period: Option<i32>,
    memo: Option<&'a Memo>,
}

impl Dungeon {
    pub(crate) fn contours(&self) -> Contours<'_> {
        Contours::new(self.grid(), self.catalog())
    }
}

impl<'a> Contours<'a> {
    pub fn new(grid: &'a Grid, catalog: &'a Catalog) -> Self {
        Self { grid, catalog, period: None, memo: None }
    }

    pub fn repeating(self, period: Option<i32>) -> Self {
        Self { period, memo: None, ..self }
    }

    /// The same, keeping what it works out in `memo`, which must serve no other contours.
    pub fn remembering(self, memo: &'a Memo) -> Self {
        Self { memo: Some(memo), ..self }
    }

    /// Those of another grid with the same kinds.
    pub fn of(self, grid: &'a Grid) -> Self {
        Self { grid, memo: None, ..self }
    }

    pub fn grid(self) -> &'a Grid {
        self.grid
    }

    /// Whether all in `area` is drawn on the grid. It is quick, and may say no when it is.
    pub fn is_square(self, area: Area) -> bool {
        !area.grown(1).cells().any(|cell| self.may_be_shaped(cell))
    }

    /// Whether anything in `cell`, or a wall that carries it, could move one of its corners.
    #[inline]
    pub fn may_be_shaped(self, cell: Cell) -> bool {
        let block = self.grid.block(cell);
        block.has_bends()
            || block.holds(Trait::Rough)
            || self.grid.has_storeys() && self.grid.block(cell.below()).has_bends()
    }

    /// Where the north-west corner of `cell` is drawn.
    pub fn corner(self, cell: Cell) -> DVec2 {
        self.junction(cell).at
    }

    /// The line of the wall, the door or the change of ground on `side`, if it is off the grid.
    pub fn curve(self, side: Side) -> Option<Curve> {
        memo::recall(self.memo.map(|it| &it.curves), side, || self.find_curve(side))
    }

    fn find_curve(self, side: Side) -> Option<Curve> {
        let curve = match self.line(side) {
            Line::Open | Line::Picture => return None,
            Line::Wall | Line::Border => {
                Curve::straight(side.corners().map(|corner| self.straight_end(side, corner)))
            }
            line => self.shaped(side, line),
        };
        (curve != Curve::of(side)).then_some(curve)
    }

    /// The line of `side`, on the grid or off it.
    pub fn edge(self, side: Side) -> Curve {
        self.curve(side).unwrap_or_else(|| Curve::of(side))
    }

    /// The grid line of `side`, as far as the curves that cross it near its ends.
    pub fn grid_line(self, side: Side) -> [DVec2; 2] {
        let along = Curve::of(side).chord();
        side.corners()
            .map(|it| it.corner() + (self.straight_end(side, it) - it.corner()).project_onto(along))
    }

    /// The straight line that a door `cells` wide stands on, from `side` on clockwise.
    pub fn doorway(self, side: Side, cells: u8) -> Curve {
        let cell = side.cell.steps(side.direction.turned(1), i32::from(cells) - 1);
        Curve::straight([self.edge(side).ends[0], self.edge(Side { cell, ..side }).ends[1]])
    }

    /// How far from the middle of `cell` something stands, to be clear of its bent walls.
    pub fn clearance(self, cell: Cell) -> DVec2 {
        let is_bent = |side: &Side| !self.grid.bend(*side).is_straight();
        let walls = Side::all(cell).into_iter().filter(is_bent);
        let curves = walls.filter_map(|side| self.curve(side).filter(|it| it.leaves(side)));
        curves.fold(DVec2::ZERO, |shift, curve| {
            let gap = (curve.point(0.5) - cell.corner() - 0.5 - shift).dot(curve.out());
            (shift - curve.out() * (CLEARANCE - gap).max(0.0)).clamp_length_max(CLEARANCE)
        })
    }

    /// The curve of a `line` that has a shape of its own.
    fn shaped(self, side: Side, line: Line) -> Curve {
        let junctions = side.corners().map(|corner| self.junction(corner));
        let chord = Curve::straight(junctions.map(|it| it.at));
        if let Line::Bent(bend) = line {
            return Curve { slopes: [bend.slope(); 2], ..chord };
        }
        let slope = |end: usize| {
            let Some((_, way)) = junctions[end].through.filter(|it| it.0 == line) else {
                return 0.0;
            };
            let run = way.dot(chord.out().perp());
            if run == 0.0 { 0.0 } else { (way.dot(chord.out()) / run).clamp(-1.0, 1.0) }
        };
        let is_odd = junctions[0].variant == junctions[1].variant;
        let ripple = if is_odd { RIPPLE } else { -RIPPLE };
        Curve { slopes: [slope(0), -slope(1)], ripple, ..chord }
    }
}

#[cfg(test)]
mod tests;
