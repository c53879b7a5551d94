//! What happens in a game, for a view to animate.

use super::data::MobEffect;
use super::{FighterId, FixedPoint, Mob, MobId, Refusal};
use crate::game::Outcome;
use crate::grid::Cell;
use crate::world;

/// Tower types and waves count from 0, and a `radius` is in thousandths of a cell. `Rule` is
/// what a rule or a teleporter did, where `Hurt` and `Healed` are of lives. After `Rerouted`, the ways
/// may be others. `Absorbed` is a hit on a shield. A `phase`, and the hero's level, count from 0.
/// `FighterLeft` is a spell's soldier whose time is up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Built(Cell),
    Upgraded(Cell),
    Sold { cell: Cell, refund: u32 },
    WaveStarted { wave: usize, bonus: u32 },
    DoorOpened(Cell),
    DoorBroken(Cell),
    Fired(Cell),
    Absorbed { mob: MobId, at: FixedPoint },
    Hit { mob: MobId, at: FixedPoint, damage: u32, critical: bool },
    Splash { at: FixedPoint, radius: u32, tower_type: usize },
    Bounced(FixedPoint),
    Blocked(FixedPoint),
    Killed { mob: Mob, reward: u32 },
    Leaked { mob: Mob, lives: u32 },
    MobActed { mob: MobId, at: FixedPoint, effect: MobEffect },
    PhaseBegan { mob: MobId, phase: usize },
    MobStruck { mob: MobId, fighter: FighterId },
    FighterStruck { fighter: FighterId, mob: MobId, at: FixedPoint },
    FighterHurt { fighter: FighterId, at: FixedPoint, damage: u32 },
    FighterFell(FighterId),
    FighterReturned(FighterId),
    FighterLeft(FixedPoint),
    HeroLevelled(usize),
    ErrandFailed(Refusal),
    Cast { spell: usize, cell: Cell },
    SpellLanded { spell: usize, cell: Cell },
    Rule(world::Event),
    Rerouted,
    Ended(Outcome),
}
