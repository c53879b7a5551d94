//! Steps between neighbours as games need them, where stairs and ladders lead to another storey.

use crate::grid::{Cell, Direction, Grid, Place, Side, Trait, Zone};
use crate::path::Step;

/// Which way someone wants to change storey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Climb {
    Up,
    Down,
}

impl Climb {
    /// The cell one storey from `cell`.
    pub(crate) fn next(self, cell: Cell) -> Cell {
        if self == Self::Up { cell.above() } else { cell.below() }
    }

    /// Where a ladder, or one step of a staircase, leads this way from `cell`, whatever is there.
    pub(crate) fn on_foot(self, grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
        let order = self.next(cell).level.cmp(&cell.level);
        let stairs = Direction::ALL.into_iter().map(move |side| grid.beyond(cell, side));
        let stairs = stairs.filter(move |&to| {
            Step::between(grid, cell, to).is_some_and(|step| !step.edge().is_wall())
        });
        grid.ladder_ends(cell).chain(stairs).filter(move |to| to.level.cmp(&cell.level) == order)
    }

    /// The cells of another storey, which may be out of view, that a click on `cell` can mean to
    /// someone in `own`: the far end of a ladder or a trapdoor and, if it `takes_stairs`, the landing
    /// after a top step. `picked` is the element under the cursor.
    pub(crate) fn past_click(
        grid: &Grid,
        cell: Cell,
        picked: Option<Place>,
        own: Cell,
        takes_stairs: impl Fn() -> bool,
    ) -> impl Iterator<Item = Cell> {
        let is_aimed = cell == own || picked.is_some_and(|place| place.zone == Zone::Center);
        let is_foot = grid.block(cell).traits(Zone::Center).has(Trait::Ladder);
        let is_near = if is_foot { own.level <= cell.level } else { own.level >= cell.level };
        let by_ladder = grid.ladder_ends(cell).next().filter(|_| is_aimed && is_near);
        let upstairs = Self::Up.on_foot(grid, cell).filter(move |to| {
            to.flat() != cell.flat() && own.level <= cell.level && takes_stairs()
        });
        by_ladder.into_iter().chain(upstairs)
    }
}

/// The side by which a step on foot leads from `from` to `to`. A ladder crosses none.
pub(crate) fn side_between(grid: &Grid, from: Cell, to: Cell) -> Option<Side> {
    let direction = from.direction_to(to).filter(|&side| grid.beyond(from, side) == to)?;
    Some(Side { cell: from, direction })
}

/// The side from which a step on foot leads to the cell of `side`, across that edge. Under a
/// landing there is none towards its stairs, which lead to the storey above.
pub(crate) fn side_across(grid: &Grid, side: Side) -> Option<Side> {
    let (cell, direction) = (grid.beyond(side.cell, side.direction), side.direction.opposite());
    (!grid.has_storeys() || grid.beyond(cell, direction) == side.cell)
        .then_some(Side { cell, direction })
}

/// The way that someone faces who goes from `from` to `to`. A climber faces the ladder.
pub(crate) fn facing_between(grid: &Grid, from: Cell, to: Cell) -> Option<Direction> {
    from.direction_to(to).or_else(|| Some(Step::between(grid, from, to)?.direction))
}

/// Whether one step can lead from `from` to `to` by the map's floors, whatever walls are between.
pub(crate) fn is_step(grid: &Grid, from: Cell, to: Cell, flies: bool) -> bool {
    let is_flown = || match from.level.abs_diff(to.level) {
        0 => from.direction_to(to).is_some(),
        1 => from.flat() == to.flat() && grid.is_open_above(from.min(to)),
        _ => false,
    };
    grid.contains(from)
        && grid.contains(to)
        && if flies { is_flown() } else { Step::between(grid, from, to).is_some() }
}
