//! What a player does, step by step, as a finding holds it.

use crate::dungeon::Trigger;
use crate::grid::{Cell, Place};

/// One play of an adventure, from the start of its first level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// What the player does, in order.
    pub steps: Vec<PlayStep>,
}

/// One thing that a player does, on the level that the hero is on by then.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayStep {
    /// Steps to this neighbouring cell.
    Walk(Cell),
    /// Uses the element that was designed to be at this place.
    Use(Place),
    /// Takes the stairs or the teleporter underfoot.
    TakeStairs,
    /// Answers a line of dialogue with the choice of this index, or goes on where it has none.
    Answer(Option<usize>),
    /// Waits for this event.
    Wait(Trigger),
}
