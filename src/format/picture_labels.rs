//! The numbers and names of rooms on a picture: light letters on a dark plate.

use glam::U8Vec3;
use kurbo::{Affine, Rect, Shape as _, Size, Stroke, Vec2};
use rustc_hash::FxHashMap;

use super::coverage::{Coverage, Spans};
use super::plan::drawing::Text;
use crate::dungeon::RoomLabel;
use crate::font;
use crate::grid::{Cell, Colour, Grid, STOREY_HEIGHT, Trait};
use crate::render::{BandedRenderer, Point, premultiplied, straight};

const PLATE: Colour = Colour::from_hex(0x17141f);
const PLATE_OPACITY: f32 = 0.8;
const NUMBER: Colour = Colour::from_hex(0xffcf5c);
const NAME: Colour = Colour::from_hex(0xf7f1e3);
/// The size of the font, against the length of a cell's side in the picture.
const FONT_SHARE: f64 = 0.34;
/// In pixels.
const FONT_SIZES: [f64; 2] = [12.0, 64.0];
/// With a cell's side shorter than these many pixels, there are no labels, and no names.
const MIN_SIDE: f64 = 6.0;
const MIN_SIDE_FOR_NAMES: f64 = 14.0;
/// In ems: the longest name, the room at each end of a plate and between its words, and its height.
const MAX_NAME: f64 = 14.0;
const PADDING: f64 = 0.45;
const HEIGHT: f64 = 1.45;
/// Less of a pixel than this is an error of rounding.
const FAINTEST: f32 = 1e-3;

#[derive(Default)]
pub(super) struct PictureLabels(Vec<Plate>);

struct Plate {
    /// In whole pixels.
    frame: Rect,
    /// From the frame's corner.
    texts: Vec<Text>,
}

impl PictureLabels {
    /// `labels` on `picture`, each at the height in units that comes with it. One that would cover
    /// another moves up or down, or else loses its name, or else is left out.
    pub fn new(labels: impl Iterator<Item = (RoomLabel, i32)>, picture: &BandedRenderer) -> Self {
        let pixel = |cell, height: i32| {
            let at = picture.position(Point::above(cell, height as f32));
            kurbo::Point::new(at.x, at.y)
        };
        let side = pixel(Cell::new(0, 0), 0).distance(pixel(Cell::new(1, 0), 0));
        let size = (FONT_SHARE * side).clamp(FONT_SIZES[0], FONT_SIZES[1]).round();
        let whole = Size::new(picture.width().into(), picture.height().into());
        let mut plates = Vec::<Plate>::new();
        for (label, height) in labels.filter(|_| side >= MIN_SIDE) {
            let name =
                if side >= MIN_SIDE_FOR_NAMES { shortened(&label.name) } else { String::new() };
            let placed = [&*name, ""].into_iter().find_map(|name| {
                let Plate { frame, texts } = Plate::new(label.number, name, size);
                let spare = (whole - frame.size()).to_vec2();
                let mut frames = [0.0, -0.55, 0.55, -1.1, 1.1].into_iter().map(|rows| {
                    let to = pixel(label.cell, height) - frame.center()
                        + Vec2::new(0.0, rows * frame.height());
                    frame
                        + Vec2::new(to.x.min(spare.x).max(0.0), to.y.min(spare.y).max(0.0)).round()
                });
                let is_free = |frame: &Rect| plates.iter().all(|it| !it.frame.overlaps(*frame));
                let frame = frames.find(is_free).filter(|_| spare.x >= 0.0 && spare.y >= 0.0)?;
                Some(Plate { frame, texts })
            });
            plates.extend(placed);
        }
        Self(plates)
    }

    /// Draws them over `pixels`, which are the rows from `top` on of a picture of this `width`.
    pub fn draw(&self, pixels: &mut [[u8; 4]], width: usize, top: usize, cache: &mut SpanCache) {
        for Plate { frame, texts } in &self.0 {
            let [left, first, across, down] =
                [frame.x0, frame.y0, frame.width(), frame.height()].map(|it| it as usize);
            let rows = first.max(top)..(first + down).min(top + pixels.len() / width);
            if rows.is_empty() {
                continue;
            }
            let mut paint = |coverages: &[Coverage; 2], colour: Colour, opacity: f32| {
                let colour = U8Vec3::from(colour.rgb()).as_vec3().extend(255.0);
                for y in rows.clone() {
                    let [under, over] = coverages.each_ref().map(|it| it.row(y - first));
                    let shares = under.zip(over).map(|(a, b)| (a + b - a * b) * opacity);
                    let beneath = pixels[(y - top) * width + left..].iter_mut().zip(shares);
                    for (pixel, share) in beneath.filter(|it| it.1 > FAINTEST) {
                        *pixel = straight(premultiplied(*pixel).lerp(colour, share));
                    }
                }
            };
            let blank = || [(); 2].map(|()| Coverage::new([across, down]));
            let mut plate = blank();
            plate[0].add(cache.plate([across, down]), 0.0, 0);
            paint(&plate, PLATE, PLATE_OPACITY);
            for text in texts {
                let mut letters = blank();
                cache.add_letters(text, &mut letters);
                paint(&letters, text.colour, 1.0);
            }
        }
    }
}

