//! What happens as a hero explores, for a screen to tell of.

use super::ElementId;
use crate::grid::{Cell, Destination, Direction};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    DoorOpened {
        cell: Cell,
        side: Direction,
    },
    /// The hero found a secret door. It opens, unless it is locked and the key is missing.
    SecretFound {
        cell: Cell,
        side: Direction,
    },
    /// A door or a chest stayed shut.
    Locked {
        key: String,
    },
    /// A key opened a door or a chest. The hero keeps it.
    Unlocked {
        key: String,
    },
    /// The hero opened a chest, or looked into an open one.
    ChestOpened {
        id: ElementId,
        text: Option<String>,
    },
    /// The hero took a key, from the map or from a chest.
    KeyTaken {
        key: String,
    },
    SignRead {
        id: ElementId,
        text: String,
    },
    /// A note's cell was reached for the first time, or as the end of a walk.
    NoteReached {
        cell: Cell,
        text: String,
    },
    /// The hero took stairs, and has arrived where they lead.
    StairsTaken {
        destination: Destination,
    },
    /// The hero stopped on stairs with no destination, or with one that this dungeon lacks.
    StairsLeadNowhere,
    /// The hero stopped on stairs to a level that can't be read or entered, and stays.
    TravelFailed {
        message: String,
    },
}
