//! Builds what joins storeys: staircases, bridges and ladders. They are plain elements, which can be
//! edited one by one afterwards.

mod bridge;
mod builder;
mod ladder;
mod staircase;
mod stairwell;

use std::sync::LazyLock;

use serde::Deserialize;

use crate::file;
use crate::grid::{Cell, SizeError};

pub use bridge::Bridge;
pub use staircase::Staircase;

/// The content of `assets/building.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Defaults {
    materials: Materials,
    pier_spacing: i32,
}

static DEFAULTS: LazyLock<Defaults> = LazyLock::new(|| file::asset!("building.ron"));

/// The names of the kinds that staircases, bridges and ladders are built of.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Materials {
    /// The ground of steps and landings that have none.
    pub floor: String,
    /// The ground of a bridge and its ramps.
    pub deck: String,
    /// What raises ground by a step.
    pub riser: String,
    /// What stands on each cell of a flight.
    pub steps: String,
    /// The low wall beside a drop.
    pub rail: String,
    /// What carries a bridge.
    pub pier: String,
    /// What is put where stairs or a bridge enter a room.
    pub door: String,
    /// The ladder.
    pub ladder: String,
    /// What lies over a ladder.
    pub trapdoor: String,
}

impl Default for Materials {
    fn default() -> Self {
        DEFAULTS.materials.clone()
    }
}

/// Why a staircase, a bridge or a ladder was not built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Some of it would be off the map.
    #[error("it would reach off the map")]
    OffMap,
    /// The map can't have the storey that it leads to.
    #[error(transparent)]
    Limit(#[from] SizeError),
    /// Something stands where it would be.
    #[error("the {noun} at {cell} is in the way")]
    InTheWay {
        /// What that is called.
        noun: String,
        /// Where it is.
        cell: Cell,
    },
    /// The ground of this cell is higher than it would be.
    #[error("the ground at {0} is too high")]
    TooHigh(Cell),
    /// Nobody could stand in this cell any more.
    #[error("there would be no headroom at {0}")]
    NoHeadroom(Cell),
    /// A staircase in a room would come out beyond its walls.
    #[error("the landing at {0} would be outside the walls, so start further back")]
    OutsideWalls(Cell),
    /// There is nothing for it to stand on in this cell.
    #[error("there is no ground at {0}")]
    NoGround(Cell),
    /// The dungeon has no such kind, or that covers several cells.
    #[error("it cannot be built of {0:?}")]
    BadMaterial(String),
}

#[cfg(test)]
mod tests;
