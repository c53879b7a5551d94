//! The grid that a sheet is cut along, and a guess at it.

use super::Sheet;
use crate::catalog::Frame;
use crate::import::measure::BODY_ALPHA;
use crate::import::names::words;

/// No smaller frame is guessed.
const LEAST_GUESS: u32 = 16;
/// The share of the lines between rows of tiles that may pass through things, such as tall trees.
const MOST_CUT: f32 = 0.06;
/// Diamonds that touch above and below do so for up to this many pixels.
const WIDEST_TIP: usize = 6;
/// How much sharper than the lines beside them the joins between textures are.
const SEAM_CONTRAST: f64 = 1.3;

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetGrid {
    /// The width and height of a frame.
    pub size: [u32; 2],
    /// From the sheet's top and left to the first frame.
    pub margin: u32,
    /// Between frames.
    pub spacing: u32,
}

impl SheetGrid {
    /// The least side of a frame, which keeps their number within reason.
    pub const LEAST_SIDE: u32 = 8;

    pub fn tight(size: [u32; 2]) -> Self {
        Self { size, margin: 0, spacing: 0 }
    }

    /// The whole frames of each row.
    pub(super) fn cuts(
        self,
        sheet: &Sheet,
    ) -> impl Iterator<Item = impl Iterator<Item = Frame> + use<>> + use<> {
        let whole = sheet.bitmap.size();
        let [width, height] =
            [0, 1].map(|axis| self.size[axis].max(Self::LEAST_SIDE.min(whole[axis])));
        let starts = move |side: u32, whole: u32| {
            (self.margin..(whole + 1).saturating_sub(side))
                .step_by(side as usize + self.spacing as usize)
        };
        starts(height, whole[1])
            .map(move |y| starts(width, whole[0]).map(move |x| Frame { x, y, width, height }))
    }

    /// The likeliest one, where none is [`certain`](Self::certain).
    pub(super) fn guess(sheet: &Sheet) -> Self {
        Self::of_textures(sheet)
            .unwrap_or_else(|| Self::tight([0, 1].map(|axis| between_gaps(sheet, axis))))
    }

    /// The one that its name or its floor tiles show.
    pub(super) fn certain(sheet: &Sheet) -> Option<Self> {
        Self::named(sheet).or_else(|| Self::of_floor_tiles(sheet))
    }

    /// As in `town-130x230.png`.
    fn named(sheet: &Sheet) -> Option<Self> {
        words(&sheet.name).windows(3).find_map(|words| {
            let size = [words[0].parse().ok()?, words[2].parse().ok()?];
            let whole = sheet.bitmap.size();
            let fits = |axis: usize| {
                size[axis] >= Self::LEAST_SIDE && whole[axis].is_multiple_of(size[axis])
            };
            (words[1] == "x" && fits(0) && fits(1)).then_some(Self::tight(size))
        })
    }

    /// Diamonds touch at their tips, so no gap shows where they end. Other things may be among them.
    fn of_floor_tiles(sheet: &Sheet) -> Option<Self> {
        let [width, height] = sheet.bitmap.size();
        let cut_length = |at| {
            let line = Vec::from_iter(across(sheet, 1, at).map(|pair| is_solid(sheet, pair)));
            line.split(|solid| !solid)
                .map(<[_]>::len)
                .filter(|&run| run > WIDEST_TIP)
                .sum::<usize>()
        };
        let cut_share = |high: u32| {
            let cut: usize = (high..height).step_by(high as usize).map(cut_length).sum();
            cut as f32 / ((height / high - 1).max(1) * width) as f32
        };
        let heights = Vec::from_iter(divisors(height).filter(|&high| cut_share(high) < MOST_CUT));
        let grids = divisors(width).filter_map(|wide| {
            let high = heights.iter().find(|high| (wide / 2..=wide * 4).contains(high))?;
            Some(Self::tight([wide, *high]))
        });
        let fitting = grids.filter_map(|grid| {
            let frames =
                Vec::from_iter(grid.cuts(sheet).flatten().filter(|&it| !sheet.is_blank(it)));
            let is_tile = |it: &&Frame| {
                sheet.frame(**it).diamond(f32::MAX).is_some_and(|diamond| diamond.width == it.width)
            };
            let tiles = frames.iter().filter(is_tile).count();
            let fits = tiles == frames.len() || tiles > 2 && tiles * 8 >= frames.len();
            fits.then_some((grid, tiles as u64 * u64::from(grid.size[0])))
        });
        // The middle third of a diamond comes to a point too.
        fitting.max_by_key(|&(_, covered)| covered).map(|(grid, _)| grid)
    }

