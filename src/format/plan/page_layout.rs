//! Where the title, the map and the key go on a page.

use kurbo::{Point, Rect, Size};

use super::drawing::{Drawing, Page, Text};
use super::text_flow::{GUTTER, TextFlow};
use super::{CELL, FloorPlan, bounds, map};
use crate::font::{self, TextLine};
use crate::format::Paper;

pub const INCH: f64 = 72.0;
const MARGIN: f64 = 36.0;
const GAP: f64 = 14.0;
const TITLE_SIZE: f64 = 20.0;
const TITLE_HEIGHT: f64 = 32.0;
/// The font sizes to try, in points, and the most of the page that a key in each may take.
const FONT_SIZES: [(f64, f64); 5] =
    [(9.0, 0.3), (8.0, 0.36), (7.0, 0.45), (6.0, 0.55), (5.0, 0.62)];
/// The narrowest that a column may be, in ems.
const MIN_COLUMN: f64 = 20.0;
/// An SVG is shown in whatever font its viewer has, which may be this much wider than ours.
pub const FONT_ALLOWANCE: f64 = 1.12;

impl Paper {
    /// Upright, in points.
    pub(in crate::format) fn size(self) -> Size {
        match self {
            Self::A4 => Size::new(210.0, 297.0) * (INCH / 25.4),
            Self::Letter => Size::new(8.5, 11.0) * INCH,
        }
    }
}

pub fn turned(size: Size) -> Size {
    Size::new(size.height, size.width)
}

/// A plan on paper.
pub struct PrintedPlan {
    /// There is one, unless the key is too long for it.
    pub pages: Vec<Page>,
    /// The north-west corner of the map on the first page.
    pub origin: Point,
    /// The side of a cell, in points.
    pub side: f64,
}

/// One way to share a page between the map and the key.
struct PageLayout {
    paper: Size,
    map: Rect,
    key: Rect,
    columns: usize,
    font_size: f64,
}

/// Each of `plans` on one page of `paper`, whichever way round makes the map larger. They are of one
/// rectangle, and have it in the same place, so that one page can be laid over another.
pub fn paginate(plans: &[FloorPlan], paper: Paper) -> Vec<PrintedPlan> {
    let (legends, upright) = (Vec::from_iter(plans.iter().map(FloorPlan::legend)), paper.size());
    let layout = |paper: Size, is_beside: bool, (font_size, most): (f64, f64)| {
        let body = body(paper);
        let (columns, width) = match is_beside {
            true => columns(body.width() * most - GAP, font_size),
            false => columns(body.width(), font_size),
        };
        let flows = plans.iter().zip(&legends);
        let flows = Vec::from_iter(
            flows.map(|(plan, legend)| TextFlow::new(&plan.key, legend, width, 1.0)),
        );
        let height = flows.iter().map(|flow| flow.height(columns)).fold(0.0, f64::max) * font_size;
        let room = if is_beside { body.height() } else { body.height() * most };
        let (mut map, mut key) = (body, body);
        if is_beside {
            key.x0 = body.x1 - body.width() * most + GAP;
            map.x1 = key.x0 - GAP;
        } else {
            key.y0 = body.y1 - height.min(room);
            map.y1 = key.y0 - GAP;
        }
        ((PageLayout { paper, map, key, columns, font_size }, flows), height <= room)
    };
    let side = |layout: &PageLayout| map::fit(plans[0].area, layout.map, INCH).1;
    let best = FONT_SIZES.into_iter().find_map(|size| {
        let ways = [(upright, false), (turned(upright), true), (turned(upright), false)];
        let fitting = ways.map(|(paper, is_beside)| layout(paper, is_beside, size));
        let fitting = fitting.into_iter().filter_map(|(it, fits)| fits.then_some(it));
        fitting.reduce(|best, next| if side(&next.0) > side(&best.0) { next } else { best })
    });
    let (layout, flows) = best.unwrap_or_else(|| layout(upright, false, FONT_SIZES[1]).0);
    plans.iter().zip(&flows).map(|(plan, flow)| plan.print(&layout, flow)).collect()
}

impl FloorPlan<'_> {
    /// The plan on a page as wide as A4 and as long as it needs, and the side of a cell there.
    pub fn single_page(&self) -> (Page, f64) {
        let (usual, font_size) = (body(Paper::A4.size()), FONT_SIZES[0].0);
        let (_, side) = map::fit(self.area, usual, INCH / 2.0);
        let height = (bounds(self.area).height() + 2.0 * map::BLEED) * side / CELL;
        let map = Rect { y1: usual.y0 + height, ..usual };
        let (columns, width) = columns(usual.width(), font_size);
        let flow = TextFlow::new(&self.key, &self.legend(), width, FONT_ALLOWANCE);
        let (y0, height) = (map.y1 + GAP, flow.height(columns) * font_size + 0.01);
        let key = Rect { y0, y1: y0 + height, ..usual };
        let paper = Size::new(key.x1 + MARGIN, key.y1 + MARGIN);
        let mut print = self.print(&PageLayout { paper, map, key, columns, font_size }, &flow);
        (print.pages.swap_remove(0), print.side)
    }

    fn print(&self, layout: &PageLayout, flow: &TextFlow) -> PrintedPlan {
        let &PageLayout { paper, map, key, columns, font_size } = layout;
        let new_page = || {
            let mut drawing = Drawing::default();
            let (at, room) = ((MARGIN, MARGIN + 0.8 * TITLE_SIZE), body(paper).width());
            let title = fitted_line(at.into(), TITLE_SIZE, room, &self.title());
            drawing.text(Text { is_bold: true, ..title });
            Page { size: paper, drawing, art: None }
        };
        let mut pages = vec![new_page()];
        let (origin, side) = map::fit(self.area, map, INCH);
        self.draw_map(&mut pages[0].drawing, self.area, origin, side, &self.room_tags(side));

        let first = key.height() / font_size + 1e-6;
        let later = body(paper).height() / font_size;
        let all = flow.columns(|index| if index < columns { first } else { later });
        for (index, columns) in all.chunks(columns).enumerate() {
            pages.resize_with(index + 1, new_page);
            let room = if index == 0 { key } else { body(paper) };
            flow.draw(&mut pages[index].drawing, columns, room.origin(), font_size);
        }
        PrintedPlan { pages, origin, side }
    }
}

/// The page less its margins and its title.
fn body(paper: Size) -> Rect {
    Rect::new(MARGIN, MARGIN + TITLE_HEIGHT, paper.width - MARGIN, paper.height - MARGIN)
}

/// How many columns there are in `width` points, and how many ems wide each is.
fn columns(width: f64, font_size: f64) -> (usize, f64) {
    let ems = width / font_size + GUTTER;
    let count = (ems / (MIN_COLUMN + GUTTER)).floor().max(1.0);
    (count as usize, ems / count - GUTTER)
}

/// `text` in one line of `room` points: down to half of `size`, and then cut short.
pub fn fitted_line(at: Point, size: f64, room: f64, text: &str) -> Text {
    let size = (0.8 * room / TextLine::new(text).width()).clamp(size / 2.0, size);
    match &font::wrap(text, 0.85 * room / size)[..] {
        [first, _, ..] => Text::new(at, size, &format!("{}…", first.text())),
        _ => Text::new(at, size, text),
    }
}
