//! The CPU back end: solids with a depth test, light, what is partly clear, decals, and one scaling to the viewport.

use glam::{IVec2, Mat2, U8Vec4, Vec2, Vec4};
use rayon::prelude::*;

use super::art::{Face, Texel};
use super::light::Sampler;
use super::projection::Bounds;
use super::scene::{Blend, Content, FIGURE, Quad, SpriteLayers, StoreySlots, is_tile};
use super::shading::BACKDROP;
use super::{Picture, Scene};

/// How many rows one thread draws at a time.
const STRIP: i32 = 32;

impl Scene<'_> {
    /// Draws the scene on the CPU.
    pub fn to_picture(&self) -> Picture {
        match &self.content {
            Content::Sprites(world) => self.scaled(&world.draw(), world.canvas.size),
            Content::Overview(overview) => self.scaled(overview.pixels(), overview.size()),
        }
    }

    /// Scales `source` to the viewport. Enlarged pixels stay square, and blend only at their edges.
    fn scaled(&self, source: &[[u8; 4]], size: IVec2) -> Picture {
        let backdrop = if self.transparent { Vec4::ZERO } else { BACKDROP.extend(1.0) * 255.0 };
        let texel = |at: IVec2| match at.as_uvec2().cmplt(size.as_uvec2()).all() {
            true => premultiplied(source[(at.y * size.x + at.x) as usize]),
            false => Vec4::ZERO,
        };
        let (sharpness, shift) = (self.sharpness(), self.sampling.translation.as_ivec2());
        let is_copy = self.sampling.matrix2 == Mat2::IDENTITY
            && shift.as_vec2() == self.sampling.translation
            && shift.min_element() >= 0
            && (shift + self.size.as_ivec2()).cmple(size).all();
        let mut pixels = vec![[0; 4]; self.size.element_product() as usize];
        pixels.par_chunks_mut(self.size.x as usize).enumerate().for_each(|(y, row)| {
            if is_copy {
                let same =
                    &source[((y as i32 + shift.y) * size.x + shift.x) as usize..][..row.len()];
                if self.transparent || same.iter().all(|pixel| pixel[3] == u8::MAX) {
                    return row.copy_from_slice(same);
                }
            }
            for (x, pixel) in row.iter_mut().enumerate() {
                let at = self.sampling.transform_point2(Vec2::new(x as f32, y as f32) + 0.5) - 0.5;
                let corner = at.as_ivec2() - IVec2::from(at.as_ivec2().as_vec2().cmpgt(at));
                let share =
                    ((at - corner.as_vec2() - 0.5) * sharpness + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
                let across = |start: IVec2| texel(start).lerp(texel(start + IVec2::X), share.x);
                let colour = across(corner).lerp(across(corner + IVec2::Y), share.y);
                *pixel = straight(colour + backdrop * (1.0 - colour.w / 255.0));
            }
        });
        Picture { size: self.size, pixels }
    }
}

