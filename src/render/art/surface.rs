//! What each texture of the ground looks like at a point.

use glam::{IVec2, Vec2};

use super::noise::{chance, hash, nearest_point, smooth_noise, spread};
use crate::catalog::art::{Ramp, Surface, SurfaceTexture, Tone};
use crate::render::projection::CELL;

/// Textures that run from cell to cell repeat after this many cells.
pub const GROUND_PERIOD: i32 = 4;
const PERIOD: i32 = GROUND_PERIOD * CELL;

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
            SurfaceTexture::Planks if sample.crosswise => planks(tone, IVec2::new(at.y, at.x)),
            SurfaceTexture::Planks => planks(tone, at),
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

/// Noise with bumps `size` units apart, that repeats with the ground.
#[inline]
pub fn noise(at: IVec2, size: i32, salt: u32) -> f32 {
    smooth_noise(at.as_vec2() / size as f32, PERIOD / size, salt)
}

fn flags(tone: Tone, at: IVec2) -> Tone {
    let (cell, at) = (at / CELL, at % CELL);
    let split = |of: IVec2, salt| [12, 16, 20, CELL, CELL][hash(of, salt) as usize % 5];
    let part = |at: i32, split: i32| if at < split { (0, split) } else { (split, CELL) };
    // One joint crosses the whole cell, and each half has its own joint the other way.
    let swap = |v: IVec2| if hash(cell, 1) & 1 == 0 { v } else { IVec2::new(v.y, v.x) };
    let (left, right) = part(swap(at).x, split(cell, 2));
    let (far, near) = part(swap(at).y, split(cell, 3 + left as u32));
    let (min, max) = (swap(IVec2::new(left, far)), swap(IVec2::new(right, near)));
    let (slab, inside, to_near) = (cell * CELL + min, at - min, max - 1 - at);

    let from_joint = inside.min_element().min(to_near.min_element() + 1);
    let damp = smooth_noise((cell * CELL + at).as_vec2() / 9.0, 999, 5) + 0.3 * spread(cell, 6);
    if damp + 0.05 * spread(at, 7) > 0.8 + 0.07 * from_joint as f32 {
        return Ramp::Moss.at(if from_joint == 0 { 2.2 } else { 3.0 + 0.4 * spread(at / 2, 8) });
    }
    if inside.min_element() == 0 {
        return tone.plus(if at.min_element() == 0 { -1.6 } else { -1.4 });
    }
    let crack = inside.y as f32
        - 3.0
        - 9.0 * smooth_noise(Vec2::new(inside.x as f32 / 4.0, 0.0), 99, hash(slab, 9));
    let detail = match () {
        () if hash(slab, 10).is_multiple_of(6) && crack.abs() < 0.6 && inside.x < 13 => -0.8,
        () if inside.min_element() == 1 => 0.55,
        () if to_near.min_element() == 0 => -0.35,
        () if chance(slab + at, 11) < 0.035 => -0.3,
        () => 0.0,
    };
    tone.plus(0.5 * spread(slab, 12) + 0.15 * spread(cell, 13) + detail)
}

fn planks(tone: Tone, at: IVec2) -> Tone {
    let row = at.y / 8;
    let along = (at.x + (hash(IVec2::new(row, 0), 20) % 8) as i32 * 8) % PERIOD;
    if at.y % 8 == 0 || along % 64 == 0 {
        return tone.plus(-1.4);
    }
    let grain = chance(IVec2::new((along + at.y * 5) / 9, at.y), 21) < 0.2;
    let detail = match () {
        () if at.y % 8 == 1 => 0.4,
        () if along % 64 == 3 && at.y % 4 == 2 => -0.8,
        () if grain => -0.35,
        () => 0.0,
    };
    tone.plus(0.4 * spread(IVec2::new(along / 64, row), 22) + detail)
}

