//! Bakes a wall or a door along a curve.
//!
//! Only the plan is bent, and all the lines of sight of one column of pixels share a line on the
//! plan. So the model's columns of voxels along that line are found once, and each pixel then
//! looks for the first that is filled at its height.

use glam::{IVec2, IVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{Occlusions, ViewCurve};
use crate::catalog::art::{ArtLibrary, Model, ModelId, Pose};
use crate::grid::Curve;
use crate::render::art::voxels::{Hit, Voxels};
use crate::render::art::{BakedSprite, Flame, Mount, PosedModel};
use crate::render::projection::{Bounds, CELL, Lens, floored};

/// How far a wall runs on past its ends, in units, so that no crack opens where it turns.
const OVERLAP: f32 = 0.9;
/// The distance between the points at which a line of sight is looked at, in units at 1:1.
const STRIDE: f32 = 0.25;
/// How many parts of a curve are measured.
const PARTS: usize = 32;

/// A model whose x runs along a curve, and whose front is inside that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BentModel {
    /// It faces south.
    pub posed: PosedModel,
    pub curve: ViewCurve,
    /// How many cells long it was modelled.
    pub cells: u8,
}

/// Between the plan in view space and the model's.
struct Warp {
    from: Vec2,
    along: Vec2,
    length: f32,
    /// The model's length.
    span: f32,
    /// At even steps along the chord: how far out the curve is, and its slope with no ripple.
    profile: [Vec2; PARTS + 1],
    /// The least and the greatest distance from the chord at which there can be a voxel.
    band: [f32; 2],
    /// Whether the model repeats past its ends.
    repeats: bool,
    is_straight: bool,
}

/// Where a line of sight passes over one column of voxels. Depths are heights, above a line of
/// sight that meets the ground at the origin.
struct Passage {
    column: IVec2,
    near: f32,
    far: f32,
    /// Whether it comes in by a long side, and not from the next column along.
    is_across: bool,
    /// The way that the model's x runs there.
    tangent: Vec2,
}

impl Warp {
    fn new(bent: BentModel, voxels: &Voxels) -> Self {
        let curve = bent.curve.curve();
        let (smooth, length) = (Curve { ripple: 0.0, ..curve }, curve.chord().length().max(0.5));
        let profile: [Vec2; PARTS + 1] = std::array::from_fn(|nth| {
            let share = nth as f64 / PARTS as f64;
            let slope =
                (smooth.offset(share + 1e-3) - smooth.offset(share - 1e-3)) / (2e-3 * length);
            Vec2::new(curve.offset(share) as f32, slope as f32)
        });
        let [least, most] =
            [f32::min, f32::max].map(|pick| profile.iter().map(|it| it.x).fold(0.0, pick));
        let [front, back] = [voxels.max.y, -voxels.min.y].map(|it| 1.5 * it.max(0) as f32 + 1.0);
        Self {
            from: curve.ends[0].as_vec2(),
            along: curve.out().perp().as_vec2(),
            length: length as f32,
            span: f32::from(bent.cells) * CELL as f32,
            profile,
            band: [least - front, most + back],
            repeats: bent.posed.mount != Mount::Door,
            is_straight: curve.is_straight(),
        }
    }

    /// How far out the curve is, this far along its chord, and its slope there.
    fn profile(&self, along: f32) -> Vec2 {
        let within = along.clamp(0.0, self.length);
        let place = within / self.length * PARTS as f32;
        let nth = (place as usize).min(PARTS - 1);
        let here = self.profile[nth].lerp(self.profile[nth + 1], place - nth as f32);
        here.with_x(here.x + here.y * (along - within))
    }

    /// The unit vector along the curve, where it has this slope.
    fn tangent(&self, slope: f32) -> Vec2 {
        (self.along - self.along.perp() * slope).normalize()
    }

    fn to_view(&self, at: Vec2) -> Vec2 {
        let along = (at.x / self.span + 0.5) * self.length;
        let Vec2 { x: out, y: slope } = self.profile(along);
        self.from + self.along * along - self.along.perp() * out + self.tangent(slope).perp() * at.y
    }

    /// The column of voxels at `at`, and how far along the chord that is.
    #[inline]
    fn to_model(&self, at: Vec2) -> Option<(IVec2, f32)> {
        let (x, y) = (self.along.dot(at - self.from), -self.along.perp_dot(at - self.from));
        if y < self.band[0] || y > self.band[1] {
            return None;
        }
        let (along, depth) = if self.is_straight { (x, -y) } else { self.nearest(x, y) };
        let mut share = along / self.length;
        if self.repeats {
            (-OVERLAP..self.length + OVERLAP).contains(&along).then_some(())?;
            share += f32::from(share < 0.0) - f32::from(share >= 1.0);
        }
        Some((floored(Vec2::new((share - 0.5) * self.span, depth)), along))
    }

    /// For a point `x` along the chord and `y` out from it: how far along the nearest point of the
    /// curve is, and how far inside that it lies.
    fn nearest(&self, x: f32, y: f32) -> (f32, f32) {
        let mut along = x;
        for _ in 0..2 {
            let Vec2 { x: out, y: slope } = self.profile(along);
            along += (x - along + (y - out) * slope) / (1.0 + slope * slope);
        }
        let Vec2 { x: out, y: slope } = self.profile(along);
        (along, ((x - along) * slope - (y - out)) / (1.0 + slope * slope).sqrt())
    }

    /// The way that the model's x runs, with the ripple, whose shade is what makes rock look rough.
    fn rippled_tangent(&self, along: f32) -> Vec2 {
        self.tangent(self.profile(along + 0.5).x - self.profile(along - 0.5).x)
    }

