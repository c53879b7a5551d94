//! What happens in a quest, in the order in which a screen should show it.

use super::{ActorId, Face, Turn};
use crate::game::Outcome;
use crate::game::quest::data::Effect;
use crate::grid::{Cell, Direction};
use crate::world;

/// Between `MarchBegan` and `MarchEnded`, different figures' steps can be shown at once. A `Struck`
/// that did damage is followed by a `Wounded`. `body` is what a figure has afterwards. `Told` has
/// the designer's words, to be read before play goes on. `TaskDone` has a place in `Quest::tasks`.
/// `Rule` is what a rule did, and `MapChanged` says that it may have changed the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    RoundBegan(u32),
    TurnPassed(Turn),
    Stepped { who: ActorId, from: Cell, to: Cell },
    Teleported { who: ActorId, from: Cell, to: Cell },
    Rule(world::Event),
    MapChanged,
    MarchBegan,
    MarchEnded,
    Revealed(Vec<Cell>),
    Appeared { who: ActorId, cell: Cell },
    DoorOpened { who: ActorId, cell: Cell, side: Direction },
    ChestOpened { who: ActorId, cell: Cell },
    Struck { who: ActorId, target: ActorId, attack: Vec<Face>, defence: Vec<Face>, damage: u32 },
    Wounded { who: ActorId, cell: Cell, wounds: u32, body: u32 },
    Healed { who: ActorId, gained: u32, body: u32 },
    Fell { who: ActorId, cell: Cell },
    Cast { who: ActorId, target: ActorId, spell: String, effect: Effect },
    Drank { who: ActorId, item: String },
    Searched { who: ActorId, cells: Vec<Cell> },
    GoldFound { who: ActorId, cell: Cell, gold: u32 },
    ItemFound { who: ActorId, cell: Cell, item: String },
    KeyFound { who: ActorId, cell: Cell, key: String },
    TrapFound(Cell),
    TrapSprung { who: ActorId, cell: Cell, dice: Vec<Face> },
    TrapDisarmed { who: ActorId, cell: Cell },
    SecretFound { cell: Cell, side: Direction },
    Freed(ActorId),
    Left(ActorId),
    Told { cell: Cell, text: String },
    TaskDone(usize),
    Logged(super::LogEntry),
    Ended(Outcome),
}
