//! The colour ramps of `assets/palette.ron`.

use std::collections::BTreeMap;

use glam::{U8Vec3, Vec3};
use serde::Deserialize;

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

/// The shades of every ramp.
#[derive(Deserialize)]
#[serde(from = "BTreeMap<Ramp, Vec<Colour>>")]
pub struct Palette([[Vec3; 6]; Ramp::Night as usize + 1]);

impl From<BTreeMap<Ramp, Vec<Colour>>> for Palette {
    fn from(ramps: BTreeMap<Ramp, Vec<Colour>>) -> Self {
        let mut palette = Self(Default::default());
        for (ramp, colours) in ramps {
            for (shade, colour) in palette.0[ramp as usize].iter_mut().zip(colours) {
                *shade = U8Vec3::from(colour.rgb()).as_vec3();
            }
        }
        palette
    }
}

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
}

impl Palette {
    /// The red, green and blue of `tone`, from 0 to 255.
    pub fn rgb(&self, tone: Tone) -> Vec3 {
        let (shades, shade) = (&self.0[tone.ramp as usize], tone.shade.clamp(0.0, 5.0));
        let darker = (shade as usize).min(4);
        shades[darker].lerp(shades[darker + 1], shade - darker as f32)
    }
}
