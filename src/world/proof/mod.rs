//! Searches every play of a game, for one that wins and for those that can't win any more.
//!
//! A [`GameModel`] says what the player can do at each node, which is a place. All else about a play is
//! a set of true or false [`Variable`]s. Each move is tried once for every way in which what it
//! reads can be, and the search then handles whole sets of states at a time, as binary decision
//! diagrams. Twenty independent levers and keys are a million states, and a few dozen nodes.

mod any_order;
mod diagram;
mod graph;
mod ordering;
mod search;
mod trial;

pub(crate) use any_order::AnyOrder;
pub(crate) use graph::{GameModel, Successor};
pub(crate) use search::prove;
pub(crate) use trial::{LevelVariable, Trial, TrialFacts, Variable};

/// The search has passed one of its limits, and proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;
