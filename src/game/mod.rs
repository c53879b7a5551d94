//! The games' rules, with no UI. Each is a state, a pure `validate` of a command, and an `apply`
//! and a `tick` that return events. Uses `grid`, `catalog`, `path`, `sight` and `dungeon`.

mod figure;
pub(crate) mod limits;
mod list;
mod playing;
mod record;
mod rules;
pub(crate) mod scripted_actors;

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

pub use figure::{Figure, Position, Role};
pub use playing::{Player, Playtest, play_out};
pub use record::{Playback, Playthrough, RecordKind, Recording, Replay, identify};
pub use rules::{Game, Outcome};

/// How many times a second a game's `tick` is to be called.
pub const TICKS_PER_SECOND: u32 = 60;

/// The whole ticks nearest to `milliseconds`.
fn ticks_of(milliseconds: u32) -> u32 {
    ((u64::from(milliseconds) * u64::from(TICKS_PER_SECOND) + 500) / 1000) as u32
}
