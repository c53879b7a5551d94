//! The short effects of a battle, beyond the bursts that all games share.

use super::shots;
use crate::app::animation::bursts::{Burst, WHITE, around, dimmed};
use crate::app::animation::lights::Lights;
use crate::grid::{Colour, Light};
use crate::random::scramble;
use crate::render::{Mark, Point, Stage};

pub enum Particles {
    Burst(Burst),
    /// A fighter's arrow, on its way to this point.
    Arrow(Point),
    /// A ring that spreads over the ground to this many cells.
    Ripple(Colour, f32),
    /// Motes that spiral up round a figure.
    Spiral(Colour),
    /// Flames that die down on the ground, within this many cells.
    Flames(Colour, f32),
}

/// Eight numbers from 0 to 1.
pub fn noise(seed: u64) -> [f32; 8] {
    scramble(seed).to_le_bytes().map(|byte| f32::from(byte) / 255.0)
}

pub fn raised(point: Point, height: f32) -> Point {
    Point { z: point.z + height, ..point }
}

impl From<Burst> for Particles {
    fn from(burst: Burst) -> Self {
        Self::Burst(burst)
    }
}

impl Particles {
    pub fn seconds(&self) -> f32 {
        match self {
            Self::Burst(burst) => burst.seconds(),
            Self::Arrow(_) => 0.16,
            Self::Ripple(..) => 0.7,
            Self::Spiral(_) => 0.9,
            Self::Flames(..) => 1.8,
        }
    }

    /// Adds them as they look at `age`, from 0 to 1. `seed` scatters them.
    pub fn add(&self, stage: &mut Stage, lights: &mut Lights, at: Point, age: f32, seed: u64) {
        let left = 1.0 - age;
        match *self {
            Self::Burst(ref burst) => burst.add(stage, lights, at, age, seed),
            Self::Arrow(to) => {
                let cells = (to.x - at.x).hypot(to.y - at.y).max(0.5);
                let behind = |back: f32| at.towards(to, (age - back / cells).max(0.0));
                shots::add_dart(stage, 10, 1, behind);
            }
            Self::Ripple(colour, radius) => {
                let count = (radius * 26.0).clamp(12.0, 72.0) as u8;
                for step in 0..count {
                    let turn = f32::from(step) / f32::from(count);
                    let at = raised(around(at, turn, radius * (1.0 - left.powi(3))), 3.0);
                    stage.add_mark(Mark::Glow(at, 7), dimmed(colour, 0.8 * left));
                }
                lights.offer(at, Light::new(colour, 1.6 * left, 90, 14));
            }
            Self::Spiral(colour) => {
                stage.add_mark(Mark::Glow(raised(at, 18.0), 20), dimmed(colour, 0.5 * left));
                for step in 0..6_u8 {
                    let share = f32::from(step) / 6.0;
                    let at = raised(around(at, share + age, 0.3), 34.0 * age + 16.0 * share);
                    stage.add_mark(Mark::Mote(at, 1 + u8::from(age < 0.6)), colour);
                }
            }
            Self::Flames(colour, radius) => {
                for flame in 0..28 {
                    let [turn, out, phase, life, ..] = noise(seed << 8 | flame);
                    let (foot, rise) = (around(at, turn, radius * out.sqrt()), phase + age * 4.0);
                    let strength = (1.0 - age / (0.5 + life / 2.0)).max(0.0);
                    if strength > 0.0 {
                        stage.add_mark(Mark::Glow(raised(foot, 6.0), 16), dimmed(colour, strength));
                        let tone = if rise.fract() < 0.3 { WHITE } else { colour };
                        let size = 2 + u8::from(rise.fract() < 0.5 && strength > 0.4);
                        stage.add_mark(Mark::Mote(raised(foot, 34.0 * rise.fract()), size), tone);
                    }
                }
                lights.offer(at, Light::new(colour, 2.4 * left, 120, 14));
            }
        }
    }
}
