//! Holds our pictures of Tiled maps to Tiled's own.

use std::path::Path;

use image::RgbaImage;
use undercroft::dungeon::Dungeon;
use undercroft::format::{self, Options};

use crate::places::Scratch;

/// By how many levels of 255 a channel may differ.
const TOLERANCE: u8 = 12;
/// How many pixels tell whether two pictures are lined up.
const PROBES: usize = 64;

pub fn open(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

/// As `convert --light off` draws it.
pub fn unlit(dungeon: &Dungeon) -> RgbaImage {
    let (scratch, mut options) = (Scratch::new(), Options::default());
    options.light = Some(false);
    format::write(dungeon, scratch.path("a.png"), &options).unwrap();
    open(&scratch.path("a.png"))
}

/// The share of the opaque pixels of `theirs` that `ours` has too. Their margins differ, so they are
/// first lined up.
pub fn likeness(ours: &RgbaImage, theirs: &RgbaImage) -> f64 {
    let opaque = || theirs.enumerate_pixels().filter(|it| it.2[3] == u8::MAX);
    let count = opaque().count();
    assert!(count > 0, "Tiled drew nothing");
    let matches = |(x, y, pixel): (u32, u32, &image::Rgba<u8>), [right, down]: [i32; 2]| {
        let own = ours.get_pixel_checked(x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        own.is_some_and(|own| own.0.iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) <= TOLERANCE))
    };
    let shifts = |own: u32, their: u32| {
        let larger = own as i32 - their as i32;
        larger.min(0) - 300..=larger.max(0) + 300
    };
    let [few, many] =
        [PROBES, 50 * PROBES].map(|it| Vec::from_iter(opaque().step_by(count.div_ceil(it) | 1)));
    let share = |shifts: &mut dyn Iterator<Item = [i32; 2]>| {
        let likely =
            shifts.filter(|&by| few.iter().filter(|&&it| !matches(it, by)).nth(3).is_none());
        let best = likely.max_by_key(|&by| many.iter().filter(|&&it| matches(it, by)).count());
        best.map_or(0.0, |by| opaque().filter(|&it| matches(it, by)).count() as f64 / count as f64)
    };
    // Tiled cuts off what stands out past the map, so the two may not begin with the same pixel.
    let [own, their] =
        [ours, theirs].map(|it| it.enumerate_pixels().find(|it| it.2[3] == u8::MAX).unwrap());
    let at_first =
        share(&mut [[own.0 as i32 - their.0 as i32, own.1 as i32 - their.1 as i32]].into_iter());
    let mut all = shifts(ours.width(), theirs.width())
        .flat_map(|right| shifts(ours.height(), theirs.height()).map(move |down| [right, down]));
    if at_first > 0.999 { at_first } else { share(&mut all).max(at_first) }
}
