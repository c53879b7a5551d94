//! Bakes a Tiled tile or a part of an image layer, wherever a transform puts it. Each pixel keeps its
//! colour, and gets a height that sorts it against figures.

use std::hash::{Hash, Hasher};

use glam::{Affine2, BVec2, U8Vec4, UVec2, Vec2};

use super::frame_sampler::{ColourMean, MAX_SAMPLES, Rgba};
use super::{BakedSprite, Face, Texel};
use crate::catalog::art::Class;
use crate::catalog::{Catalog, TileId, TilePicture};
use crate::grid::Colour;
use crate::render::projection::{Bounds, CELL, Lens};

/// Heights, in units: of what is above any figure, and of a block that is made of a flat tile.
const OVERHEAD_Z: f32 = 56.0;
const BLOCK_Z: f32 = 20.0;
/// A card stands this far behind a figure in its own cell.
const CARD_SETBACK: f32 = 6.0;
/// The sides of such a block, against its top.
const SIDE_TONES: [f32; 2] = [0.8, 0.6];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileSource {
    Tile(TileId),
    /// The picture at this place among those of the image layers.
    Image(usize),
}

/// The solid that a tile is taken to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileDepth {
    Ground,
    Cover,
    Card,
    /// It fills its cell.
    Box,
    /// A flat tile, raised to a block.
    Extruded,
    Overhead,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileSprite {
    pub source: TileSource,
    /// From shares of the picture's width and height to pixels from the sprite's origin.
    pub transform: Affine2,
    /// The pixel that is on the middle of its cell.
    pub foot: Vec2,
    pub depth: TileDepth,
    /// What it is multiplied by.
    pub colour: [u8; 4],
    /// The pixels that are baked.
    pub clip: Bounds,
    pub repeats: [bool; 2],
    /// Whether its pixels blend, as Tiled's do where an object is scaled or turned.
    pub smooth: bool,
}

// Its numbers are finite.
impl Eq for TileSprite {}

impl Hash for TileSprite {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let place = self.transform.to_cols_array().map(|it| (it + 0.0).to_bits());
        (self.source, self.depth, self.colour, self.clip.min, place).hash(state);
    }
}

impl TileSprite {
    /// All of `source`, as it is.
    pub fn new(
        source: TileSource,
        transform: Affine2,
        foot: Vec2,
        depth: TileDepth,
        lens: Lens,
    ) -> Self {
        let corners =
            [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|at| transform.transform_point2(at));
        let rise = if depth == TileDepth::Extruded { BLOCK_Z * lens.stretch().y } else { 0.0 };
        let limit = Vec2::splat(16e6);
        let min = (corners.into_iter().fold(limit, Vec2::min) - Vec2::Y * rise + 0.01).max(-limit);
        let max = (corners.into_iter().fold(-limit, Vec2::max) - 0.01).min(limit).max(min);
        let clip = Bounds { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() };
        Self {
            source,
            transform,
            foot,
            depth,
            colour: [u8::MAX; 4],
            clip,
            repeats: [false; 2],
            smooth: false,
        }
    }

    pub fn bake(self, lens: Lens, catalog: &Catalog) -> BakedSprite {
        let picture = match self.source {
            TileSource::Tile(id) => catalog.tile_picture(id),
            TileSource::Image(index) => catalog.layer_picture(index),
        };
        let Some(picture) = picture else { return BakedSprite::default() };
        let size = UVec2::new(picture.frame.width, picture.frame.height).as_vec2();
        let to_source = Affine2::from_scale(size) * self.transform.inverse();
        let sampler = TileSampler { sprite: self, picture, size, to_source };
        BakedSprite::paint(self.clip, |pixel| {
            let from_foot = (pixel - self.foot) / lens.stretch();
            if self.depth != TileDepth::Extruded {
                let (face, z) = self.surface(from_foot, lens);
                return self.texel(sampler.colour(pixel)?, face, z);
            }
            let rise = (BLOCK_Z * lens.stretch().y).ceil() as i32;
            let beneath = |down: i32| {
                sampler.colour(pixel + Vec2::Y * down as f32).filter(|it| it[3] == u8::MAX)
            };
            let (down, colour) = (0..=rise).rev().find_map(|down| Some((down, beneath(down)?)))?;
            let is_right = from_foot.x > 0.0;
            let (face, tone) = match down == rise {
                true => (Face::Top, 1.0),
                false => (
                    if is_right { Face::Right } else { Face::Left },
                    SIDE_TONES[usize::from(is_right)],
                ),
            };
            let toned = (U8Vec4::from(colour).as_vec4() * tone).with_w(255.0).as_u8vec4();
            self.texel(toned.into(), face, down as f32 / lens.stretch().y)
        })
    }

