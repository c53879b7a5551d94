//! The map: cells, directions, zones, elements and their physical traits, [`GridBlock`] and
//! [`Grid`]. Uses no other module.

mod area;
mod block;
mod cell;
mod colour;
mod edge;
mod element;
mod kind;
mod placing;
mod properties;
mod storage;
mod traits;

pub use area::{Area, MAX_SIDE, Size, SizeError};
pub use block::{ELEVATION_STEP, GridBlock, MAX_STACK, Zone};
pub use cell::{Cell, Direction};
pub use colour::Colour;
pub use edge::Edge;
pub use element::{Element, Part};
pub use kind::{Footprint, Kind, Light};
pub use placing::Place;
pub use properties::{Destination, Properties, Value};
pub use storage::{Changes, Grid};
pub use traits::{Trait, Traits};

#[cfg(test)]
mod tests;
