//! The built-in rules of movement, `Mover` and `Footing`, which are ordinary validators.

use std::f64::consts::SQRT_2;

use super::{Footing, Mover, Path, Step, Validator};
use crate::grid::{Cell, Grid, GridBlock, Trait, Zone};

impl Validator for Mover {
    #[inline]
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        let allowed = match self {
            Self::Walker => !step.edge().stops_walker() && step.is_climbable(),
            Self::Flyer => !step.edge().stops_flyer(),
        };
        allowed.then_some(1)
    }

    #[inline]
    fn admits(&self, _: Cell, block: &GridBlock) -> bool {
        match self {
            Self::Walker => {
                block.has_ground()
                    && !block.ground_traits().has(Trait::BlocksWalking)
                    && is_free(block, Zone::Center, Trait::BlocksWalking)
            }
            Self::Flyer => {
                is_free(block, Zone::Top, Trait::BlocksFlying)
                    && is_free(block, Zone::Center, Trait::BlocksFlying)
            }
        }
    }

    fn least_cost(&self) -> u32 {
        1
    }

    #[inline]
    fn flies(&self) -> bool {
        *self == Self::Flyer
    }
}

impl Validator for Footing {
    #[inline]
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        Some(if *self == Self::ByCost { step.enters.walking_cost() } else { 0 })
    }

    #[inline]
    fn admits(&self, _: Cell, block: &GridBlock) -> bool {
        *self != Self::Road || block.ground_traits().has(Trait::Road)
    }
}

impl Mover {
    /// What `path` costs it at the ground's walking costs, whatever rules found that path. A
    /// diagonal costs √2 times as much as a straight step, and a jump 1. A flyer pays for no ground.
    pub fn cost_of(self, path: &Path, grid: &Grid) -> f64 {
        if self.flies() {
            return path.length();
        }
        let steps = path.walks().flat_map(|walk| walk.array_windows().copied());
        let costs = steps.map(|[from, to]: [Cell; 2]| {
            let length = if from.x != to.x && from.y != to.y { SQRT_2 } else { 1.0 };
            length * f64::from(grid.block(to).walking_cost())
        });
        costs.fold(path.jumps().count() as f64, |sum, cost| sum + cost)
    }
}

/// Figures move about in play, so they are no part of what blocks a zone.
#[inline]
fn is_free(block: &GridBlock, zone: Zone, blocker: Trait) -> bool {
    let traits = block.traits(zone);
    !traits.has(blocker)
        || traits.has(Trait::Figure)
            && block.stack(zone).iter().all(|one| one.has(Trait::Figure) || !one.has(blocker))
}
