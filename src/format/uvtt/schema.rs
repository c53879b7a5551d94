//! The parts of the file. Lengths are in cells.

use serde::{Deserialize, Deserializer, Serialize};

use crate::file;
use crate::format::json::JsonPoint;
use crate::grid::Colour;

/// The most entries in any one list.
pub(super) const MAX_ENTRIES: usize = 2_000_000;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct MapData {
    /// The version of the format.
    #[serde(skip_deserializing)]
    pub format: f32,
    pub resolution: Resolution,
    #[serde(default)]
    pub line_of_sight: List<List<JsonPoint>>,
    #[serde(default)]
    pub objects_line_of_sight: List<List<JsonPoint>>,
    #[serde(default)]
    pub portals: List<Portal>,
    #[serde(default)]
    pub lights: List<PointLight>,
    #[serde(default)]
    pub environment: Option<Environment>,
    /// The picture, in base64. A writer streams it into the file instead.
    #[serde(skip_serializing)]
    pub image: Option<String>,
}

/// A list that may be `null`.
#[derive(Serialize)]
pub(super) struct List<T>(pub Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent, bound = "T: Deserialize<'de>")]
        struct Bounded<T>(#[serde(deserialize_with = "entries")] Vec<T>);

        Ok(Self(Option::deserialize(source)?.map_or_else(Vec::new, |Bounded(all)| all)))
    }
}

fn entries<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<Vec<T>, D::Error> {
    file::at_most(source, MAX_ENTRIES, "entries")
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with map_size")]
pub(super) struct Resolution {
    #[serde(default)]
    pub map_origin: JsonPoint,
    pub map_size: JsonPoint,
    #[serde(skip_deserializing)]
    pub pixels_per_grid: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a portal, with bounds")]
pub(super) struct Portal {
    #[serde(skip_deserializing)]
    pub position: JsonPoint,
    pub bounds: [JsonPoint; 2],
    #[serde(skip_deserializing)]
    pub rotation: f64,
    pub closed: Option<bool>,
    #[serde(skip_deserializing)]
    pub freestanding: bool,
}

impl Portal {
    /// Tabletops take a portal that is not closed for a window.
    pub fn barrier(&self) -> Barrier {
        if self.closed == Some(false) { Barrier::Window } else { Barrier::Door }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Barrier {
    Wall,
    Window,
    Door,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a light, with a position")]
pub(super) struct PointLight {
    pub position: JsonPoint,
    pub range: Option<f64>,
    pub intensity: Option<f64>,
    pub color: Option<Argb>,
    #[serde(skip_deserializing)]
    pub shadows: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Environment {
    #[serde(skip_deserializing)]
    pub baked_lighting: bool,
    pub ambient_light: Option<Argb>,
}

/// A colour as `aarrggbb`.
#[derive(Serialize, Deserialize)]
pub(super) struct Argb(String);

impl Argb {
    pub fn of(colour: Colour) -> Self {
        Self(colour.to_string().replace('#', "ff"))
    }

    pub fn colour(&self) -> Option<Colour> {
        let digits = self.0.get(self.0.len().checked_sub(6)?..)?;
        digits.to_owned().try_into().ok()
    }
}
