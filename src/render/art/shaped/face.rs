//! Moves the face where ground drops onto a curve: a cliff, a slab's edge or a user's picture.

use glam::{U8Vec3, Vec2, Vec3};

use super::ViewCurve;
use crate::grid::ELEVATION_STEP;
use crate::render::art::{BakedSprite, Face, Texel};
use crate::render::projection::{Bounds, CELL, Lens};

const HALF: f32 = CELL as f32 / 2.0;
/// How far it reaches past its ends and its top, in units, so that rounding opens no gap.
const OVERLAP: f32 = 0.5;
/// How much darker a right face is than a left one.
const SHADE: f32 = 0.22;

/// `left`, which is one step of a cell's left face, for ground that lies inside `curve`.
pub fn bake(left: &BakedSprite, curve: ViewCurve, lens: Lens) -> BakedSprite {
    let (points, step) = (Vec::from_iter(curve.points()), ELEVATION_STEP as f32);
    let overlap = if lens.tiles_exactly() { 0.0 } else { OVERLAP / lens.scale().min(1.0) };
    let [min, max] =
        [Vec2::min, Vec2::max].map(|pick| points.iter().copied().fold(points[0], pick));
    let (min, max) = (min.extend(-step) - 1.0 - overlap, max.extend(0.0) + 1.0 + overlap);
    // Under sunken ground the face begins lower, and rounding must open no gap there either.
    let slack = if lens.stretch() == lens.stretch().round() { 0.1 } else { 1.0 / lens.stretch().y };
    let column = |at: Vec2| at.x - at.y;
    // The middle of a pixel's worth of the face, so that level lines stay level.
    let source = |along: f32, z: f32| {
        let at = Vec2::new(HALF - along * CELL as f32, z);
        let at = at.clamp(Vec2::new(-HALF, -step), Vec2::new(HALF, 0.0) - 0.01);
        let at = ((at * lens.stretch()).floor() + 0.5) / lens.stretch();
        let pixel = lens.project(Vec3::new(at.x, HALF, at.y)).floor().as_ivec2();
        left.texel(pixel).filter(|texel| !texel.is_empty())
    };
    BakedSprite::paint(Bounds::of_box(min, max, |at| lens.project(at)), |pixel| {
        let ground = lens.ground(pixel);
        let hits = points.array_windows().enumerate().filter_map(|(nth, &[from, to])| {
            // A piece that faces the viewer runs from right to left.
            let (width, gone) = (column(from) - column(to), column(from) - column(ground));
            if width <= 0.0 || gone < -OVERLAP || gone > width + OVERLAP {
                return None;
            }
            let share = (gone / width).clamp(0.0, 1.0);
            let z = (from.lerp(to, share) - ground).element_sum() / 2.0;
            let along = (nth as f32 + share) / (points.len() - 1) as f32;
            (-step - overlap..0.1 + overlap).contains(&z).then_some(())?;
            Some((z, source(along, z).or_else(|| source(along, z - slack))?, from - to))
        });
        let (z, texel, way) = hits.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let normal = way.perp().normalize();
        let shade = if texel.has(Texel::UNSHADED) { 0.0 } else { SHADE * Face::rightness(normal) };
        let rgb = (U8Vec3::from(texel.rgb).as_vec3() * (1.0 - shade)).as_u8vec3().into();
        Some(Texel { rgb, height: Texel::steps(z.min(0.0)), ..texel.facing(normal) })
    })
}
