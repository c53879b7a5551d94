//! The figures of `world`, at the path that others still use.

pub use crate::world::{Figure, Position, Role};
