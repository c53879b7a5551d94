//! The battle mat: a storey at one inch a cell, drawn or painted, over as many sheets as it takes.

use image::RgbImage;
use kurbo::{Circle, Point, Rect, Size, Vec2};

use super::FloorPlan;
use super::drawing::{Art, Drawing, INK, Page, Paint, Text, WHITE};
use super::page_layout::{INCH, PrintedPlan, fitted_line, paginate, turned};
use super::room_tags::RoomTag;
use crate::format::{Options, Paper, Setting, png};
use crate::grid::{Area, Cell, Colour, Direction};
use crate::render::{BandedRenderer, ImageScale, Style};

const MAX_SHEETS: usize = 1000;
/// The least that is left round the cells of a sheet, in points.
const MARGIN: f64 = 36.0;
/// The pixels to an inch of painted art.
const ART_PIXELS: u16 = 256;
const MARK: Paint = Paint::line(INK, 0.5);
const SHEET_COLOUR: Colour = Colour::from_hex(0x3448ac);

#[derive(Debug, thiserror::Error)]
pub enum MatError {
    #[error("there is nothing on the map to make a mat of")]
    Empty,
    #[error(
        "the mat would take {count} sheets, past the limit of {MAX_SHEETS}; choose a part of the \
         map with {region}"
    )]
    TooManySheets { count: usize, region: &'static str },
}

pub struct BattleMat<'a> {
    plan: &'a FloorPlan<'a>,
    paper: Paper,
    size: Size,
    /// Those that have anything on them, row by row.
    sheets: Vec<MatSheet>,
    tags: Vec<RoomTag>,
    /// That of its art, if it is painted.
    style: Option<Style>,
}

struct MatSheet {
    /// Its column and row among the sheets.
    place: Cell,
    area: Area,
}

impl MatSheet {
    /// As in a spreadsheet: A1 is in the north-west, and B1 east of it.
    fn name(&self) -> String {
        let letter = |index: i32| char::from(b'A' + (index % 26) as u8);
        let Cell { x, y, .. } = self.place;
        let first = String::from_iter((x >= 26).then(|| letter(x / 26 - 1)));
        format!("{first}{}{}", letter(x), y + 1)
    }
}

/// How many cells fit along a side of the paper.
fn cells(points: f64) -> i32 {
    ((points - 2.0 * MARGIN) / INCH) as i32
}

impl<'a> BattleMat<'a> {
    /// One for each of `plans` that has anything on it.
    pub fn all(plans: &'a [FloorPlan], options: &Options) -> Result<Vec<Self>, MatError> {
        let mats = plans.iter().map(|plan| Self::new(plan, options));
        let mats = Vec::from_iter(mats.filter(|mat| !mat.sheets.is_empty()));
        match mats.iter().map(|mat| mat.sheets.len()).sum() {
            0 => Err(MatError::Empty),
            count if count > MAX_SHEETS => {
                Err(MatError::TooManySheets { count, region: options.name(Setting::Region) })
            }
            _ => Ok(mats),
        }
    }

    /// The paper lies whichever way takes fewer sheets.
    fn new(plan: &'a FloorPlan, options: &Options) -> Self {
        let paper = options.paper.unwrap_or_default();
        let mut style = png::style(options, false);
        // Void takes no ink.
        style.transparent = true;
        let style = options.painted.then_some(style);
        let [upright, lying] = [paper.size(), turned(paper.size())].map(|size| {
            let (across, down, whole) = (cells(size.width), cells(size.height), plan.area);
            let last = Cell::new((whole.width() - 1) / across, (whole.height() - 1) / down);
            let sheets = Area::spanning(Cell::default(), last).cells().filter_map(|place| {
                let min = whole.min().offset(place.x * across, place.y * down);
                let area = Area::sized(min, across, down).intersection(whole)?;
                let is_used = area.cells().any(|cell| !plan.dungeon.grid().block(cell).is_empty());
                is_used.then_some(MatSheet { place, area })
            });
            Self { plan, paper, size, sheets: sheets.collect(), tags: Vec::new(), style }
        });
        let mat = if lying.sheets.len() < upright.sheets.len() { lying } else { upright };
        Self { tags: plan.room_tags(INCH), ..mat }
    }

    pub fn sheets(&self) -> impl ExactSizeIterator<Item = Page> {
        self.sheets.iter().map(|sheet| self.page(sheet))
    }

