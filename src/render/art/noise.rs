//! Repeatable randomness from positions, so that a place always looks the same.

use glam::{IVec2, Vec2};

use crate::render::projection::floored;

/// Well-mixed bits from a position and a `salt` that tells one use from another.
pub fn hash(at: IVec2, salt: u32) -> u32 {
    let mut bits = (at.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (at.y as u32).wrapping_mul(0x85eb_ca77).rotate_left(13)
        ^ salt.wrapping_add(1).wrapping_mul(0xc2b2_ae3d);
    for (shift, factor) in [(16, 0x7feb_352d), (15, 0x846c_a68b_u32)] {
        bits = (bits ^ bits >> shift).wrapping_mul(factor);
    }
    bits ^ bits >> 16
}

/// From 0 up to 1.
pub fn chance(at: IVec2, salt: u32) -> f32 {
    (hash(at, salt) >> 8) as f32 / (1 << 24) as f32
}

/// From -1 up to 1.
pub fn spread(at: IVec2, salt: u32) -> f32 {
    chance(at, salt) * 2.0 - 1.0
}

/// Value noise from 0 to 1, with a bump at each whole `at`. It repeats after `period` bumps.
#[inline]
pub fn smooth_noise(at: Vec2, period: i32, salt: u32) -> f32 {
    let corner = floored(at);
    let within = at - corner.as_vec2();
    let ease = within * within * (3.0 - 2.0 * within);
    let first = corner.rem_euclid(IVec2::splat(period));
    let wrapped = |at: i32| if at == period { 0 } else { at };
    let value = |x, y| chance((first + IVec2::new(x, y)).map(wrapped), salt);
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    mix(mix(value(0, 0), value(1, 0), ease.x), mix(value(0, 1), value(1, 1), ease.x), ease.y)
}

/// The nearest of a set of scattered points, about one to each whole `at`.
pub struct Nearest {
    /// Which point it is.
    pub id: IVec2,
    /// From that point to `at`.
    pub offset: Vec2,
    /// How much farther the second nearest is: 0 on the border between two.
    pub margin: f32,
}

#[inline]
pub fn nearest_point(at: Vec2, period: i32, salt: u32) -> Nearest {
    let mut nearest = Nearest { id: IVec2::ZERO, offset: Vec2::splat(9.0), margin: 9.0 };
    let (middle, mut least) = (floored(at), nearest.offset.length());
    let wrapped = [-1, 0, 1].map(|step| (middle + step).rem_euclid(IVec2::splat(period)));
    for (x, y) in (0..9).map(|around| (around % 3, around / 3)) {
        let (square, id) =
            (middle + IVec2::new(x as i32, y as i32) - 1, wrapped[x].with_y(wrapped[y].y));
        let scatter = Vec2::new(spread(id, salt), spread(id, salt + 1)) * 0.3;
        let offset = at - (square.as_vec2() + 0.5 + scatter);
        let farther = offset.length() - least;
        if farther < 0.0 {
            (nearest, least) = (Nearest { id, offset, margin: -farther }, offset.length());
        } else if farther < nearest.margin {
            nearest.margin = farther;
        }
    }
    nearest
}
