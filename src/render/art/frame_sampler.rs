//! Reads colours from one frame of the user's picture, at any scale.

use glam::{BVec2, IVec2, U8Vec4, UVec2, Vec2, Vec2Swizzles, Vec3, Vec4};

use crate::catalog::{SourceFrame, Sprite};
use crate::grid::Colour;
use crate::render::projection::Bounds;

/// A picture that is reduced is averaged over at most this many samples each way.
pub(super) const MAX_SAMPLES: f32 = 8.0;
/// As many tiles meet at a corner, so one of them covers this much of a pixel there at least.
const TILES_AT_A_CORNER: f32 = 4.0;

/// Red, green, blue and straight alpha.
pub(super) type Rgba = [u8; 4];

pub(super) struct FrameSampler<'a> {
    frame: &'a SourceFrame,
    sprite: &'a Sprite,
    size: Vec2,
    /// From its top left.
    anchor: Vec2,
    /// The pixels outside it are clear.
    content: Bounds,
    pub mirrored: bool,
    /// For ground, half the size of its diamond. Its edges stay solid when it is scaled, to leave
    /// no seam, but what is enlarged beyond the diamond, such as tall grass, blends as usual.
    pub ground: Option<Vec2>,
}

impl<'a> FrameSampler<'a> {
    pub fn new(frame: &'a SourceFrame, sprite: &'a Sprite) -> Self {
        let anchor = (IVec2::from(sprite.anchor.map(i32::from)) - frame.offset).as_vec2();
        let content = shown_bounds(frame, sprite).unwrap_or_default();
        let size = frame.size().as_vec2();
        Self { frame, sprite, size, anchor, content, mirrored: false, ground: None }
    }

    /// The top left and the bottom right of what it shows, in its pixels from the anchor.
    pub fn corners(&self) -> [Vec2; 2] {
        let [min, max] = [self.content.min, self.content.max].map(|at| at.as_vec2() - self.anchor);
        if self.mirrored { [min.with_x(-max.x), max.with_x(-min.x)] } else { [min, max] }
    }

    /// The pixel `at` from the frame's top left.
    #[inline]
    fn pixel(&self, at: IVec2) -> Rgba {
        let [across, down, diagonal] = self.sprite.flips;
        let at = IVec2::select(BVec2::new(across, down), self.size.as_ivec2() - 1 - at, at);
        let transposed =
            || (((at.as_vec2() + 0.5) / self.size).yx() * self.size).floor().as_ivec2();
        let pixel @ [red, green, blue, _] =
            self.frame.pixel(if diagonal { transposed() } else { at });
        if self.sprite.clear == Some(Colour::from_rgb([red, green, blue])) { [0; 4] } else { pixel }
    }

