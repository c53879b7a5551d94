//! The built-in rules of movement, `Mover` and `Footing`, which are ordinary validators.

use super::{Footing, Mover, Step, Validator};
use crate::grid::{Cell, GridBlock, Trait, Zone};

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
    fn cost(&self, _: Step<'_>) -> Option<u32> {
        Some(0)
    }

    #[inline]
    fn admits(&self, _: Cell, block: &GridBlock) -> bool {
        *self == Self::AnyGround || block.ground_traits().has(Trait::Road)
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
