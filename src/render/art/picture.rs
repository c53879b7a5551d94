//! Bakes the user's own pictures. Each pixel's height comes from the shape that its kind declares.

use glam::{IVec2, IVec3, U8Vec3, Vec2, Vec3};
use image::RgbaImage;

use super::ground::paint_cell;
use super::model::{Action, Finish, Stroke};
use super::palette::Ramp;
use super::pattern::Pattern;
use super::voxels::Voxels;
use super::{Class, Face, Sprite, Texel};
use crate::catalog::{Catalog, Definition, Frame, Group, Look, Shape};
use crate::grid::Direction;
use crate::render::projection::{Bounds, CELL, Lens};

/// How high a wall stands when it is cut away.
const CUT_HEIGHT: i32 = 12;
const HALF_THICKNESS: i32 = 3;

/// A kind's picture as one sprite shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cutout {
    /// The kind's place in the catalog.
    pub entry: usize,
    /// In view space.
    pub facing: Direction,
    pub cut: bool,
}

/// One frame of a picture.
struct Source<'a> {
    picture: &'a RgbaImage,
    frame: Frame,
    anchor: Vec2,
    mirrored: bool,
}

impl Source<'_> {
    fn size(&self) -> Vec2 {
        Vec2::new(self.frame.width as f32, self.frame.height as f32)
    }

    /// The colour at `at` pixels from the frame's top left, unless it is mostly clear there.
    fn colour(&self, at: Vec2) -> Option<Vec3> {
        if at.min_element() < 0.0 || at.cmpge(self.size()).any() {
            return None;
        }
        let pixel = self.picture.get_pixel(self.frame.x + at.x as u32, self.frame.y + at.y as u32);
        let [red, green, blue, alpha] = pixel.0;
        (alpha >= 128).then(|| U8Vec3::new(red, green, blue).as_vec3())
    }

    /// The colour on the isometric canvas at `pixel` from the anchor.
    fn drawn(&self, pixel: Vec2) -> Option<Vec3> {
        self.colour(self.anchor + if self.mirrored { pixel.with_x(-pixel.x) } else { pixel })
    }

    /// The colour at `share` of the way across and down.
    fn stretched(&self, share: Vec2) -> Option<Vec3> {
        self.colour(share.clamp(Vec2::ZERO, Vec2::splat(0.9999)) * self.size())
    }
}

impl Cutout {
    pub fn bake(self, lens: Lens, catalog: &Catalog) -> Sprite {
        let entry = &catalog.entries()[self.entry];
        let definition = entry.definition();
        let (Look::Sprite(sprite), Some(picture)) = (&definition.look, entry.picture()) else {
            return Sprite::default();
        };
        let from_south = (Direction::South as usize + 4 - self.facing as usize) % 4;
        let source = Source {
            picture,
            frame: sprite.frames[from_south % sprite.frames.len()],
            anchor: Vec2::from(sprite.anchor.map(f32::from)),
            mirrored: sprite.frames.len() == 1 && self.is_sideways() && sprite.shape == Shape::Wall,
        };
        let level = |rgb| Texel::solid(rgb, Class::Ground, Face::Top, 0.0);
        match sprite.shape {
            Shape::Texture if definition.group == Group::Floor => {
                paint_cell(lens, |at| source.stretched(at / CELL as f32 + 0.5).map(level))
            }
            Shape::Floor if lens.is_top_down() => paint_cell(lens, |at| {
                source.drawn(Lens::Isometric.project(at.extend(0.0) * 0.94)).map(level)
            }),
            Shape::Texture => self.textured_box(lens, definition, &source),
            Shape::Wall if lens.is_top_down() => self.textured_box(lens, definition, &source),
            _ if lens.is_top_down() => self.icon(lens, definition, &source),
            shape => self.isometric(shape, definition, &source),
        }
    }

    fn is_sideways(self) -> bool {
        matches!(self.facing, Direction::East | Direction::West)
    }

