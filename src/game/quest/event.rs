//! What happens in a quest, in the order in which a screen should show it.

use super::{ActorId, Face, Turn};
use crate::game::Outcome;
use crate::game::quest::data::Effect;
use crate::grid::{Cell, Direction};

/// Something that has happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Event {
    /// The heroes have their turns again, and have rolled for their steps.
    RoundBegan(u32),
    /// The monsters have their turns, run by the computer or by the fifth player.
    TurnPassed(Turn),
    /// One step to a neighbouring cell.
    Stepped { who: ActorId, from: Cell, to: Cell },
    /// Until [`MarchEnded`](Self::MarchEnded), different figures' steps can be shown at once.
    MarchBegan,
    /// The party has gathered.
    MarchEnded,
    /// These cells are seen for the first time.
    Revealed(Vec<Cell>),
    /// A monster or a captive comes into play.
    Appeared { who: ActorId, cell: Cell },
    /// A door has opened.
    DoorOpened { who: ActorId, cell: Cell, side: Direction },
    /// A chest has opened.
    ChestOpened { who: ActorId, cell: Cell },
    /// A blow or a shot, and its dice. A [`Wounded`](Self::Wounded) follows if it did any damage.
    Struck { who: ActorId, target: ActorId, attack: Vec<Face>, defence: Vec<Face>, damage: u32 },
    /// Body is lost, and `body` is left.
    Wounded { who: ActorId, cell: Cell, wounds: u32, body: u32 },
    /// Body comes back, and `body` is the sum.
    Healed { who: ActorId, gained: u32, body: u32 },
    /// A figure has no body left.
    Fell { who: ActorId, cell: Cell },
    /// A spell is cast.
    Cast { who: ActorId, target: ActorId, spell: String, effect: Effect },
    /// A potion is drunk.
    Drank { who: ActorId, item: String },
    /// A search for treasure or for traps, over these cells.
    Searched { who: ActorId, cells: Vec<Cell> },
    /// Gold goes into the purse.
    GoldFound { who: ActorId, cell: Cell, gold: u32 },
    /// An item or a quest's treasure is taken.
    ItemFound { who: ActorId, cell: Cell, item: String },
    /// A key is taken, for the whole party.
    KeyFound { who: ActorId, cell: Cell, key: String },
    /// A trap comes to light.
    TrapFound(Cell),
    /// A trap springs, with these dice.
    TrapSprung { who: ActorId, cell: Cell, dice: Vec<Face> },
    /// A trap is made harmless.
    TrapDisarmed { who: ActorId, cell: Cell },
    /// A wall turns out to be a door.
    SecretFound { cell: Cell, side: Direction },
    /// A captive joins the party.
    Freed(ActorId),
    /// A figure takes the way out.
    Left(ActorId),
    /// The designer's words, to be read before play goes on: a room's text, a sign or a find.
    Told { cell: Cell, text: String },
    /// One of [`Quest::tasks`](super::Quest::tasks) is done.
    TaskDone(usize),
    /// A line is added to the log.
    Logged(super::LogEntry),
    /// The quest is won or lost.
    Ended(Outcome),
}
