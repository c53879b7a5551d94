//! What can be seen from where, what has been discovered, and rooms. Uses `grid`.

mod discovery;
mod line;
mod room;

pub use discovery::{Discovery, Visibility};
pub(crate) use line::is_clear;
pub use line::{can_see, field_of_view};
pub use room::Room;

#[cfg(test)]
mod tests;
