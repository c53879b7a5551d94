//! One frame, ready for a back end: lists of sprites, and what lighting them needs.

use glam::{Affine2, IVec2, UVec2, Vec2};

use super::Stage;
use super::art::{BakedSprite, CacheId, SpriteCache, SpriteId};
use super::camera::{Framing, area_bounds};
use super::chunks::ChunkId;
use super::compose::MAX_HEIGHT;
use super::light::{Fog, LightMap};
use super::overview::Overview;
use super::projection::{Bounds, CELL, Projection};
use super::shading::Shading;

/// The most pixels that a back end draws either way before scaling.
/// Many phones have no texture over 4096 pixels, and the canvas has a margin.
const MAX_CANVAS_SIDE: f64 = if cfg!(target_family = "wasm") { 4080.0 } else { 4096.0 };

/// One frame, ready to be drawn by [`Scene::to_picture`] or on the GPU.
pub struct Scene<'a> {
    /// The viewport's size.
    pub(crate) size: UVec2,
    /// From a position in the viewport to one in the picture that `content` makes.
    pub(crate) sampling: Affine2,
    pub(crate) transparent: bool,
    pub(crate) content: Content<'a>,
}

impl Scene<'_> {
    /// How many times an enlarged pixel is wider than its blended edge.
    pub(crate) fn sharpness(&self) -> f32 {
        (1.0 / self.sampling.matrix2.x_axis.length()).max(1.0)
    }
}

pub(crate) enum Content<'a> {
    Sprites(Box<SpriteLayers<'a>>),
    /// From too far away for sprites: a colour for each cell.
    Overview(&'a Overview),
}

/// The world as sprites, with what lighting them needs.
pub(crate) struct SpriteLayers<'a> {
    /// The pixels to draw, where the quads' places are counted.
    pub bounds: Bounds,
    pub sprites: &'a [BakedSprite],
    /// Changes when `sprites` is another list, and not just a longer one.
    pub cache_id: CacheId,
    pub quads: QuadLists,
    pub(super) projection: Projection,
    pub(super) stride: i32,
    pub slots: StoreySlots,
    pub shading: Shading,
    pub light: LightMap,
    pub fog: Option<Fog>,
}

impl<'a> SpriteLayers<'a> {
    /// With no lights and no fog.
    pub(super) fn new(
        stage: &Stage,
        projection: Projection,
        canvas: Canvas,
        slots: StoreySlots,
        quads: QuadLists,
        art: &'a SpriteCache,
    ) -> Self {
        Self {
            bounds: Bounds::sized(canvas.size).shifted(canvas.origin / canvas.stride),
            sprites: art.sprites(),
            cache_id: art.id,
            quads,
            projection,
            stride: canvas.stride,
            slots,
            shading: Shading::new(stage, projection, canvas, slots),
            light: LightMap { density: 1, ..LightMap::default() },
            fog: None,
        }
    }

    /// The pixels that may take their light from the chunk `id`.
    pub fn lit_by(&self, id: ChunkId) -> Bounds {
        area_bounds(self.projection, id.area().grown(1), MAX_HEIGHT)
            .squares(IVec2::splat(self.stride))
    }

    /// The rectangle of `quad`, counted from the first pixel that is drawn.
    pub fn covered_by(&self, quad: &Quad) -> Bounds {
        self.sprites[quad.sprite.index()].bounds.shifted(quad.at - self.bounds.min)
    }
}

/// The lists of a frame, in the order of drawing.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Pass {
    Tile,
    Solid,
    Blended,
    Decal,
}

impl Pass {
    /// Whether it is drawn before the light.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Tile | Self::Solid)
    }
}

pub(crate) struct QuadLists {
    /// Each covers those before it, and leaves its height for the rest to be tested against.
    pub tiles: Vec<Quad>,
    /// They are drawn with a depth test.
    pub solids: Vec<Quad>,
    /// Those of both that have partly clear texels, from back to front.
    pub blended: Vec<Quad>,
    pub decals: Vec<Quad>,
}

impl QuadLists {
    pub fn by_pass(&self) -> [(Pass, &[Quad]); 4] {
        [
            (Pass::Tile, &self.tiles),
            (Pass::Solid, &self.solids),
            (Pass::Blended, &self.blended),
            (Pass::Decal, &self.decals),
        ]
    }
}

/// The canvas pixels that are drawn: every `stride`th one, from `origin`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Canvas {
    pub origin: IVec2,
    pub size: IVec2,
    pub stride: i32,
    /// Whether its sprites were smoothed to half their size, in place of scaling the whole to that.
    pub is_halved: bool,
}

