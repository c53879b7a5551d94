//! What happens as a hero explores, for a screen to tell of.

use super::ElementId;
use crate::grid::{Cell, Destination, Direction};

/// Something that has just happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The hero or a mob opened a door or raised a portcullis.
    DoorOpened {
        /// The cell from which it was opened.
        cell: Cell,
        /// The side of that cell.
        side: Direction,
    },
    /// The hero found a secret door. It opens, unless it is locked and the key is missing.
    SecretFound {
        /// The cell from which it was found.
        cell: Cell,
        /// The side of that cell.
        side: Direction,
    },
    /// A door or a chest stayed shut.
    Locked {
        /// The key that it needs.
        key: String,
    },
    /// A key opened a door or a chest. The hero keeps it.
    Unlocked {
        /// Its name.
        key: String,
    },
    /// The hero opened a chest, or looked into an open one.
    ChestOpened {
        /// The chest.
        id: ElementId,
        /// What the designer says is in it.
        text: Option<String>,
    },
    /// The hero took a key, from the map or from a chest.
    KeyTaken {
        /// Its name.
        key: String,
    },
    /// A sign was read.
    SignRead {
        /// The sign.
        id: ElementId,
        /// What it says, which may be nothing.
        text: String,
    },
    /// A note's cell was reached for the first time, or as the end of a walk.
    NoteReached {
        /// Where it is pinned.
        cell: Cell,
        /// What it says.
        text: String,
    },
    /// The hero took stairs, and has arrived where they lead.
    StairsTaken {
        /// Where they lead.
        destination: Destination,
    },
    /// The hero stopped on stairs with no destination, or with one that this dungeon lacks.
    StairsLeadNowhere,
    /// The hero stopped on stairs to a level that can't be read or entered, and stays.
    TravelFailed {
        /// Why, as a sentence.
        message: String,
    },
}
