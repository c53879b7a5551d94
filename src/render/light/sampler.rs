//! Reads a light map pixel by pixel. Neighbours mostly lie between the same four texels, so those
//! are kept.

use glam::{IVec2, U8Vec4, Vec2, Vec4};

use super::{LightMap, LightTexel};
use crate::render::chunks::{CHUNK_SIDE, ChunkId};
use crate::render::projection::floored;

/// What is where the map has no chunk.
const DARK: LightTexel = LightTexel { colour: [0, 0, 0, 255], source: [128; 4] };

pub(in crate::render) struct LightSampler<'a> {
    map: &'a LightMap,
    texels_per_unit: f32,
    chunk: Option<(ChunkId, &'a [LightTexel])>,
    /// The first of the four texels.
    corner: Vec2,
    level: i32,
    colour: Bilinear,
    source: Bilinear,
}

/// The values between four texels.
#[derive(Default)]
struct Bilinear {
    first: Vec4,
    eastwards: Vec4,
    southwards: Vec4,
    twist: Vec4,
}

impl Bilinear {
    #[inline]
    fn new(corners: [[u8; 4]; 4]) -> Self {
        let corner = |nth: usize| U8Vec4::from(corners[nth]).as_vec4() * (1.0 / 255.0);
        let (first, east, south) = (corner(0), corner(1), corner(2));
        let (eastwards, southwards) = (east - first, south - first);
        Self { first, eastwards, southwards, twist: corner(3) - south - eastwards }
    }

    #[inline]
    fn at(&self, Vec2 { x, y }: Vec2) -> Vec4 {
        self.first + self.eastwards * x + (self.southwards + self.twist * x) * y
    }
}

impl<'a> LightSampler<'a> {
    pub fn new(map: &'a LightMap) -> Self {
        let ((colour, source), texels_per_unit) = (Default::default(), map.texels_per_unit());
        Self { map, texels_per_unit, chunk: None, corner: Vec2::NAN, level: 0, colour, source }
    }

    /// The colours and the sources of [`LightTexel`], from 0 to 1, at four places: their x and
    /// their y in units, and the levels of their storeys.
    #[inline]
    pub fn sample(&mut self, [x, y]: [Vec4; 2], levels: [i32; 4]) -> [[Vec4; 4]; 2] {
        let (x, y) = (x * self.texels_per_unit - 0.5, y * self.texels_per_unit - 0.5);
        let [mut colours, mut sources] = [[Vec4::ZERO; 4]; 2];
        for lane in 0..4 {
            let (at, level) = (Vec2::new(x[lane], y[lane]), levels[lane]);
            // A float that is negative or no number has more in its bits than 1 has.
            let past = at - self.corner;
            if past.x.to_bits().max(past.y.to_bits()) >= 1f32.to_bits() || level != self.level {
                self.load(floored(at), level);
            }
            let within = at - self.corner;
            (colours[lane], sources[lane]) = (self.colour.at(within), self.source.at(within));
        }
        [colours, sources]
    }

    fn load(&mut self, corner: IVec2, level: i32) {
        (self.corner, self.level) = (corner.as_vec2(), level);
        let side = CHUNK_SIDE * self.map.density;
        let [a, b, c, d] = match (self.rest_of_chunk(corner), (corner & (side - 1)).max_element()) {
            (rest @ [first, east, ..], farthest) if farthest < side - 1 => {
                [*first, *east, rest[side as usize], rest[side as usize + 1]]
            }
            _ => [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
                .map(|step| *self.rest_of_chunk(corner + step).first().unwrap_or(&DARK)),
        };
        self.colour = Bilinear::new([a.colour, b.colour, c.colour, d.colour]);
        self.source = Bilinear::new([a.source, b.source, c.source, d.source]);
    }

    /// The texels of a chunk from `texel` on, or none if the map lacks that chunk.
    #[inline]
    fn rest_of_chunk(&mut self, texel: IVec2) -> &'a [LightTexel] {
        // The side is a power of two.
        let (map, side) = (self.map, CHUNK_SIDE * self.map.density);
        let id = ChunkId { at: texel >> side.trailing_zeros(), level: self.level };
        let texels = match self.chunk {
            Some((known, texels)) if known == id => texels,
            _ => self.chunk.insert((id, map.chunks.get(&id).map_or(&[], |it| it))).1,
        };
        let within = texel & (side - 1);
        texels.get((within.y * side + within.x) as usize..).unwrap_or_default()
    }
}