    /// A box round all of `voxels`.
    fn bounds(&self, voxels: &Voxels) -> [Vec3; 2] {
        let (min, max) = (voxels.min.as_vec3(), voxels.max.as_vec3());
        let places = (0..=8).map(|nth| min.x + (max.x - min.x) * nth as f32 / 8.0);
        let corners = places.flat_map(|x| [min.y, max.y].map(|y| self.to_view(Vec2::new(x, y))));
        let low = corners.clone().fold(Vec2::MAX, Vec2::min) - 2.0 - OVERLAP;
        let high = corners.fold(Vec2::MIN, Vec2::max) + 2.0 + OVERLAP;
        [low.extend(min.z), high.extend(max.z)]
    }

    /// From front to back, for the column of pixels in which x less y is `column`.
    fn passages(
        &self,
        voxels: &Voxels,
        column: f32,
        [min, max]: [Vec3; 2],
        stride: f32,
    ) -> Vec<Passage> {
        let half = column / 2.0;
        let (far, near) = ((min.x - half).max(min.y + half), (max.x - half).min(max.y + half));
        let (mut passages, mut last) = (Vec::<Passage>::new(), None::<IVec2>);
        for nth in ((far / stride).floor() as i32..(near / stride).ceil() as i32).rev() {
            let depth = (nth as f32 + 0.5) * stride;
            let found = self.to_model(Vec2::new(depth + half, depth - half));
            let before = std::mem::replace(&mut last, found.map(|it| it.0));
            let Some((column, along)) = found.filter(|it| voxels.has_column(it.0)) else {
                continue;
            };
            let (near, far) = (depth + stride / 2.0, depth - stride / 2.0);
            match passages.last_mut() {
                Some(passage) if before == Some(column) => passage.far = far,
                _ => {
                    let is_across = before.is_some_and(|before| before.y != column.y);
                    let tangent = self.rippled_tangent(along);
                    passages.push(Passage { column, near, far, is_across, tangent });
                }
            }
        }
        passages
    }
}

impl Passage {
    /// What the line of sight that meets the ground at `depth` hits here, and the face's normal.
    #[inline]
    fn hit(&self, voxels: &Voxels, depth: f32) -> Option<(Hit, Vec2)> {
        let (near, far) = (self.near - depth, self.far - depth);
        if near < voxels.min.z as f32 || far > voxels.max.z as f32 {
            return None;
        }
        let [first, last] = floored(Vec2::new(near, far) - 1e-3).to_array();
        let (voxel, material) = voxels.highest(self.column, last..=first)?;
        let faces =
            [(IVec3::X, self.tangent), (IVec3::Y, self.tangent.perp())].map(|(axis, way)| {
                let sign = way.element_sum().signum();
                (axis * sign as i32, way * sign)
            });
        // Where it comes in at a corner or a cut end, that face may be inside the model.
        let order = [self.is_across, !self.is_across].map(|it| faces[usize::from(it)]);
        let open = order.into_iter().find(|face| !voxels.is_filled(voxel + face.0));
        let (normal, way, z) = match open.filter(|_| voxel.z == first) {
            Some((normal, way)) => (normal, way, near),
            None if voxels.is_filled(voxel + IVec3::Z) => (faces[1].0, faces[1].1, near),
            None => (IVec3::Z, Vec2::ZERO, voxel.z as f32 + 1.0),
        };
        Some((Hit { voxel, normal, z, material }, way))
    }
}

impl BentModel {
    pub(super) fn bake(
        self,
        library: &ArtLibrary,
        lens: Lens,
        occlusions: &mut FxHashMap<(ModelId, Pose, i32), Occlusions>,
    ) -> BakedSprite {
        let posed = self.posed;
        let voxels = posed.voxels(&library[posed.model], lens);
        let known = occlusions.entry((posed.model, posed.pose, voxels.max.z)).or_default();
        let warp = Warp::new(self, &voxels);
        let [min, max] = warp.bounds(&voxels);
        let bounds = Bounds::of_box(min, max, |at| lens.project(at));
        let columns = (bounds.min.x..bounds.max.x).filter(|_| !lens.is_top_down()).map(|x| {
            let column = (x as f32 + 0.5) / lens.scale();
            warp.passages(&voxels, column, [min, max], STRIDE / lens.scale().max(1.0))
        });
        let columns = Vec::from_iter(columns);
        BakedSprite::paint(bounds, |pixel| {
            let ground = lens.ground(pixel);
            let (hit, normal) = match columns.get((pixel.x - bounds.min.x as f32) as usize) {
                Some(all) => {
                    all.iter().find_map(|it| it.hit(&voxels, ground.element_sum() / 2.0))?
                }
                None => {
                    let heights = voxels.min.z..=voxels.max.z;
                    let (voxel, material) = voxels.highest(warp.to_model(ground)?.0, heights)?;
                    (Hit { voxel, normal: IVec3::Z, z: voxel.z as f32 + 1.0, material }, Vec2::ZERO)
                }
            };
            // A face inside the model stands for the side of the wall that runs on there.
            let is_inside = voxels.is_filled(hit.voxel + hit.normal);
            let occlusion = *(known.entry([hit.voxel, hit.normal]))
                .or_insert_with(|| if is_inside { 0.0 } else { posed.occlusion(&voxels, &hit) });
            Some(posed.texel(library, &voxels, &hit, lens, (normal, occlusion)))
        })
    }

    pub fn flames(self, model: &Model, lens: Lens) -> Vec<Flame> {
        let warp = Warp::new(self, &Voxels::new(&[]));
        self.posed.flames_at(model, |at| lens.project(warp.to_view(at.truncate()).extend(at.z)))
    }
}
