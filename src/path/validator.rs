//! The rules that a caller gives to a search, which itself knows nothing of walls or heights.

use super::Step;
use crate::grid::{Cell, GridBlock};

/// The rules of movement: where a mover may be, and what each step costs.
///
/// Any `Fn(Step) -> Option<u32>` is one. The same step must always get the same answer.
pub trait Validator {
    /// The cost of `step`, or `None` to refuse it. Only steps into admitted blocks are asked.
    fn cost(&self, step: Step<'_>) -> Option<u32>;

    /// Whether the mover may be in `block` at all. A search never asks this of its start.
    fn admits(&self, _cell: Cell, _block: &GridBlock) -> bool {
        true
    }

    /// A cost that no step is below. The higher it is, the better a search aims at its goal.
    fn least_cost(&self) -> u32 {
        0
    }

    /// Whether the mover flies. It then needs no headroom, takes no stairs or ladders, and rises
    /// and sinks through openings.
    fn flies(&self) -> bool {
        false
    }

    /// Rules that allow what both allow, at the higher of the two costs.
    fn and<V: Validator>(self, other: V) -> Both<Self, V>
    where
        Self: Sized,
    {
        Both(self, other)
    }

    /// These rules, kept to the blocks that `filter` accepts.
    fn within<F: Fn(Cell, &GridBlock) -> bool>(self, filter: F) -> Both<Self, CellFilter<F>>
    where
        Self: Sized,
    {
        self.and(CellFilter(filter))
    }
}

impl<F: Fn(Step<'_>) -> Option<u32>> Validator for F {
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        self(step)
    }
}

/// Two validators as one, made by [`Validator::and`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Both<A, B>(A, B);

impl<A: Validator, B: Validator> Validator for Both<A, B> {
    #[inline]
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        Some(self.0.cost(step)?.max(self.1.cost(step)?))
    }

    #[inline]
    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        self.0.admits(cell, block) && self.1.admits(cell, block)
    }

    fn least_cost(&self) -> u32 {
        self.0.least_cost().max(self.1.least_cost())
    }

    #[inline]
    fn flies(&self) -> bool {
        self.0.flies() || self.1.flies()
    }
}

/// A test of blocks as a validator, made by [`Validator::within`].
#[derive(Clone, Copy, Debug)]
pub struct CellFilter<F>(F);

impl<F: Fn(Cell, &GridBlock) -> bool> Validator for CellFilter<F> {
    fn cost(&self, _: Step<'_>) -> Option<u32> {
        Some(0)
    }

    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        self.0(cell, block)
    }
}
