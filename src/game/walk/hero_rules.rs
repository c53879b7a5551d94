//! How the hero moves: as a walker, but by what it holds and what it knows.

use std::collections::BTreeSet;

use crate::grid::{Cell, Direction, GridBlock, Trait};
use crate::path::{Mover, Step, Validator};

/// The walker's rules, where a held key opens its doors and an unfound secret door is a wall.
#[derive(Clone, Debug, Default)]
pub(super) struct HeroRules {
    pub keys: BTreeSet<String>,
    /// The edges on which a secret door has been found, each from both of its sides.
    pub found: BTreeSet<(Cell, Direction)>,
}

impl HeroRules {
    /// Whether the hero takes the edge that `step` crosses for a wall.
    #[inline]
    pub fn meets_wall(&self, step: Step) -> bool {
        let edge = step.edge();
        edge.is_wall() || edge.is_secret() && !self.found.contains(&(step.from, step.direction))
    }

    /// A key that `step` needs and the hero lacks.
    pub fn missing_key<'a>(&self, step: Step<'a>) -> Option<&'a String> {
        keys_for(step).find(|&key| !self.keys.contains(key))
    }
}

impl Validator for HeroRules {
    #[inline]
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        let shut_out = step.edge().is_locked() && self.missing_key(step).is_some();
        (!self.meets_wall(step) && !shut_out && step.is_climbable()).then_some(1)
    }

    #[inline]
    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        Mover::Walker.admits(cell, block)
    }

    fn least_cost(&self) -> u32 {
        1
    }
}

/// The keys of the locked doors that `step` goes through.
pub(super) fn keys_for(step: Step<'_>) -> impl Iterator<Item = &String> {
    let near = step.leaves.stack(step.direction.into());
    let far = step.enters.stack(step.direction.opposite().into());
    near.iter()
        .chain(far)
        .filter(|element| element.has(Trait::Door))
        .filter_map(crate::grid::Element::needed_key)
}
