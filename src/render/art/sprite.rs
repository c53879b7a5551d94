//! A baked picture. The shaders of `gpu` read the same bit layout.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Mat2, Vec2, Vec3};

use crate::catalog::art::Class;
use crate::render::projection::{Bounds, rounded};

/// The way a pixel faces, in view space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Top,
    /// To the south.
    Left,
    /// To the east.
    Right,
    /// It gives its own light.
    Glowing,
}

impl Face {
    /// How much an upright face with this normal is shaded like a right one: 0 for a left one.
    pub fn rightness(normal: Vec2) -> f32 {
        0.5 + 0.5 * (normal.x - normal.y)
    }
}

/// One pixel of a sprite, or of the frame before it is lit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Texel {
    pub rgb: [u8; 3],
    /// The class, the face four bits up, and the flags below; or a decal's opacity. Nothing is there
    /// if it is 0.
    pub material: u8,
    /// In [steps](Self::STEPS_PER_UNIT): above the foot in a sprite, and above unraised ground in a frame.
    pub height: i16,
    /// In a frame, tells one thing's pixels from another's. In a sprite, it is 255 less its alpha.
    pub tag: u16,
}

impl Texel {
    /// A height is whole quarters of a unit. The steps between them put flat pictures in order.
    pub const STEPS_PER_UNIT: f32 = 32.0;
    /// No outline is drawn round it.
    pub const UNOUTLINED: u8 = 1 << 3;
    /// It has its own colour in even light, and takes other light with no bands and no shade.
    pub const UNSHADED: u8 = 1 << 6;
    /// Its upright face is turned a third of the way to the other one.
    pub const OBLIQUE: u8 = 1 << 7;

    /// The height of a picture that lies on the ground, in units.
    pub const COVER_Z: f32 = 0.5;
    /// The least height of one that stands, which is above all that lies flat.
    pub const FOOT_Z: f32 = 0.75;
    /// No pixel of one is higher, so that none overflows on raised ground.
    const MAX_Z: f32 = 600.0;

    /// A pixel of the user's picture, which keeps its colour and its alpha.
    pub fn pictured(
        [rgb @ .., alpha]: [u8; 4],
        class: Class,
        face: Face,
        flags: u8,
        z: f32,
    ) -> Self {
        let (material, height) =
            (class as u8 | (face as u8) << 4 | flags, Self::steps(z.min(Self::MAX_Z)));
        Self { rgb, material, height, tag: (u8::MAX - alpha).into() }
    }

    pub fn solid(rgb: Vec3, class: Class, face: Face, height: f32) -> Self {
        Self::with_material(rgb, class as u8 | (face as u8) << 4, height)
    }

    /// This texel on an upright face with this normal in view space.
    pub fn facing(self, normal: Vec2) -> Self {
        let rightness = Face::rightness(normal);
        // A wall that faces the viewer squarely must not waver between the two.
        let face = if rightness > 0.53 { Face::Right } else { Face::Left };
        let oblique = if (0.15..0.85).contains(&rightness) { Self::OBLIQUE } else { 0 };
        Self { material: self.material & !(3 << 4) | (face as u8) << 4 | oblique, ..self }
    }

    pub fn decal(rgb: Vec3, opacity: f32, height: f32) -> Self {
        Self::with_material(rgb, (opacity * 255.0 + 0.5) as u8, height)
    }

    fn with_material(rgb: Vec3, material: u8, height: f32) -> Self {
        let rgb = (rgb + 0.5).as_u8vec3().into();
        Self { rgb, material, height: Self::steps(height), tag: 0 }
    }

    pub fn steps(height: f32) -> i16 {
        (rounded(height * 4.0) * (Self::STEPS_PER_UNIT / 4.0)) as i16
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.material == 0
    }

    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.material & flag != 0
    }

    /// Of a sprite's texel.
    #[inline]
    pub fn alpha(self) -> u8 {
        u8::MAX - self.tag as u8
    }

    /// Whether a sprite's texel is more there than not, unlike a soft shadow.
    pub fn is_body(self) -> bool {
        !self.is_empty() && self.alpha() >= 128
    }

    #[inline]
    pub fn class(self) -> Class {
        use Class::*;
        [Empty, Ground, Wall, Scenery, Prop, Figure, Water, Empty][usize::from(self.material & 7)]
    }

    #[inline]
    pub fn face(self) -> Face {
        [Face::Top, Face::Left, Face::Right, Face::Glowing][usize::from(self.material >> 4 & 3)]
    }

    pub fn is_floor(self) -> bool {
        matches!(self.class(), Class::Ground | Class::Water) && self.face() == Face::Top
    }

    /// The height in units.
    #[inline]
    pub fn z(self) -> f32 {
        f32::from(self.height) / Self::STEPS_PER_UNIT
    }
}

