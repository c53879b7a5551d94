//! Reads a light map pixel by pixel. Neighbours mostly lie between the same four texels, so those
//! are kept.

use glam::{IVec2, U8Vec4, Vec2, Vec4};

use super::{LightChunk, LightMap};
use crate::render::chunks::{CHUNK_SIDE, ChunkId};

pub(in crate::render) struct Sampler<'a> {
    map: &'a LightMap,
    texels_per_unit: f32,
    chunk: Option<(ChunkId, Option<&'a LightChunk>)>,
    /// The first of the four texels, and how far past it the place is.
    corner: Vec2,
    level: i32,
    within: Vec2,
    colours: [Vec4; 4],
    sources: [Vec4; 4],
}

impl<'a> Sampler<'a> {
    pub fn new(map: &'a LightMap) -> Self {
        let (colours, sources) = Default::default();
        let (corner, within, texels_per_unit) = (Vec2::NAN, Vec2::ZERO, map.texels_per_unit());
        Self { map, texels_per_unit, chunk: None, corner, level: 0, within, colours, sources }
    }

    /// Moves to `at`, in units, on the storey on `level`.
    #[inline]
    pub fn go_to(&mut self, at: Vec2, level: i32) {
        let at = at * self.texels_per_unit - 0.5;
        self.within = at - self.corner;
        if !(self.within.cmpge(Vec2::ZERO) & self.within.cmplt(Vec2::ONE)).all()
            || level != self.level
        {
            self.level = level;
            // `floor` is a call into the C library on most targets.
            let whole = at.as_ivec2();
            let corner = whole - IVec2::from(whole.as_vec2().cmpgt(at));
            self.load(corner);
            self.within = at - self.corner;
        }
    }

    /// The sum of the lights here, and how open the ground is, from 0 to 1.
    #[inline]
    pub fn colour(&self) -> Vec4 {
        self.blend(&self.colours)
    }

    /// Where the light here comes from, from 0 to 1.
    #[inline]
    pub fn source(&self) -> Vec4 {
        self.blend(&self.sources)
    }

    #[inline]
    fn blend(&self, &[a, b, c, d]: &[Vec4; 4]) -> Vec4 {
        let (north, south) = (a + (b - a) * self.within.x, c + (d - c) * self.within.x);
        (north + (south - north) * self.within.y) * (1.0 / 255.0)
    }

    fn load(&mut self, corner: IVec2) {
        let (map, side) = (self.map, CHUNK_SIDE * self.map.density);
        self.corner = corner.as_vec2();
        for (nth, step) in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter().enumerate() {
            let texel = corner + step;
            // The side is a power of two.
            let (id, texel) = (
                ChunkId { at: texel >> side.trailing_zeros(), level: self.level },
                texel & (side - 1),
            );
            let chunk = match self.chunk {
                Some((known, chunk)) if known == id => chunk,
                _ => self.chunk.insert((id, map.chunks.get(&id).map(|chunk| &**chunk))).1,
            };
            let index = (texel.y * side + texel.x) as usize;
            let (here, from) = chunk.map_or(([0, 0, 0, 255], [128; 4]), |chunk| {
                (chunk.colours[index], chunk.sources[index])
            });
            self.colours[nth] = U8Vec4::from(here).as_vec4();
            self.sources[nth] = U8Vec4::from(from).as_vec4();
        }
    }
}
