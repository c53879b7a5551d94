//! The definition of a ground surface, as in `assets/surfaces.ron`, which describes its fields.

use serde::Deserialize;

use super::{Pattern, Ramp, Tone};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub top: SurfaceTexture,
    ramp: Ramp,
    shade: f32,
    pub side: (Ramp, f32, Pattern),
    #[serde(default)]
    pub sink: i32,
    #[serde(default)]
    pub ragged: bool,
    #[serde(default)]
    pub creep: u8,
    #[serde(default)]
    pub straight: bool,
    #[serde(default)]
    pub cover: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum SurfaceTexture {
    Flags,
    Planks,
    Chequer,
    Cobbles,
    Earth,
    Grass,
    Dunes,
    Road,
    Water,
    Shallows,
    Lava,
    Abyss,
    Rug,
}

impl SurfaceTexture {
    /// Whether the two meet with no shore between them.
    pub fn is_like(self, other: Self) -> bool {
        let is_water = |texture| matches!(texture, Self::Water | Self::Shallows);
        self == other || (is_water(self) && is_water(other))
    }
}

impl Surface {
    pub fn tone(&self) -> Tone {
        self.ramp.at(self.shade)
    }

    pub fn flows(&self) -> bool {
        matches!(self.top, SurfaceTexture::Water | SurfaceTexture::Shallows | SurfaceTexture::Lava)
    }

    pub fn is_abyss(&self) -> bool {
        self.top == SurfaceTexture::Abyss
    }

    /// Whether each cell is a picture by itself, so that any can lie beside any other.
    pub fn is_piecewise(&self) -> bool {
        self.top == SurfaceTexture::Flags
    }
}
