//! A curve as a sprite's key holds it.

use glam::{DVec2, I16Vec2, Vec2};

use crate::grid::Curve;
use crate::render::projection::{CELL, Projection, turned};

/// Lengths are held in these parts of a unit, and slopes in these parts of 1.
const LENGTH_STEPS: f64 = 4.0;
const SLOPE_STEPS: f64 = 100.0;
/// Ground and its cliffs follow the same straight pieces of a curve, so that they meet exactly.
const PIECES: u32 = 12;

/// In view space, in units from a sprite's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewCurve {
    ends: [I16Vec2; 2],
    slopes: [i8; 2],
    ripple: i8,
}

impl ViewCurve {
    /// `curve`, which is in cells, for a sprite that stands at `origin`, which is in units.
    pub fn new(curve: Curve, origin: Vec2, projection: Projection) -> Self {
        let cell = f64::from(CELL);
        // Rounding comes before the turn and the shift, so that neighbours agree on a corner.
        let end = |at: DVec2| (at * cell * LENGTH_STEPS).round() - origin.as_dvec2() * LENGTH_STEPS;
        Self {
            ends: curve.ends.map(|at| turned(end(at).as_vec2(), projection.turns).as_i16vec2()),
            slopes: curve.slopes.map(|slope| (slope * SLOPE_STEPS).round() as i8),
            ripple: (curve.ripple * cell * LENGTH_STEPS).round() as i8,
        }
    }

    /// The straight `line` from one whole pixel to another, and where its sprite stands. Slanted
    /// walls then have few shapes, so a long one shares its sprites and a drag bakes few new ones.
    pub fn between_pixels(line: Curve, projection: Projection) -> (Self, Vec2) {
        let cell = f64::from(CELL);
        let [from, to] = line.ends.map(|at| projection.pixel((at * cell).as_vec2().extend(0.0)));
        let [origin, chord] = [from, to - from].map(|it| projection.unproject(it.as_vec2(), 0.0));
        let line = Curve::straight([DVec2::ZERO, chord.as_dvec2() / cell]);
        (Self::new(line, Vec2::ZERO, projection), origin)
    }

    pub fn curve(self) -> Curve {
        Curve {
            ends: self.ends.map(|end| end.as_dvec2() / LENGTH_STEPS),
            slopes: self.slopes.map(|slope| f64::from(slope) / SLOPE_STEPS),
            ripple: f64::from(self.ripple) / LENGTH_STEPS,
        }
    }

    /// The corners of the straight pieces that stand for it.
    pub fn points(self) -> impl Iterator<Item = Vec2> {
        let curve = self.curve();
        curve.divided(if curve.is_straight() { 1 } else { PIECES }).map(|point| point.as_vec2())
    }
}
