//! Cuts a cell's ground to the curves that cross it.

use glam::Vec2;

use super::ViewCurve;
use crate::catalog::art::ArtLibrary;
use crate::dungeon::crossing;
use crate::render::art::{BakedSprite, GroundTile};
use crate::render::projection::{CELL, Lens, distance_to, floored};

const HALF: f32 = CELL as f32 / 2.0;
/// How far from its shore a liquid looks different, in units.
const SHORE_WIDTH: f32 = 6.0;

/// The part of a cell that shows one ground. It is in view space, from the cell's middle.
#[derive(PartialEq, Eq, Hash)]
pub struct Cutout {
    /// A point is kept or not as the last border on the way to it from here says.
    pub anchor: glam::I8Vec2,
    pub keeps_anchor: bool,
    pub borders: Vec<CutBorder>,
    /// The liquid that is painted afresh beside shores.
    pub liquid: Option<GroundTile>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CutBorder {
    pub curve: ViewCurve,
    /// Whether what is inside it is kept, and what is outside.
    pub keeps: [bool; 2],
    pub is_shore: bool,
}

impl CutBorder {
    pub fn shows(&self) -> bool {
        self.pieces().next().is_some()
    }

    /// Its straight pieces that show in the cell.
    fn pieces(&self) -> impl Iterator<Item = [Vec2; 2]> + use<> {
        let reach = HALF + if self.is_shore { SHORE_WIDTH } else { -0.01 };
        let is_near = move |&[from, to]: &[Vec2; 2]| {
            from.min(to).max_element() < reach && from.max(to).min_element() > -reach
        };
        let mut points = self.curve.points();
        let mut last = points.next().unwrap_or_default();
        points.map(move |to| [std::mem::replace(&mut last, to), to]).filter(is_near)
    }
}

impl Cutout {
    pub fn bake(
        &self,
        frames: &[BakedSprite],
        library: &ArtLibrary,
        lens: Lens,
    ) -> Vec<BakedSprite> {
        let lines = Vec::from_iter(self.borders.iter().map(Line::new));
        let place = |pixel: Vec2, z: f32| {
            (lens.ground(pixel) + lens.slope() * z)
                .clamp(Vec2::splat(-HALF), Vec2::splat(HALF - 0.02))
        };
        // All frames have one shape. For each pixel that is kept: how far it is from a shore.
        let first = &frames[0];
        let kept =
            Vec::from_iter(first.bounds.pixels().zip(&first.texels).map(|(pixel, texel)| {
                let at = (!texel.is_empty()).then(|| place(pixel.as_vec2() + 0.5, texel.z()))?;
                self.keeps(at, &lines).then(|| inset(at, &lines))
            }));
        let frame = |(sprite, frame): (&BakedSprite, u8)| {
            let mut kept = kept.iter();
            BakedSprite::paint(first.bounds, |pixel| match (*kept.next()?, self.liquid) {
                (Some(inset @ ..SHORE_WIDTH), Some(tile)) => {
                    tile.texel(library, floored(place(pixel, 0.0)).as_vec2() + 0.5, inset, frame)
                }
                (kept, _) => kept.and_then(|_| sprite.texel(floored(pixel))),
            })
        };
        frames.iter().zip(0..).map(frame).collect()
    }

    fn keeps(&self, at: Vec2, lines: &[Line]) -> bool {
        let anchor = self.anchor.as_vec2();
        let near = lines.iter().filter(|line| boxes_meet(line.corners, [anchor, at]));
        let crossings = near.flat_map(|line| {
            let all = line.pieces.iter().filter_map(move |&piece| crossing(anchor, at, piece));
            all.map(|(share, is_outside)| (share, line.border.keeps[usize::from(is_outside)]))
        });
        crossings.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.keeps_anchor, |last| last.1)
    }
}

/// A border's pieces, and the box round them, which most pixels need look no further than.
struct Line {
    border: CutBorder,
    pieces: Vec<[Vec2; 2]>,
    corners: [Vec2; 2],
}

impl Line {
    fn new(&border: &CutBorder) -> Self {
        let pieces = Vec::from_iter(border.pieces());
        let ends = || pieces.iter().flatten().copied();
        let (min, max) = (ends().fold(Vec2::MAX, Vec2::min), ends().fold(Vec2::MIN, Vec2::max));
        Self { border, pieces, corners: [min, max] }
    }
}

/// Whether two boxes overlap. Each is given by two opposite corners.
fn boxes_meet([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all()
}

/// From `at` to the nearest shore, if that is within [`SHORE_WIDTH`], and else more than that.
fn inset(at: Vec2, lines: &[Line]) -> f32 {
    let is_near = |corners| boxes_meet(corners, [at - SHORE_WIDTH, at + SHORE_WIDTH]);
    let shores = lines.iter().filter(|line| line.border.is_shore && is_near(line.corners));
    let pieces = shores.flat_map(|line| &line.pieces).filter(|&&piece| is_near(piece));
    pieces.map(|&piece| distance_to(piece, at)).fold(f32::MAX, f32::min)
}
