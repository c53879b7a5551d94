//! Shortest paths: the general search for any [`Validator`], the tuned [`Pathfinder`] for many
//! questions about one map, and the [`Tracer`] of routes. Uses `grid`.
//!
//! ```
//! # use undercroft::catalog::Catalog;
//! # use undercroft::grid::{Cell, Grid, GridBlock, Size, Zone};
//! # let kinds = Catalog::built_in();
//! # let floor = GridBlock::default().with(Zone::Bottom, kinds.kind("stone"));
//! use undercroft::path::{Mover, Moves, Pathfinder};
//!
//! let mut grid = Grid::filled(Size::new(5, 1)?, floor);
//! let (start, goal) = (Cell::new(0, 0), Cell::new(4, 0));
//! let mut finder = Pathfinder::new(&grid, Mover::Walker);
//! assert_eq!(finder.path(start, goal, Moves::FourWay).map(|path| path.steps()), Some(4));
//!
//! grid.place(Cell::new(2, 0), Zone::East, kinds.kind("brick-wall"));
//! finder.update(&grid);
//! assert_eq!(finder.path(start, goal, Moves::FourWay), None);
//! assert_eq!(finder.reach(start).count(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
pub(crate) use found::{corners, is_corner};
pub use general::shortest_path;
pub use moves::Moves;
pub use reach::Reach;
pub use route::{Footing, Mover, Route};
pub use trace::{Leg, Trace, Tracer};
pub(crate) use validator::step_cost;
pub use validator::{Both, CellFilter, Step, Validator};

#[cfg(test)]
mod tests;
