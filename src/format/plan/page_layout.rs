//! Where the title, the map and the key go on a page.

use std::io;

use kurbo::{Point, Rect, Size};

use super::canvas::{Canvas, Page};
use super::drawing::Text;
use super::map::{BLEED, Viewport};
use super::text_flow::{Column, GUTTER, TextFlow};
use super::{CELL, FloorPlan, bounds};
use crate::font::{self, TextLine};
use crate::format::{Paper, Progress};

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
/// So many cells of a map take about as long to draw as a page of text.
const CELLS_TO_A_PAGE: usize = 4000;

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
pub struct PrintedPlan<'a> {
    plan: &'a FloorPlan<'a>,
    layout: PageLayout,
    flow: TextFlow,
    /// Those of every page.
    columns: Vec<Column>,
    /// The map, on the first page.
    pub(super) view: Viewport,
}

/// One way to share a page between the map and the key.
#[derive(Clone, Copy)]
struct PageLayout {
    paper: Size,
    map: Rect,
    key: Rect,
    columns: usize,
    font_size: f64,
}

/// Each of `plans` on one page of `paper`, whichever way round makes the map larger. They are of one
/// rectangle, and have it in the same place, so that one page can be laid over another.
pub fn paginate<'a>(plans: &'a [FloorPlan], paper: Paper) -> Vec<PrintedPlan<'a>> {
    let (legends, upright) = (Vec::from_iter(plans.iter().map(FloorPlan::legend)), paper.size());
    let least = plans.iter().map(|plan| TextFlow::least_height(&plan.key)).fold(0.0, f64::max);
    let layout = |paper: Size, is_beside: bool, (font_size, most): (f64, f64), must_fit: bool| {
        let body = body(paper);
        let (columns, width) = match is_beside {
            true => columns(body.width() * most - GAP, font_size),
            false => columns(body.width(), font_size),
        };
        let room = if is_beside { body.height() } else { body.height() * most };
        if must_fit && least * font_size > room * columns as f64 {
            return None;
        }
        let flows = plans.iter().zip(&legends);
        let flows = Vec::from_iter(
            flows.map(|(plan, legend)| TextFlow::new(&plan.key, legend, width, 1.0)),
        );
        let height = flows.iter().map(|flow| flow.height(columns)).fold(0.0, f64::max) * font_size;
        let (mut map, mut key) = (body, body);
        if is_beside {
            key.x0 = body.x1 - body.width() * most + GAP;
            map.x1 = key.x0 - GAP;
        } else {
            key.y0 = body.y1 - height.min(room);
            map.y1 = key.y0 - GAP;
        }
        let layout = PageLayout { paper, map, key, columns, font_size };
        (height <= room || !must_fit).then_some((layout, flows))
    };
    let side = |layout: &PageLayout| Viewport::fitting(plans[0].area, layout.map, INCH).side;
    let best = FONT_SIZES.into_iter().find_map(|size| {
        let ways = [(upright, false), (turned(upright), true), (turned(upright), false)];
        let fitting =
            ways.into_iter().filter_map(|(paper, is_beside)| layout(paper, is_beside, size, true));
        fitting.reduce(|best, next| if side(&next.0) > side(&best.0) { next } else { best })
    });
    let chosen = best.or_else(|| layout(upright, false, FONT_SIZES[1], false));
    let (layout, flows) = chosen.expect("there is a layout that need not fit");
    plans.iter().zip(flows).map(|(plan, flow)| PrintedPlan::new(plan, layout, flow)).collect()
}

impl<'a> PrintedPlan<'a> {
    /// `plan` on a page as wide as A4 and as long as it needs.
    pub fn on_one_page(plan: &'a FloorPlan) -> Self {
        let (usual, font_size) = (body(Paper::A4.size()), FONT_SIZES[0].0);
        let side = Viewport::fitting(plan.area, usual, INCH / 2.0).side;
        let height = (bounds(plan.area).height() + 2.0 * BLEED) * side / CELL;
        let map = Rect { y1: usual.y0 + height, ..usual };
        let (columns, width) = columns(usual.width(), font_size);
        let flow = TextFlow::new(&plan.key, &plan.legend(), width, FONT_ALLOWANCE);
        let (y0, height) = (map.y1 + GAP, flow.height(columns) * font_size + 0.01);
        let key = Rect { y0, y1: y0 + height, ..usual };
        let paper = Size::new(key.x1 + MARGIN, key.y1 + MARGIN);
        Self::new(plan, PageLayout { paper, map, key, columns, font_size }, flow)
    }

    fn new(plan: &'a FloorPlan, layout: PageLayout, flow: TextFlow) -> Self {
        let first = layout.key.height() / layout.font_size + 1e-6;
        let later = body(layout.paper).height() / layout.font_size;
        let columns = flow.columns(|index| if index < layout.columns { first } else { later });
        Self { plan, layout, flow, columns, view: Viewport::fitting(plan.area, layout.map, INCH) }
    }

    /// The side of a cell, in points.
    pub fn cell_side(&self) -> f64 {
        self.view.side
    }

    /// There is one, unless the key is too long for it.
    pub fn page_count(&self) -> usize {
        self.columns.len().div_ceil(self.layout.columns).max(1)
    }

    /// The map is on page 0.
    pub fn page(&self, nth: usize) -> Page<'_> {
        let cells = if nth == 0 { self.plan.area.cell_count() } else { 0 };
        Page {
            size: self.layout.paper,
            effort: 1 + cells / CELLS_TO_A_PAGE,
            art: None,
            draw: Box::new(move |page, progress| self.draw(page, nth, progress)),
        }
    }

    pub fn pages(&self) -> impl Iterator<Item = Page<'_>> {
        (0..self.page_count()).map(|nth| self.page(nth))
    }

    fn draw(&self, page: &mut dyn Canvas, nth: usize, progress: &Progress) -> io::Result<()> {
        let (PageLayout { paper, key, columns, font_size, .. }, plan) = (self.layout, self.plan);
        let (at, room) = ((MARGIN, MARGIN + 0.8 * TITLE_SIZE), body(paper).width());
        let title = fitted_line(at.into(), TITLE_SIZE, room, &plan.title());
        page.text(&Text { is_bold: true, ..title });
        let columns = self.columns.chunks(columns).nth(nth).unwrap_or_default();
        if nth > 0 {
            return self.flow.draw(page, columns, body(paper).origin(), font_size, progress);
        }
        let tags = plan.room_tags(self.view.side);
        plan.draw_map(page, self.view, &tags, &progress.portion(0..9, 10))?;
        self.flow.draw(page, columns, key.origin(), font_size, &progress.portion(9..10, 10))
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
