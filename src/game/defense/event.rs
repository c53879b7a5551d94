//! What happens in a game, for a view to animate.

use super::{FixedPoint, Mob, MobId};
use crate::game::Outcome;
use crate::grid::Cell;
use crate::world;

/// Tower types and waves count from 0, and a `radius` is in thousandths of a cell. `Rule` is
/// what a rule or a teleporter did, where `Hurt` and `Healed` are of lives. After `Rerouted`, the ways
/// may be others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Built(Cell),
    Upgraded(Cell),
    Sold { cell: Cell, refund: u32 },
    WaveStarted { wave: usize, bonus: u32 },
    DoorOpened(Cell),
    Fired(Cell),
    Hit { mob: MobId, at: FixedPoint, damage: u32, critical: bool },
    Splash { at: FixedPoint, radius: u32, tower_type: usize },
    Bounced(FixedPoint),
    Blocked(FixedPoint),
    Killed { mob: Mob, reward: u32 },
    Leaked { mob: Mob, lives: u32 },
    Rule(world::Event),
    Rerouted,
    Ended(Outcome),
}
