//! The numbers and names of rooms on a picture: light letters on a dark plate.

use kurbo::{BezPath, Rect, Shape as _, Size, Stroke, StrokeOpts, Vec2};

use super::coverage;
use super::plan::drawing::Text;
use crate::dungeon::RoomLabel;
use crate::font::{self, TextLine};
use crate::grid::{Cell, Colour, Grid, STOREY_HEIGHT, Trait};
use crate::render::{BandedRenderer, Point};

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
    pub fn draw(&self, pixels: &mut [[u8; 4]], width: usize, top: usize) {
        let rows = top..top + pixels.len() / width;
        for Plate { frame, texts } in &self.0 {
            let [left, first, across, down] =
                [frame.x0, frame.y0, frame.width(), frame.height()].map(|it| it as usize);
            if first >= rows.end || first + down <= rows.start {
                continue;
            }
            let mut fill = |outline: &BezPath, colour: Colour, opacity: f32| {
                let shares = coverage::of(outline, [across, down]);
                for (y, row) in
                    (first..).zip(shares.chunks(across)).filter(|it| rows.contains(&it.0))
                {
                    let beneath = pixels[(y - top) * width + left..].iter_mut();
                    beneath
                        .zip(row)
                        .for_each(|(pixel, share)| blend(pixel, colour, share * opacity));
                }
            };
            let plate = frame.size().to_rounded_rect(0.3 * frame.height());
            fill(&plate.to_path(0.05), PLATE, PLATE_OPACITY);
            for text in texts {
                let (letters, line) = (text.outline(), Stroke::new(text.paint().width));
                fill(&letters, text.colour, 1.0);
                fill(
                    &kurbo::stroke(letters, &line, &StrokeOpts::default(), 0.05),
                    text.colour,
                    1.0,
                );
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
                texts.push(Text { colour, is_bold: true, ..Text::new((x, baseline), size, words) });
                x += (TextLine::new(words).width() + PADDING) * size;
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

fn blend(pixel: &mut [u8; 4], colour: Colour, opacity: f32) {
    if opacity <= 0.0 {
        return;
    }
    let (over, [red, green, blue, alpha]) = (opacity.min(1.0), *pixel);
    let under = f32::from(alpha) / 255.0 * (1.0 - over);
    for (part, (old, new)) in pixel.iter_mut().zip([red, green, blue].into_iter().zip(colour.rgb()))
    {
        *part = ((f32::from(old) * under + f32::from(new) * over) / (under + over)).round() as u8;
    }
    pixel[3] = ((under + over) * 255.0).round() as u8;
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
