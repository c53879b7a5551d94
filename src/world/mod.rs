//! A dungeon in play, whatever the game: its doors, keys, chests, signs and stairs, its figures,
//! travel between levels, and the solver. Uses `grid`, `catalog`, `path`, `sight` and `dungeon`.
//!
//! A `Level` is the map as play has changed it, in which elements are found by [`ElementId`].
//! `Keys` says which locks open, and `Conventions` holds all in which games differ on these things.

mod adventure;
mod best_case;
mod conventions;
pub(crate) mod embedded;
mod event;
mod exploration;
mod figure;
mod interaction;
mod keys;
mod level;
mod proof;
mod rule_engine;
pub(crate) mod scripted_actors;
mod solver;
mod spawner;
mod steps;
mod travel;
mod walker;

pub(crate) use adventure::Adventure;
pub(crate) use best_case::BestCase;
pub(crate) use conventions::{Conventions, KeyOrder};
pub use event::Event;
pub(crate) use event::RULES_STOPPED;
pub(crate) use exploration::Exploration;
pub use figure::{Figure, Position, Role};
pub(crate) use interaction::{Interaction, LevelChange, Touch, stairs_at};
pub(crate) use keys::Keys;
pub use level::ElementId;
pub(crate) use level::Level;
pub(crate) use proof::{
    AnyOrder, GameModel, GaveUp, LevelVariable, Successor, Trial, TrialFacts, Variable, prove,
};
pub(crate) use rule_engine::{
    BARRED, Conversation, Effect, Fact, FactReader, FactView, Facts, Interpreter, MAX_CHAIN,
    RuleState, Rulebook, Runner,
};
pub use rule_engine::{OfferedChoice, Speech};
pub(crate) use solver::Solver;
pub(crate) use spawner::Spawner;
pub use steps::Climb;
pub(crate) use steps::{facing_between, is_step, side_across, side_between};
pub(crate) use travel::{LevelId, LinkedLevels};
pub use walker::ArrivalError;
pub(crate) use walker::Walker;

/// How many times a second a game's `tick` is to be called.
pub const TICKS_PER_SECOND: u32 = 60;

/// The map as play begins: doors that rules move are locked, and what starts hidden is gone.
pub fn starting_grid(dungeon: &crate::dungeon::Dungeon) -> crate::grid::Grid {
    Rulebook::new(dungeon).first_state(dungeon).grid().clone()
}

/// The whole ticks nearest to `milliseconds`.
pub(crate) fn ticks_of(milliseconds: u32) -> u32 {
    ((u64::from(milliseconds) * u64::from(TICKS_PER_SECOND) + 500) / 1000) as u32
}

/// The same for a timer or an interval, which takes at least one.
pub(crate) fn interval_ticks(milliseconds: u32) -> u64 {
    ticks_of(milliseconds).max(1).into()
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
