//! A straight part of a roof's outline, in plan.

use glam::{IVec2, Vec2};

/// A line in whole units, with the roof on its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    pub from: IVec2,
    pub to: IVec2,
}

impl Segment {
    /// The nearest to these ends, unless they are the same.
    pub fn new(from: Vec2, to: Vec2) -> Option<Self> {
        let (from, to) = (from.round().as_ivec2(), to.round().as_ivec2());
        (from != to).then_some(Self { from, to })
    }

    pub fn length(self) -> f32 {
        (self.to - self.from).as_vec2().length()
    }

    pub fn tangent(self) -> Vec2 {
        (self.to - self.from).as_vec2() / self.length()
    }

    /// How far `at` is along it from its start, and how far in from it.
    pub fn local(self, at: Vec2) -> Vec2 {
        let (tangent, at) = (self.tangent(), at - self.from.as_vec2());
        Vec2::new(at.dot(tangent), at.dot(tangent.perp()))
    }

    /// The greater of how far `at` is beside it and past its ends. Roofs that rise by this
    /// distance meet in straight hips and valleys.
    pub fn distance(self, at: Vec2) -> f32 {
        let local = self.local(at);
        local.y.abs().max(-local.x).max(local.x - self.length())
    }

    /// This segment as seen from `origin`, after clockwise quarter turns.
    pub fn seen_from(self, origin: IVec2, turns: i32) -> Self {
        let map = |at: IVec2| (0..turns & 3).fold(at - origin, |at, _| at.perp());
        Self { from: map(self.from), to: map(self.to) }
    }

    /// Without what is farther than `reach` along it from the origin, so that more cells look alike.
    /// Its start moves by a multiple of `period`. One that slants is kept whole.
    pub fn trimmed(self, reach: i32, period: i32) -> Self {
        let way = (self.to - self.from).signum();
        if way.x != 0 && way.y != 0 {
            return self;
        }
        let (start, end) = (self.from.dot(way), self.to.dot(way));
        let new_end = end.min(reach.max(start + 1));
        let skipped = ((-reach).min(new_end - 1) - start).max(0) / period * period;
        Self { from: self.from + way * skipped, to: self.to - way * (end - new_end) }
    }

    /// 1 if the line from `from` to `to` crosses it into the roof, -1 if out of it, or else 0.
    pub fn crossing(self, from: Vec2, to: Vec2) -> i32 {
        let is_right = |a: Vec2, b: Vec2, at: Vec2| (b - a).perp_dot(at - a) > 0.0;
        let (a, b) = (self.from.as_vec2(), self.to.as_vec2());
        if is_right(from, to, a) == is_right(from, to, b) {
            return 0;
        }
        i32::from(is_right(a, b, to)) - i32::from(is_right(a, b, from))
    }
}
