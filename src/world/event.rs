//! What happens as a hero explores, for a screen to tell of.

use super::ElementId;
use crate::grid::{Cell, Destination, Direction, Kind};

/// What the player is told of [`Event::RulesStopped`].
pub(crate) const RULES_STOPPED: &str = "Rules set each other off for ever, and were stopped.";

/// A door's `cell` is the one from which it was opened or found. A note is reached the first time
/// that its cell is, and at the end of any walk. `StairsLeadNowhere` is for stairs with no
/// destination in this dungeon, and `TravelFailed` for a level that can't be read or entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    DoorOpened {
        cell: Cell,
        side: Direction,
    },
    SecretFound {
        cell: Cell,
        side: Direction,
    },
    Locked {
        key: String,
    },
    Unlocked {
        key: String,
    },
    ChestOpened {
        id: ElementId,
        text: Option<String>,
    },
    KeyTaken {
        key: String,
    },
    SignRead {
        id: ElementId,
        text: String,
    },
    NoteReached {
        cell: Cell,
        text: String,
    },
    StairsTaken {
        destination: Destination,
    },
    StairsLeadNowhere,
    TravelFailed {
        message: String,
    },
    /// The hero tried a door that only rules move.
    Barred,
    /// A lever has moved, or a rule has opened or closed something.
    Switched {
        id: ElementId,
        is_open: bool,
    },
    KeyLost {
        key: String,
    },
    /// A rule's text.
    Said {
        text: String,
    },
    /// The text of a figure that was spoken to.
    Spoken {
        figure: Kind,
        text: String,
    },
    Teleported {
        from: Cell,
        to: Cell,
    },
    TrapSprung {
        cell: Cell,
        trap: Kind,
    },
    /// A mob has seen the hero, and gives chase.
    Spotted,
    Hurt {
        amount: u32,
    },
    Healed {
        amount: u32,
    },
    GoalDone {
        text: String,
    },
    /// Rules set each other off for ever, and were stopped.
    RulesStopped,
}
