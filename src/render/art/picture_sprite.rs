//! Bakes the user's own pictures. Each pixel's height comes from the shape that its kind declares.

use glam::{IVec2, IVec3, Vec2, Vec3};

use super::frame_sampler::FrameSampler;
use super::model::{BoxOperation, Material, ModelBox};
use super::voxels::Voxels;
use super::{BakedSprite, Face, Texel};
use crate::catalog::art::{Class, Pattern, Pose, Ramp};
use crate::catalog::{Catalog, Definition, Group, Look, Shape};
use crate::grid::{Direction, ELEVATION_STEP, Trait};
use crate::render::projection::{Bounds, CELL, Lens, turned};

const HALF_THICKNESS: i32 = 3;
/// What is left of an open door, at its sides and its top.
const DOOR_FRAME: i32 = 4;
/// The top of a wall and the side of a box that faces east, against its texture.
const TOP_TONE: f32 = 1.15;
const EAST_TONE: f32 = 0.75;

/// A kind's picture as one sprite shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PictureSprite {
    /// The kind's place in the catalog.
    pub entry: usize,
    /// In view space.
    pub facing: Direction,
    pub pose: Pose,
}

struct PictureBaker<'a> {
    lens: Lens,
    definition: &'a Definition,
    source: FrameSampler<'a>,
    is_sideways: bool,
    /// Half the width, half the depth and the whole height of the box that the kind fills.
    extent: IVec3,
    /// Nothing is drawn from this height up.
    ceiling: i32,
    is_open_door: bool,
}

impl PictureSprite {
    pub fn bake(self, lens: Lens, catalog: &Catalog) -> BakedSprite {
        let entry = &catalog.entries()[self.entry];
        let definition = entry.definition();
        let (Look::Sprite(sprite), Some(picture)) = (&definition.look, entry.picture()) else {
            return BakedSprite::default();
        };
        let from_south = (Direction::South as usize + 4 - self.facing as usize) % 4;
        let (is_sideways, frames) = (from_south % 2 == 1, sprite.frames.len());
        let mut source = FrameSampler::new(picture, sprite, sprite.frames[from_south % frames]);
        source.mirrored = match sprite.shape {
            Shape::Wall => source.rises() != is_sideways,
            Shape::Box => frames == 1 && is_sideways,
            _ => false,
        };
        let baker = PictureBaker {
            lens,
            definition,
            source,
            is_sideways,
            extent: extent(definition, is_sideways),
            ceiling: if self.pose == Pose::Cut { ELEVATION_STEP } else { i32::MAX },
            is_open_door: self.pose == Pose::Open && definition.traits.has(Trait::Door),
        };
        // The turns that its frames don't have drawn.
        let turns = (from_south - from_south % frames) as i32;
        match sprite.shape {
            Shape::Texture if definition.group == Group::Floor => baker.texture_tile(turns),
            Shape::Floor if sprite.overlaps => baker.overlapping_tile(turns),
            Shape::Floor => baker.diamond_tile(turns),
            Shape::Texture => baker.textured_box(),
            Shape::Wall if lens.is_top_down() => baker.textured_box(),
            _ if lens.is_top_down() => baker.icon(),
            shape => baker.isometric(shape),
        }
    }
}

fn extent(definition: &Definition, is_sideways: bool) -> IVec3 {
    let cells = |count: u8| i32::from(count) * CELL / 2;
    let deep = match definition.group {
        Group::Wall => HALF_THICKNESS,
        Group::Door => HALF_THICKNESS - 1,
        Group::Fixture => 1,
        _ => cells(definition.footprint.along),
    };
    let plan = IVec2::new(cells(definition.footprint.across), deep);
    let plan = if is_sideways { IVec2::new(plan.y, plan.x) } else { plan };
    plan.extend(if definition.height == 0 { CELL } else { definition.height.into() })
}

