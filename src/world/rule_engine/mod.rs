//! Runs a dungeon's rules and dialogues, for every game and for the proof.
//!
//! A game makes a [`Rulebook`] of each level, and keeps one [`RuleState`] in its snapshot. When it
//! loads a level, it calls [`Rulebook::bar_doors`] and, after its own changes, [`RuleState::apply`].
//! It then tells a [`Runner`] what happens. The runner changes the level, the keys and the state,
//! adds [`Event`](super::Event)s for the screen, and leaves [`Effect`]s for the game to carry out
//! in order. An effect can set off more rules, so a game stops after [`MAX_CHAIN`] teleports or
//! deaths in a row, with [`Event::RulesStopped`](super::Event::RulesStopped).

mod interpreter;
mod rulebook;
mod runner;
mod state;

use serde::{Deserialize, Serialize};

use super::ElementId;
use crate::grid::Destination;

pub(crate) use interpreter::{Fact, FactReader, Facts, Interpreter};
pub(crate) use rulebook::{BARRED, Rulebook};
pub(crate) use runner::Runner;
pub(crate) use state::{FactView, RuleState};
pub use state::{OfferedChoice, Speech};

/// The most teleports, trips and deaths that may follow from one another.
pub(crate) const MAX_CHAIN: usize = 32;

/// An action whose meaning is the game's. It takes effect once the rules for an event have all run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// To the element or the area of this name, which is at [`Rulebook::spot`].
    Teleport(String),
    GoToLevel(Destination),
    Hurt(u32),
    Heal(u32),
    Spawn(ElementId),
    /// For a figure that the game has lifted off the map.
    Show {
        id: ElementId,
        is_shown: bool,
    },
    Win,
    Lose,
}

/// The line that is waiting for the player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Conversation {
    pub dialogue: usize,
    pub line: usize,
}
