//! Bakes the edge of a floor that has open air under it.

use glam::IVec2;

use super::ground::paint_face;
use super::pattern::WALL_PERIOD;
use super::{BakedSprite, Face, Texel};
use crate::catalog::art::{ArtLibrary, Class, Pattern, SurfaceId, SurfaceTexture};
use crate::render::projection::{CELL, Lens};

/// In units.
pub const SLAB_THICKNESS: i32 = 8;

/// One side of a cell's slab. Its origin is the middle of the cell, at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slab {
    pub surface: SurfaceId,
    pub face: Face,
    /// How far into the pattern it is, in cells.
    pub phase: u8,
}

impl Slab {
    pub fn bake(self, library: &ArtLibrary, lens: Lens) -> BakedSprite {
        let surface = &library[self.surface];
        let (ramp, shade, pattern) = surface.side;
        paint_face(lens, self.face, |along, z| {
            let along =
                i32::from(self.phase) % WALL_PERIOD * CELL + (along + CELL as f32 / 2.0) as i32;
            let down = -z as i32;
            let tone = match (surface.top == SurfaceTexture::Planks, down) {
                (_, SLAB_THICKNESS..) => return None,
                // Boards, on joists whose ends show in a beam.
                (true, ..2) => surface.tone().plus(0.7),
                (true, 2) => surface.tone().plus(-1.3),
                (true, 3..=6) if (6..10).contains(&(along % 16)) => surface.tone().plus(0.5),
                (true, _) => surface.tone().plus(-0.6),
                (false, ..2) if surface.creep > 0 => surface.tone(),
                (false, ..2) => ramp.at(shade + 1.0),
                (false, _) => {
                    let pattern =
                        if pattern == Pattern::Blocks { Pattern::Bricks } else { pattern };
                    let at = IVec2::splat(along).extend(SLAB_THICKNESS - 1 - down);
                    pattern.apply(ramp.at(shade), at, self.face)
                }
            };
            let tone = tone.plus(if self.face == Face::Left { 0.0 } else { -0.7 });
            Some(Texel::solid(library.palette.rgb(tone), Class::Ground, self.face, z))
        })
    }
}
