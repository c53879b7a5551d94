//! Where a hero on foot can step, stand to use a thing, and arrive, by the keys that it holds and
//! the secret doors that it has found.

use std::collections::BTreeSet;

use super::{Conventions, Keys, side_across};
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Place, Side, Trait};
use crate::path::{Step, Validator, landing};

/// How many steps a path goes out of its way to avoid a trap that can be seen.
const TRAP_COST: u32 = 30;

/// [`Mover::Walker`](crate::path::Mover), for whom a held key opens its doors and an unfound secret door is a wall.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walker {
    pub keys: Keys,
    /// The edges on which a secret door has been found, each from one of its sides.
    pub secrets: BTreeSet<Side>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArrivalError {
    #[error("the dungeon has no floor to stand on")]
    NoFloor,
    #[error("the stairs lead to \"{0}\", but nothing in that dungeon has this id")]
    UnknownMarker(String),
    /// Stairs name an element that has no free floor under it or beside it.
    #[error("the stairs lead to \"{0}\", but there is no room to stand there")]
    BlockedMarker(String),
}

impl Walker {
    #[cold]
    fn has_found(&self, from: Cell, to: Cell, direction: Direction) -> bool {
        let sides =
            [Side { cell: from, direction }, Side { cell: to, direction: direction.opposite() }];
        sides.iter().any(|side| self.secrets.contains(side))
    }

    /// Where the element at `place` can be used from. It has none if it is of no known use, unless
    /// it `is_wired` to a rule.
    pub fn stances(&self, grid: &Grid, place: Place, is_wired: bool) -> Vec<Side> {
        let Some(element) = grid.element(place) else { return Vec::new() };
        let parts = grid.whole(place).into_iter();
        parts.flat_map(|part| self.stances_at(grid, element, part, is_wired)).collect()
    }

    /// `cell` if it is free, or else a free neighbour, the one in `front` first.
    pub fn landing(&self, grid: &Grid, cell: Cell, front: Direction) -> Option<Cell> {
        landing(grid, self, cell, front)
    }

    /// The [`landing`](Self::landing) at the element whose `id` property is `marker`.
    pub fn landing_at(&self, grid: &Grid, marker: &str) -> Result<Cell, ArrivalError> {
        let place = grid.find_id(marker).ok_or(ArrivalError::UnknownMarker(marker.to_owned()))?;
        let front = grid.element(place).map(|it| it.facing_in(place.zone)).unwrap_or_default();
        self.landing(grid, place.cell, front).ok_or(ArrivalError::BlockedMarker(marker.to_owned()))
    }

    fn stances_at(&self, grid: &Grid, element: &Element, part: Place, is_wired: bool) -> Vec<Side> {
        let cell = part.cell;
        let handled = [Trait::Container, Trait::Key, Trait::Switch];
        let is_handled = handled.into_iter().any(|one| element.has(one))
            || element.has(Trait::Figure) && element.properties().text.is_some()
            || is_wired && !element.has(Trait::Sign);
        match part.zone.side() {
            Some(side) if element.has(Trait::Door) => {
                // One that hangs over the opening of a staircase is used from the landing too.
                let near = Side { cell, direction: side }.supported(grid);
                let is_hidden = self.meets_wall(Step::new(grid, near.cell, near.direction));
                let sides = [near].into_iter().chain(side_across(grid, near));
                sides.filter(|_| !is_hidden && !element.is_open()).collect()
            }
            Some(side) if is_handled => vec![Side { cell, direction: side }],
            None if is_handled => {
                let facing = |way: Direction| side_across(grid, (cell, way.opposite()).into());
                let is_open =
                    |it: &Side| self.cost(Step::new(grid, it.cell, it.direction)).is_some();
                Direction::ALL.into_iter().filter_map(facing).filter(is_open).collect()
            }
            _ if element.has(Trait::Sign) => Conventions::DEFAULT.sign_stances(grid, part, element),
            _ => Vec::new(),
        }
    }

    /// Whether the hero takes the edge that `step` crosses for a wall.
    #[inline(always)]
    fn meets_wall(&self, step: Step) -> bool {
        let edge = step.edge();
        edge.is_wall() || edge.is_secret() && !self.has_found(step.from, step.to, step.direction)
    }
}

#[inline(always)]
fn has_exposed_trap(block: &GridBlock) -> bool {
    block.holds(Trait::Trap) && block.elements().any(|(_, it)| it.is_exposed_trap())
}

impl Validator for Walker {
    #[inline(always)]
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        let is_open = !self.meets_wall(step) && self.keys.stopped_by(step).is_none();
        (is_open && step.is_climbable())
            .then(|| if has_exposed_trap(step.enters) { TRAP_COST } else { 1 })
    }

    #[inline]
    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        // Games lift figures off the map, but for those that are there to be spoken to.
        Conventions { figures_block: true, ..Conventions::DEFAULT }.admits(cell, block)
    }

    fn least_cost(&self) -> u32 {
        1
    }
}