impl PictureBaker<'_> {
    fn texel(&self, rgb: Vec3, face: Face, z: f32) -> Texel {
        let class = match self.definition.group {
            Group::Floor => Class::Ground,
            Group::Wall => Class::Wall,
            Group::Figure => Class::Figure,
            _ => Class::Prop,
        };
        Texel::solid(rgb, class, face, z)
    }

    /// Covers its cells with what `colour` gives for each place, from their middle.
    fn tile(&self, turns: i32, colour: impl Fn(Vec2) -> Option<Vec3>) -> BakedSprite {
        let half = self.extent.with_z(0).as_vec3();
        // What lies on ground must be above it, to be seen.
        let z = if self.definition.traits.has(Trait::Ground) { 0.0 } else { 0.25 };
        BakedSprite::paint(Bounds::of_box(-half, half, |at| self.lens.project(at)), |pixel| {
            let at = self.lens.ground(pixel);
            let is_inside = at.cmpge(-half.truncate()).all() && at.cmplt(half.truncate()).all();
            Some(self.texel(is_inside.then(|| colour(turned(at, turns)))??, Face::Top, z))
        })
    }

    fn texture_tile(&self, turns: i32) -> BakedSprite {
        let size = turned(self.extent.truncate().as_vec2(), turns).abs() * 2.0;
        self.tile(turns, |at| self.source.stretched(at / size + 0.5, size * self.lens.scale()))
    }

    fn diamond_tile(&self, turns: i32) -> BakedSprite {
        // Diamonds are stepped in several ways, and none may leave a gap in the ground.
        let is_ground = self.definition.traits.has(Trait::Ground);
        let shares = if is_ground { &[1.0, 0.94, 0.86][..] } else { &[1.0] };
        self.tile(turns, |at| {
            let pixel = Lens::Isometric.project(at.extend(0.0));
            shares.iter().find_map(|&share| self.source.drawn(pixel * share))
        })
    }

    /// Ground as a painter lays it, from back to front, with up to half a cell of it past its own.
    fn overlapping_tile(&self, turns: i32) -> BakedSprite {
        let (half, reach) = (CELL as f32 / 2.0, Vec2::splat(CELL as f32).extend(0.0));
        BakedSprite::paint(Bounds::of_box(-reach, reach, |at| self.lens.project(at)), |pixel| {
            let at = turned(self.lens.ground(pixel), turns);
            let z = match () {
                () if at.abs().max_element() > reach.x => return None,
                () if at.max_element() >= half => -0.25,
                () if at.min_element() < -half => 0.25,
                () => 0.0,
            };
            let rgb = self.source.drawn(Lens::Isometric.project(at.extend(0.0)))?;
            Some(self.texel(rgb, Face::Top, z))
        })
    }

    /// The boxes that it is made of, as their least and greatest corners.
    fn solids(&self) -> Vec<[IVec3; 2]> {
        let length = if self.is_sideways { IVec3::Y } else { IVec3::X };
        // A wall runs on to the far face of any that it meets, which closes the corner.
        let overlap = if self.definition.group == Group::Wall { HALF_THICKNESS } else { 0 };
        let max = (self.extent + length * overlap).with_z(self.extent.z.min(self.ceiling));
        let min = -max.with_z(0);
        if !self.is_open_door {
            return vec![[min, max]];
        }
        let opening = length * ((max - min) * length - DOOR_FRAME);
        let lintel = [min.with_z((max.z - DOOR_FRAME).max(0)), max];
        let posts = [[min, max - opening], [min + opening, max]];
        posts.into_iter().chain((!self.lens.is_top_down()).then_some(lintel)).collect()
    }

    fn textured_box(&self) -> BakedSprite {
        let Self { lens, extent, .. } = *self;
        let material =
            Material { tone: Ramp::Stone.at(0.0), pattern: Pattern::Plain, glows: false };
        let model_box =
            |[min, max]: [IVec3; 2]| ModelBox { min, max, operation: BoxOperation::Fill(material) };
        let voxels = Voxels::new(&Vec::from_iter(self.solids().into_iter().map(model_box)));
        let rim = self.definition.group.zone().is_none().then(|| self.source.mean_colour());
        let (min, size) = (-extent.with_z(0).as_vec3(), (extent * IVec3::new(2, 2, 1)).as_vec3());
        let room = Vec3::splat(HALF_THICKNESS as f32);
        let bounds = Bounds::of_box(min - room, min + size + room, |at| lens.project(at));
        BakedSprite::paint(bounds, |pixel| {
            let hit = voxels.cast(lens.ground(pixel), lens.slope())?;
            let share = ((hit.voxel.as_vec3() + 0.5 - min) / size).rem_euclid(Vec3::ONE);
            let face = |share: [f32; 2], size: [f32; 2]| {
                self.source.stretched(share.into(), Vec2::from(size) * lens.scale())
            };
            let top = || rim.or_else(|| face([share.x, share.y], [size.x, size.y]));
            let down = 1.0 - share.z;
            let (face, rgb) = match hit.normal {
                IVec3::Z => (Face::Top, top()? * TOP_TONE),
                IVec3::Y => (Face::Left, face([share.x, down], [size.x, size.z])?),
                _ => (Face::Right, face([1.0 - share.y, down], [size.y, size.z])? * EAST_TONE),
            };
            Some(self.texel(rgb, face, hit.z))
        })
    }

    /// From above, the picture itself, made to fit its cells.
    fn icon(&self) -> BakedSprite {
        let [min, max] = self.source.corners();
        let room = self.extent.truncate().as_vec2().max(Vec2::splat(8.0)) * 2.0 * self.lens.scale();
        let size = (max - min) * self.lens.scale();
        let size = size * (room / size).min_element().min(1.0);
        let half = (size / 2.0).round().as_ivec2().max(IVec2::ONE);
        BakedSprite::paint(Bounds { min: -half, max: half }, |pixel| {
            let rgb = self.source.stretched(pixel / size + 0.5, size)?;
            Some(self.texel(rgb, Face::Top, self.extent.z as f32))
        })
    }

    fn isometric(&self, shape: Shape) -> BakedSprite {
        let [min, max] = self.source.corners();
        let bounds = Bounds { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() };
        let extent = self.extent.as_vec3();
        let opening = Vec2::new(extent.x.max(extent.y), extent.z) - DOOR_FRAME as f32;
        BakedSprite::paint(bounds, |pixel| {
            // The heights at which the line of sight meets the planes of the box's near faces.
            let meets = extent - Lens::Isometric.ground(pixel).extend(0.0);
            let nearest = [Face::Right, Face::Left, Face::Top][meets.min_position()];
            let (face, z) = match shape {
                Shape::Wall if self.is_sideways => (Face::Right, meets.x),
                Shape::Wall => (Face::Left, meets.y),
                Shape::Box => (nearest, meets.min_element()),
                _ => (Face::Top, 4.0 - pixel.y),
            };
            let is_opening = self.is_open_door && pixel.x.abs() < opening.x && z < opening.y;
            let is_shown = z < self.ceiling as f32 && !is_opening;
            Some(self.texel(self.source.drawn(pixel).filter(|_| is_shown)?, face, z.max(0.5)))
        })
    }
}