    /// Squares that are solid all over. They end where the colour jumps.
    fn of_textures(sheet: &Sheet) -> Option<Self> {
        let [width, height] = sheet.bitmap.size();
        let squares = divisors(width).filter(|side| height % side == 0);
        let mut squares = squares.map(|side| Self::tight([side; 2])).filter(|slicing| {
            slicing
                .cuts(sheet)
                .flatten()
                .all(|frame| sheet.frame(frame).is_filled() || sheet.is_blank(frame))
        });
        let smallest = squares.next()?;
        let jumps = [0, 1].map(|axis| jumps(sheet, axis));
        let squares: Vec<Self> = [smallest].into_iter().chain(squares).collect();
        let seamed = squares.iter().find(|slicing| has_seams(&jumps, slicing.size[0] as usize));
        // A texture for a wall is often higher than it is wide, but seldom twice as high.
        let is_one = sheet.frame(sheet.bitmap.whole()).is_filled()
            && width.max(height) < 2 * width.min(height);
        let fallback = if is_one { Self::tight([width, height]) } else { *squares.last()? };
        Some(seamed.copied().unwrap_or(fallback))
    }
}

/// The sides of frame that go into `whole`, the least first.
fn divisors(whole: u32) -> impl Iterator<Item = u32> {
    (LEAST_GUESS.min(whole)..=whole).filter(move |&side| whole.is_multiple_of(side))
}

/// The pixels on either side of the line that crosses `axis` at `at`.
fn across(sheet: &Sheet, axis: usize, at: u32) -> impl Iterator<Item = [[u32; 2]; 2]> + use<> {
    let place = move |at, along| if axis == 0 { [at, along] } else { [along, at] };
    (0..sheet.bitmap.size()[1 - axis]).map(move |along| [place(at - 1, along), place(at, along)])
}

fn is_solid(sheet: &Sheet, pair: [[u32; 2]; 2]) -> bool {
    pair.iter().all(|&[x, y]| sheet.bitmap.pixel(x, y)[3] >= BODY_ALPHA)
}

/// The least side of frame along `axis` whose cuts all pass between things, and never through one.
fn between_gaps(sheet: &Sheet, axis: usize) -> u32 {
    let whole = sheet.bitmap.size()[axis];
    let is_gap = |at| !across(sheet, axis, at).any(|pair| is_solid(sheet, pair));
    divisors(whole).find(|&side| (side..whole).step_by(side as usize).all(is_gap)).unwrap_or(whole)
}

/// How much the colour changes over each line across `axis`, from the line at 1 on.
fn jumps(sheet: &Sheet, axis: usize) -> Vec<f64> {
    let jump = |pair: [[u32; 2]; 2]| {
        let [one, other] = pair.map(|[x, y]| sheet.bitmap.pixel(x, y));
        one.into_iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(other))).sum::<f64>()
    };
    let length = f64::from(sheet.bitmap.size()[1 - axis]);
    let mean = |at| across(sheet, axis, at).map(jump).sum::<f64>() / length;
    (1..sheet.bitmap.size()[axis]).map(mean).collect()
}

/// Whether the lines at every `side` pixels stand out. The mortar of a brick texture doesn't,
/// since the line beside it, where the mortar ends, is as sharp.
fn has_seams(jumps: &[Vec<f64>; 2], side: usize) -> bool {
    let is_sharp = |jumps: &[f64], at: usize| {
        let near = (at.saturating_sub(2)..jumps.len().min(at + 3)).filter(|&one| one != at);
        jumps[at] > SEAM_CONTRAST * near.map(|one| jumps[one]).fold(1.0, f64::max)
    };
    let lines = jumps
        .iter()
        .flat_map(|jumps| (side - 1..jumps.len()).step_by(side).map(move |at| (jumps, at)));
    let sharp = lines.clone().filter(|(jumps, at)| is_sharp(jumps, *at)).count();
    sharp > 0 && sharp * 4 >= lines.count() * 3
}
