//! The battle mat: a storey at one inch a cell, drawn or painted, over as many sheets as it takes.

use std::io;

use image::RgbImage;
use kurbo::{Circle, Point, Rect, Size, Vec2};

use super::FloorPlan;
use super::canvas::{Art, Canvas, Page};
use super::drawing::{INK, Paint, Text, WHITE};
use super::map::Viewport;
use super::page_layout::{INCH, PrintedPlan, fitted_line, paginate, turned};
use super::room_tags::RoomTag;
use crate::format::{Options, Progress, Setting, png};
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
    size: Size,
    /// Those that have anything on them, row by row.
    sheets: Vec<MatSheet>,
    tags: Vec<RoomTag>,
    /// The whole plan with its key.
    pub guide: PrintedPlan<'a>,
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
        let paper = options.paper.unwrap_or_default();
        let mut style = png::style(options, false);
        // Void takes no ink.
        style.transparent = true;
        let style = options.painted.then_some(style);
        let cut = plans.iter().map(|plan| {
            // The paper lies whichever way takes fewer sheets.
            let [upright, lying] =
                [paper.size(), turned(paper.size())].map(|size| (size, sheets(plan, size)));
            (plan, if lying.1.len() < upright.1.len() { lying } else { upright })
        });
        let cut = Vec::from_iter(cut.filter(|(_, (_, sheets))| !sheets.is_empty()));
        let mat = |(plan, (size, sheets)): (&'a FloorPlan, _)| {
            let guide = paginate(std::slice::from_ref(plan), paper).swap_remove(0);
            Self { plan, size, sheets, tags: plan.room_tags(INCH), guide, style }
        };
        match cut.iter().map(|(_, (_, sheets))| sheets.len()).sum() {
            0 => Err(MatError::Empty),
            count if count > MAX_SHEETS => {
                Err(MatError::TooManySheets { count, region: options.name(Setting::Region) })
            }
            _ => Ok(cut.into_iter().map(mat).collect()),
        }
    }

    pub fn sheet_count(&self) -> usize {
        self.sheets.len()
    }

    /// The sheets, and then the guide.
    pub fn pages(&self) -> impl Iterator<Item = Page<'_>> {
        let sheets = self.sheets.iter().map(|sheet| self.page(sheet));
        sheets.chain([self.guide_page()]).chain(self.guide.pages().skip(1))
    }

    /// The first page of the guide, with the sheets marked on it.
    pub fn guide_page(&self) -> Page<'_> {
        let (plan, view) = (self.guide.page(0), self.guide.view);
        let size = (1.6 * view.side).min(12.0);
        let draw = move |page: &mut dyn Canvas, progress: &Progress| {
            (plan.draw)(page, progress)?;
            for sheet in &self.sheets {
                let frame = view.frame(sheet.area);
                page.shape(frame, Paint::line(SHEET_COLOUR, size / 12.0));
                let tab = Rect::from_origin_size(frame.origin(), (2.2 * size, 1.3 * size));
                page.shape(tab, Paint::fill(SHEET_COLOUR));
                page.text(&Text::label(tab.center(), size, &sheet.name(), WHITE));
            }
            io::Result::Ok(())
        };
        Page { size: plan.size, effort: plan.effort, art: None, draw: Box::new(draw) }
    }

    fn page<'s>(&'s self, sheet: &'s MatSheet) -> Page<'s> {
        let (size, area) = (self.size, sheet.area);
        let full = Vec2::new(cells(size.width).into(), cells(size.height).into()) * INCH;
        let view =
            Viewport { area, origin: ((size.to_vec2() - full) / 2.0).to_point(), side: INCH };
        let frame = view.frame(area);
        let art = self
            .style
            .map(|style| Art { frame, render: Box::new(move || self.painted(area, style)) });
        let draw = move |page: &mut dyn Canvas, progress: &Progress| {
            match self.style {
                Some(_) => self.plan.draw_overlay(page, view, &self.tags, progress)?,
                None => self.plan.draw_map(page, view, &self.tags, progress)?,
            }
            self.draw_margins(page, sheet, frame, full);
            io::Result::Ok(())
        };
        Page { size, effort: 1, art, draw: Box::new(draw) }
    }

    /// The marks and names round `frame`, which is of the size `full` unless the map ends there.
    fn draw_margins(&self, page: &mut dyn Canvas, sheet: &MatSheet, frame: Rect, full: Vec2) {
        let origin = frame.origin();
        for side in Direction::ALL {
            let out = Cell::default().step(side);
            let out = Vec2::new(out.x.into(), out.y.into());
            let half = |way: Vec2| Vec2::new(way.x * frame.width(), way.y * frame.height()) / 2.0;
            let (middle, along) = (frame.center() + half(out), half(out.turn_90()));
            let crop_marks = [middle - along, middle + along].map(|end| [end, end + out * 17.0]);
            page.lines(crop_marks, MARK);
            let beyond = self.sheets.binary_search_by_key(&sheet.place.step(side), |it| it.place);
            let Ok(neighbour) = beyond else { continue };
            for at in [middle - along / 2.0, middle + along / 2.0] {
                page.shape(Circle::new(at, 4.0), MARK);
                page.lines([out, out.turn_90()].map(|way| [at - way * 7.0, at + way * 7.0]), MARK);
            }
            let at = middle + Vec2::new(out.x * 20.0, out.y * 17.5);
            page.text(&Text::label(at, 8.0, &self.sheets[neighbour].name(), SHEET_COLOUR));
        }

        let (left, top, bottom) = (origin.x + 6.0, origin.y - 14.5, origin.y + full.y + 19.5);
        let name = Text::new((left, top), 9.0, &format!("Sheet {}", sheet.name()));
        page.text(&Text { is_bold: true, ..name });
        let right = Point::new(origin.x + 0.6 * full.x, top);
        page.text(&fitted_line(right, 9.0, 0.4 * full.x, &self.plan.title()));
        let [start, end] = [0.0, INCH].map(|x| Point::new(right.x + x, bottom - 2.5));
        let ticks = [start, end].map(|at| [at - (0.0, 3.0), at + (0.0, 3.0)]);
        page.lines(ticks.into_iter().chain([[start, end]]), MARK);
        page.text(&Text::new((end.x + 6.0, bottom), 7.0, "One inch. Print at actual size."));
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

/// Those that `plan` takes on paper of `size`.
fn sheets(plan: &FloorPlan, size: Size) -> Vec<MatSheet> {
    let (across, down, whole) = (cells(size.width), cells(size.height), plan.area);
    let last = Cell::new((whole.width() - 1) / across, (whole.height() - 1) / down);
    let sheets = Area::spanning(Cell::default(), last).cells().filter_map(|place| {
        let min = whole.min().offset(place.x * across, place.y * down);
        let area = Area::sized(min, across, down).intersection(whole)?;
        let is_used = area.cells().any(|cell| !plan.dungeon.grid().block(cell).is_empty());
        is_used.then_some(MatSheet { place, area })
    });
    sheets.collect()
}
