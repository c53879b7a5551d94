//! Short effects: flashes, sparks, blasts, and falling figures.

use std::f32::consts::{PI, TAU};

use super::lights::Lights;
use crate::catalog::{AnimationClip, ClipTime};
use crate::grid::{Colour, Light};
use crate::random::scramble;
use crate::render::{Figure, Mark, Point, Pose, Stage};

const DEAD: Colour = Colour::from_hex(0x1e1630);
pub const WHITE: Colour = Colour::from_hex(0xfff8e4);

pub enum Burst {
    /// At a muzzle.
    Flash(Colour),
    Sparks(Colour),
    /// A ring that spreads over the ground to this many cells.
    Blast(Colour, f32),
    /// A figure that falls, lies, and sinks away. A flyer drops from this height first.
    Fall(Figure, f32),
}

/// `colour` with a `share` of its light, which is how a glow fades.
pub fn dimmed(colour: Colour, share: f32) -> Colour {
    Colour::from_rgb(colour.rgb().map(|part| (f32::from(part) * share.clamp(0.0, 1.0)) as u8))
}

impl Burst {
    pub fn seconds(&self) -> f32 {
        match self {
            Self::Flash(_) => 0.14,
            Self::Sparks(_) => 0.32,
            Self::Blast(..) => 0.5,
            Self::Fall(..) => 1.6,
        }
    }

    /// Adds it as it looks at `age`, from 0 to 1. `seed` scatters its sparks.
    pub fn add(&self, stage: &mut Stage, lights: &mut Lights, at: Point, age: f32, seed: u64) {
        let left = 1.0 - age;
        match *self {
            Self::Flash(colour) => {
                stage.add_mark(Mark::Glow(at, 16), dimmed(colour, 0.7 * left));
                stage.add_mark(Mark::Glow(at, 7), dimmed(WHITE, left));
                lights.offer(at, Light::new(colour, 1.8 * left, 60, 0));
            }
            Self::Sparks(colour) => {
                stage.add_mark(Mark::Glow(at, 10), dimmed(colour, 0.4 * left * left));
                sparks(stage, at, Spray { count: 5, reach: 0.4, rise: 9.0, colour }, age, seed);
            }
            Self::Blast(colour, radius) => {
                let (spread, centre) =
                    (radius * (1.0 - left.powi(3)), Point { z: at.z + 8.0, ..at });
                stage.add_mark(Mark::Glow(centre, 34), dimmed(colour, 0.55 * left));
                stage.add_mark(Mark::Glow(centre, 14), dimmed(WHITE, 0.5 * left.powi(4)));
                let count = (radius * 22.0).min(48.0) as u8;
                for step in 0..count {
                    let at = around(at, f32::from(step) / f32::from(count), spread);
                    stage.add_mark(Mark::Glow(at, 7), dimmed(colour, 2.4 * age.min(0.3) * left));
                }
                let spray = Spray { count: 12, reach: radius, rise: 30.0, colour };
                sparks(stage, at, spray, age, seed);
                let reach = (48.0 + radius * 40.0).min(128.0) as u8;
                lights.offer(at, Light::new(colour, 2.4 * left, reach, 14));
            }
            Self::Fall(ref figure, height) => {
                let (falling, sinking) = ((age / 0.2).min(1.0), (age - 0.7).max(0.0) / 0.3);
                let mut figure = figure.clone();
                figure.pose = if age < 0.06 { Pose::Rest } else { Pose::Fallen };
                figure.play(AnimationClip::DIE, ClipTime::Seconds(age * self.seconds()));
                figure.bob = 7.0 * (falling * PI).sin();
                figure.lift =
                    height * (1.0 - falling * falling) + figure.bob - 20.0 * sinking * sinking;
                figure.tint = Some(if age < 0.1 { (WHITE, 0.5) } else { (DEAD, 0.55 * age) });
                stage.add_figure(figure);
            }
        }
    }
}

struct Spray {
    count: u64,
    /// In cells.
    reach: f32,
    /// In units.
    rise: f32,
    colour: Colour,
}

fn sparks(stage: &mut Stage, from: Point, spray: Spray, age: f32, seed: u64) {
    for spark in 0..spray.count {
        let noise = scramble(seed << 8 | spark).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        if age < 0.5 + noise[3] / 2.0 {
            let mut at = around(from, noise[0], spray.reach * (0.3 + 0.7 * noise[1]) * age.sqrt());
            at.z += spray.rise * (0.3 + noise[2]) * (age * PI).sin();
            let size = 1 + u8::from(age < 0.4 && spark % 2 == 0);
            stage.add_mark(Mark::Mote(at, size), if age < 0.2 { WHITE } else { spray.colour });
        }
    }
}

/// The point that is `cells` from `middle` over the ground, at a `turn` from 0 to 1.
pub fn around(middle: Point, turn: f32, cells: f32) -> Point {
    let (south, east) = (turn * TAU).sin_cos();
    Point { x: middle.x + east * cells, y: middle.y + south * cells, ..middle }
}
