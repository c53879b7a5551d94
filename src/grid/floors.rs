//! What is above and below a cell. Searches, sight, light, shots and picking all ask here.

use super::{Cell, Direction, ELEVATION_STEP, Edge, Grid, Side, Trait, Zone};

/// The height of a storey, in steps of elevation.
pub const STOREY_STEPS: i32 = 4;
/// The height of a storey, in units of which a cell is 32 wide.
pub const STOREY_HEIGHT: i32 = STOREY_STEPS * ELEVATION_STEP;
/// How many steps higher the next floor must be, for a walker to stand on a floor.
pub const HEADROOM: i32 = 3;

/// Orders the floors of a column. Of two at one height, that of the upper storey is above.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Floor {
    steps: i32,
    cell: Cell,
}

impl Grid {
    /// How high the floor of `cell` is above level 0, in steps: four for each level, and its elevation.
    #[inline]
    pub fn floor_steps(&self, cell: Cell) -> i32 {
        cell.level.saturating_mul(STOREY_STEPS).saturating_add(self.block(cell).elevation())
    }

    /// How high the floor of `cell` is above level 0, in units.
    #[inline]
    pub fn floor_height(&self, cell: Cell) -> i32 {
        cell.level.saturating_mul(STOREY_HEIGHT).saturating_add(self.block(cell).floor_height())
    }

    /// The cells in the column and row of `cell` that have ground, from the lowest level.
    pub fn floors(&self, cell: Cell) -> impl DoubleEndedIterator<Item = Cell> {
        self.levels().map(move |level| cell.on(level)).filter(|&it| self.block(it).has_ground())
    }

    /// The next floor above that of `cell`, on any storey.
    pub fn floor_above(&self, cell: Cell) -> Option<Cell> {
        let own = self.floor(cell);
        Some(self.floors(cell).map(|it| self.floor(it)).filter(|it| *it > own).min()?.cell)
    }

    /// The next floor below that of `cell`, on any storey.
    pub fn floor_below(&self, cell: Cell) -> Option<Cell> {
        let own = self.floor(cell);
        Some(self.floors(cell).map(|it| self.floor(it)).filter(|it| *it < own).max()?.cell)
    }

    fn floor(&self, cell: Cell) -> Floor {
        Floor { steps: self.floor_steps(cell), cell }
    }

    /// Whether the next floor above `cell`, if there is one, leaves room to stand.
    #[inline]
    pub fn has_headroom(&self, cell: Cell) -> bool {
        let is_high = |above| self.floor_steps(above) >= self.floor_steps(cell) + HEADROOM;
        !self.has_storeys() || self.floor_above(cell).is_none_or(is_high)
    }

    /// Whether neither a floor nor a roof is between `cell` and the cell one storey up.
    #[inline]
    pub fn is_open_above(&self, cell: Cell) -> bool {
        !self.block(cell).holds(Trait::Roof) && !self.block(cell.above()).has_ground()
    }

    /// Where a step on foot from `cell` leads: to the neighbour's floor, on any storey, that is within
    /// one step of its own and has headroom. With no such floor, it is the neighbour on its own storey.
    #[inline]
    pub fn beyond(&self, cell: Cell, direction: Direction) -> Cell {
        let next = cell.step(direction);
        if self.has_storeys() { self.floor_near(next, self.floor_steps(cell)) } else { next }
    }

    /// Floors with headroom are three steps apart, so at most one is within a step of any height.
    fn floor_near(&self, next: Cell, steps: i32) -> Cell {
        let is_near =
            |&it: &Cell| self.floor_steps(it).abs_diff(steps) <= 1 && self.has_headroom(it);
        let own_storey = Some(next).filter(|&it| self.block(it).has_ground());
        own_storey.into_iter().chain(self.floors(next)).find(is_near).unwrap_or(next)
    }

    /// The cells of the map that a ladder joins `cell` to: the one above, and the one below.
    #[inline]
    pub fn ladder_ends(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let joins = |foot: Cell| {
            self.has_storeys()
                && self.block(foot).traits(Zone::Center).has(Trait::Ladder)
                && self.contains(foot.above())
        };
        let (up, down) = (joins(cell), joins(cell.below()));
        up.then_some(cell.above()).into_iter().chain(down.then_some(cell.below()))
    }

    /// The sides that a step on foot from `cell` passes: those of its two floors and, between storeys,
    /// that of the opening over the lower floor, where a rail or a door may stand.
    pub(crate) fn crossed_sides(
        &self,
        cell: Cell,
        direction: Direction,
    ) -> impl Iterator<Item = Side> + use<> {
        let near = Side { cell, direction };
        let far = Side { cell: self.beyond(cell, direction), direction: direction.opposite() };
        [near, far].into_iter().chain(self.opening_side(near, far))
    }

    /// For two sides that face each other, the side of the upper one's edge that is over the lower.
    #[inline]
    fn opening_side(&self, a: Side, b: Side) -> Option<Side> {
        let upper = if a.cell.level > b.cell.level { a } else { b };
        (a.cell.level != b.cell.level)
            .then(|| upper.flipped())
            .filter(|side| !self.block(side.cell).has_ground())
    }

    /// What stands in the way of a step on foot from `cell`. On one storey, it is [`Self::edge`].
    pub fn crossed_edge(&self, cell: Cell, direction: Direction) -> Edge {
        let half = |side: Side| self.block(side.cell).half_edge(side.direction);
        self.crossed_sides(cell, direction).map(half).fold(Edge::default(), Edge::with)
    }
}
