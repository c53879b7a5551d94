//! What a player can ask for, and the two answers.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Direction};
use crate::path::Mover;
use crate::world::ElementId;

/// An order for whoever is active. It replaces the one before, even in mid-step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Go to a cell, seen or not. Stairs are taken when a walk ends on them.
    GoTo(Cell),
    /// Go to the side from which a sign, a door, a chest, a lever or a figure can be used, and use it.
    Use(ElementId),
    /// Take one more step. If the way is blocked, turn to face it and use whatever is there.
    /// For a key that is held down, send it whenever the figure isn't moving.
    Step(Direction),
    /// Send the flyer out from the hero, or call it back.
    Choose(Mover),
    /// [`GoTo`](Self::GoTo), without taking any stairs there.
    Pass(Cell),
    /// Answer the line of dialogue that is waiting: with a choice, or `None` where it offers none.
    Answer(Option<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MovePreview {
    pub(super) cells: Vec<Cell>,
    pub(super) on_arrival: OnArrival,
}

impl MovePreview {
    /// The path, from the cell that the figure stands in or is entering.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn uses(&self) -> Option<ElementId> {
        match self.on_arrival {
            OnArrival::Use(id, _) => Some(id),
            _ => None,
        }
    }
}

/// What a figure does in the last cell of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum OnArrival {
    #[default]
    Nothing,
    /// It has come for the cell itself, so it takes the stairs there.
    Visit,
    Face(Direction),
    Use(ElementId, Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no way there")]
    NoPath,
    #[error("there is nothing to use there")]
    NothingToUse,
    #[error("a flyer can't open or carry anything")]
    NoHands,
    #[error("someone is waiting for an answer")]
    Talking,
    #[error("that is no answer to what was said")]
    NoSuchAnswer,
    #[error("the game is over")]
    GameOver,
}
