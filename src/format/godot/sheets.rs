//! Packs images into the pictures of a tileset. An image keeps the place that the last export gave it.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::SceneError;
use crate::render::PieceImage;

/// The side of the squares that places and sizes are counted in, in pixels.
pub(super) const SQUARE: u32 = 8;
/// The side of a sheet in squares, unless one image needs more.
const SIDE: u32 = 256;
/// What starts the comment that records a [`Slot`].
const RECORD: &str = "tile ";

/// Where an image is, in squares. Its frames follow each other in rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot {
    pub sheet: u16,
    pub at: [u16; 2],
    /// Of one frame, with a clear border.
    pub size: [u16; 2],
    pub columns: u16,
    rows: u16,
}

impl Slot {
    fn extent(self) -> UVec2 {
        wide(self.size) * wide([self.columns, self.rows])
    }

    /// The top left pixel of a frame's image.
    pub fn corner(self, frame: usize) -> UVec2 {
        let (frame, columns) = (frame as u32, u32::from(self.columns));
        (wide(self.at) + wide(self.size) * UVec2::new(frame % columns, frame / columns)) * SQUARE
            + 1
    }

    fn squares(self) -> impl Iterator<Item = usize> {
        let (min, max) = (wide(self.at), (wide(self.at) + self.extent()).min(UVec2::splat(SIDE)));
        (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| (y * SIDE + x) as usize))
    }
}

fn wide(both: [u16; 2]) -> UVec2 {
    both.map(u32::from).into()
}

#[derive(Default)]
pub(super) struct Sheets {
    /// For each sheet, whether each square is taken.
    taken: Vec<Vec<bool>>,
    /// For each extent, the sheet and the square before which there is no room for it.
    searched: FxHashMap<UVec2, (usize, u32)>,
    earlier: FxHashMap<u64, Slot>,
    used: FxHashMap<u64, (Slot, Arc<PieceImage>)>,
    pixels: usize,
}

impl Sheets {
    pub const MAX_PIXELS: usize = 256 << 20;
    /// The longest side of a texture in Godot.
    pub const MAX_SIDE: u32 = 16_384;
    const MAX_SHEETS: u16 = 1024;

    /// Empty ones, with the places kept that the [records](Self::records) in `text` name.
    pub fn following(text: &str) -> Self {
        let mut sheets = Self::default();
        let record = |line: &str| {
            let (hash, rest) = line.strip_prefix(RECORD)?.split_once(' ')?;
            let numbers =
                rest.split(' ').map(|it| it.parse().ok()).collect::<Option<Vec<u16>>>()?;
            let [sheet, x, y, width, height, columns, rows] = numbers.try_into().ok()?;
            let slot = Slot { sheet, at: [x, y], size: [width, height], columns, rows };
            let is_sound = sheet < Self::MAX_SHEETS && u32::from(x.max(y)) < SIDE;
            Some((u64::from_str_radix(hash, 16).ok()?, slot)).filter(|_| is_sound)
        };
        for (hash, slot) in text.lines().filter_map(record) {
            if sheets.take(slot) {
                sheets.earlier.insert(hash, slot);
            }
        }
        sheets
    }

    pub fn records(&self) -> String {
        let mut all = Vec::from_iter(self.used.iter().map(|(hash, (slot, _))| (*slot, hash)));
        all.sort_unstable();
        let record = |(Slot { sheet, at: [x, y], size: [w, h], columns, rows }, hash)| {
            format!("{RECORD}{hash:x} {sheet} {x} {y} {w} {h} {columns} {rows}\n")
        };
        all.into_iter().map(record).collect()
    }

    pub fn add(&mut self, image: &Arc<PieceImage>) -> Result<Slot, SceneError> {
        if let Some((slot, _)) = self.used.get(&image.hash) {
            return Ok(*slot);
        }
        let (size, frames) = ((image.size + 2 + SQUARE - 1) / SQUARE, image.frames.len() as u32);
        let columns = frames.min((SIDE / size.x).max(frames.isqrt())).max(1);
        let grid = UVec2::new(columns, frames.div_ceil(columns));
        if (size * grid).max_element() > Self::MAX_SIDE / SQUARE {
            return Err(SceneError::PictureTooLarge);
        }
        self.pixels += (size * grid * SQUARE).element_product() as usize;
        if self.pixels > Self::MAX_PIXELS {
            return Err(SceneError::TooManyPixels);
        }
        let (size, [columns, rows]) = (size.as_u16vec2().into(), grid.as_u16vec2().into());
        let shape = Slot { sheet: 0, at: [0; 2], size, columns, rows };
        let earlier = self.earlier.get(&image.hash).copied();
        let earlier = earlier.filter(|&it| Slot { sheet: 0, at: [0; 2], ..it } == shape);
        let slot = earlier.unwrap_or_else(|| self.place(shape));
        self.used.insert(image.hash, (slot, image.clone()));
        Ok(slot)
    }

