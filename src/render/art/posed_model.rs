//! Bakes a posed box model into a sprite, and into the shadow that it leaves on the ground.

use std::cell::LazyCell;

use glam::{IVec3, Mat2, Vec2, Vec3};

use super::model::{BoxOperation, ModelBox};
use super::pattern::WALL_PERIOD;
use super::voxels::{Hit, Voxels};
use super::{BakedSprite, Face, Flame, Texel};
use crate::catalog::art::{ArtLibrary, Class, Model, ModelId, Pose};
use crate::grid::{Direction, ELEVATION_STEP};
use crate::render::projection::{Bounds, CELL, Lens, floored, heading, rounded};

/// From above, a door is shown cut through at this height, as on a plan.
const PLAN_CUT: i32 = 30;

/// From profile towards the viewer, in radians. Level edges then slope one pixel in two.
const THREE_QUARTER_TURN: f32 = 1.1071;

/// How a model stands on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mount {
    /// In a cell.
    Free,
    /// Along an edge, at this many cells from where its pattern starts.
    Wall(u8),
    /// As [`Self::Wall`], but only the lowest step of it, to carry a wall down to lower ground.
    Footing(u8),
    /// On a corner, where walls meet.
    Post,
    Door,
    /// On a wall's face.
    Fixture,
}

impl Mount {
    /// How far into the wall pattern the cell at this view-space column or row is.
    pub fn phase(along: i32) -> u8 {
        along.rem_euclid(WALL_PERIOD) as u8
    }
}

/// A model as one sprite shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PosedModel {
    pub model: ModelId,
    pub pose: Pose,
    /// In view space.
    pub facing: Direction,
    pub mount: Mount,
    /// Whether its flames are out, and what glowed is dark.
    pub doused: bool,
}

impl PosedModel {
    pub fn free(model: ModelId, facing: Direction) -> Self {
        Self { model, pose: Pose::Rest, facing, mount: Mount::Free, doused: false }
    }

    fn boxes(self, model: &Model) -> impl Iterator<Item = ModelBox> {
        let quarters = self.facing as i32 - Direction::South as i32;
        let boxes = model.boxes(self.pose).into_iter().map(move |one| one.turned(quarters));
        boxes.filter_map(move |one| if self.doused { one.doused() } else { Some(one) })
    }

    pub(super) fn voxels(self, model: &Model, lens: Lens) -> Voxels {
        let ceiling = match self.mount {
            Mount::Footing(_) => ELEVATION_STEP,
            Mount::Door if lens.is_top_down() => PLAN_CUT,
            _ => i32::MAX,
        };
        let clip = |one: ModelBox| one.mapped(|at| at.with_z(at.z.min(ceiling)));
        let voxels = Voxels::new(&self.boxes(model).map(clip).collect::<Vec<_>>());
        if lens.scale() > 1.0 { voxels.enlarged() } else { voxels }
    }

    /// The lines of sight through it. From above it is tipped back, since few things can be told
    /// by their tops alone.
    fn viewpoint(self, model: &Model, lens: Lens, voxels: &Voxels, degrees: i8) -> Viewpoint {
        let south = Vec2::Y;
        let (lean, front, pivot) = match self.mount {
            _ if !lens.is_top_down() => (0.0, Vec2::ZERO, 0),
            Mount::Fixture => (0.4, heading(self.facing).as_vec2(), voxels.max.z + 4),
            // Its head is at the top whichever way it faces, or it would seem to lie down.
            Mount::Free if model.class == Class::Figure => (0.65, south, voxels.max.z / 2),
            // Flat things show their own front, or half of their facings would be edge-on.
            Mount::Free if model.lean.is_some() => {
                (0.65, heading(self.facing).as_vec2(), voxels.max.z / 2)
            }
            Mount::Free => (0.3, south, voxels.max.z / 2),
            _ => (0.0, south, 0),
        };
        // In profile a figure is too thin to tell, so it turns towards the viewer.
        let is_upright = model.class == Class::Figure && model.lean.is_none();
        let sideways = if lens.is_top_down() && is_upright { heading(self.facing).x } else { 0 };
        let angle = f32::from(degrees).to_radians();
        let turn = Mat2::from_angle(THREE_QUARTER_TURN * sideways as f32 + angle);
        let tip = Vec2::from_angle(angle).rotate(front) * model.lean.unwrap_or(lean);
        Viewpoint { lens, turn, tip, pivot: pivot as f32 }
    }