fn chequer(tone: Tone, at: IVec2, crosswise: bool) -> Tone {
    let (tile, inside) = (at / 16, at % 16);
    let pale = (tile.element_sum() % 2 == 0) != crosswise;
    let tone = if pale { tone } else { Ramp::Iron.at(tone.shade - 0.5) };
    let vein = (noise(at + tile * 37, 8, 25) - 0.5).abs() < 0.02;
    tone.plus(match inside.min_element() {
        0 => -0.8,
        1 => 0.35,
        _ if vein => 0.3,
        _ => 0.15 * spread(tile, 26),
    })
}

fn cobbles(tone: Tone, at: IVec2) -> Tone {
    let stone = nearest_point(at.as_vec2() / 8.0, PERIOD / 8, 27);
    if stone.margin < 0.16 {
        return tone.plus(-1.4);
    }
    let dome = (-stone.offset.element_sum() * 2.2).round() * 0.3;
    let ramp = if hash(stone.id, 29).is_multiple_of(5) { Ramp::Brick } else { tone.ramp };
    ramp.at(tone.shade + 0.4 * spread(stone.id, 30) + dome)
}

fn earth(tone: Tone, at: IVec2) -> Tone {
    let is_pebble = |at: IVec2| chance((at / 2).rem_euclid(IVec2::splat(PERIOD / 2)), 31) < 0.018;
    let patches = ((noise(at, 8, 32) + 0.4 * noise(at, 4, 33) - 0.7) * 3.0).round() * 0.18;
    tone.plus(match () {
        () if is_pebble(at) => 0.7,
        () if is_pebble(at + PERIOD - 1) => -0.55,
        () => patches,
    })
}

fn grass(tone: Tone, at: IVec2) -> Tone {
    /// From a pixel of a tuft to its root. On the isometric canvas these make a small "v".
    const TUFT: [IVec2; 5] =
        [IVec2::ZERO, IVec2::new(1, 1), IVec2::new(2, 0), IVec2::new(0, 2), IVec2::new(2, 2)];
    let is_root = |at: IVec2| chance(at.rem_euclid(IVec2::splat(PERIOD)), 34) < 0.007;
    let patches = ((noise(at, 16, 35) + 0.35 * noise(at, 4, 36) - 0.67) * 3.2).round() * 0.17;
    let tuft = match TUFT.iter().position(|&to_root| is_root(at + to_root)) {
        Some(0) => -0.35,
        Some(_) => 0.5,
        None => 0.0,
    };
    tone.plus(patches + tuft)
}

fn sway(sample: SurfaceSample) -> Vec2 {
    Vec2::from_angle(sample.phase + 6.0 * noise(sample.at, 32, 50)) * 1.3
}

fn water(tone: Tone, sample: SurfaceSample) -> Tone {
    let at = sample.at.as_vec2() + sway(sample);
    let bumps = |count: i32, salt| smooth_noise(at * count as f32 / PERIOD as f32, count, salt);
    let swell = 0.72 * bumps(12, 51) + 0.28 * bumps(32, 52);
    // Pixels along one row of the isometric canvas, four at a time.
    let dash = IVec2::new((sample.at.x - sample.at.y).div_euclid(4), sample.at.element_sum() / 2);
    match () {
        () if sample.inset < 1.0 + 1.4 * bumps(32, 53) => tone.ramp.at(4.3),
        () if chance(dash, 54 + sample.phase as u32 / 3) < 0.004 => tone.ramp.at(5.0),
        () if (swell - 0.5).abs() < 0.028 && bumps(8, 57) > 0.35 => tone.plus(0.9),
        () => tone.plus(((swell - 0.5) * 4.0).round().clamp(-1.0, 1.0) * 0.25),
    }
}

fn rug(tone: Tone, at: IVec2, inset: f32) -> Tone {
    let lattice = (at.x + at.y) % 16 == 0 || (at.x - at.y) % 16 == 0;
    match inset {
        ..4.0 => tone.plus(-0.7),
        ..6.0 => Ramp::Gold.at(3.0),
        ..8.0 => tone.plus(-0.9),
        _ if lattice => tone.plus(0.9),
        _ if (at + IVec2::new(9, 1)) % 16 == IVec2::ONE => Ramp::Gold.at(3.0),
        _ => tone,
    }
}