    /// The first free place. An image that is larger than a sheet starts in a corner.
    fn place(&mut self, shape: Slot) -> Slot {
        let last = UVec2::splat(SIDE).saturating_sub(shape.extent());
        let (mut sheet, mut square) =
            self.searched.get(&shape.extent()).copied().unwrap_or_default();
        loop {
            let at = UVec2::new(square % SIDE, square / SIDE);
            let slot = Slot { sheet: sheet as u16, at: at.as_u16vec2().into(), ..shape };
            if at.y > last.y {
                (sheet, square) = (sheet + 1, 0);
            } else if at.x <= last.x && self.take(slot) {
                self.searched.insert(shape.extent(), (sheet, square));
                return slot;
            } else {
                square += 1;
            }
        }
    }

    fn take(&mut self, slot: Slot) -> bool {
        let sheet = usize::from(slot.sheet);
        if self.taken.len() <= sheet {
            self.taken.resize(sheet + 1, vec![false; (SIDE * SIDE) as usize]);
        }
        let taken = &mut self.taken[sheet];
        let is_free = !slot.squares().any(|square| taken[square]);
        slot.squares().take_while(|_| is_free).for_each(|square| taken[square] = true);
        is_free
    }

    /// The images on `sheet`, in order of place.
    pub fn on(&self, sheet: u16) -> Vec<(Slot, &PieceImage)> {
        let images = self.used.values().filter(|it| it.0.sheet == sheet);
        let mut images = Vec::from_iter(images.map(|(slot, image)| (*slot, &**image)));
        images.sort_unstable_by_key(|it| it.0);
        images
    }

    /// The numbers of those that have an image.
    pub fn numbers(&self) -> BTreeSet<u16> {
        self.used.values().map(|it| it.0.sheet).collect()
    }

    pub fn write_png(&self, sheet: u16, out: &mut dyn Write) -> io::Result<()> {
        let images = self.on(sheet);
        let size = images.iter().fold(UVec2::ONE, |all, it| all.max(wide(it.0.at) + it.0.extent()))
            * SQUARE;
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        for (slot, image) in images {
            for (nth, (frame, _)) in image.frames.iter().enumerate() {
                let corner = slot.corner(nth);
                for (y, row) in (corner.y..).zip(frame.chunks(image.size.x as usize)) {
                    pixels[(y * size.x + corner.x) as usize..][..row.len()].copy_from_slice(row);
                }
            }
        }
        let mut encoder = png::Encoder::new(out, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn images(random: &mut Random, count: usize) -> Vec<Arc<PieceImage>> {
        let image = |_| {
            let size = UVec2::new(1 + random.below(300), 1 + random.below(300));
            let frames = vec![(Vec::new(), 1); 1 + random.below(9) as usize];
            Arc::new(PieceImage { size, frames, hash: random.below(1 << 30) as u64 })
        };
        (0..count).map(image).collect()
    }

    #[test]
    fn images_never_overlap_and_keep_their_places_whatever_the_records_are_mixed_with() {
        let (mut random, mut first) = (Random::new(7), Sheets::default());
        let (old, new) = (images(&mut random, 40), images(&mut random, 20));
        let slots = Vec::from_iter(old.iter().map(|it| first.add(it).unwrap()));
        let noise = "tile 1 0 0 0 9 9 1 1\ntile 2 9999 0 0 1 1 1 1\ntile x\ntile 3 7 255 255 65535 65535 65535 0\n";
        let mut second = Sheets::following(&(first.records() + noise));
        let mut all = Vec::from_iter(new.iter().map(|it| second.add(it).unwrap()));
        all.extend(old.iter().map(|it| second.add(it).unwrap()));
        assert_eq!(all[new.len()..], slots);
        let mut fresh = Sheets::default();
        assert!(all.iter().all(|&slot| fresh.take(slot)));
    }
}
