//! What can be seen from where, what has been discovered, and rooms. Uses `file` and `grid`.
//!
//! ```
//! # use undercroft::catalog::Catalog;
//! # use undercroft::grid::{Cell, Grid, GridBlock, Size, Zone};
//! # let kinds = Catalog::built_in();
//! # let floor = GridBlock::default().with(Zone::Bottom, kinds.kind("stone"));
//! use undercroft::sight::{Discovery, Visibility, can_see, field_of_view};
//!
//! let mut grid = Grid::filled(Size::new(5, 1)?, floor);
//! grid.place(Cell::new(2, 0), Zone::East, kinds.kind("door"));
//! let (hero, beyond) = (Cell::new(0, 0), Cell::new(4, 0));
//! assert!(!can_see(&grid, hero, beyond));
//!
//! let mut discovery = Discovery::new(grid.size());
//! discovery.look(field_of_view(&grid, hero, 8));
//! assert_eq!(discovery.at(Cell::new(2, 0)), Visibility::InView);
//! assert_eq!(discovery.at(beyond), Visibility::Unseen);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod discovery;
mod line;
mod room;
mod stored;
mod storeys;

pub use discovery::{Discovery, Visibility};
pub(crate) use line::is_clear;
pub use line::{can_see, field_of_view};
pub use room::Room;

#[cfg(test)]
mod tests;