    /// The whole plan with its key, and the sheets marked on it.
    pub fn guide(&self) -> Vec<Page> {
        let PrintedPlan { mut pages, origin, side } =
            paginate(std::slice::from_ref(self.plan), self.paper).swap_remove(0);
        for sheet in &self.sheets {
            let (min, first) = (sheet.area.min(), self.plan.area.min());
            let shift = Vec2::new((min.x - first.x).into(), (min.y - first.y).into());
            let frame = frame(origin + shift * side, sheet.area, side);
            let (drawing, size) = (&mut pages[0].drawing, (1.6 * side).min(12.0));
            drawing.shape(frame, Paint::line(SHEET_COLOUR, size / 12.0));
            let tab = Rect::from_origin_size(frame.origin(), (2.2 * size, 1.3 * size));
            drawing.shape(tab, Paint::fill(SHEET_COLOUR));
            drawing.text(Text::label(tab.center(), size, &sheet.name(), WHITE));
        }
        pages
    }

    fn page(&self, sheet: &MatSheet) -> Page {
        let (size, mut drawing) = (self.size, Drawing::default());
        let full = Vec2::new(cells(size.width).into(), cells(size.height).into()) * INCH;
        let origin = ((size.to_vec2() - full) / 2.0).to_point();
        let frame = frame(origin, sheet.area, INCH);
        let art = self.style.map(|style| Art { frame, picture: self.painted(sheet.area, style) });
        match art {
            Some(_) => self.plan.draw_overlay(&mut drawing, sheet.area, origin, INCH, &self.tags),
            None => self.plan.draw_map(&mut drawing, sheet.area, origin, INCH, &self.tags),
        }
        for side in Direction::ALL {
            let out = Cell::default().step(side);
            let out = Vec2::new(out.x.into(), out.y.into());
            let half = |way: Vec2| Vec2::new(way.x * frame.width(), way.y * frame.height()) / 2.0;
            let (middle, along) = (frame.center() + half(out), half(out.turn_90()));
            let crop_marks = [middle - along, middle + along].map(|end| [end, end + out * 17.0]);
            drawing.lines(crop_marks, MARK);
            let beyond = self.sheets.binary_search_by_key(&sheet.place.step(side), |it| it.place);
            let Ok(neighbour) = beyond else { continue };
            for at in [middle - along / 2.0, middle + along / 2.0] {
                drawing.shape(Circle::new(at, 4.0), MARK);
                drawing
                    .lines([out, out.turn_90()].map(|way| [at - way * 7.0, at + way * 7.0]), MARK);
            }
            let at = middle + Vec2::new(out.x * 20.0, out.y * 17.5);
            drawing.text(Text::label(at, 8.0, &self.sheets[neighbour].name(), SHEET_COLOUR));
        }

        let (left, top, bottom) = (origin.x + 6.0, origin.y - 14.5, origin.y + full.y + 19.5);
        let name = Text::new((left, top), 9.0, &format!("Sheet {}", sheet.name()));
        drawing.text(Text { is_bold: true, ..name });
        let right = Point::new(origin.x + 0.6 * full.x, top);
        drawing.text(fitted_line(right, 9.0, 0.4 * full.x, &self.plan.title()));
        let [start, end] = [0.0, INCH].map(|x| Point::new(right.x + x, bottom - 2.5));
        let ticks = [start, end].map(|at| [at - (0.0, 3.0), at + (0.0, 3.0)]);
        drawing.lines(ticks.into_iter().chain([[start, end]]), MARK);
        drawing.text(Text::new((end.x + 6.0, bottom), 7.0, "One inch. Print at actual size."));
        Page { size, drawing, art }
    }

    /// `area` from above, on white. What stands on the next sheet reaches into it, so they join.
    fn painted(&self, area: Area, style: Style) -> RgbImage {
        let (dungeon, scale) = (self.plan.dungeon, ImageScale::TopDown { cell_pixels: ART_PIXELS });
        let [own, whole] = [area, self.plan.area].map(|it| it.through(dungeon.grid().levels()));
        let banded =
            BandedRenderer::new(dungeon, style, own, scale).within(whole).up_to(self.plan.level());
        let mut picture = RgbImage::new(banded.width(), banded.height());
        let drawn = banded.bands().flat_map(|band| band.into_pixels());
        for (pixel, [red, green, blue, alpha]) in picture.pixels_mut().zip(drawn) {
            let ink = |part: u8| (u16::from(u8::MAX - part) * u16::from(alpha) / 255) as u8;
            pixel.0 = [red, green, blue].map(|part| u8::MAX - ink(part));
        }
        picture
    }
}

fn frame(origin: Point, area: Area, side: f64) -> Rect {
    Rect::from_origin_size(origin, Size::new(area.width().into(), area.height().into()) * side)
}
