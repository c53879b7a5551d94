//! What happens as a hero explores, for a screen to tell of.

use super::ElementId;
use crate::grid::{Cell, Destination, Direction};

/// A door's `cell` is the one from which it was opened or found. A note is reached the first time
/// that its cell is, and at the end of any walk. `StairsLeadNowhere` is for stairs with no
/// destination in this dungeon, and `TravelFailed` for a level that can't be read or entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    DoorOpened { cell: Cell, side: Direction },
    SecretFound { cell: Cell, side: Direction },
    Locked { key: String },
    Unlocked { key: String },
    ChestOpened { id: ElementId, text: Option<String> },
    KeyTaken { key: String },
    SignRead { id: ElementId, text: String },
    NoteReached { cell: Cell, text: String },
    StairsTaken { destination: Destination },
    StairsLeadNowhere,
    TravelFailed { message: String },
}