impl SpriteLayers<'_> {
    /// The lit canvas. Its alpha is straight, so that a faint pixel keeps its exact colour.
    fn draw(&self) -> Vec<[u8; 4]> {
        let size = self.canvas.size;
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        pixels.par_chunks_mut((size.x * STRIP) as usize).enumerate().for_each(|(strip, pixels)| {
            let top = strip as i32 * STRIP;
            let bottom = size.y.min(top + STRIP);
            let rows = Bounds { min: IVec2::new(0, top), max: size.with_y(bottom) };
            self.draw_strip(rows, pixels);
        });
        pixels
    }

    fn draw_strip(&self, rows: Bounds, pixels: &mut [[u8; 4]]) {
        // One more pixel on every side, for outlines.
        let padded = rows.grown(1);
        let index =
            |at: IVec2| ((at.y - padded.min.y) * padded.size().x + at.x - padded.min.x) as usize;
        let blank = Texel { height: i16::MIN, ..Texel::default() };
        let mut frame = vec![blank; padded.size().element_product() as usize];
        for (quad, is_tested) in
            self.tiles.iter().map(|it| (it, false)).chain(self.solids.iter().map(|it| (it, true)))
        {
            self.each_texel(quad, padded, |at, texel| {
                let (old, height) =
                    (&mut frame[index(at)], texel.height.saturating_add(quad.height));
                if (height >= old.height || !is_tested) && texel.alpha() == u8::MAX {
                    let rgb = tinted(texel.rgb, quad.tint);
                    *old = Texel { rgb, height, tag: quad.tag, ..texel };
                }
            });
        }

        let (mut light, width) = (Sampler::new(&self.light), padded.size().x as usize);
        for (y, row) in (rows.min.y..).zip(pixels.chunks_mut(rows.size().x as usize)) {
            let first = index(IVec2::new(padded.min.x, y));
            let [above, level, below] =
                [first - width, first, first + width].map(|start| &frame[start..][..width]);
            for (x, pixel) in row.iter_mut().enumerate() {
                let around = [&level[x], &level[x + 2], &above[x + 1], &below[x + 1]];
                let at = IVec2::new(rows.min.x + x as i32, y);
                *pixel = straight(self.shade(at, level[x + 1], around, &mut light) * 255.0);
            }
        }

        let place = |at: IVec2| ((at.y - rows.min.y) * rows.size().x + at.x) as usize;
        for quad in &self.blended {
            self.each_texel(quad, rows, |at, texel| {
                let height = texel.height.saturating_add(quad.height);
                let under = frame[index(at)];
                let shows = if is_tile(quad.tag) && is_tile(under.tag) {
                    quad.tag >= under.tag
                } else {
                    height >= under.height
                };
                if texel.alpha() < u8::MAX && shows {
                    let lit =
                        Texel { rgb: tinted(texel.rgb, quad.tint), height, tag: quad.tag, ..texel };
                    let colour = self.shade_blended(at, lit, &mut light) * f32::from(texel.alpha());
                    let under = premultiplied(pixels[place(at)]) * (1.0 - colour.w / 255.0);
                    pixels[place(at)] = straight(under + colour);
                }
            });
        }

        for quad in &self.decals {
            let tint = U8Vec4::from(quad.tint).as_vec4() / 255.0;
            self.each_texel(quad, rows, |at, texel| {
                let opacity = tint.w * showing(quad, texel, frame[index(at)], self.slots);
                let covers = if Blend::Glow.is_of(quad.tag) { 0.0 } else { opacity };
                let colour = glam::U8Vec3::from(texel.rgb).as_vec3() * tint.truncate() * opacity;
                let under = premultiplied(pixels[place(at)]) * (1.0 - covers);
                pixels[place(at)] = straight(under + colour.extend(covers * 255.0));
            });
        }
    }

    /// Visits the drawn pixels of `clip` where `quad` shows something.
    fn each_texel(&self, quad: &Quad, clip: Bounds, mut visit: impl FnMut(IVec2, Texel)) {
        let (sprite, canvas) = (&self.sprites[quad.sprite.index()], self.canvas);
        let bounds = sprite.bounds.shifted(quad.at);
        let drawn = canvas.within(bounds);
        let (min, max) = (drawn.min.max(clip.min), drawn.max.min(clip.max));
        for y in min.y..max.y {
            let start = canvas.origin + IVec2::new(min.x, y) * canvas.stride - bounds.min;
            let row = sprite.texels.iter().skip((start.y * bounds.size().x + start.x) as usize);
            for (x, texel) in (min.x..max.x).zip(row.step_by(canvas.stride as usize)) {
                if !texel.is_empty() {
                    visit(IVec2::new(x, y), *texel);
                }
            }
        }
    }
}

fn tinted(rgb: [u8; 3], tint: [u8; 4]) -> [u8; 3] {
    let share = u32::from(tint[3]);
    if share == 0 {
        return rgb;
    }
    std::array::from_fn(|part| {
        ((u32::from(rgb[part]) * (255 - share) + u32::from(tint[part]) * share) / 255) as u8
    })
}

/// How much of a decal's `texel` shows, with the world's nearest texel at its pixel.
fn showing(quad: &Quad, texel: Texel, world: Texel, slots: StoreySlots) -> f32 {
    let is = |blend: Blend| blend.is_of(quad.tag);
    const UNIT: i32 = Texel::STEPS_PER_UNIT as i32;
    let in_front = i32::from(world.height) - i32::from(quad.height);
    let opacity = f32::from(texel.material) / 255.0;
    // A glow may reach a little way up the wall above its own.
    let is_under_storey = || {
        slots.of_tag(world.tag) > slots.of_tag(quad.tag)
            && in_front > 2 * UNIT
            && (world.face() == Face::Top || in_front > 64 * UNIT)
    };
    match () {
        () if is(Blend::Behind) => {
            let is_hidden = in_front - i32::from(texel.height) > 2 * UNIT;
            f32::from(is_hidden && texel.is_body() && world.tag & FIGURE != FIGURE)
        }
        () if is(Blend::Shadow) && !(-2 * UNIT..3 * UNIT / 4).contains(&in_front) => 0.0,
        () if is(Blend::Ground) && in_front > 2 * UNIT => 0.3 * opacity,
        () if is(Blend::Over) && is_under_storey() => 0.3 * opacity,
        () if is(Blend::Glow) && is_under_storey() => 0.0,
        () => opacity,
    }
}

#[inline]
fn premultiplied(pixel: [u8; 4]) -> Vec4 {
    let colour = U8Vec4::from(pixel).as_vec4();
    if pixel[3] == u8::MAX { colour } else { colour.with_w(255.0) * (colour.w / 255.0) }
}

/// The pixel of a colour that is multiplied by its alpha.
#[inline]
fn straight(colour: Vec4) -> [u8; 4] {
    match colour.w {
        254.5.. => bytes(colour),
        ..0.5 => [0; 4],
        alpha => bytes((colour * (255.0 / alpha)).with_w(alpha)),
    }
}

/// The nearest bytes. A float of 2²³ has no fraction, so adding it rounds all four at once.
#[inline]
fn bytes(colour: Vec4) -> [u8; 4] {
    let rounded = colour.clamp(Vec4::ZERO, Vec4::splat(255.0)) + 8_388_608.0;
    rounded.to_array().map(|channel| channel.to_bits() as u8)
}
