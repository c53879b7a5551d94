//! What happens in a game, for a view to animate.

use super::{FixedPoint, Mob, MobId};
use crate::game::Outcome;
use crate::grid::Cell;

/// Something that has happened. Blueprints, levels and waves count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A tower was built there.
    Built(Cell),
    /// The tower there gained a level.
    Upgraded(Cell),
    /// A tower was sold.
    Sold {
        /// Where it stood.
        cell: Cell,
        /// The cash that it brought.
        refund: u32,
    },
    /// A wave began.
    WaveStarted {
        /// Which.
        wave: usize,
        /// The cash for calling it early.
        bonus: u32,
    },
    /// A mob opened a door of that cell, so the map has changed.
    DoorOpened(Cell),
    /// The tower there shot.
    Fired(Cell),
    /// A mob was hurt.
    Hit {
        /// Which.
        mob: MobId,
        /// Where it was.
        at: FixedPoint,
        /// The hit points that it lost.
        damage: u32,
        /// Whether the shot did double damage.
        critical: bool,
    },
    /// A shot burst.
    Splash {
        /// Where.
        at: FixedPoint,
        /// How far it reached, in thousandths of a cell.
        radius: u32,
        /// The kind of tower that it came from.
        tower_type: usize,
    },
    /// A shot bounced off a wall.
    Bounced(FixedPoint),
    /// A wall stopped a shot.
    Blocked(FixedPoint),
    /// A mob died.
    Killed {
        /// The mob as it fell.
        mob: Mob,
        /// The cash that it paid.
        reward: u32,
    },
    /// A mob reached its route's end.
    Leaked {
        /// The mob as it left.
        mob: Mob,
        /// The lives that it took.
        lives: u32,
    },
    /// The game is over.
    Ended(Outcome),
}
