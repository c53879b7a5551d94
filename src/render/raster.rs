//! The CPU back end: solids with a depth test, light, what is partly clear, and decals.

use glam::{IVec2, U8Vec3, U8Vec4, Vec4};
use rayon::prelude::*;

use super::art::{Face, Texel};
use super::lanes::LANES;
use super::picture::{premultiplied, straight};
use super::projection::Bounds;
use super::scene::{Blend, FIGURE, Pass, Quad, SpriteLayers, StoreySlots, is_tile};
use super::shader::{Materials, Shader};

/// The size of the bins that a picture is drawn in. One fits a processor's cache.
const BIN: IVec2 = IVec2::new(128, 32);
/// A bin's unlit frame has one more pixel on every side, for outlines.
const FRAME_WIDTH: usize = BIN.x as usize + 2;
const BLANK: Texel = Texel { rgb: [0; 3], material: 0, height: i16::MIN, tag: 0 };

impl SpriteLayers<'_> {
    /// A `window` of the lit canvas. Its alpha is straight, so that a faint pixel keeps its exact colour.
    pub(super) fn draw(&self, window: Bounds) -> Vec<[u8; 4]> {
        let (size, materials) = (window.size(), Materials::new(&self.shading));
        let counts = (size + BIN - 1) / BIN;
        let bins = self.binned(window, counts);
        let backdrop = straight(self.shading.backdrop() * 255.0);
        let mut pixels = vec![backdrop; size.element_product() as usize];
        let strips = pixels.par_chunks_mut((size.x * BIN.y) as usize);
        strips.zip(bins.par_chunks(counts.x as usize)).enumerate().for_each(
            |(y, (strip, bins))| {
                let (mut shader, mut frame) = (Shader::new(self, &materials), Vec::new());
                for (x, quads) in bins.iter().enumerate() {
                    if quads.is_empty() && !self.shading.has_grid() {
                        continue;
                    }
                    let min = window.min + IVec2::new(x as i32, y as i32) * BIN;
                    let bounds = Bounds { min, max: window.max.min(min + BIN) };
                    frame.clear();
                    frame.resize(FRAME_WIDTH * (bounds.size().y + 2) as usize, BLANK);
                    let (pixels, pitch) = (&mut strip[x * BIN.x as usize..], size.x as usize);
                    Bin { world: self, bounds, frame: &mut frame, pixels, pitch }
                        .draw(quads, &mut shader);
                }
            },
        );
        pixels
    }

    /// For each bin of `window`, row by row, the quads that show in it or outline it.
    fn binned(&self, window: Bounds, counts: IVec2) -> Vec<Vec<(Pass, &Quad)>> {
        let mut bins = vec![Vec::new(); counts.element_product() as usize];
        for (pass, quads) in self.quads.by_pass() {
            for quad in quads {
                let covered = self.covered_by(quad).grown(1).intersection(window);
                let Some(covered) = covered else { continue };
                for bin in covered.shifted(-window.min).squares(BIN).pixels() {
                    bins[(bin.y * counts.x + bin.x) as usize].push((pass, quad));
                }
            }
        }
        bins
    }

    /// Each row of `quad` within `clip`, and the pixel at which it starts.
    fn rows(&self, quad: &Quad, clip: Bounds) -> impl Iterator<Item = (IVec2, &[Texel])> {
        let (texels, whole) = (&self.sprites[quad.sprite.index()].texels, self.covered_by(quad));
        let Bounds { min, max } = whole.intersection(clip).unwrap_or_default();
        (min.y..max.y).map(move |y| {
            let at = min.with_y(y);
            (at, &texels[whole.index(at)..][..(max.x - min.x) as usize])
        })
    }
}

/// A part of the picture that is being drawn.
struct Bin<'a> {
    world: &'a SpriteLayers<'a>,
    bounds: Bounds,
    /// The nearest solid texel at each pixel.
    frame: &'a mut [Texel],
    /// From its first pixel on, in rows that are `pitch` apart. They start as the backdrop.
    pixels: &'a mut [[u8; 4]],
    pitch: usize,
}

