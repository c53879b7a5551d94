//! The games' rules, with no UI. Each is a state, a pure `validate` of a command, and an `apply`
//! and a `tick` that return events. Uses the engine, which knows none of them.

mod limits;
mod list;
mod list_edit;
mod playtest;
mod record;
mod roster;
mod rules;
#[cfg(test)]
pub(crate) mod testing;

list::games! {
    #[default] Walk: walk "A hero explores it.",
    Defense: defense "Towers hold its routes.",
    Quest: quest "A party fights through it, in turns.",
}
// For `cargo fmt`, which finds no module that a macro declares.
#[cfg(false)]
mod defense;
#[cfg(false)]
mod quest;
#[cfg(false)]
mod walk;

pub use limits::ConfigError;
pub use playtest::{Player, Playtest, play_out};
pub use record::{Playback, Playthrough, RecordKind, Recording, Replay, identify, identify_text};
pub use roster::{EntryEdit, Roster, RosterEdit, RosterEntry};
pub use rules::{Game, Mismatch, Outcome, RestoreError};
