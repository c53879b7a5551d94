//! The way that mobs go: waypoints, joined by shortest paths.

use serde::{Deserialize, Serialize};

use crate::grid::{Area, Cell, Colour};

/// Which built-in rules of movement apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mover {
    /// Keeps to the ground, and opens unlocked doors.
    #[default]
    Walker,
    /// Crosses anything but full walls, closed doors and what hangs above.
    Flyer,
}

/// The ground that a route may use, and what it costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Footing {
    /// Wherever its mover can go.
    #[default]
    AnyGround,
    /// Road alone.
    Road,
    /// Any ground, each step at the [walking cost](crate::grid::GridBlock::walking_cost) of the
    /// block that it enters. A route of flyers ignores it.
    ByCost,
}

impl Footing {
    /// What it means for `mover`: a flyer pays for no ground.
    pub(crate) fn for_mover(self, mover: Mover) -> Self {
        if (self, mover) == (Self::ByCost, Mover::Flyer) { Self::AnyGround } else { self }
    }
}

/// A list of waypoints that mobs pass through in order. Each leg is a cheapest 4-way path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Route {
    /// What the designer calls it.
    pub name: String,
    /// The colour that it is drawn in.
    #[serde(default = "Route::default_colour")]
    pub colour: Colour,
    /// Who follows it.
    #[serde(default)]
    pub mover: Mover,
    /// The kind that its mobs look like while a hero walks the map, where that isn't the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mob: Option<String>,
    /// The ground that it may use.
    #[serde(default)]
    pub footing: Footing,
    /// Whether it is a patrol, which goes on from its end to its start for ever.
    #[serde(default)]
    pub patrol: bool,
    /// Whether its mobs chase and hurt a walking hero whom they see.
    #[serde(default, skip_serializing_if = "crate::file::is_default")]
    pub chases: bool,
    /// An area that comes before the first waypoint: mobs enter anywhere in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Area>,
    /// The cells to pass through.
    pub waypoints: Vec<Cell>,
    /// An area that comes after the last waypoint: mobs leave by its nearest cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<Area>,
}

impl Route {
    /// A walker's route through `waypoints`, over any ground.
    pub fn new(name: impl Into<String>, waypoints: Vec<Cell>) -> Self {
        Self {
            name: name.into(),
            colour: Self::default_colour(),
            mover: Mover::default(),
            mob: None,
            footing: Footing::default(),
            patrol: false,
            chases: false,
            start: None,
            waypoints,
            end: None,
        }
    }

    /// The start area, each waypoint and the end area, in order.
    pub(crate) fn stops(&self) -> impl Iterator<Item = Area> {
        let waypoints = self.waypoints.iter().map(|&cell| Area::from(cell));
        self.start.into_iter().chain(waypoints).chain(self.end)
    }

    /// The route as flying mobs take it: a road holds only those that it was drawn for.
    pub(crate) fn as_flown(&self) -> Self {
        let footing = if self.mover == Mover::Flyer { self.footing } else { Footing::AnyGround };
        Self { mover: Mover::Flyer, footing: footing.for_mover(Mover::Flyer), ..self.clone() }
    }

    fn default_colour() -> Colour {
        Colour::from_hex(0xffd75a)
    }
}
