//! Why a quest can't be played on a dungeon.

use super::MAX_HEROES;
use super::start::MAX_FIGURES;
use crate::game::ConfigError;
use crate::grid::Cell;

/// Objectives count from 1 here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error("the dungeon has no floor to stand on")]
    NoFloor,
    #[error("there is no room for the whole party at {0}")]
    NoRoom(Cell),
    #[error("a quest needs an objective or a monster, and the dungeon has neither")]
    NothingToDo,
    #[error("the heroes are to leave by stairs, and the dungeon has none")]
    NoExit,
    #[error("the way out is \"{0}\", and nothing has that id")]
    UnknownExit(String),
    #[error("objective {number} is about \"{id}\", and nothing has that id")]
    UnknownTarget { number: usize, id: String },
    #[error("objective {number} asks to {verb} the {kind} at {cell}, which can't be done")]
    UnfitTarget { number: usize, verb: String, kind: String, cell: Cell },
    #[error("the {kind} at {cell} has no numbers in this quest")]
    NoNumbers { kind: String, cell: Cell },
    #[error("\"{name}\" is to be found, and no item has that name")]
    UnknownItem { name: String, cell: Option<Cell> },
    #[error("the wandering monster is \"{0}\", and no monster has that name")]
    UnknownWanderer(String),
    #[error("two figures stand at {0}")]
    SharedCell(Cell),
    #[error("\"{task}\" can't be done: the heroes can't get to {cell}{}", missing_key_clause(.key))]
    OutOfReach { task: String, cell: Cell, key: Option<String> },
    #[error("the heroes can't get to the way out at {cell}{}", missing_key_clause(.key))]
    ExitOutOfReach { cell: Cell, key: Option<String> },
    #[error("there are more than the limit of {MAX_FIGURES} figures")]
    TooManyFigures,
    #[error("a party has 1 to {MAX_HEROES} heroes")]
    PartySize,
    #[error(transparent)]
    BadNumber(#[from] ConfigError),
}

fn missing_key_clause(key: &Option<String>) -> String {
    let clause = |key| format!(", since they never find the key \"{key}\"");
    key.as_ref().map(clause).unwrap_or_default()
}

impl StartError {
    pub fn cell(&self) -> Option<Cell> {
        use StartError::*;
        match *self {
            NoRoom(cell) | SharedCell(cell) | UnfitTarget { cell, .. } => Some(cell),
            NoNumbers { cell, .. } | OutOfReach { cell, .. } => Some(cell),
            ExitOutOfReach { cell, .. } => Some(cell),
            UnknownItem { cell, .. } => cell,
            _ => None,
        }
    }
}