    /// The colour of `span` pixels about `at`. At 1:1 it is the very pixel.
    fn sample(&self, at: Vec2, span: Vec2, pixel: impl Fn(IVec2) -> Rgba) -> Option<Rgba> {
        let mut mean = ColourMean::default();
        if span.max_element() > 1.001 {
            let counts = span.ceil().clamp(Vec2::ONE, Vec2::splat(MAX_SAMPLES));
            let weight = 1.0 / counts.element_product();
            for one in Bounds::sized(counts.as_ivec2()).pixels() {
                let place = at + ((one.as_vec2() + 0.5) / counts - 0.5) * span;
                mean.add(pixel(place.floor().as_ivec2()), weight);
            }
        } else if self.sprite.smooth && span.min_element() < 0.999 {
            let corner = (at - 0.5).floor();
            let share = at - 0.5 - corner;
            for step in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                let weights = Vec2::select(step.cmpeq(IVec2::ZERO), 1.0 - share, share);
                mean.add(pixel(corner.as_ivec2() + step), weights.element_product());
            }
        } else {
            return Some(pixel(at.floor().as_ivec2())).filter(|pixel| pixel[3] > 0);
        }
        let is_within = |half: Vec2| ((at - self.anchor).abs() / (half + 2.0)).element_sum() < 1.0;
        mean.colour(self.ground.is_some_and(|half| span.max_element() > 1.0 || is_within(half)))
    }

    /// The colour of `span` pixels that are this many from the anchor.
    pub fn drawn(&self, from_anchor: Vec2, span: Vec2) -> Option<Rgba> {
        let at = if self.mirrored { from_anchor.with_x(-from_anchor.x) } else { from_anchor };
        let sample = |at: Vec2| self.sample(self.anchor + at, span, |at| self.pixel(at));
        let (colour, alpha) = (sample(at), |colour: Option<Rgba>| colour.map_or(0, |it| it[3]));
        // Cells lie on whole pixels, so unevenly scaled ground reaches a little past its border.
        let is_uneven = || !span.recip().abs_diff_eq(span.recip().round(), 0.001);
        let Some(half) = self.ground.filter(|_| alpha(colour) < u8::MAX && is_uneven()) else {
            return colour;
        };
        let (outside, pixel) = ((at.abs() / half).element_sum() - 1.0, (span / half).element_sum());
        let inner = (outside.abs() < pixel / 2.0).then(|| sample(at * (1.0 - pixel))).flatten();
        if alpha(inner) > alpha(colour) { inner } else { colour }
    }

    /// The colour at `share` of the way across and down, when it is stretched over `pixels`.
    pub fn stretched(&self, share: Vec2, pixels: Vec2) -> Option<Rgba> {
        let last = self.size.as_ivec2() - 1;
        self.sample(share * self.size, self.size / pixels, |at| {
            self.pixel(at.clamp(IVec2::ZERO, last))
        })
    }

    /// Its pixels that are more there than not, each with its place.
    fn body(&self) -> impl Iterator<Item = (Vec2, Rgba)> {
        let pixels = self.content.pixels().map(|at| (at.as_vec2(), self.pixel(at)));
        pixels.filter(|(_, pixel)| pixel[3] >= 128)
    }

    /// Of this share of its width and its height, about its middle.
    pub fn mean_colour(&self, share: f32) -> Rgba {
        let [min, max] = [self.content.min, self.content.max].map(|at| at.as_vec2());
        let is_within =
            |at: Vec2| (2.0 * at + 1.0 - min - max).abs().cmple((max - min) * share).all();
        let colours = self.body().filter(|(at, _)| is_within(*at)).map(|(_, it)| U8Vec4::from(it));
        let (sum, count) = total(colours.map(|it| it.as_vec4().truncate()));
        if count == 0.0 && share < 1.0 {
            return self.mean_colour(1.0);
        }
        (sum / count.max(1.0)).round().extend(255.0).as_u8vec4().into()
    }

    /// Whether what it shows rises to the right, as a wall that faces east does.
    pub fn rises(&self) -> bool {
        let (sum, count) = total(self.body().map(|(at, _)| at.extend(0.0)));
        let middle = sum.truncate() / count.max(1.0);
        self.body().map(|(at, _)| (at - middle).element_product()).sum::<f32>() < 0.0
    }

    /// How far above the anchor a slab's top is, or sunken water's, going by where its outer tips begin.
    pub fn slab_height(&self) -> f32 {
        let top = |x: f32| self.body().find(|(at, _)| (at.x - x).abs() < 2.0).map(|(at, _)| at.y);
        let half = f32::from(self.sprite.cell_pixels) / 2.0;
        let tips = top(self.anchor.x - half).zip(top(self.anchor.x + half - 1.0));
        tips.map_or(0.0, |(left, right)| self.anchor.y - left.max(right) - 1.0)
    }
}

/// The pixels of `frame` outside which it is clear, unless it all is.
pub fn shown_bounds(frame: &SourceFrame, sprite: &Sprite) -> Option<Bounds> {
    if sprite.flips.contains(&true) {
        return Some(Bounds::sized(frame.size()));
    }
    let shown = frame.content(1)?;
    let [min, max] = [[shown.x, shown.y], [shown.right(), shown.bottom()]].map(UVec2::from);
    Some(Bounds { min: min.as_ivec2(), max: max.as_ivec2() })
}

/// A weighted mean of pixels.
#[derive(Default)]
pub(super) struct ColourMean {
    /// With colours multiplied by their alpha.
    sum: Vec4,
    most_alpha: u8,
}

impl ColourMean {
    pub fn add(&mut self, pixel: Rgba, weight: f32) {
        let colour = U8Vec4::from(pixel).as_vec4();
        self.sum += colour.with_w(1.0) * (colour.w * weight);
        self.most_alpha = self.most_alpha.max(pixel[3]);
    }

    pub fn colour(&self, closes_seams: bool) -> Option<Rgba> {
        let spread = if closes_seams { TILES_AT_A_CORNER } else { 1.0 };
        let alpha = (self.sum.w * spread).min(self.most_alpha.into());
        (alpha >= 0.5).then(|| (self.sum / self.sum.w).with_w(alpha).round().as_u8vec4().into())
    }
}

/// Their sum and their number.
fn total(all: impl Iterator<Item = Vec3>) -> (Vec3, f32) {
    all.fold((Vec3::ZERO, 0.0), |(sum, count), one| (sum + one, count + 1.0))
}
