//! The steps that there are from a cell, on its storey and between storeys.

use super::Validator;
use super::moves::{Heading, Way};
use crate::grid::{Cell, Direction, Edge, Element, Grid, GridBlock, Trait, Zone};

/// A step from a cell to one of its four neighbours, on any storey, or straight up or down.
///
/// On stairs between storeys, both blocks' heights count from the lower storey. So rules that were
/// written for one storey see only raised ground.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The cell that is left.
    pub from: Cell,
    /// The block that is left.
    pub leaves: &'a GridBlock,
    /// The cell that is entered.
    pub to: Cell,
    /// The block that is entered.
    pub enters: &'a GridBlock,
    /// The way it goes or, if it is [vertical](Self::is_vertical), the way that a climber faces.
    pub direction: Direction,
    /// What it crosses, if it changes storey.
    crossing: Option<Edge>,
    /// On stairs between storeys, the block of the opening over the lower floor.
    opening: Option<&'a GridBlock>,
}

impl<'a> Step<'a> {
    /// The step on foot from `from` in `direction`, which leads [beyond](Grid::beyond) that side.
    #[inline(always)]
    pub fn new(grid: &'a Grid, from: Cell, direction: Direction) -> Self {
        let to = grid.beyond(from, direction);
        if to.level == from.level {
            Self::level(grid, from, direction)
        } else {
            Self::on_stairs(grid, from, direction, to)
        }
    }

    /// The step to the neighbour on the same storey, which is how a flyer goes.
    #[inline(always)]
    pub(crate) fn level(grid: &'a Grid, from: Cell, direction: Direction) -> Self {
        Self::of_blocks(from, grid.block(from), direction, grid.block(from.step(direction)))
    }

    /// [`Self::level`], for a caller who has both blocks.
    #[inline]
    pub(crate) fn of_blocks(
        from: Cell,
        leaves: &'a GridBlock,
        direction: Direction,
        enters: &'a GridBlock,
    ) -> Self {
        Self {
            from,
            leaves,
            to: from.step(direction),
            enters,
            direction,
            crossing: None,
            opening: None,
        }
    }

    #[cold]
    fn on_stairs(grid: &'a Grid, from: Cell, direction: Direction, to: Cell) -> Self {
        let lower = from.level.min(to.level).max(*grid.levels().start());
        let block = |cell: Cell| match grid.contains(cell) {
            true => grid.block(cell).raised(cell.level.abs_diff(lower)),
            false => grid.block(cell),
        };
        let crossing = Some(grid.crossed_edge(from, direction));
        let opening = grid.crossed_sides(from, direction).nth(2).map(|side| grid.block(side.cell));
        Self { from, leaves: block(from), to, enters: block(to), direction, crossing, opening }
    }

    /// The step to `to`, which is one storey straight up or down.
    pub(crate) fn vertical(grid: &'a Grid, from: Cell, to: Cell) -> Self {
        let foot = grid.block(from.min(to)).stack(Zone::Center);
        let ladder = foot.iter().find(|it| it.has(Trait::Ladder));
        let direction = ladder.map_or(Direction::default(), |it| it.facing().opposite());
        let (leaves, enters) = (grid.block(from), grid.block(to));
        Self { from, leaves, to, enters, direction, crossing: Some(Edge::default()), opening: None }
    }

    /// The step on foot that leads from `from` to `to`, if there is one, whatever is in its way.
    pub fn between(grid: &'a Grid, from: Cell, to: Cell) -> Option<Self> {
        match from.direction_to(to) {
            Some(direction) => Some(Self::new(grid, from, direction)).filter(|it| it.to == to),
            None => {
                grid.ladder_ends(from).any(|it| it == to).then(|| Self::vertical(grid, from, to))
            }
        }
    }

    /// Whether it goes straight up or down: on a ladder, or in flight.
    #[inline]
    pub fn is_vertical(self) -> bool {
        self.crossing.is_some() && self.from.flat() == self.to.flat()
    }

    /// The edge that it crosses. A vertical step crosses an empty one.
    #[inline]
    pub fn edge(self) -> Edge {
        self.crossing.unwrap_or_else(|| Edge::between(self.leaves, self.direction, self.enters))
    }

    /// Whether it goes up or down by one step of elevation at most, or by a ladder.
    #[inline]
    pub fn is_climbable(self) -> bool {
        self.leaves.elevation().abs_diff(self.enters.elevation()) <= 1 || self.is_vertical()
    }

