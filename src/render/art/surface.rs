//! Samples a ground surface, by the texture that it has.

use glam::IVec2;

use super::noise::{chance, nearest_point};
use super::textures::{chequer, cobbles, earth, flags, grass, noise, planks, rug, sway, water};
use crate::catalog::art::{Ramp, Surface, SurfaceTexture, Tone};
use crate::render::projection::CELL;

/// Textures that run from cell to cell repeat after this many cells.
pub const GROUND_PERIOD: i32 = 4;
pub(super) const PERIOD: i32 = GROUND_PERIOD * CELL;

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
