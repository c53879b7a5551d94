//! The textures of boxes' faces.

use glam::{IVec2, IVec3, Vec2};

use super::Face;
use super::noise::{chance, hash, nearest_point, smooth_noise, spread};
use crate::catalog::art::{Pattern, Ramp, Tone};

/// Patterns along a wall repeat after this many cells.
pub const WALL_PERIOD: i32 = 6;
const PERIOD: i32 = WALL_PERIOD * 32;

impl Pattern {
    /// `tone` as this pattern changes it on one face of the voxel `at`.
    pub fn apply(self, tone: Tone, at: IVec3, face: Face) -> Tone {
        let on_face = match face {
            Face::Top | Face::Glowing => IVec2::new(at.x, at.y),
            Face::Left => IVec2::new(at.x, at.z),
            Face::Right => IVec2::new(at.y, at.z),
        };
        let on_face = on_face.rem_euclid(IVec2::splat(PERIOD));
        match self {
            Self::Plain => tone,
            Self::Planks => boards(tone, on_face.y, on_face.x),
            Self::Boards => boards(tone, on_face.x, on_face.y),
            Self::Blocks => masonry(tone, on_face, IVec2::new(8, 6), -1.0).0,
            Self::Ashlar => masonry(tone, on_face, IVec2::new(16, 9), -1.2).0,
            Self::Bricks => {
                let (tone, brick) = masonry(tone, on_face, IVec2::new(12, 6), -1.4);
                let odd = brick.is_some_and(|brick| hash(brick, 3).is_multiple_of(10));
                if odd { Ramp::Stone.at(tone.shade) } else { tone }
            }
            Self::Coping => {
                // A coping is narrow and centred, so it meets these lines only along its length.
                let stone = (at.truncate() + 8).rem_euclid(IVec2::splat(PERIOD));
                let joint = stone.x % 16 == 0 || stone.y % 16 == 0;
                tone.plus(if joint { -0.9 } else { 0.22 * spread(stone / 16, 4) })
            }
            Self::Rock => {
                let stone = nearest_point(on_face.as_vec2() / Vec2::new(12.0, 8.0), PERIOD / 12, 5);
                let lit = if stone.offset.y > 0.25 { 0.3 } else { 0.0 };
                tone.plus(if stone.margin < 0.12 { -0.9 } else { 0.4 * spread(stone.id, 6) + lit })
            }
            Self::Speckle => tone.plus(0.8 * spread(on_face / 2, at.z as u32)),
            Self::Leaves => {
                let clump = smooth_noise(on_face.as_vec2() / 3.0, PERIOD / 3, 7 + face as u32);
                tone.plus(((clump - 0.5) * 3.5).round() * 0.35)
            }
            Self::Mossy => match smooth_noise(on_face.as_vec2() / 4.0, PERIOD / 4, 11) {
                damp if damp > 0.72 => Ramp::Moss.at(2.8 + 0.5 * spread(on_face / 2, 12)),
                damp => tone.plus(if damp < 0.3 { -0.3 } else { 0.0 }),
            },
            Self::Bark => {
                let furrow = IVec2::new(on_face.x, (on_face.y + on_face.x * 3) / 7);
                tone.plus(if chance(furrow, 13) < 0.3 { -0.7 } else { 0.0 })
            }
            Self::Links => tone.plus([-2.0, 0.0, 0.6, 0.0][at.z.rem_euclid(4) as usize]),
            Self::Books => books(tone, on_face),
        }
    }
}

fn boards(tone: Tone, across: i32, along: i32) -> Tone {
    let board = IVec2::new(across / 4, 0);
    let grain = chance(IVec2::new(across, along / 5), 1) < 0.14;
    match across % 4 {
        0 => tone.plus(-0.75),
        _ => tone.plus(0.25 * spread(board, 2) - if grain { 0.3 } else { 0.0 }),
    }
}

/// Courses of stones of `size`, and which stone `at` is on unless it is on mortar.
fn masonry(tone: Tone, at: IVec2, size: IVec2, mortar: f32) -> (Tone, Option<IVec2>) {
    let course = at.y / size.y;
    let along = (at.x + course % 2 * size.x / 2) % PERIOD;
    if at.y % size.y == 0 || along % size.x == 0 {
        return (tone.plus(mortar), None);
    }
    let stone = IVec2::new(along / size.x, course);
    let top_line = if at.y % size.y == size.y - 1 { 0.45 } else { 0.0 };
    let pitted = if chance(at, 8) < 0.05 { -0.3 } else { 0.0 };
    (tone.plus(0.45 * spread(stone, 9) + top_line + pitted), Some(stone))
}

fn books(tone: Tone, at: IVec2) -> Tone {
    const BINDINGS: [Ramp; 7] =
        [Ramp::Red, Ramp::Blue, Ramp::Moss, Ramp::Gold, Ramp::Arcane, Ramp::Bone, Ramp::Water];
    let book = IVec2::new(at.x / 3, at.y / 12);
    let binding = BINDINGS[(book.x * 3 + book.y * 2) as usize % BINDINGS.len()];
    let height = 11 - (hash(book, 10) % 3) as i32;
    match (at.x % 3, at.y % 12) {
        (_, up) if up > height => Ramp::Wood.at(0.0),
        (0, _) => binding.at(tone.shade - 1.2),
        (_, up) if up == height - 2 => binding.at(tone.shade + 1.0),
        _ => binding.at(tone.shade),
    }
}
