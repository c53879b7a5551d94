//! The definitions of the art that is baked, and not read from a picture: box models, ground
//! surfaces and their palette. A kind's [`Look`](super::Look) names them.

mod model;
mod palette;
mod surface;

use std::collections::BTreeMap;
use std::ops::Index;

use crate::file;

pub use model::{Class, Flag, Model, Pattern, Pose, PoseChange, Primitive};
pub use palette::{Palette, Ramp, Tone};
pub use surface::{Surface, SurfaceTexture};

macro_rules! model_files {
    ($($name:literal),*) => {
        [$(file::asset!(concat!("models/", $name))),*]
    };
}

/// The models and surfaces of one catalog, each in the order of their names.
pub struct ArtLibrary {
    models: Vec<(String, Model)>,
    surfaces: Vec<(String, Surface)>,
    pub palette: Palette,
}

/// A model's index in an [`ArtLibrary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelId(u16);

/// A surface's index in an [`ArtLibrary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SurfaceId(u8);

impl ArtLibrary {
    /// Parses the files of `assets/`.
    pub fn built_in() -> Self {
        let files: [BTreeMap<String, Model>; _] = model_files![
            "walls.ron",
            "doors.ron",
            "fixtures.ron",
            "furniture.ron",
            "stores.ron",
            "crypt.ron",
            "stairs.ron",
            "storeys.ron",
            "lights.ron",
            "trees.ron",
            "nature.ron",
            "wayside.ron",
            "country.ron",
            "figures.ron",
            "mobs.ron",
            "raiders.ron",
            "casters.ron",
            "beasts.ron",
            "bosses.ron",
            "fighters.ron",
            "archers.ron",
            "cannons.ron",
            "frost.ron",
            "ballistas.ron",
            "ricochets.ron",
            "forks.ron",
            "barracks.ron",
            "overhead.ron",
            "heroes.ron",
            "creatures.ron",
            "perils.ron",
            "mechanisms.ron",
            "items.ron",
            "people.ron",
            "marks.ron"
        ];
        let surfaces: BTreeMap<String, Surface> = file::asset!("surfaces.ron");
        Self {
            models: BTreeMap::from_iter(files.into_iter().flatten()).into_iter().collect(),
            surfaces: surfaces.into_iter().collect(),
            palette: file::asset!("palette.ron"),
        }
    }

    pub fn model(&self, name: &str) -> Option<ModelId> {
        position(&self.models, name).map(|index| ModelId(index as u16))
    }

    /// What stands at the corners and ends of the wall called `name`.
    pub fn post(&self, name: &str) -> Option<ModelId> {
        let like = self[self.model(name)?].posts_of.as_deref().unwrap_or(name);
        self.model(&format!("{like}-post"))
    }

    pub fn surface(&self, name: &str) -> Option<SurfaceId> {
        position(&self.surfaces, name).map(|index| SurfaceId(index as u8))
    }

    /// What stands in for a kind or a picture that can't be found.
    pub fn placeholder_model(&self) -> ModelId {
        self.model("placeholder").expect("the placeholder is built in")
    }

    /// The same for ground.
    pub fn placeholder_surface(&self) -> SurfaceId {
        self.surface("placeholder").expect("the placeholder is built in")
    }

    /// What holds up ground that has no side of its own.
    pub fn bedrock(&self) -> SurfaceId {
        self.surface("stone").expect("stone is built in")
    }

    #[cfg(test)]
    pub fn models(&self) -> &[(String, Model)] {
        &self.models
    }
}

fn position<T>(sorted: &[(String, T)], name: &str) -> Option<usize> {
    sorted.binary_search_by(|(other, _)| other.as_str().cmp(name)).ok()
}

impl Index<ModelId> for ArtLibrary {
    type Output = Model;

    fn index(&self, id: ModelId) -> &Model {
        &self.models[usize::from(id.0)].1
    }
}

impl Index<SurfaceId> for ArtLibrary {
    type Output = Surface;

    fn index(&self, id: SurfaceId) -> &Surface {
        &self.surfaces[usize::from(id.0)].1
    }
}
