//! The ground surfaces of `assets/surfaces.ron`, and which texture each has.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::IVec2;
use serde::Deserialize;

use super::noise::{chance, nearest_point};
use super::palette::{Ramp, Tone};
use super::pattern::Pattern;
use super::textures::{chequer, cobbles, earth, flags, grass, noise, planks, rug, sway, water};
use crate::file;
use crate::render::projection::CELL;

/// Textures that run from cell to cell repeat after this many cells.
pub const GROUND_PERIOD: i32 = 4;
pub(super) const PERIOD: i32 = GROUND_PERIOD * CELL;

static SURFACES: LazyLock<Vec<(String, Surface)>> = LazyLock::new(|| {
    let by_name: BTreeMap<_, _> = file::asset!("surfaces.ron");
    by_name.into_iter().collect()
});

/// One of the built-in surfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SurfaceId(u8);

impl SurfaceId {
    pub fn named(name: &str) -> Option<Self> {
        SURFACES.iter().position(|(other, _)| other == name).map(|index| Self(index as u8))
    }

    /// What holds up ground that has no side of its own.
    pub fn bedrock() -> Self {
        Self::named("stone").expect("stone is built in")
    }

    /// What stands in for ground whose kind or picture can't be found.
    pub fn placeholder() -> Self {
        Self::named("placeholder").expect("the placeholder is built in")
    }

    pub fn surface(self) -> &'static Surface {
        &SURFACES[usize::from(self.0)].1
    }
}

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

/// A point at which a surface is sampled.
#[derive(Clone, Copy)]
pub struct SurfaceSample {
    /// In view space, in units from where the texture starts.
    pub at: IVec2,
    /// How far it is from where the surface ends.
    pub inset: f32,
    /// Whether the camera has made an odd number of turns.
    pub crosswise: bool,
    /// How far round its cycle moving ground is, in radians.
    pub phase: f32,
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

    pub fn paint(&self, sample: SurfaceSample) -> Tone {
        let (tone, SurfaceSample { at, inset, .. }) = (self.tone(), sample);
        match self.top {
            SurfaceTexture::Flags => flags(tone, at),
            SurfaceTexture::Planks => {
                planks(tone, if sample.crosswise { IVec2::new(at.y, at.x) } else { at })
            }
            SurfaceTexture::Chequer => chequer(tone, at, sample.crosswise),
            SurfaceTexture::Cobbles => cobbles(tone, at),
            SurfaceTexture::Earth => earth(tone, at),
            SurfaceTexture::Grass => grass(tone, at),
            SurfaceTexture::Dunes => {
                let ripple = (at.x + at.y * 2) as f32 / 16.0 + noise(at, 16, 40) * 1.6;
                let crest = match ripple.fract() {
                    ..0.1 => 0.3,
                    ..0.22 => -0.3,
                    _ => 0.0,
                };
                tone.plus(crest + if chance(at, 41) < 0.03 { -0.4 } else { 0.0 })
            }
            SurfaceTexture::Road => {
                let rut = (inset - 10.0).abs() < 1.2 && noise(at, 8, 42) > 0.35;
                earth(tone, at).plus(if rut { -0.4 } else { 0.0 })
            }
            SurfaceTexture::Water => water(tone, sample),
            SurfaceTexture::Shallows => {
                let bed = flags(Ramp::Stone.at(0.0), at).shade;
                water(tone, sample).plus(bed * 0.35)
            }
            SurfaceTexture::Lava => {
                let plate = nearest_point((at.as_vec2() + sway(sample)) / 16.0, PERIOD / 16, 43);
                let crack = plate.margin.min(inset / 14.0) + noise(at, 4, 45) * 0.16;
                tone.plus(((0.42 - crack) * 8.0).round().clamp(-2.0, 3.0) * 0.75)
            }
            SurfaceTexture::Abyss => tone,
            SurfaceTexture::Rug => rug(tone, at, inset),
        }
    }
}
