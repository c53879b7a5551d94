//! Shortest paths: the general search for any [`Validator`], the tuned [`Pathfinder`] for many
//! queries on one map, and the [`Tracer`] of routes. Uses `grid`.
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

// Rules, and the general search.
mod astar;
mod cell_path;
mod movers;
mod moves;
mod step;
mod teleporters;
mod turns;
mod validator;

// A validator compiled for one map.
mod compiler;
mod connectivity;
mod costs;
mod graph;
mod links;
mod regions;

// The searches on that.
mod bidirectional;
mod bucket_queue;
mod distances;
mod estimate;
mod explored;
mod flow;
mod flow_search;
mod frontier;
mod jump_search;
mod reach;
mod search;

// Their tables.
mod jump_table;
mod jumps;
mod landmark_placement;
mod landmarks;
mod metric;
mod plain_flood;
mod rounding;
mod table_cache;

// The pathfinder, and routes.
mod batch;
mod finder;
mod one_turn;
mod queries;
mod route;
mod trace;

pub use astar::shortest_path;
pub use cell_path::Path;
pub(crate) use cell_path::{corners, is_corner};
pub(crate) use connectivity::Connectivity;
pub use finder::Pathfinder;
pub use flow::FlowField;
pub(crate) use links::Landings;
pub use moves::Moves;
pub use reach::Reach;
pub use route::{Footing, Mover, Route};
pub use step::Step;
pub(crate) use step::{can_stand, step_cost, step_to, steps_from};
pub(crate) use teleporters::{Teleporters, landing};
pub use trace::{Leg, Trace, Tracer};
pub use validator::{Both, CellFilter, Validator};

#[cfg(test)]
mod tests;