    /// Half the width, half the depth and the whole height of the box that the kind fills.
    fn extent(self, definition: &Definition) -> IVec3 {
        let cells = |count: u8| i32::from(count) * CELL / 2;
        let footprint = definition.footprint;
        let deep = definition.group.zone().map_or(HALF_THICKNESS, |_| cells(footprint.along));
        let plan = IVec2::new(cells(footprint.across), deep);
        let plan = if self.is_sideways() { IVec2::new(plan.y, plan.x) } else { plan };
        plan.extend(if definition.height == 0 { CELL } else { definition.height.into() })
    }

    fn ceiling(self) -> i32 {
        if self.cut { CUT_HEIGHT } else { i32::MAX }
    }

    fn textured_box(self, lens: Lens, definition: &Definition, source: &Source) -> Sprite {
        let extent = self.extent(definition);
        let (min, max) = (-extent.with_z(0), extent.with_z(extent.z.min(self.ceiling())));
        let finish = Finish { tone: Ramp::Stone.at(0.0), pattern: Pattern::Plain, glows: false };
        let voxels = Voxels::new(&[Stroke { min, max, action: Action::Fill(finish) }]);
        let middle = source.stretched(Vec2::splat(0.5)).unwrap_or(Vec3::splat(128.0));
        Sprite::paint(
            Bounds::of_box(min.as_vec3(), max.as_vec3(), |at| lens.project(at)),
            |pixel| {
                let hit = voxels.cast(lens.ground(pixel), lens.slope())?;
                let share = ((hit.voxel - min).as_vec3() + 0.5) / (extent - min).as_vec3();
                let (face, rgb) = match hit.normal {
                    IVec3::Z if definition.group.zone().is_none() => (Face::Top, middle * 1.15),
                    IVec3::Z => (Face::Top, source.stretched(share.truncate())? * 1.1),
                    IVec3::Y => (Face::Left, source.stretched(Vec2::new(share.x, 1.0 - share.z))?),
                    _ => (Face::Right, source.stretched(1.0 - Vec2::new(share.y, share.z))? * 0.75),
                };
                Some(Texel::solid(rgb, class(definition), face, hit.z))
            },
        )
    }

    /// From above, the picture itself, made to fit its cells.
    fn icon(self, lens: Lens, definition: &Definition, source: &Source) -> Sprite {
        let extent = self.extent(definition).as_vec3();
        let room = lens.project(extent).max(lens.project(Vec3::splat(8.0))) * 2.0;
        let size =
            source.size() * (room / source.size()).min_element().min(lens.project(Vec3::X).x);
        let half = (size / 2.0).ceil().as_ivec2();
        Sprite::paint(Bounds { min: -half, max: half }, |pixel| {
            let rgb = source.colour((pixel / size + 0.5) * source.size())?;
            Some(Texel::solid(rgb, class(definition), Face::Top, extent.z))
        })
    }

    fn isometric(self, shape: Shape, definition: &Definition, source: &Source) -> Sprite {
        let (min, max) = (-source.anchor.as_ivec2(), (source.size() - source.anchor).as_ivec2());
        let reach = max.x.max(-min.x);
        let bounds = Bounds { min: min.with_x(-reach), max: max.with_x(reach) };
        let extent = self.extent(definition).as_vec3();
        Sprite::paint(bounds, |pixel| {
            let rgb = source.drawn(pixel)?;
            // The heights at which the line of sight meets the planes of the box's near faces.
            let meets = extent - Lens::Isometric.ground(pixel).extend(0.0);
            let (face, z) = match shape {
                Shape::Floor => return Some(Texel::solid(rgb, Class::Ground, Face::Top, 0.0)),
                Shape::Wall if self.is_sideways() => (Face::Right, meets.x),
                Shape::Wall => (Face::Left, meets.y),
                Shape::Box => (
                    [Face::Right, Face::Left, Face::Top][meets.min_position()],
                    meets.min_element(),
                ),
                _ => (Face::Top, 4.0 - pixel.y),
            };
            (z < self.ceiling() as f32)
                .then(|| Texel::solid(rgb, class(definition), face, z.max(0.5)))
        })
    }
}

fn class(definition: &Definition) -> Class {
    match definition.group {
        Group::Floor => Class::Ground,
        Group::Wall => Class::Wall,
        Group::Figure => Class::Figure,
        _ => Class::Prop,
    }
}