    pub fn bake(self, library: &ArtLibrary, lens: Lens) -> BakedSprite {
        self.bake_turned(library, lens, 0)
    }

    /// As it is when turned clockwise from its facing.
    pub(super) fn bake_turned(self, library: &ArtLibrary, lens: Lens, degrees: i8) -> BakedSprite {
        let model = &library[self.model];
        let voxels = self.voxels(model, lens);
        let viewpoint = self.viewpoint(model, lens, &voxels, degrees);
        let bounds =
            Bounds::of_box(voxels.min.as_vec3(), voxels.max.as_vec3(), |at| viewpoint.project(at));
        BakedSprite::paint(bounds, |pixel| {
            let ground = lens.ground(pixel) - viewpoint.tip * viewpoint.pivot;
            let back = viewpoint.turn.transpose();
            let hit = voxels.cast(back * ground, back * (lens.slope() + viewpoint.tip))?;
            // What goes down into the ground is seen only through the opening of its own cell.
            let buried = hit.z < 0.0 && ground.abs().max_element() > CELL as f32 / 2.0;
            let normal = hit.normal.truncate().as_vec2();
            let normal = if degrees == 0 { normal.abs() } else { viewpoint.turn * normal };
            (!buried).then(|| {
                self.texel(library, &voxels, &hit, lens, (normal, self.occlusion(&voxels, &hit)))
            })
        })
    }

    pub(super) fn occlusion(self, voxels: &Voxels, hit: &Hit) -> f32 {
        let grounded = voxels.min.z >= 0 && !matches!(self.mount, Mount::Footing(_));
        voxels.occlusion(hit.voxel, hit.normal, grounded)
    }

    /// `normal` is the way that an upright face looks in view space.
    pub(super) fn texel(
        self,
        library: &ArtLibrary,
        voxels: &Voxels,
        hit: &Hit,
        lens: Lens,
        (normal, occlusion): (Vec2, f32),
    ) -> Texel {
        let (class, palette) = (library[self.model].class, &library.palette);
        let face = match hit.normal {
            IVec3 { z: 1, .. } => Face::Top,
            IVec3 { x: 0, .. } => Face::Left,
            _ => Face::Right,
        };
        // A figure that faces right is lit from the right, so that its face stays bright.
        let swapped = class == Class::Figure && self.facing == Direction::East;
        let is_rim = [IVec3::X, IVec3::Y].iter().any(|&front| !voxels.is_filled(hit.voxel + front));
        let lighter = match face {
            // From above, a wall is a dark-edged band.
            Face::Top if lens.is_top_down() && class == Class::Wall => {
                if self.is_edge(voxels, hit.voxel) { -2.0 } else { -0.2 }
            }
            Face::Top if is_rim => 1.2,
            Face::Top => 0.5,
            _ if lens.is_top_down() => -0.4,
            _ if swapped => -0.9 * (1.0 - Face::rightness(normal)),
            _ => -0.9 * Face::rightness(normal),
        };
        let along = match self.mount {
            Mount::Wall(phase) | Mount::Footing(phase) => {
                heading(self.facing.turned(1)).abs() * (i32::from(phase) * CELL + CELL / 2)
            }
            _ => glam::IVec2::ZERO,
        };
        let tone = hit.material.pattern.apply(hit.material.tone, hit.voxel + along.extend(0), face);
        // Sunken parts are drawn level with the ground, or the ground would hide them.
        let z = if hit.z < 0.5 && voxels.min.z < 0 { 0.5 } else { hit.z };
        if hit.material.glows {
            return Texel::solid(palette.rgb(tone.plus(lighter * 0.5)), class, Face::Glowing, z);
        }
        let strength = if class == Class::Figure { 0.35 } else { 0.95 };
        let shut_in = darkness(strength * occlusion);
        let depth = (1.0 + hit.z.min(0.0) / 28.0).max(0.1);
        let rgb =
            palette.rgb(tone.plus(lighter)) * (1.0 - shut_in * Vec3::new(1.0, 1.0, 0.8)) * depth;
        let texel = Texel::solid(rgb, class, Face::Top, z);
        if lens.is_top_down() || face == Face::Top { texel } else { texel.facing(normal) }
    }