    /// The face and the height of the pixel that is this many units right and down from the foot.
    fn surface(self, at: Vec2, lens: Lens) -> (Face, f32) {
        let half = CELL as f32 / 2.0;
        match self.depth {
            TileDepth::Ground => (Face::Top, 0.0),
            TileDepth::Cover => (Face::Top, Texel::COVER_Z),
            TileDepth::Overhead if lens.is_top_down() => (Face::Top, OVERHEAD_Z),
            TileDepth::Overhead => (Face::Top, OVERHEAD_Z.max(-at.y)),
            // From above, what reaches into the cells behind hides the figures there.
            _ if lens.is_top_down() => {
                (Face::Top, if at.y < -half { OVERHEAD_Z } else { Texel::FOOT_Z })
            }
            TileDepth::Card => (Face::Top, (-at.y - CARD_SETBACK).max(Texel::FOOT_Z)),
            TileDepth::Box | TileDepth::Extruded => {
                let face = if at.x > 0.0 { Face::Right } else { Face::Left };
                (face, ((half - at.x.abs() / 2.0).max(0.0) - at.y).max(Texel::FOOT_Z))
            }
        }
    }

    fn texel(self, colour: Rgba, face: Face, z: f32) -> Option<Texel> {
        let colour: Rgba = std::array::from_fn(|part| {
            ((u16::from(colour[part]) * u16::from(self.colour[part]) + 127) / 255) as u8
        });
        let class = if z <= Texel::COVER_Z { Class::Ground } else { Class::Scenery };
        let flags = Texel::UNOUTLINED | Texel::UNSHADED;
        (colour[3] > 0).then(|| Texel::pictured(colour, class, face, flags, z))
    }
}

struct TileSampler<'a> {
    sprite: TileSprite,
    picture: TilePicture<'a>,
    size: Vec2,
    /// From the sprite's pixels to the picture's.
    to_source: Affine2,
}

impl TileSampler<'_> {
    fn pixel(&self, at: Vec2) -> Rgba {
        let TilePicture { bitmap, frame, clear } = self.picture;
        let at = Vec2::select(BVec2::from(self.sprite.repeats), at.rem_euclid(self.size), at);
        if !(at.cmpge(Vec2::ZERO) & at.cmplt(self.size)).all() {
            return [0; 4];
        }
        let pixel @ [red, green, blue, _] =
            bitmap.pixel(frame.x + at.x as u32, frame.y + at.y as u32);
        if clear == Some(Colour::from_rgb([red, green, blue])) { [0; 4] } else { pixel }
    }

    /// At 1:1 it is the very pixel.
    fn colour(&self, pixel: Vec2) -> Option<Rgba> {
        let (at, axes) = (self.to_source.transform_point2(pixel), self.to_source.matrix2);
        let span = Vec2::new(axes.x_axis.length(), axes.y_axis.length());
        let mut mean = ColourMean::default();
        if self.sprite.smooth && span.max_element() < 3.0 {
            let (corner, last) = ((at - 0.5).floor(), self.size - 1.0);
            let share = at - 0.5 - corner;
            for step in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let weight =
                    Vec2::select(step.cmpeq(Vec2::ZERO), 1.0 - share, share).element_product();
                mean.add(self.pixel((corner + step).clamp(Vec2::ZERO, last)), weight);
            }
            return mean
                .colour(false)
                .filter(|_| (at.cmpge(Vec2::ZERO) & at.cmplt(self.size)).all());
        }
        if span.max_element() < 1.2 {
            return Some(self.pixel(at)).filter(|it| it[3] > 0);
        }
        let counts = (span - 0.01).ceil().clamp(Vec2::ONE, Vec2::splat(MAX_SAMPLES));
        for one in Bounds::sized(counts.as_ivec2()).pixels() {
            let within = (one.as_vec2() + 0.5) / counts - 0.5;
            mean.add(self.pixel(at + axes * within), counts.element_product().recip());
        }
        mean.colour(matches!(self.sprite.depth, TileDepth::Ground | TileDepth::Extruded))
    }
}
