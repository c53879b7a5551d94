//! The colour ramps of `assets/palette.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{U8Vec3, Vec3};
use serde::Deserialize;

use crate::file;
use crate::grid::Colour;

/// Six shades of one material, from dark to light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ramp {
    Stone,
    Brick,
    Bone,
    Wood,
    Dirt,
    Moss,
    Water,
    Iron,
    Gold,
    Red,
    Blue,
    Goblin,
    Skin,
    Fire,
    Arcane,
    Night,
}

static RAMPS: LazyLock<BTreeMap<Ramp, [Vec3; 6]>> = LazyLock::new(|| {
    let ramps: BTreeMap<Ramp, Vec<Colour>> = file::asset!("palette.ron");
    let shades = |colours: Vec<Colour>| {
        std::array::from_fn(|shade| U8Vec3::from(colours[shade].rgb()).as_vec3())
    };
    ramps.into_iter().map(|(ramp, colours)| (ramp, shades(colours))).collect()
});

/// A place on a ramp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub ramp: Ramp,
    pub shade: f32,
}

impl Ramp {
    pub fn at(self, shade: f32) -> Tone {
        Tone { ramp: self, shade }
    }
}

impl Tone {
    /// This tone, `by` shades lighter.
    pub fn plus(self, by: f32) -> Self {
        self.ramp.at(self.shade + by)
    }

    /// Red, green and blue, from 0 to 255.
    pub fn rgb(self) -> Vec3 {
        let (shades, shade) = (&RAMPS[&self.ramp], self.shade.clamp(0.0, 5.0));
        let darker = (shade as usize).min(4);
        shades[darker].lerp(shades[darker + 1], shade - darker as f32)
    }
}
