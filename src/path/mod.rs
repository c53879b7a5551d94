//! Shortest paths: the general search for any [`Validator`], the tuned [`Pathfinder`] for many
//! questions about one map, and the [`Tracer`] of routes. Uses `grid`.

mod batch;
mod buckets;
mod finder;
mod flow;
mod found;
mod general;
mod jump_search;
mod jumps;
mod landmarks;
mod masks;
mod moves;
mod reach;
mod regions;
mod route;
mod search;
mod signposts;
mod stock;
mod tables;
mod trace;
mod turns;
mod validator;

pub use finder::Pathfinder;
pub use flow::FlowField;
pub use found::Path;
pub use general::shortest_path;
pub use moves::Moves;
pub use reach::Reach;
pub use route::{Footing, Mover, Route};
pub use trace::{Leg, Trace, Tracer};
pub(crate) use validator::step_cost;
pub use validator::{Both, CellFilter, Step, Validator};

#[cfg(test)]
mod tests;
