//! Bakes the user's own pictures. Each pixel keeps its colour and its alpha, and gets a height and a
//! normal from the shape that its kind declares.

mod floor;
mod solid;

use glam::{IVec2, IVec3, Vec2};

use super::frame_sampler::{FrameSampler, Rgba};
use super::{BakedSprite, Face, Texel};
use crate::catalog::art::{Class, Pose};
use crate::catalog::{Catalog, Definition, FrameTable, Group, Shape, Sprite};
use crate::grid::{Direction, Trait};
use crate::render::projection::{Bounds, CELL, Lens};

pub use solid::thickness;

/// One frame of a kind, as one sprite shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PictureSprite {
    /// The kind's place in the catalog.
    pub entry: u32,
    /// The frame's place in its [`FrameTable`].
    pub frame: u16,
    pub mirrored: bool,
    /// The quarter turns anticlockwise that the frame lacks.
    pub turns: u8,
    /// In view space.
    pub facing: Direction,
    /// What is to be made of the frame, for want of one that is drawn open or cut away.
    pub pose: Pose,
}

struct PictureBaker<'a> {
    lens: Lens,
    key: PictureSprite,
    definition: &'a Definition,
    sprite: &'a Sprite,
    frames: &'a FrameTable,
    source: FrameSampler<'a>,
}

impl PictureSprite {
    fn baker(self, lens: Lens, catalog: &Catalog) -> Option<PictureBaker<'_>> {
        let entry = &catalog.entries()[self.entry as usize];
        let definition = entry.definition();
        let (sprite, frames) = (definition.look.sprite()?, entry.frames()?);
        let mut source = FrameSampler::new(&frames.frames[usize::from(self.frame)], sprite);
        let cells = f32::from(definition.footprint.across + definition.footprint.along);
        let across = f32::from(sprite.cell_pixels);
        let half =
            Vec2::new(across, sprite.cell_height.map_or(across / 2.0, f32::from)) * cells / 4.0;
        source.ground = definition.traits.has(Trait::Ground).then_some(half);
        source.mirrored = match sprite.shape {
            Shape::Wall if sprite.terrain.is_some() => source.rises() != self.is_sideways(),
            // An open door's leaf may run the other way, so the closed one decides.
            Shape::Wall => {
                let resting = frames.sequence(frames.resting(self.facing.into())).steps[0].frame;
                let resting = FrameSampler::new(&frames.frames[usize::from(resting)], sprite);
                resting.rises() != self.is_sideways()
            }
            _ => self.mirrored,
        };
        Some(PictureBaker { lens, key: self, definition, sprite, frames, source })
    }

    fn is_sideways(self) -> bool {
        matches!(self.facing, Direction::East | Direction::West)
    }

    pub fn bake(self, lens: Lens, catalog: &Catalog) -> BakedSprite {
        let Some(baker) = self.baker(lens, catalog) else { return BakedSprite::default() };
        match baker.sprite.shape {
            Shape::Texture if baker.definition.group == Group::Floor => baker.texture_tile(),
            Shape::Floor => baker.diamond_tile(),
            Shape::Texture => baker.textured_box(),
            Shape::Wall | Shape::WallTile if lens.is_top_down() => baker.textured_box(),
            _ if lens.is_top_down() => baker.icon(),
            Shape::Upright => baker.card(),
            _ => baker.isometric_box(),
        }
    }

    /// The frame, stretched over one step's height of the `face` where ground drops.
    pub fn bake_side(self, face: Face, lens: Lens, catalog: &Catalog) -> BakedSprite {
        self.baker(lens, catalog).map(|baker| baker.side(face)).unwrap_or_default()
    }
}

impl PictureBaker<'_> {
    fn texel(&self, colour: Rgba, face: Face, z: f32) -> Texel {
        let class = match self.definition.group {
            Group::Floor => Class::Ground,
            Group::Wall => Class::Wall,
            Group::Figure => Class::Figure,
            _ => Class::Prop,
        };
        let flags = if self.sprite.outlined { 0 } else { Texel::UNOUTLINED }
            | if self.sprite.shaded { 0 } else { Texel::UNSHADED };
        Texel::pictured(colour, class, face, flags, z)
    }

    /// The picture's pixels to each of the canvas, across and down, in the isometric view of `lens`.
    fn span(&self, lens: Lens) -> Vec2 {
        self.sprite.span(lens.cell())
    }

    /// The picture as the isometric view draws it, `shift` pixels from its place. `place` makes the
    /// texel of each pixel that shows, given its place and its colour.
    fn as_drawn(&self, shift: IVec2, place: impl Fn(Vec2, Rgba) -> Option<Texel>) -> BakedSprite {
        let span = self.span(self.lens);
        BakedSprite::paint(self.drawn_bounds().shifted(shift), |pixel| {
            place(pixel, self.source.drawn((pixel - shift.as_vec2()) * span, span)?)
        })
    }

    fn drawn_bounds(&self) -> Bounds {
        let ([min, max], span) = (self.source.corners(), self.span(self.lens));
        // An enlarged edge blends into the half pixel beyond it.
        let blur = if self.sprite.smooth && span.min_element() < 1.0 { 0.5 } else { 0.0 };
        let (min, max) = ((min - blur) / span, (max + blur) / span);
        Bounds { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() }
    }

    /// Half the width, half the depth and the whole height of the box that the kind fills.
    fn extent(&self) -> IVec3 {
        let Definition { group, footprint, height, .. } = *self.definition;
        let cells = |count: u8| i32::from(count) * CELL / 2;
        let deep = match group.zone() {
            None => (i32::from(thickness(self.definition)) + 1) / 2,
            Some(_) => cells(footprint.along),
        };
        let plan = IVec2::new(cells(footprint.across), deep);
        let plan = if self.key.is_sideways() { IVec2::new(plan.y, plan.x) } else { plan };
        plan.extend(if height == 0 { CELL } else { height.into() })
    }
}
