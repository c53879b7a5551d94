//! Pictures that stand: cards, walls and boxes.

use glam::{IVec2, IVec3, U8Vec4, Vec2, Vec3};

use super::PictureBaker;
use crate::catalog::art::{Pattern, Pose, Ramp};
use crate::catalog::{Definition, Group, Shape};
use crate::grid::{ELEVATION_STEP, Trait};
use crate::render::art::frame_sampler::{FrameSampler, Rgba};
use crate::render::art::model::{BoxOperation, Material, ModelBox};
use crate::render::art::voxels::Voxels;
use crate::render::art::{BakedSprite, Face, Texel};
use crate::render::projection::{Bounds, CELL, Lens, heading};

/// What is left of a door that has no open picture, at its sides and its top.
const DOOR_FRAME: i32 = 4;
/// The part of a door's picture, about its middle, that is taken to be its leaf.
const LEAF_SHARE: f32 = 0.3;
/// The top of a box and its side that faces east, against its texture. A texture has no light of
/// its own, so a box would have no edges without these.
const TOP_TONE: f32 = 1.15;
const EAST_TONE: f32 = 0.75;
/// The height of a card at its anchor, which puts it a little in front of its place.
const CARD_Z: f32 = 4.0;

/// How thick a kind on a side is, in units.
pub fn thickness(definition: &Definition) -> u8 {
    definition.look.sprite().and_then(|sprite| sprite.thickness).unwrap_or(match definition.group {
        Group::Wall => 6,
        Group::Door => 4,
        _ => 2,
    })
}