/// The shapes that one picture's labels have had so far. Their texts all have one size.
#[derive(Default)]
pub(super) struct SpanCache {
    plates: FxHashMap<[usize; 2], Spans>,
    /// A glyph and the line round it, by its font, its id, and the bits of its height and of that line's width.
    glyphs: FxHashMap<(usize, u16, [u64; 2]), [Spans; 2]>,
}

impl SpanCache {
    fn plate(&mut self, [width, height]: [usize; 2]) -> &Spans {
        self.plates.entry([width, height]).or_insert_with(|| {
            let size = Size::new(width as f64, height as f64);
            Spans::of(&size.to_rounded_rect(0.3 * size.height).to_path(0.05))
        })
    }

    /// Adds the letters of `text`, which is anchored at its left, to one coverage, and the lines
    /// that make them bold to the other.
    fn add_letters(&mut self, text: &Text, coverages: &mut [Coverage; 2]) {
        let (start, line) = (text.at, text.paint().width);
        for cluster in text.line.clusters() {
            for glyph in &cluster.glyphs {
                let key = (cluster.font.id(), glyph.id, [glyph.at.y, line].map(f64::to_bits));
                let shapes = self.glyphs.entry(key).or_insert_with(|| {
                    let to_pixels = Affine::FLIP_Y * Affine::scale(text.size);
                    let letter = to_pixels
                        * Affine::translate((0.0, glyph.at.y))
                        * cluster.font.outline(glyph.id);
                    let round =
                        kurbo::stroke(&letter, &Stroke::new(line), &Default::default(), 0.05);
                    [letter, round].each_ref().map(Spans::of)
                });
                for (coverage, spans) in coverages.iter_mut().zip(shapes) {
                    coverage.add(spans, (start.x + glyph.at.x * text.size) as f32, start.y as i32);
                }
            }
        }
    }
}

impl Plate {
    fn new(number: u32, name: &str, size: f64) -> Self {
        let (height, mut x, mut texts) = ((HEIGHT * size).round(), PADDING * size, Vec::new());
        let baseline = (height / 2.0 + 0.35 * size).round();
        for (words, colour) in [(&*number.to_string(), NUMBER), (name, NAME)] {
            if !words.is_empty() {
                let text = Text { colour, is_bold: true, ..Text::new((x, baseline), size, words) };
                x += (text.line.width() + PADDING) * size;
                texts.push(text);
            }
        }
        Self { frame: Size::new(x.round(), height).to_rect(), texts }
    }
}

fn shortened(name: &str) -> String {
    match &font::wrap(name, MAX_NAME)[..] {
        [] => String::new(),
        [whole] => whole.text().to_owned(),
        [first, ..] => format!("{}…", first.text()),
    }
}

/// The height of the label of `cell` in a picture of the whole building, if it has one. On a map of
/// one storey it may lie on a roof. Among storeys, only what the viewer can see has a label.
pub(super) fn height_from_outside(grid: &Grid, cell: Cell) -> Option<i32> {
    let (floor, is_roofed) = (grid.floor_height(cell), grid.block(cell).holds(Trait::Roof));
    if !grid.has_storeys() {
        return Some(if is_roofed { floor + STOREY_HEIGHT } else { floor });
    }
    // The line of sight rises by about two thirds of a storey for each cell towards the viewer.
    let is_hidden = (0..=2 * grid.storey_count() as i32).any(|steps| {
        let mut column = (cell.level + 2 * steps / 3..=*grid.levels().end())
            .map(|level| cell.offset(steps, steps).on(level));
        column.any(|it| {
            grid.block(it).holds(Trait::Roof)
                || it.level > cell.level && grid.block(it).has_ground()
        })
    });
    (!is_hidden).then_some(floor)
}