    /// The elements on the sides that it passes, each with its cell, the near ones first.
    pub(crate) fn edge_elements(self) -> impl Iterator<Item = (Cell, &'a Element)> {
        let near = (self.from, self.leaves, self.direction);
        let far = (self.to, self.enters, self.direction.opposite());
        let ((lower, _, side), level) = match self.from.level < self.to.level {
            true => (near, self.to.level),
            false => (far, self.from.level),
        };
        let opening = self.opening.map(|block| (lower.on(level), block, side));
        let sides = [near, far].into_iter().filter(move |_| !self.is_vertical()).chain(opening);
        sides.flat_map(|(cell, block, side)| {
            block.stack(side.into()).iter().map(move |it| (cell, it))
        })
    }

    /// What `validator` asks for it, unless it leaves the map or ends where the mover can't be.
    #[inline]
    pub(crate) fn cost(self, grid: &Grid, validator: &impl Validator) -> Option<u32> {
        if can_stand(grid, validator, self.to) { validator.cost(self) } else { None }
    }
}

/// Whether a mover may be in `cell`.
#[inline]
pub(crate) fn can_stand(grid: &Grid, validator: &impl Validator, cell: Cell) -> bool {
    grid.contains(cell)
        && validator.admits(cell, grid.block(cell))
        && (validator.flies() || grid.has_headroom(cell))
}

/// Where a mover gets by a step from `from` in `direction`, and at what cost.
#[inline]
pub(crate) fn step_to(
    grid: &Grid,
    validator: &impl Validator,
    from: Cell,
    direction: Direction,
) -> Option<(Cell, u32)> {
    let step = match validator.flies() {
        true => Step::level(grid, from, direction),
        false => Step::new(grid, from, direction),
    };
    Some((step.to, step.cost(grid, validator)?))
}

/// The cost of [`step_to`].
#[inline]
pub(crate) fn step_cost(
    grid: &Grid,
    validator: &impl Validator,
    from: Cell,
    direction: Direction,
) -> Option<u32> {
    step_to(grid, validator, from, direction).map(|(_, cost)| cost)
}

/// The cost of going from `from` to `to`, which is one storey straight up or down.
fn vertical_cost(grid: &Grid, validator: &impl Validator, from: Cell, to: Cell) -> Option<u32> {
    let is_joined = grid.contains(to)
        && match validator.flies() {
            true => grid.is_open_above(from.min(to)),
            false => grid.ladder_ends(from).any(|it| it == to),
        };
    if is_joined { Step::vertical(grid, from, to).cost(grid, validator) } else { None }
}

/// Everywhere that a mover gets by one step from `from`, with its cost: clockwise from north, and
/// then up and down.
#[inline]
pub(crate) fn steps_from(
    grid: &Grid,
    validator: &impl Validator,
    from: Cell,
) -> impl Iterator<Item = (Cell, u32)> {
    let sideways =
        Direction::ALL.into_iter().filter_map(move |it| step_to(grid, validator, from, it));
    let ends = [from.above(), from.below()].into_iter();
    sideways.chain(ends.filter_map(move |to| Some((to, vertical_cost(grid, validator, from, to)?))))
}

/// Where a move on foot ends, and its cost for each unit of length.
#[inline]
pub(super) fn take_way(
    grid: &Grid,
    validator: &impl Validator,
    cell: Cell,
    way: Way,
) -> Option<(Cell, u32)> {
    match way {
        Way::Along(heading) => move_along(grid, validator, cell, heading),
        Way::Up => Some(cell.above()).zip(vertical_cost(grid, validator, cell, cell.above())),
        Way::Down => Some(cell.below()).zip(vertical_cost(grid, validator, cell, cell.below())),
        Way::Jump => None,
    }
}

/// A diagonal keeps to one storey.
#[inline]
fn move_along(
    grid: &Grid,
    validator: &impl Validator,
    cell: Cell,
    heading: Heading,
) -> Option<(Cell, u32)> {
    let (first, second) = (heading.direction(), heading.direction().turned(1));
    if !heading.is_diagonal() {
        return step_to(grid, validator, cell, first);
    }
    let step = |from, direction| {
        step_to(grid, validator, from, direction).filter(|(to, _)| to.level == cell.level)
    };
    let (right, left) = (step(cell, first)?.0, step(cell, second)?.0);
    Some((heading.after(cell), step(right, second)?.1.max(step(left, first)?.1)))
}
