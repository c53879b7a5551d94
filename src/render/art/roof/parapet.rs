//! Bakes the battlements on one side of a flat roof, which may run any way.

use glam::{IVec2, IVec3, Vec2, Vec3};

use super::{upright, wall_material};
use crate::catalog::art::{ArtLibrary, Class, ModelId, Pattern, Ramp};
use crate::render::art::{BakedSprite, Face, Texel};
use crate::render::projection::{Bounds, Lens};

const HALF_THICKNESS: f32 = 4.0;
/// From one merlon to the next, about.
const SPACING: f32 = 16.0;
/// From the top of the wall: the corbels' foot, the parapet's foot and top, and the merlons' top.
const HEIGHTS: [f32; 4] = [-7.0, -2.0, 14.0, 22.0];

/// A length of battlements. Its origin is where it starts, on top of the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parapet {
    /// Where it ends, in view space. The roof is on its right.
    pub to: IVec2,
    /// The wall that it stands on.
    pub wall: Option<ModelId>,
}

impl Parapet {
    /// Its boxes, with x along it and y towards the roof.
    fn boxes(self) -> Vec<[Vec3; 2]> {
        let (length, half) = (self.to.as_vec2().length(), HALF_THICKNESS);
        let [corbel, foot, sill, top] = HEIGHTS;
        let count = (length / SPACING).round().max(1.0);
        let mut boxes = vec![[Vec3::new(-half, -half, foot), Vec3::new(length + half, half, sill)]];
        for x in (0..=count as i32).map(|nth| nth as f32 * length / count) {
            boxes.push([Vec3::new(x - half, -half, sill), Vec3::new(x + half, half, top)]);
        }
        for x in (0..2 * count as i32).map(|nth| (nth as f32 + 0.5) * length / count / 2.0) {
            boxes.push([Vec3::new(x - 2.0, 1.0 - half, corbel), Vec3::new(x + 2.0, 1.0, foot)]);
        }
        boxes
    }

    pub fn bake(self, library: &ArtLibrary, lens: Lens) -> BakedSprite {
        let (boxes, end) = (self.boxes(), self.to.as_vec2());
        let tangent = end.normalize_or(Vec2::X);
        let local = |at: Vec2| Vec2::new(at.dot(tangent), at.dot(tangent.perp()));
        let wall = wall_material(library, self.wall);
        let is_masonry =
            matches!(wall.pattern, Pattern::Bricks | Pattern::Blocks | Pattern::Ashlar);
        let tone = if is_masonry { wall.tone.plus(0.2) } else { Ramp::Stone.at(3.2) };
        let min = (end.min(Vec2::ZERO) - 2.0 * HALF_THICKNESS).extend(HEIGHTS[0]);
        let max = (end.max(Vec2::ZERO) + 2.0 * HALF_THICKNESS).extend(HEIGHTS[3]);
        BakedSprite::paint(Bounds::of_box(min, max, |at| lens.project(at)), |pixel| {
            let (ground, slope) = (local(lens.ground(pixel)), local(lens.slope()));
            let hits = boxes.iter().filter_map(|&corners| entry(corners, ground, slope));
            let (z, axis) = hits.max_by(|a, b| a.0.total_cmp(&b.0))?;
            let at = (ground + slope * z).extend(z);
            let (face, tone) = match axis {
                2 if lens.is_top_down() && at.y.abs() > HALF_THICKNESS - 1.0 => {
                    (Face::Top, tone.plus(-1.8))
                }
                2 => (Face::Top, tone.plus(if z > HEIGHTS[2] { 1.1 } else { 0.3 })),
                _ => {
                    let normal = [tangent, tangent.perp()][axis] * slope[axis].signum();
                    let (face, lighter) = upright(normal);
                    let along = at[1 - axis].rem_euclid(32.0) as i32;
                    let pattern = if z < HEIGHTS[2] { Pattern::Blocks } else { Pattern::Plain };
                    let tone =
                        pattern.apply(tone, IVec3::new(along, 0, (z + 8.0) as i32), Face::Left);
                    (face, tone.plus(lighter - if z < HEIGHTS[1] { 0.7 } else { 0.0 }))
                }
            };
            Some(Texel::solid(library.palette.rgb(tone), Class::Wall, face, z))
        })
    }
}

/// The height at which the line at `ground + slope * z` goes down into a box, and through which axis.
fn entry([min, max]: [Vec3; 2], ground: Vec2, slope: Vec2) -> Option<(f32, usize)> {
    let slope = Vec2::select(slope.abs().cmplt(Vec2::splat(1e-6)), Vec2::splat(1e-6), slope);
    let [a, b] = [min, max].map(|corner| (corner - ground.extend(0.0)) / slope.extend(1.0));
    let (enters, leaves) = (a.max(b), a.min(b).max_element());
    (enters.min_element() > leaves).then(|| (enters.min_element(), enters.min_position()))
}