    /// Whether `voxel` is on the outline of a wall or a post. A wall's ends meet other walls.
    fn is_edge(self, voxels: &Voxels, voxel: IVec3) -> bool {
        let across = |side: &Direction| {
            self.mount == Mount::Post || *side == self.facing || *side == self.facing.opposite()
        };
        let mut sides = Direction::ALL.into_iter().filter(across);
        sides.any(|side| !voxels.is_filled(voxel + heading(side).extend(0)))
    }

    pub fn bake_shadow(self, model: &Model, lens: Lens) -> BakedSprite {
        let voxels = self.voxels(model, lens);
        let radius = f32::from(model.shadow);
        let low = (voxels.min.as_vec3() - 8.0).min(Vec3::splat(-radius)).with_z(0.0);
        let high = (voxels.max.as_vec3() + 8.0).max(Vec3::splat(radius)).with_z(0.0);
        let touches_ground = model.class != Class::Figure && voxels.min.z == 0;
        BakedSprite::paint(Bounds::of_box(low, high, |at| lens.project(at)), |pixel| {
            let ground = lens.ground(pixel);
            let round = match ground.length() {
                near if near < radius * 0.75 => 0.4,
                near if near < radius => 0.22,
                _ => 0.0,
            };
            let under = floored(ground).extend(-1);
            let contact =
                if touches_ground { voxels.occlusion(under, IVec3::Z, false) } else { 0.0 };
            Some(Texel::decal(Vec3::new(8.0, 6.0, 22.0), darkness(contact * 1.2).max(round), 0.0))
        })
    }

    pub fn flames(self, model: &Model, lens: Lens, degrees: i8) -> Vec<Flame> {
        // Most models have no flame, and so need no voxels.
        let viewpoint =
            LazyCell::new(|| self.viewpoint(model, lens, &self.voxels(model, lens), degrees));
        self.flames_at(model, |at| viewpoint.project(at))
    }

    pub(super) fn flames_at(self, model: &Model, project: impl Fn(Vec3) -> Vec2) -> Vec<Flame> {
        let flame = |model_box: ModelBox| {
            let BoxOperation::Flame(ramp, height) = model_box.operation else { return None };
            let offset = project(model_box.min.as_vec3()).round().as_ivec2();
            Some(Flame { ramp, height, offset, z: model_box.min.z })
        };
        self.boxes(model).filter_map(flame).collect()
    }
}

/// Occlusion in tenths, which suits pixel art better than a smooth fade.
fn darkness(occlusion: f32) -> f32 {
    (rounded(occlusion * 10.0) / 10.0).min(0.6)
}

/// A lens, a turn about the vertical, and then a tilt about the height `pivot`.
struct Viewpoint {
    lens: Lens,
    turn: Mat2,
    tip: Vec2,
    pivot: f32,
}

impl Viewpoint {
    fn project(&self, at: Vec3) -> Vec2 {
        let ground = self.turn * at.truncate() - self.tip * (at.z - self.pivot);
        self.lens.project(ground.extend(at.z))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn from_above_a_figure_has_its_head_above_its_feet_whichever_way_it_faces() {
        let (library, lens) =
            (ArtLibrary::built_in(), Lens::new(crate::render::View::TopDown, Vec2::splat(64.0)));
        for name in ["knight", "skeleton", "goblin"] {
            let model = library.model(name).unwrap();
            for facing in Direction::ALL {
                let sprite = PosedModel::free(model, facing).bake(&library, lens);
                let texels =
                    || sprite.bounds.pixels().zip(&sprite.texels).filter(|it| !it.1.is_empty());
                let top = texels().map(|(_, texel)| texel.z()).fold(0.0, f32::max);
                let middle = |heights: std::ops::RangeInclusive<f32>| {
                    let part = || texels().filter(|(_, texel)| heights.contains(&texel.z()));
                    part().map(|(at, _)| at.as_vec2()).sum::<Vec2>() / part().count() as f32
                };
                let up = middle(0.0..=0.3 * top) - middle(0.7 * top..=top);
                assert!(up.y > 1.5 * up.x.abs(), "{name} facing {facing}: {up}");
                let width = |sprite: &BakedSprite| sprite.bounds.size().x;
                let front = PosedModel::free(model, Direction::South).bake(&library, lens);
                assert!(2 * width(&sprite) > width(&front), "{name} facing {facing} is too thin");
            }
        }
    }
}
