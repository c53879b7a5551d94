//! What stands between two neighbours. Movement, sight, light, lints and exports all ask here.

use super::traits::Flags;
use super::{Direction, Element, GridBlock, Trait};

/// The edge between two blocks, with both of their sides taken together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    fixed: Flags,
    doors: Flags,
    closed_doors: Flags,
    locked: bool,
}

impl Edge {
    /// The edge on `side` of `near`, where `far` is the neighbour beyond it.
    #[inline]
    pub fn between(near: &GridBlock, side: Direction, far: &GridBlock) -> Self {
        near.half_edge(side).with(far.half_edge(side.opposite()))
    }

    /// What is on both.
    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            fixed: a.fixed | b.fixed,
            doors: a.doors | b.doors,
            closed_doors: a.closed_doors | b.closed_doors,
            locked: a.locked || b.locked,
        }
    }

    pub(super) fn half(stack: &[Element]) -> Self {
        let mut half = Self::default();
        for element in stack {
            let traits = element.kind().traits().flags;
            if !traits.has(Trait::Door) {
                half.fixed = half.fixed | traits;
                continue;
            }
            half.doors = half.doors | traits;
            half.locked |= element.is_locked();
            if !element.is_open() {
                half.closed_doors = half.closed_doors | traits;
            }
        }
        half
    }

    /// Whether a wall of any height stands on either side.
    pub fn is_wall(self) -> bool {
        self.fixed.has(Trait::BlocksWalking)
    }

    /// Whether it is a wall that stops flyers too, and can be seen through.
    pub fn is_window(self) -> bool {
        self.is_wall() && self.fixed.has(Trait::BlocksFlying) && !self.fixed.has(Trait::BlocksSight)
    }

    /// Whether it is a door with no wall behind it.
    pub fn is_door(self) -> bool {
        self.doors.has(Trait::Door) && !self.is_wall()
    }

    /// Whether it has a door that a wall makes useless.
    #[doc(hidden)]
    pub fn is_door_against_wall(self) -> bool {
        self.doors.has(Trait::Door) && self.is_wall()
    }

    /// Whether a door on it is closed.
    pub fn is_closed(self) -> bool {
        self.closed_doors.has(Trait::Door)
    }

    /// Whether a closed door on it needs a key.
    pub fn is_locked(self) -> bool {
        self.locked
    }

    /// Whether a closed door on it is a secret one.
    pub fn is_secret(self) -> bool {
        self.closed_doors.has(Trait::Secret)
    }

    /// Whether a walker, who opens unlocked doors, can't cross it.
    pub fn stops_walker(self) -> bool {
        self.is_wall() || self.locked
    }

    /// Whether a flyer, who opens nothing, can't cross it.
    pub fn stops_flyer(self) -> bool {
        (self.fixed | self.closed_doors).has(Trait::BlocksFlying)
    }

    /// Whether sight and light stop at it.
    pub fn stops_sight(self) -> bool {
        (self.fixed | self.closed_doors).has(Trait::BlocksSight)
    }
}