impl Bin<'_> {
    fn draw(&mut self, quads: &[(Pass, &Quad)], shader: &mut Shader) {
        let (solids, rest) = quads.split_at(quads.partition_point(|it| it.0.is_solid()));
        solids.iter().for_each(|&(pass, quad)| self.solid(quad, pass == Pass::Solid));
        self.light(shader);
        for &(pass, quad) in rest {
            match pass {
                Pass::Blended => self.blended(quad, shader),
                _ => self.decal(quad),
            }
        }
    }

    fn frame_index(&self, at: IVec2) -> usize {
        let at = at - self.bounds.min + 1;
        at.y as usize * FRAME_WIDTH + at.x as usize
    }

    fn pixel_index(&self, at: IVec2) -> usize {
        let at = at - self.bounds.min;
        at.y as usize * self.pitch + at.x as usize
    }

    fn solid(&mut self, &quad: &Quad, is_tested: bool) {
        for (at, texels) in self.world.rows(&quad, self.bounds.grown(1)) {
            let first = self.frame_index(at);
            for (old, &texel) in self.frame[first..].iter_mut().zip(texels) {
                if !texel.is_empty() && texel.alpha() == u8::MAX {
                    let texel = placed(&quad, texel);
                    if texel.height >= old.height || !is_tested {
                        *old = texel;
                    }
                }
            }
        }
    }

    fn light(&mut self, shader: &mut Shader) {
        let Bounds { min, max } = self.bounds;
        let (rows, _) = self.frame.as_chunks::<FRAME_WIDTH>();
        for (y, [above, level, below]) in (min.y..).zip(rows.array_windows()) {
            let first = self.pixel_index(min.with_y(y));
            let (mut pixels, mut x) = (&mut self.pixels[first..][..(max.x - min.x) as usize], 0);
            while !pixels.is_empty() {
                let around = [
                    group(level, x),
                    group(level, x + 2),
                    group(above, x + 1),
                    group(below, x + 1),
                ];
                let lit =
                    shader.shade(IVec2::new(min.x + x as i32, y), group(level, x + 1), around);
                let (these, rest) = pixels.split_at_mut(LANES.min(pixels.len()));
                match (lit, these.first_chunk_mut()) {
                    (Some(lit), Some(all)) => *all = lit,
                    (Some(lit), None) => these.copy_from_slice(&lit[..these.len()]),
                    (None, _) => {}
                }
                (pixels, x) = (rest, x + LANES);
            }
        }
    }

    fn blended(&mut self, quad: &Quad, shader: &mut Shader) {
        for (start, row) in self.world.rows(quad, self.bounds) {
            for (x, texels) in (start.x..).step_by(LANES).zip(row.chunks(LANES)) {
                let (at, mut shown) = (start.with_x(x), [BLANK; LANES]);
                let beneath = &self.frame[self.frame_index(at)..];
                for ((shown, &own), under) in shown.iter_mut().zip(texels).zip(beneath) {
                    let texel = placed(quad, own);
                    let is_in_front = match is_tile(quad.tag) && is_tile(under.tag) {
                        true => quad.tag >= under.tag,
                        false => texel.height >= under.height,
                    };
                    if own.alpha() < u8::MAX && is_in_front {
                        *shown = texel;
                    }
                }
                let Some(colours) = shader.shade_blended(at, &shown) else { continue };
                let first = self.pixel_index(at);
                for lane in (0..LANES).filter(|&lane| !shown[lane].is_empty()) {
                    let colour = colours[lane] * f32::from(texels[lane].alpha());
                    blend(&mut self.pixels[first + lane], colour);
                }
            }
        }
    }

    fn decal(&mut self, &quad: &Quad) {
        let (tint, slots) = (U8Vec4::from(quad.tint).as_vec4() / 255.0, self.world.slots);
        let covers = if Blend::Glow.is_of(quad.tag) { 0.0 } else { 255.0 };
        for (at, texels) in self.world.rows(&quad, self.bounds) {
            let (beneath, first) = (self.frame_index(at), self.pixel_index(at));
            let targets = self.pixels[first..].iter_mut().zip(&self.frame[beneath..]);
            for ((pixel, &under), &texel) in targets.zip(texels) {
                if texel.is_empty() {
                    continue;
                }
                let opacity = tint.w * showing(&quad, texel, under, slots);
                if opacity > 0.0 {
                    let colour = U8Vec3::from(texel.rgb).as_vec3().extend(covers);
                    blend(pixel, colour * tint.with_w(1.0) * opacity);
                }
            }
        }
    }
}

#[inline]
fn group(row: &[Texel], first: usize) -> &[Texel; LANES] {
    row[first..].first_chunk().expect("a bin's width is a multiple of the lanes")
}

/// Lays `colour`, which is multiplied by its alpha, over `pixel`.
#[inline]
fn blend(pixel: &mut [u8; 4], colour: Vec4) {
    *pixel = straight(premultiplied(*pixel) * (1.0 - colour.w / 255.0) + colour);
}

/// A sprite's `texel` as a frame holds it: tinted, raised, and with its owner.
#[inline]
fn placed(quad: &Quad, texel: Texel) -> Texel {
    let (share, height) = (u32::from(quad.tint[3]), texel.height.saturating_add(quad.height));
    if share == 0 {
        return Texel { height, tag: quad.tag, ..texel };
    }
    let rgb = std::array::from_fn(|part| {
        let [own, tint] = [texel.rgb[part], quad.tint[part]].map(u32::from);
        ((own * (255 - share) + tint * share) / 255) as u8
    });
    Texel { rgb, height, tag: quad.tag, ..texel }
}

/// How much of a decal's `texel` shows, with the world's nearest texel at its pixel.
#[inline]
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
