//! The line along which one edge is drawn.

use std::f64::consts::PI;

use glam::DVec2;

use super::Side;

/// How far [`Curve::points`] may stray from the curve, in cells.
const TOLERANCE: f64 = 0.02;

/// A line between two points, in cells. It runs clockwise round the cell whose side it is, so
/// "out" is to its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Curve {
    pub ends: [DVec2; 2],
    /// How steeply it heads out from each end.
    pub slopes: [f64; 2],
    /// The depth of the small waves of a rough edge.
    pub ripple: f64,
}

impl Curve {
    pub fn straight(ends: [DVec2; 2]) -> Self {
        Self { ends, slopes: [0.0; 2], ripple: 0.0 }
    }

    pub fn is_straight(self) -> bool {
        self.slopes == [0.0; 2] && self.ripple == 0.0
    }

    /// The edge of `side` as the grid has it.
    pub fn of(side: Side) -> Self {
        Self::straight(side.corners().map(|corner| corner.corner()))
    }

    /// From its first end to its second.
    pub fn chord(self) -> DVec2 {
        self.ends[1] - self.ends[0]
    }

    /// The unit vector out of its cell, at right angles to its chord.
    pub fn out(self) -> DVec2 {
        -self.chord().normalize_or(DVec2::X).perp()
    }

    /// The same line, from its other end.
    pub fn reversed(self) -> Self {
        let ([from, to], [first, last]) = (self.ends, self.slopes);
        Self { ends: [to, from], slopes: [-last, -first], ..self }
    }

    /// How far it is out from its chord, `share` of the way along that.
    pub fn offset(self, share: f64) -> f64 {
        let (rest, [first, last]) = (1.0 - share, self.slopes);
        let bow = self.chord().length() * share * rest * (first * rest + last * share);
        match self.ripple {
            0.0 => bow,
            ripple => bow + ripple * (PI * share).sin() * (4.0 * PI * share).sin(),
        }
    }

    pub fn point(self, share: f64) -> DVec2 {
        self.ends[0] + self.chord() * share + self.out() * self.offset(share)
    }

    /// The unit vector along it at `share`, whatever its ripple.
    pub fn tangent(self, share: f64) -> DVec2 {
        let smooth = Self { ripple: 0.0, ..self };
        (smooth.point(share + 1e-3) - smooth.point(share - 1e-3)).normalize_or(DVec2::X)
    }

    /// The corners of a few straight lines that follow it, but for its ripple. Its ends are exact.
    pub fn points(self) -> impl Iterator<Item = DVec2> + Clone {
        let [first, last] = self.slopes;
        let sharpest = (2.0 * first - last).abs().max((2.0 * last - first).abs());
        let count = (sharpest * self.chord().length() / (4.0 * TOLERANCE)).sqrt().ceil();
        Self { ripple: 0.0, ..self }.divided((count as u32).max(1))
    }

    /// The ends of `count` equal parts of it.
    pub fn divided(self, count: u32) -> impl Iterator<Item = DVec2> + Clone {
        let inner = (1..count).map(move |nth| self.point(f64::from(nth) / f64::from(count)));
        [self.ends[0]].into_iter().chain(inner).chain([self.ends[1]])
    }

    /// The straight lines between its [`Self::points`].
    pub fn segments(self) -> impl Iterator<Item = [DVec2; 2]> {
        self.points().zip(self.points().skip(1)).map(|(from, to)| [from, to])
    }

    /// Whether it leaves the grid line of `side`, and isn't just longer or shorter.
    pub fn leaves(self, side: Side) -> bool {
        let edge = Self::of(side);
        let is_off = |end: &DVec2| (end - edge.ends[0]).dot(edge.out()).abs() > 1e-9;
        self.slopes != [0.0; 2] || self.ripple != 0.0 || self.ends.iter().any(is_off)
    }
}
