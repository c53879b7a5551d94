//! What happens in a quest, in the order in which a screen should show it.

use super::{ActorId, Face, Turn};
use crate::game::Outcome;
use crate::game::quest::data::Effect;
use crate::grid::{Cell, Direction};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The heroes have their turns again, and have rolled for their steps.
    RoundBegan(u32),
    /// The monsters have their turns, run by the computer or by the fifth player.
    TurnPassed(Turn),
    Stepped {
        who: ActorId,
        from: Cell,
        to: Cell,
    },
    /// Until [`MarchEnded`](Self::MarchEnded), different figures' steps can be shown at once.
    MarchBegan,
    MarchEnded,
    /// These cells are seen for the first time.
    Revealed(Vec<Cell>),
    /// A monster or a captive comes into play.
    Appeared {
        who: ActorId,
        cell: Cell,
    },
    DoorOpened {
        who: ActorId,
        cell: Cell,
        side: Direction,
    },
    ChestOpened {
        who: ActorId,
        cell: Cell,
    },
    /// A blow or a shot, and its dice. A [`Wounded`](Self::Wounded) follows if it did any damage.
    Struck {
        who: ActorId,
        target: ActorId,
        attack: Vec<Face>,
        defence: Vec<Face>,
        damage: u32,
    },
    /// Body is lost, and `body` is left.
    Wounded {
        who: ActorId,
        cell: Cell,
        wounds: u32,
        body: u32,
    },
    /// Body comes back, and `body` is the sum.
    Healed {
        who: ActorId,
        gained: u32,
        body: u32,
    },
    Fell {
        who: ActorId,
        cell: Cell,
    },
    Cast {
        who: ActorId,
        target: ActorId,
        spell: String,
        effect: Effect,
    },
    Drank {
        who: ActorId,
        item: String,
    },
    /// A search for treasure or for traps, over these cells.
    Searched {
        who: ActorId,
        cells: Vec<Cell>,
    },
    GoldFound {
        who: ActorId,
        cell: Cell,
        gold: u32,
    },
    ItemFound {
        who: ActorId,
        cell: Cell,
        item: String,
    },
    /// A key is taken, for the whole party.
    KeyFound {
        who: ActorId,
        cell: Cell,
        key: String,
    },
    TrapFound(Cell),
    TrapSprung {
        who: ActorId,
        cell: Cell,
        dice: Vec<Face>,
    },
    TrapDisarmed {
        who: ActorId,
        cell: Cell,
    },
    SecretFound {
        cell: Cell,
        side: Direction,
    },
    Freed(ActorId),
    Left(ActorId),
    /// The designer's words, to be read before play goes on: a room's text, a sign or a find.
    Told {
        cell: Cell,
        text: String,
    },
    /// One of [`Quest::tasks`](super::Quest::tasks) is done.
    TaskDone(usize),
    Logged(super::LogEntry),
    Ended(Outcome),
}
