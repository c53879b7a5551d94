//! Cuts a cell's ground to the curves that cross it.

use std::array::from_fn;

use glam::{IVec2, Vec2, Vec4};

use super::ViewCurve;
use crate::catalog::art::ArtLibrary;
use crate::dungeon::crossing;
use crate::render::art::{BakedSprite, GroundTile};
use crate::render::projection::{Bounds, CELL, Lens, distance_to, floored};

const HALF: f32 = CELL as f32 / 2.0;
/// How far from its shore a liquid looks different, in units.
const SHORE_WIDTH: f32 = 6.0;
/// A cell is first looked at in squares of this many units, most of which no border crosses.
const SQUARE: i32 = 4;
const SQUARES: Bounds = Bounds { min: IVec2::ZERO, max: IVec2::splat(CELL / SQUARE) };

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
        let lines = Vec::from_iter(
            self.borders.iter().map(|&it| BorderLine::new(it, self.anchor.as_vec2())),
        );
        let squares = self.squares(&lines);
        let place = |pixel: Vec2, z: f32| {
            (lens.ground(pixel) + lens.slope() * z)
                .clamp(Vec2::splat(-HALF), Vec2::splat(HALF - 0.02))
        };
        // All frames have one shape. For each pixel that is kept: how far it is from a shore.
        let first = &frames[0];
        let kept =
            Vec::from_iter(first.bounds.pixels().zip(&first.texels).map(|(pixel, texel)| {
                let at = (!texel.is_empty()).then(|| place(pixel.as_vec2() + 0.5, texel.z()))?;
                let known = squares[SQUARES.index(square_of(at))];
                known.unwrap_or_else(|| self.keeps(at, &lines)).then(|| inset(at, &lines))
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

    /// For each of [`SQUARES`], whether it is kept, if that is the same all over it.
    fn squares(&self, lines: &[BorderLine]) -> Vec<Option<bool>> {
        let place = |corner: IVec2| (corner * SQUARE).as_vec2() - HALF;
        let corners = Bounds::sized(SQUARES.max + 1);
        let kept = Vec::from_iter(corners.pixels().map(|at| self.keeps(place(at), lines)));
        let mut squares = Vec::from_iter(SQUARES.pixels().map(|at| {
            let is_kept = |step: IVec2| kept[corners.index(at + step)];
            let first = is_kept(IVec2::ZERO);
            [IVec2::X, IVec2::Y, IVec2::ONE].iter().all(|&it| is_kept(it) == first).then_some(first)
        }));
        for &[from, to] in lines.iter().flat_map(|line| &line.pieces) {
            let (min, max) = (square_of(from.min(to) - 0.01), square_of(from.max(to) + 0.01) + 1);
            Bounds { min, max }.pixels().for_each(|at| squares[SQUARES.index(at)] = None);
        }
        squares
    }

    fn keeps(&self, at: Vec2, lines: &[BorderLine]) -> bool {
        let anchor = self.anchor.as_vec2();
        let (way, mut last) = (at - anchor, (f32::MIN, self.keeps_anchor));
        for line in lines {
            for (nth, [from, to]) in line.fans.iter().enumerate() {
                let is_left = |&[x, y]: &[Vec4; 2]| (way.x * y).cmplt(way.y * x).bitmask();
                let mut straddling = is_left(from) ^ is_left(to);
                while straddling != 0 {
                    let piece = line.pieces[4 * nth + straddling.trailing_zeros() as usize];
                    straddling &= straddling - 1;
                    if let Some((share, is_outside)) = crossing(anchor, at, piece)
                        && share >= last.0
                    {
                        last = (share, line.border.keeps[usize::from(is_outside)]);
                    }
                }
            }
        }
        last.1
    }
}

/// The one of [`SQUARES`] that is nearest to `at`.
#[inline]
fn square_of(at: Vec2) -> IVec2 {
    ((at + HALF) / SQUARE as f32).as_ivec2().clamp(SQUARES.min, SQUARES.max - 1)
}

/// A border's pieces, and the box round them, which most pixels need look no further than.
struct BorderLine {
    border: CutBorder,
    pieces: Vec<[Vec2; 2]>,
    corners: [Vec2; 2],
    /// For four pieces at a time, the x and the y of their two ends, counted from the anchor. A way
    /// from there can cross only those whose ends are on either side of it.
    fans: Vec<[[Vec4; 2]; 2]>,
}

impl BorderLine {
    fn new(border: CutBorder, anchor: Vec2) -> Self {
        let pieces = Vec::from_iter(border.pieces());
        let ends = || pieces.iter().flatten().copied();
        let (min, max) = (ends().fold(Vec2::MAX, Vec2::min), ends().fold(Vec2::MIN, Vec2::max));
        let fan = |four: &[[Vec2; 2]]| {
            let part = |nth, end: usize, axis| {
                four.get(nth).map_or(0.0, |it: &[Vec2; 2]| (it[end] - anchor)[axis])
            };
            from_fn(|end| from_fn(|axis| Vec4::from_array(from_fn(|nth| part(nth, end, axis)))))
        };
        Self { border, corners: [min, max], fans: pieces.chunks(4).map(fan).collect(), pieces }
    }
}

/// Whether two boxes overlap. Each is given by two opposite corners.
fn boxes_meet([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all()
}

/// From `at` to the nearest shore, if that is within [`SHORE_WIDTH`], and else more than that.
fn inset(at: Vec2, lines: &[BorderLine]) -> f32 {
    let is_near = |corners| boxes_meet(corners, [at - SHORE_WIDTH, at + SHORE_WIDTH]);
    let shores = lines.iter().filter(|line| line.border.is_shore && is_near(line.corners));
    let pieces = shores.flat_map(|line| &line.pieces).filter(|&&piece| is_near(piece));
    pieces.map(|&piece| distance_to(piece, at)).fold(f32::MAX, f32::min)
}
