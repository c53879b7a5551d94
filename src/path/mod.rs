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

mod astar;
mod batch;
mod bucket_queue;
mod cell_path;
mod compiler;
mod costs;
mod distances;
mod estimate;
mod explored;
mod finder;
mod flow;
mod flow_search;
mod frontier;
mod graph;
mod jump_search;
mod jump_table;
mod landmark_placement;
mod landmarks;
mod links;
mod metric;
mod movers;
mod moves;
mod plain_flood;
mod reach;
mod regions;
mod route;
mod search;
mod step;
mod table_cache;
mod teleporters;
mod trace;
mod turns;
mod validator;

pub use astar::shortest_path;
pub use cell_path::Path;
pub(crate) use cell_path::{corners, is_corner};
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