impl PictureBaker<'_> {
    fn is_open_door(&self) -> bool {
        self.key.pose == Pose::Open && self.definition.traits.has(Trait::Door)
    }

    /// The least and greatest corners of the box that it fills, from its origin.
    fn solid(&self) -> [IVec3; 2] {
        let extent = self.extent();
        let back = -heading(self.key.facing).extend(0);
        let is_inset =
            self.sprite.shape == Shape::WallTile && self.definition.group.zone().is_none();
        let middle =
            if is_inset { back * (CELL / 2 - extent.dot(back).abs()) } else { IVec3::ZERO };
        [middle - extent.with_z(0), middle + extent]
    }

    /// The boxes that a texture is stretched over.
    fn textured_boxes(&self) -> Vec<[IVec3; 2]> {
        let length = if self.key.is_sideways() { IVec3::Y } else { IVec3::X };
        // A wall runs on to the far face of any that it meets, which closes the corner.
        let meets = self.definition.group == Group::Wall && self.sprite.shape != Shape::WallTile;
        let overlap = length * if meets { i32::from(thickness(self.definition)) / 2 } else { 0 };
        let ceiling = if self.key.pose == Pose::Cut { ELEVATION_STEP } else { i32::MAX };
        let [min, max] = self.solid();
        let (min, max) = (min - overlap, (max + overlap).with_z(max.z.min(ceiling)));
        if !self.is_open_door() {
            return vec![[min, max]];
        }
        let opening = length * ((max - min) * length - DOOR_FRAME);
        let lintel = [min.with_z((max.z - DOOR_FRAME).max(0)), max];
        let posts = [[min, max - opening], [min + opening, max]];
        posts.into_iter().chain((!self.lens.is_top_down()).then_some(lintel)).collect()
    }

    pub(super) fn textured_box(&self) -> BakedSprite {
        let (lens, tone) = (self.lens, Ramp::Stone.at(0.0));
        let operation =
            BoxOperation::Fill(Material { tone, pattern: Pattern::Plain, glows: false });
        let boxes =
            self.textured_boxes().into_iter().map(|[min, max]| ModelBox { min, max, operation });
        let voxels = Voxels::new(&Vec::from_iter(boxes));
        // A door is often drawn in its piece of wall, and would not show in that from above.
        let share = if self.definition.group == Group::Door { LEAF_SHARE } else { 1.0 };
        let rim = self.definition.group.zone().is_none().then(|| self.source.mean_colour(share));
        let [min, max] = self.solid().map(|corner| corner.as_vec3());
        let size = max - min;
        let bounds =
            Bounds::of_box(voxels.min.as_vec3(), voxels.max.as_vec3(), |at| lens.project(at));
        BakedSprite::paint(bounds, |pixel| {
            let hit = voxels.cast(lens.ground(pixel), lens.slope())?;
            let point = (lens.ground(pixel) + lens.slope() * hit.z).extend(hit.z);
            let share = (point - min) / size;
            // Past a wall's ends its texture repeats. A terrain's tile is reflected instead, as
            // its neighbour is another tile, which its far end may not fit.
            let share = match self.sprite.terrain {
                None => share.rem_euclid(Vec3::ONE),
                Some(_) => (1.0 - (1.0 - share.abs()).abs()).min(Vec3::splat(0.999)),
            };
            let face = |share: [f32; 2], size: [f32; 2]| {
                self.source.stretched(share.into(), Vec2::from(size) * lens.scale())
            };
            let top = || rim.or_else(|| face([share.x, share.y], [size.x, size.y]));
            let down = 1.0 - share.z;
            let (face, colour) = match hit.normal {
                IVec3::Z if lens.is_top_down() => (Face::Top, top()?),
                IVec3::Z => (Face::Top, toned(top()?, TOP_TONE)),
                IVec3::Y => (Face::Left, face([share.x, down], [size.x, size.z])?),
                _ => {
                    // A terrain's tile was chosen to be mirrored on this axis.
                    let along = if self.sprite.terrain.is_some() { share.y } else { 1.0 - share.y };
                    (Face::Right, toned(face([along, down], [size.y, size.z])?, EAST_TONE))
                }
            };
            Some(self.texel(colour, face, hit.z))
        })
    }

    /// From above, the picture itself, made to fit its cells. All of a kind's frames are scaled and
    /// moved as its first is, so that it doesn't jump as it plays.
    pub(super) fn icon(&self) -> BakedSprite {
        let (extent, unit) = (self.extent(), self.span(Lens::ISOMETRIC));
        let [min, max] = FrameSampler::new(self.frames.first_frame(), self.sprite).corners();
        let room = extent.truncate().as_vec2().max(Vec2::splat(8.0)) * 2.0;
        let span = unit * ((max - min) / unit / room).max_element().max(1.0) / self.lens.scale();
        let middle = ((min + max) / 2.0).round();
        let [low, high] = self.source.corners().map(|at| (at - middle) / span);
        let reach = room * self.lens.scale();
        let (low, high) = (low.max(-reach), high.min(reach).max(low.max(-reach)));
        let bounds = Bounds { min: low.floor().as_ivec2(), max: high.ceil().as_ivec2() };
        BakedSprite::paint(bounds, |pixel| {
            let colour = self.source.drawn(middle + pixel * span, span)?;
            Some(self.texel(colour, Face::Top, extent.z as f32))
        })
    }

    pub(super) fn card(&self) -> BakedSprite {
        self.as_drawn(IVec2::ZERO, |pixel, colour| {
            let z = CARD_Z - pixel.y / self.lens.stretch().y;
            Some(self.texel(colour, Face::Top, z.max(Texel::FOOT_Z)))
        })
    }

    pub(super) fn isometric_box(&self) -> BakedSprite {
        let (lens, span) = (self.lens, self.span(self.lens));
        let [min, max] = self.solid().map(|corner| corner.as_vec3());
        let front = heading(self.key.facing).as_vec2().extend(0.0);
        // A tile that shows the opposite side of the cell is moved across to its own.
        let is_across = self.sprite.shape == Shape::WallTile && self.key.turns == 2;
        let shift = if is_across { lens.project((min + max) * front.abs()) } else { Vec2::ZERO };
        // An open leaf swings out over the wall beside it.
        let proud = front.abs() * f32::from(self.definition.group == Group::Door);
        let (is_thin, cut) = (self.sprite.shape != Shape::Box, ELEVATION_STEP as f32);
        let length = if self.key.is_sideways() { 1 } else { 0 };
        let opening = Vec2::new(max[length], max.z) - DOOR_FRAME as f32;
        self.as_drawn(shift.round().as_ivec2(), |pixel, colour| {
            let ground = lens.ground(pixel);
            // The heights at which the line of sight meets the planes of the box's near faces.
            let meets = max + proud - ground.extend(0.0);
            let face = [Face::Right, Face::Left, Face::Top][meets.min_position()];
            // A wall's height is only a guess at its picture's, so its top is given its face's depth.
            let z = if is_thin { meets.truncate().min_element() } else { meets.min_element() };
            if self.key.pose == Pose::Cut && z >= cut {
                // Where it is cut through, it shows its own top.
                let above = pixel - shift.round() - Vec2::Y * (max.z - cut) * lens.stretch().y;
                let top = self.source.drawn(above.floor() * span + span / 2.0, span);
                let top = top.filter(|top| top[3] == u8::MAX).unwrap_or(colour);
                let is_section = (ground + cut).cmpge(min.truncate()).all();
                return is_section.then(|| self.texel(top, Face::Top, cut));
            }
            let is_opening =
                self.is_open_door() && (ground[length] + z).abs() < opening.x && z < opening.y;
            (!is_opening).then(|| self.texel(colour, face, z.max(Texel::FOOT_Z)))
        })
    }
}

fn toned(colour: Rgba, tone: f32) -> Rgba {
    (U8Vec4::from(colour).as_vec4() * Vec3::splat(tone).extend(1.0)).round().as_u8vec4().into()
}
