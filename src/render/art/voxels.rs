//! A posed model as unit cubes: what a line of sight meets, and how much sky a face sees.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use glam::{IVec2, IVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::model::{BoxOperation, Material, ModelBox};

const RAY_COUNT: usize = 32;
const RAY_STOPS: [f32; 4] = [2.0, 4.0, 7.0, 11.0];

/// Where each ray of the hemisphere about +z is tested, from the voxel that the face is on.
static RAYS: LazyLock<[[IVec3; 4]; RAY_COUNT]> = LazyLock::new(|| {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    std::array::from_fn(|ray| {
        let out = ((ray as f32 + 0.5) / RAY_COUNT as f32).sqrt();
        let direction =
            (Vec2::from_angle(ray as f32 * GOLDEN_ANGLE) * out).extend((1.0 - out * out).sqrt());
        RAY_STOPS
            .map(|distance| (Vec3::new(0.5, 0.5, 1.0) + direction * distance).floor().as_ivec3())
    })
});

pub struct Voxels {
    pub min: IVec3,
    pub max: IVec3,
    /// For each voxel, 0 if it is empty, or else one more than its place in `materials`.
    filling: Vec<u16>,
    materials: Vec<Material>,
    /// The occlusion of each face that has been asked about, by its voxel and its normal.
    known: Option<RefCell<FxHashMap<[IVec3; 2], f32>>>,
}

/// Where a line of sight meets a voxel.
pub struct Hit {
    pub voxel: IVec3,
    /// The way that the face it meets looks.
    pub normal: IVec3,
    pub z: f32,
    pub material: Material,
}

impl Voxels {
    pub fn new(boxes: &[ModelBox]) -> Self {
        let (min, max) = (boxes.iter())
            .filter(|model_box| matches!(model_box.operation, BoxOperation::Fill(_)))
            .map(|model_box| (model_box.min, model_box.max))
            .reduce(|(min, max), (low, high)| (min.min(low), max.max(high)))
            .unwrap_or_default();
        let filling = vec![0; (max - min).element_product() as usize];
        let mut voxels = Self { min, max, filling, materials: Vec::new(), known: None };
        boxes.iter().for_each(|model_box| voxels.apply(model_box));
        voxels
    }

    /// These voxels for a sprite in which many pixels show each face.
    pub fn enlarged(self) -> Self {
        Self { known: Some(RefCell::default()), ..self }
    }

    fn apply(&mut self, model_box: &ModelBox) {
        let value = match model_box.operation {
            BoxOperation::Fill(material) | BoxOperation::Paint(material) => {
                self.materials.push(material);
                self.materials.len() as u16
            }
            BoxOperation::Carve => 0,
            BoxOperation::Flame(..) => return,
        };
        let fills = matches!(model_box.operation, BoxOperation::Fill(_));
        let (min, max) = (model_box.min.max(self.min), model_box.max.min(self.max));
        for (y, z) in (min.z..max.z).flat_map(|z| (min.y..max.y).map(move |y| (y, z))) {
            let Some(start) = self.index(IVec3::new(min.x, y, z)) else { continue };
            for voxel in &mut self.filling[start..start + (max.x - min.x).max(0) as usize] {
                if fills || *voxel != 0 {
                    *voxel = value;
                }
            }
        }
    }

    fn index(&self, at: IVec3) -> Option<usize> {
        let (at, size) = (at - self.min, self.max - self.min);
        (at.as_uvec3().cmplt(size.as_uvec3()).all())
            .then(|| ((at.z * size.y + at.y) * size.x + at.x) as usize)
    }

    pub fn is_filled(&self, at: IVec3) -> bool {
        self.index(at).is_some_and(|index| self.filling[index] != 0)
    }

    pub fn has_column(&self, column: IVec2) -> bool {
        column.cmpge(self.min.truncate()).all() && column.cmplt(self.max.truncate()).all()
    }

    /// The highest filled voxel of `column`, of those at these `heights`.
    pub fn highest(
        &self,
        column: IVec2,
        heights: RangeInclusive<i32>,
    ) -> Option<(IVec3, Material)> {
        heights.rev().map(|z| column.extend(z)).find_map(|voxel| {
            let material = usize::from(self.filling[self.index(voxel)?]).checked_sub(1)?;
            Some((voxel, self.materials[material]))
        })
    }

    /// The highest voxel on the line that is at `ground + slope * z` at each height `z`.
    pub fn cast(&self, ground: Vec2, slope: Vec2) -> Option<Hit> {
        let (ground, slope) = (ground.extend(0.0), slope.extend(1.0));
        let back = Vec3::select(slope.cmpeq(Vec3::ZERO), Vec3::ZERO, slope.signum()).as_ivec3();
        // The heights at which the line crosses the planes through `corner`, highest first.
        let crossings = |corner: IVec3, level: f32| {
            let heights = (corner.as_vec3() - ground) / slope;
            Vec3::select(back.cmpeq(IVec3::ZERO), Vec3::splat(level), heights)
        };
        let entries =
            crossings(IVec3::select(back.cmpgt(IVec3::ZERO), self.max, self.min), f32::MAX);
        let (mut z, mut axis) = (entries.min_element(), entries.min_position());
        let entry = ground + slope * (z - 0.01);
        let mut voxel = entry.as_ivec3() - IVec3::from(entry.as_ivec3().as_vec3().cmpgt(entry));
        loop {
            if let Some(material) = usize::from(self.filling[self.index(voxel)?]).checked_sub(1) {
                let normal = IVec3::AXES[axis] * back;
                return Some(Hit { voxel, normal, z, material: self.materials[material] });
            }
            let exits = crossings(voxel + (-back).max(IVec3::ZERO), f32::MIN);
            (z, axis) = (exits.max_element(), exits.max_position());
            voxel[axis] -= back[axis];
        }
    }

    /// How shut in the face of `voxel` is, from 0 to 1. The ground counts if it is `grounded`.
    pub fn occlusion(&self, voxel: IVec3, normal: IVec3, grounded: bool) -> f32 {
        let cast = || self.cast_rays(voxel, normal, grounded);
        let Some(known) = &self.known else { return cast() };
        *known.borrow_mut().entry([voxel, normal]).or_insert_with(cast)
    }

    fn cast_rays(&self, voxel: IVec3, normal: IVec3, grounded: bool) -> f32 {
        let [u, v, w] = match normal {
            IVec3 { z: 1, .. } => [0, 1, 2],
            IVec3 { x: 0, .. } => [0, 2, 1],
            _ => [1, 2, 0],
        };
        // Most of baking is spent here, so it works on plain numbers along the face's own axes.
        let size = self.max - self.min;
        let [start, sides, strides] =
            [voxel - self.min, size, IVec3::new(1, size.x, size.x * size.y)]
                .map(|all| [all[u], all[v], all[w]]);
        let (outwards, up) = (normal[w], if w == 2 { 2 } else { 1 });
        let floor = if grounded { -self.min.z } else { i32::MIN };
        let blocked = |offset: &IVec3| {
            let at = [start[0] + offset.x, start[1] + offset.y, start[2] + outwards * offset.z];
            let is_inside = (at[0] as u32) < sides[0] as u32
                && (at[1] as u32) < sides[1] as u32
                && (at[2] as u32) < sides[2] as u32;
            let index = at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2];
            at[up] < floor || is_inside && self.filling[index as usize] != 0
        };
        let stops = RAYS.iter().filter_map(|ray| ray.iter().position(blocked));
        stops.map(|stop| 1.0 - RAY_STOPS[stop] / 20.0).sum::<f32>() / RAY_COUNT as f32
    }
}
