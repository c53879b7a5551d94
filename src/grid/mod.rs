//! The map: cells, directions, zones, elements and their physical traits, [`GridBlock`] and
//! [`Grid`]. Uses `file`.
//!
//! ```
//! use undercroft::catalog::Catalog;
//! use undercroft::grid::{Cell, Direction, Grid, GridBlock, Size, Zone};
//!
//! let kinds = Catalog::built_in();
//! let floor = GridBlock::default().with(Zone::Bottom, kinds.kind("stone"));
//! let mut grid = Grid::filled(Size::new(8, 8)?, floor);
//!
//! // A door is on one side of a block, and is the same edge from the other.
//! let (hall, cellar) = (Cell::new(3, 3), Cell::new(4, 3));
//! grid.place(hall, Zone::East, kinds.kind("door"));
//! assert!(grid.edge(cellar, Direction::West).is_closed());
//! grid.set_doors_open(cellar, Direction::West, true);
//! assert!(!grid.edge(hall, Direction::East).stops_sight());
//!
//! // A clone is cheap, and is not changed with the original.
//! let before = grid.clone();
//! grid.update(cellar, |block| block.push(Zone::Center, kinds.kind("barrel")));
//! assert!(before.block(cellar).stack(Zone::Center).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod bend;
mod block;
mod cell;
mod cell_map;
mod changes;
mod colour;
mod curve;
mod edge;
mod element;
mod ellipse;
mod flood;
mod floors;
mod interrupt;
mod kind;
mod placing;
mod properties;
mod region;
mod script;
mod side;
mod storage;
mod traits;
mod union_find;

pub use area::{Area, LEVELS, MAX_CELLS, MAX_SIDE, Size, SizeError};
pub use bend::{Bend, slanted_line};
pub use block::{ELEVATION_STEP, GridBlock, MAX_STACK, Zone};
pub use cell::{Cell, Direction};
pub(crate) use cell_map::CellMap;
pub use changes::Changes;
pub use colour::{Colour, ColourError};
pub(crate) use curve::Curve;
pub use edge::Edge;
pub use element::{Element, LayerId, Part};
pub(crate) use flood::Flood;
pub use floors::{HEADROOM, STOREY_HEIGHT, STOREY_STEPS};
pub(crate) use interrupt::{Interrupt, checkpoint, final_checkpoint};
pub use kind::{Footprint, Kind, Light};
pub use placing::Place;
pub use properties::{Destination, Properties, Value};
pub use script::{Fire, Move, Script};
pub use storage::Grid;
pub use traits::{Trait, Traits};
pub(crate) use union_find::UnionFind;
pub use {region::Region, side::Side};

#[cfg(test)]
mod tests;
