//! Sprites for far views, with one texel for each square of a baked sprite's.

use glam::{IVec2, U8Vec3, U16Vec2, UVec3};

use super::{BakedSprite, Face, Texel};
use crate::render::projection::Bounds;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reduction {
    /// The side of a square.
    pub stride: u16,
    /// Where in its square the sprite's origin is.
    pub phase: U16Vec2,
    pub filter: Filter,
}

/// What a square becomes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Its first texel.
    Nearest,
    /// One of its texels, in the mean colour of them all. It is there if the first is, so that
    /// sprites that met still meet, or if most of them are.
    Solid,
    /// Its mean colour and opacity.
    Decal,
}

impl BakedSprite {
    pub fn reduced(&self, Reduction { stride, phase, filter }: Reduction) -> Self {
        let (stride, phase) = (IVec2::splat(stride.into()), phase.as_ivec2());
        let squares = self.bounds.shifted(phase).squares(stride);
        let mut texels = Vec::with_capacity(squares.size().element_product() as usize);
        squares.pixels().for_each(|square| {
            let first = square * stride - phase;
            let all = Bounds::sized(stride).shifted(first);
            let nearest = self.texel(first).filter(|it| !it.is_empty());
            let texel = match filter {
                Filter::Nearest => nearest,
                Filter::Solid => self.solid_mean(all, nearest),
                Filter::Decal => self.decal_mean(all),
            };
            texels.push(texel.unwrap_or_default());
        });
        Self::trimmed(squares, texels)
    }

    fn shown_in(&self, square: Bounds) -> impl Iterator<Item = Texel> {
        square.pixels().filter_map(|at| self.texel(at)).filter(|it| !it.is_empty())
    }

    fn solid_mean(&self, square: Bounds, nearest: Option<Texel>) -> Option<Texel> {
        let is_mostly_filled =
            || 2 * self.shown_in(square).count() > square.size().element_product() as usize;
        let kept =
            nearest.or_else(|| self.shown_in(square).next().filter(|_| is_mostly_filled()))?;
        // What glows takes no light, so its colours don't mix with the others.
        let glows = |texel: &Texel| texel.face() == Face::Glowing;
        let alike = self.shown_in(square).filter(|it| glows(it) == glows(&kept));
        Some(Texel { rgb: weighted_mean(alike, Texel::alpha)?.0, ..kept })
    }

    fn decal_mean(&self, square: Bounds) -> Option<Texel> {
        let (rgb, opacity) = weighted_mean(self.shown_in(square), |it| it.material)?;
        let material = (opacity / square.size().element_product() as u32) as u8;
        Some(Texel { rgb, material, ..self.shown_in(square).next()? })
    }
}

/// The mean colour of `texels`, and the sum of their weights, unless that is 0.
fn weighted_mean(
    texels: impl Iterator<Item = Texel>,
    weight: impl Fn(Texel) -> u8,
) -> Option<([u8; 3], u32)> {
    let (sum, total) = texels.fold((UVec3::ZERO, 0), |(sum, total), texel| {
        let weight = u32::from(weight(texel));
        (sum + U8Vec3::from(texel.rgb).as_uvec3() * weight, total + weight)
    });
    (total > 0).then(|| (((sum + total / 2) / total).as_u8vec3().into(), total))
}