/// Texels, row by row, in a rectangle about the sprite's origin.
#[derive(Clone, Debug, Default)]
pub struct BakedSprite {
    pub bounds: Bounds,
    pub texels: Vec<Texel>,
    /// Whether any is partly clear.
    pub blends: bool,
}

impl BakedSprite {
    /// Asks `paint` about the middle of each pixel in `bounds`, and keeps what isn't empty.
    pub fn paint(bounds: Bounds, mut paint: impl FnMut(Vec2) -> Option<Texel>) -> Self {
        let mut texels =
            Vec::with_capacity(bounds.size().max(IVec2::ZERO).element_product() as usize);
        for y in bounds.min.y..bounds.max.y {
            let row = (bounds.min.x..bounds.max.x).map(|x| IVec2::new(x, y).as_vec2() + 0.5);
            texels.extend(row.map(|at| paint(at).unwrap_or_default()));
        }
        Self::trimmed(bounds, texels)
    }

    /// The smallest sprite that has all that isn't empty of `texels`, which fill `whole`.
    pub(super) fn trimmed(whole: Bounds, texels: Vec<Texel>) -> Self {
        let rows = || texels.chunks(whole.size().x.max(1) as usize).zip(whole.min.y..);
        let ends = rows().flat_map(|(row, y)| {
            let is_shown = |texel: &Texel| !texel.is_empty();
            let ends = [row.iter().position(is_shown), row.iter().rposition(is_shown)];
            ends.into_iter().flatten().map(move |x| IVec2::new(whole.min.x + x as i32, y))
        });
        let bounds = Bounds::around(ends).unwrap_or_default();
        let blends = texels.iter().any(|texel| texel.tag != 0);
        if bounds == whole {
            return Self { bounds, texels, blends };
        }
        let mut kept = Vec::with_capacity(bounds.size().element_product() as usize);
        for (row, _) in rows().filter(|(_, y)| (bounds.min.y..bounds.max.y).contains(y)) {
            kept.extend(&row[(bounds.min.x - whole.min.x) as usize..][..bounds.size().x as usize]);
        }
        Self { bounds, texels: kept, blends }
    }

    /// This sprite at `scale` times its size, with square pixels.
    pub fn scaled(self, scale: f32) -> Self {
        if scale == 1.0 {
            return self;
        }
        let (min, max) = (self.bounds.min.as_vec2() * scale, self.bounds.max.as_vec2() * scale);
        let bounds = Bounds { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() };
        Self::paint(bounds, |pixel| self.texel((pixel / scale).floor().as_ivec2()))
    }

    /// This sprite with `matrix` applied about its origin, and `alpha` as its greatest opacity.
    pub fn transformed(&self, matrix: Mat2, alpha: u8) -> Self {
        let (min, max) =
            (self.bounds.min.as_vec2().extend(0.0), self.bounds.max.as_vec2().extend(0.0));
        let (inverse, taller) = (matrix.inverse(), matrix.y_axis.length());
        Self::paint(Bounds::of_box(min, max, |at| matrix * at.truncate()), |pixel| {
            let texel =
                self.texel((inverse * pixel).floor().as_ivec2()).filter(|it| !it.is_empty())?;
            let alpha = u16::from(texel.alpha()) * u16::from(alpha) / 255;
            let height = if taller == 1.0 {
                texel.height
            } else {
                Texel::steps((texel.z() * taller).clamp(-Texel::MAX_Z, Texel::MAX_Z))
            };
            (alpha > 0).then_some(Texel { tag: 255 - alpha, height, ..texel })
        })
    }

    /// The texel at `at`, counted from the origin.
    #[inline]
    pub fn texel(&self, at: IVec2) -> Option<Texel> {
        let (at, size) = (at - self.bounds.min, self.bounds.size());
        let is_inside = at.as_uvec2().cmplt(size.as_uvec2()).all();
        is_inside.then(|| self.texels[(at.y * size.x + at.x) as usize])
    }

    /// The mean colour of what it shows.
    pub fn mean_colour(&self) -> Option<Vec3> {
        let shown = || self.texels.iter().filter(|texel| texel.is_body());
        let sum: Vec3 = shown().map(|texel| glam::U8Vec3::from(texel.rgb).as_vec3()).sum();
        Some(sum / shown().count() as f32).filter(|mean| mean.is_finite())
    }
}