impl Canvas {
    /// Enough to cover `framing`, with at most two pixels each way to one of the picture's.
    pub fn covering(framing: &Framing, limited: bool) -> Self {
        let extent = framing.size.as_dvec2() / framing.zoom;
        let mut stride = 1;
        while framing.zoom * f64::from(stride) < 0.5
            || (limited && extent.max_element() / f64::from(stride) > MAX_CANVAS_SIDE)
        {
            stride *= 2;
        }
        Self::with_stride(framing, stride)
    }

    pub fn with_stride(framing: &Framing, stride: i32) -> Self {
        let extent = framing.size.as_dvec2() / framing.zoom;
        // Outlines and scaling both look at the next pixel.
        let min = (framing.origin / f64::from(stride)).floor().as_ivec2() - 2;
        let max = ((framing.origin + extent) / f64::from(stride)).ceil().as_ivec2() + 2;
        Self { origin: min * stride, size: max - min, stride, is_halved: false }
    }

    /// This canvas at the picture's own size, if it is just twice that.
    pub fn halved(self, framing: &Framing) -> Option<Self> {
        (framing.zoom * f64::from(self.stride) == 0.5)
            .then(|| Self { is_halved: true, ..Self::with_stride(framing, 2 * self.stride) })
    }

    /// The stride before any halving, which decides how much detail shows.
    pub fn detail_stride(self) -> i32 {
        self.stride >> i32::from(self.is_halved)
    }

    pub fn bounds(self) -> Bounds {
        Bounds { min: self.origin, max: self.origin + self.size * self.stride }
    }

    pub fn sampling(self, framing: &Framing) -> Affine2 {
        let stride = f64::from(self.stride);
        let scale = Vec2::splat((1.0 / framing.zoom / stride) as f32);
        let shift = (framing.origin - self.origin.as_dvec2()) / stride;
        Affine2::from_scale_angle_translation(scale, 0.0, shift.as_vec2())
    }
}

impl Framing {
    /// From a position in the picture to one on the map, in cells.
    pub(super) fn to_cells(self) -> Affine2 {
        let ground = self.projection.ground_matrix() / CELL as f32;
        Affine2::from_mat2_translation(ground / self.zoom as f32, ground * self.origin.as_vec2())
    }
}

/// A sprite at a place.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Quad {
    pub sprite: SpriteId,
    /// Where its origin is on the canvas.
    pub at: IVec2,
    /// The height of its foot, as a texel counts it.
    pub height: i16,
    /// For a solid, its owner; for a tile, its place in their order, times 4; for a decal, its [`Blend`].
    /// Its high bits may hold its storey: see [`StoreySlots`].
    pub tag: u16,
    /// A solid is mixed with this colour by its alpha; a decal is multiplied by it.
    pub tint: [u8; 4],
}

/// The storeys in a frame, numbered from 0. With several, each tag has its storey's number in its six
/// high bits, by which a pixel finds its light and its fog. The default is level 0 alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StoreySlots {
    pub lowest: i32,
    pub highest: i32,
    /// What is kept of a tag's high bits: all of them, or none.
    pub mask: u16,
}

impl StoreySlots {
    const SHIFT: u32 = 10;
    const LAST: u16 = u16::MAX >> Self::SHIFT;

    pub fn new(lowest: i32, highest: i32) -> Self {
        Self { lowest, highest, mask: Self::LAST }
    }

    /// The bits of a tag that don't hold a storey.
    pub fn owner_mask(self) -> u16 {
        !(self.mask << Self::SHIFT)
    }

    #[inline]
    pub fn tagged(self, tag: u16, level: i8) -> u16 {
        let slot = (i32::from(level) - self.lowest) as u16 & self.mask;
        tag & self.owner_mask() | slot << Self::SHIFT
    }

    #[inline]
    pub fn of_tag(self, tag: u16) -> i32 {
        i32::from(tag >> Self::SHIFT & self.mask)
    }
}

/// The low bits of every figure's tag.
pub(crate) const FIGURE: u16 = 3;

/// Whether the solid part of a frame's pixel or a quad with this tag is a tile's.
pub(crate) fn is_tile(tag: u16) -> bool {
    tag != 0 && tag & FIGURE == 0
}

/// How a decal meets the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blend {
    /// Only on what is level with it.
    Shadow,
    /// Faint where the world is in front.
    Ground,
    /// Over everything, but faint under a higher storey.
    Over,
    /// Added to everything that a higher storey doesn't hide.
    Glow,
    /// A solid's sprite, only where something other than a figure hides it.
    Behind,
}

impl Blend {
    /// Whether it is that of the decal with this tag.
    #[inline]
    pub fn is_of(self, tag: u16) -> bool {
        tag & 7 == self as u16
    }
}
