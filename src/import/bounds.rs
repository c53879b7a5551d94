//! The rectangle round a thing's pixels, and the anchor that follows from it.

use glam::{UVec2, Vec2};

use crate::catalog::{Group, Shape, SourceFrame};

/// A rectangle of pixels, from the top left of frames as they were before trimming.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn of<'a>(frames: impl Iterator<Item = &'a SourceFrame>) -> Option<Self> {
        let bodies = frames.filter_map(|frame| {
            let body = frame.body()?;
            let min = (UVec2::new(body.x, body.y).as_ivec2() + frame.offset).as_vec2();
            Some(Self { min, max: min + UVec2::new(body.width, body.height).as_vec2() })
        });
        bodies.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }
}

/// The middle of the foot of something that has these pixels.
pub(super) fn anchor(group: Group, shape: Shape, body: Bounds, unit: f32, frame: [u32; 2]) -> Vec2 {
    let (size, middle) = (body.size(), frame[0] as f32 / 2.0);
    let above_bottom = match shape {
        Shape::Floor => size.y - size.x / 4.0,
        Shape::Wall | Shape::Box | Shape::WallTile => size.x / 4.0,
        _ => (size.x / 6.0).min(4.0 * unit),
    };
    // A figure stands in the middle of its frames, wherever its weapon is.
    let is_centred = group == Group::Figure && (body.min.x..body.max.x).contains(&middle);
    Vec2::new(
        if is_centred { middle } else { body.min.x + size.x / 2.0 },
        body.max.y - above_bottom,
    )
}
