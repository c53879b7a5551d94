//! A straight flight of steps to the storey above, with its opening, its landing and its rails.

use super::builder::Builder;
use super::{BuildError, Materials};
use crate::catalog::Group;
use crate::dungeon::{Dungeon, Enclosures, walls};
use crate::grid::{Cell, Direction, Flood, Region, STOREY_STEPS, Side, Trait, Zone};

/// Where a staircase goes. It takes four cells, or fewer from raised ground, and its landing is the
/// next cell on the storey above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Staircase {
    /// Its lowest step.
    pub foot: Cell,
    /// The way that it climbs.
    pub way: Direction,
    /// How many cells wide it is, counted from `foot` to the right of someone who climbs it.
    pub width: u8,
}

impl Dungeon {
    /// Builds `staircase`, and returns the cells of its steps and its landing. It adds any storey and
    /// floor that is missing, and fells plants. After an error, the dungeon is as it was.
    ///
    /// ```
    /// use undercroft::dungeon::{Dungeon, Materials, Staircase};
    /// use undercroft::grid::{Cell, Direction, Grid, Size};
    ///
    /// let mut dungeon = Dungeon::new(Grid::new(Size::new(8, 3)?));
    /// let staircase = Staircase { foot: Cell::new(1, 1), way: Direction::East, width: 1 };
    /// dungeon.build_staircase(staircase, &Materials::default())?;
    /// assert!(dungeon.grid().block(Cell::new(5, 1).on(1)).has_ground());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn build_staircase(
        &mut self,
        staircase: Staircase,
        materials: &Materials,
    ) -> Result<Region, BuildError> {
        let Staircase { foot, way, width } = staircase;
        let (first, right) = (self.grid.block(foot).elevation(), way.turned(1));
        if first >= STOREY_STEPS {
            return Err(BuildError::TooHigh(foot));
        }
        let mut enclosures = Enclosures::of(self);
        self.build(materials, |builder| {
            let mut flight = Vec::new();
            for lane in 0..i32::from(width.max(1)) {
                let (foot, length) = (foot.steps(right, lane), STOREY_STEPS - first);
                let top = foot.steps(way, length - 1);
                builder.ensure_storey(foot)?;
                builder.ensure_storey(top.step(way).above())?;
                let behind = foot.step(way.opposite());
                if !builder.has_ground(foot) && builder.dungeon.grid.contains(behind) {
                    builder.landing(behind)?;
                }
                for nth in 0..length {
                    let cell = foot.steps(way, nth);
                    let inner = [(nth > 0, way.opposite()), (lane > 0, right.opposite())];
                    let inner = inner.into_iter().filter(|it| it.0).map(|it| it.1);
                    inner
                        .clone()
                        .try_for_each(|direction| builder.open(Side { cell, direction }))?;
                    builder.step(cell, first + nth, way)?;
                    builder.cut_opening(cell, inner)?;
                    flight.push(cell);
                }
                builder.arrive(top, way, &mut enclosures)?;
            }
            flight.into_iter().try_for_each(|cell| {
                builder.banisters(cell, way)?;
                builder.rail_opening(cell)
            })
        })
    }

    /// Takes away the flight that `cell` is on or over, floors over its opening if a floor is beside
    /// that, and returns its cells.
    pub(crate) fn remove_staircase(&mut self, cell: Cell) -> Region {
        let before = self.clone();
        let start = if before.is_stairwell(cell) { cell.below() } else { cell };
        let Some(way) = before.steps_way(start) else { return Region::default() };
        let mut flood = Flood::starting_at(start);
        let alike =
            |cell: Cell, side, ()| (before.steps_way(cell.step(side)) == Some(way)).then_some(());
        let flight = Region::from_iter(flood.spread(alike));
        let lowest = flight.cells().map(|it| before.grid.block(it).elevation()).min().unwrap_or(0);
        let beside = flight.border().filter(|it| it.direction != way);
        let floor = (beside.filter_map(|it| before.grid.block(it.beyond().above()).ground()))
            .find(|it| !it.is_large());
        for cell in flight.cells() {
            let sides = Side::all(cell).into_iter().chain(Side::all(cell.above()));
            for side in sides.filter(|&side| before.is_stair_rail(side)) {
                walls::remove_from_edge(self, side, Group::Wall);
            }
            self.grid.take_all(cell, Zone::Center, |it| before.is_steps(it));
            for _ in lowest..before.grid.block(cell).elevation() {
                self.grid.update(cell, |block| {
                    let riser =
                        block.stack(Zone::Bottom).iter().position(|it| it.has(Trait::Stacks));
                    riser.and_then(|index| block.remove(Zone::Bottom, index))
                });
            }
            if let Some(floor) = floor.filter(|_| before.is_stairwell(cell.above())) {
                self.grid.place(cell.above(), Zone::Bottom, floor.with_lock_only());
            }
        }
        flight
    }
}

impl Builder<'_> {
    /// Takes away the floor over the steps in `cell`, and the rails on its `inner` sides. The lowest
    /// step needs no opening, nor does one that has another flight over it.
    fn cut_opening(
        &mut self,
        cell: Cell,
        mut inner: impl Iterator<Item = Direction>,
    ) -> Result<(), BuildError> {
        let above = cell.above();
        if self.elevation(cell) <= self.elevation(above) {
            return Ok(());
        }
        self.clear(above, |_| true)?;
        self.dungeon.grid.take_all(above, Zone::Bottom, |_| true);
        inner.try_for_each(|direction| match self.dungeon.is_stairwell(above.step(direction)) {
            true => self.open(Side { cell: above, direction }),
            false => Ok(()),
        })
    }

    /// Lays the landing beyond the `top` step, and opens the way to it.
    fn arrive(
        &mut self,
        top: Cell,
        way: Direction,
        enclosures: &mut Enclosures,
    ) -> Result<(), BuildError> {
        let landing = Side { cell: top.above(), direction: way }.flipped();
        let leaves = |cell: Cell| enclosures.contains(cell) && !enclosures.contains(cell.step(way));
        if !self.has_ground(landing.cell) && [top, top.above()].into_iter().any(leaves) {
            return Err(BuildError::OutsideWalls(landing.cell));
        }
        if self.elevation(landing.cell) > 0 {
            return Err(BuildError::TooHigh(landing.cell));
        }
        // What is left on the top step would stand in front of the landing.
        let head = Side { cell: top, direction: way };
        if [Group::Wall, Group::Door]
            .iter()
            .any(|&it| walls::find(&self.dungeon, head, it).is_some())
        {
            self.open(head)?;
        }
        self.landing(landing.cell)?;
        self.enter(landing)
    }

    /// Rails the floors round the opening over `cell`, but for the landing.
    pub(super) fn rail_opening(&mut self, cell: Cell) -> Result<(), BuildError> {
        let sides = Vec::from_iter(self.dungeon.stairwell_rim(cell.above()));
        sides.into_iter().try_for_each(|side| self.rail(side))
    }
}
