//! Shortest paths. Uses `grid`.

mod route;

pub use route::{Footing, Mover, Route};
