//! What can be told from a frame's pixels.

use glam::IVec2;
use rustc_hash::FxHashSet;

use crate::catalog::{Frame, SourceFrame};

/// A fainter pixel, such as a shadow's, is no part of a thing's shape.
pub(super) const BODY_ALPHA: u8 = 160;
/// Pixel art has fewer colours than this in one frame.
const MOST_PIXEL_ART_COLOURS: usize = 128;
/// Frames are compared at this many places each way.
const SAMPLES: i32 = 48;

/// The top of a floor tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Diamond {
    pub width: u32,
    /// From the top left of the frame before it was trimmed.
    pub middle: IVec2,
    /// How far down its middle could be put, for the picture still to reach the near corner.
    pub lowest_middle: i32,
}

impl SourceFrame {
    fn is_body(&self, x: i32, y: i32) -> bool {
        self.pixel(IVec2::new(x, y))[3] >= BODY_ALPHA
    }

    /// The rectangle round what it shows but for shadows, or if it is faint all over, round that.
    pub(super) fn body(&self) -> Option<Frame> {
        self.content(BODY_ALPHA).or_else(|| self.content(1))
    }

    pub(super) fn is_filled(&self) -> bool {
        let size = self.size();
        (0..size.y).all(|y| (0..size.x).all(|x| self.is_body(x, y)))
    }

    /// Its diamond, if it shows a floor tile: something that comes to a point at its bottom, as a cell
    /// does, and is at most `tallest` times as high as it is wide.
    pub(super) fn diamond(&self, tallest: f32) -> Option<Diamond> {
        let body = self.content(BODY_ALPHA).filter(|it| it.width >= 8)?;
        let (left, width, rows) =
            (body.x as i32, body.width as f32, body.y as i32..body.bottom() as i32);
        let lowest = |x| rows.clone().rev().find(|&y| self.is_body(x, y));
        let has_point = (0..8).all(|eighth| {
            let x = left + ((eighth as f32 + 0.5) * width / 8.0) as i32;
            let rise = (x as f32 + 0.5 - left as f32 - width / 2.0).abs() / 2.0;
            lowest(x)
                .is_some_and(|y| ((rows.end - 1 - y) as f32 - rise).abs() <= 1.0 + width / 32.0)
        });
        if !has_point || body.height as f32 > tallest * width {
            return None;
        }
        let highest = |x| rows.clone().find(|&y| self.is_body(x, y)).unwrap_or(rows.start);
        let tip = highest(left).max(highest(body.right() as i32 - 1));
        // Blunt tips stop short of their frame, and begin as much higher.
        let blunt = (self.size().x - body.width as i32).min(4 + body.width as i32 / 50);
        let is_blunt = self.size().x - body.width as i32 == blunt;
        let (width, x) = if is_blunt {
            (self.size().x, self.size().x / 2)
        } else {
            (body.width as i32, left + body.width as i32 / 2)
        };
        let is_bare = self.size().y.abs_diff(width / 2) <= 1;
        let y = if is_bare { self.size().y / 2 } else { tip + 1 };
        Some(Diamond {
            width: (width as u32).next_multiple_of(2),
            middle: IVec2::new(x, y) + self.offset,
            lowest_middle: if is_bare { y } else { rows.end - width / 4 } + self.offset.y,
        })
    }

    /// Whether it has the many colours of painted or rendered art.
    pub(super) fn is_painted(&self) -> bool {
        let Some(body) = self.body() else { return false };
        let places =
            (body.y..body.bottom()).flat_map(|y| (body.x..body.right()).map(move |x| (x, y)));
        let pixels = places.map(|(x, y)| self.pixel(IVec2::new(x as i32, y as i32)));
        let mut colours = FxHashSet::default();
        pixels
            .filter(|it| it[3] > 0)
            .any(|it| colours.insert(it) && colours.len() > MOST_PIXEL_ART_COLOURS)
    }

    /// Whether `other` could be the next frame of the same animation: it covers much the same pixels,
    /// in much the same colours.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let size = (self.size() + self.offset).max(other.size() + other.offset);
        let (mut both, mut either, mut sums) = (0, 0, [glam::Vec4::ZERO; 2]);
        for place in (0..SAMPLES * SAMPLES).map(|at| IVec2::new(at % SAMPLES, at / SAMPLES)) {
            let at = (place * 2 + 1) * size / (2 * SAMPLES);
            let pixels = [self, other].map(|frame| frame.pixel(at - frame.offset));
            let shown = pixels.map(|pixel| pixel[3] >= BODY_ALPHA);
            both += u32::from(shown[0] && shown[1]);
            either += u32::from(shown[0] || shown[1]);
            for side in (0..2).filter(|&side| shown[side]) {
                sums[side] += glam::U8Vec4::from(pixels[side]).as_vec4().with_w(1.0);
            }
        }
        let [one, two] = sums.map(|sum| sum / sum.w.max(1.0));
        both * 3 >= either && one.abs_diff_eq(two, 32.0)
    }
}
