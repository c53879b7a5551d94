//! The ways from a storey to another: an arrow along each flight of stairs, and a caption on it and
//! on each ladder, which says where it leads.

use kurbo::{Affine, BezPath, Point, Rect, Size};

use super::canvas::Canvas;
use super::drawing::{Paint, Text, WHITE};
use super::icon::Icon;
use super::{CELL, bounds, map, middle};
use crate::catalog::Catalog;
use crate::font::TextLine;
use crate::grid::{Area, Cell, Colour, Direction, Grid, STOREY_STEPS, Zone};

const COLOUR: Colour = Colour::from_hex(0x1d6b66);
const ARROW: Paint = Paint::line(COLOUR, 1.8);
/// Of a caption, in the map's units, and the least in points.
const FONT_SIZE: f64 = 8.5;
const MIN_FONT_SIZE: f64 = 4.5;

#[derive(Clone, Copy)]
pub struct StoreyLink {
    /// The level that it leads to.
    to: i32,
    /// The first cell of the flight on this storey, or the ladder's.
    first: Cell,
    way: Way,
    /// Of flights that lie side by side, only the first has one.
    has_caption: bool,
}

#[derive(Clone, Copy)]
enum Way {
    Stairs {
        last: Cell,
        direction: Direction,
    },
    /// `is_bare` is for the top of one, where nothing else marks it.
    Ladder {
        is_bare: bool,
    },
}

impl StoreyLink {
    /// Those that start in `area`.
    pub fn all(grid: &Grid, area: Area) -> Vec<Self> {
        let mut links = Vec::new();
        for cell in area
            .cells()
            .take_while(|_| grid.has_storeys())
            .filter(|&it| grid.block(it).has_ground())
        {
            links.extend(grid.ladder_ends(cell).map(|end| {
                let is_bare = grid.block(cell).stack(Zone::Center).is_empty();
                Self { to: end.level, first: cell, way: Way::Ladder { is_bare }, has_caption: true }
            }));
            links.extend(Direction::ALL.into_iter().filter_map(|it| Self::stairs(grid, cell, it)));
        }
        links
    }

    fn stairs(grid: &Grid, cell: Cell, direction: Direction) -> Option<Self> {
        let to = crossing(grid, cell, direction)?;
        // The raised floors of the lower storey, from the top one down.
        let (top, down) =
            if to.level > cell.level { (cell, direction.opposite()) } else { (to, direction) };
        let is_tread = |steps: &i32| {
            let (tread, elevation) = (top.steps(down, *steps), grid.block(top).elevation() - steps);
            let is_shown =
                tread.level == cell.level || !grid.block(tread.on(cell.level)).has_ground();
            elevation > 0 && grid.block(tread).elevation() == elevation && is_shown
        };
        let foot = top.steps(down, (1..STOREY_STEPS).take_while(is_tread).count() as i32);
        let [first, last] =
            if top == cell { [foot, top] } else { [top, foot] }.map(|it| it.on(cell.level));
        let beside = crossing(grid, cell.step(direction.turned(1)), direction);
        let has_caption = beside.is_none_or(|it| it.level != to.level);
        Some(Self { to: to.level, first, way: Way::Stairs { last, direction }, has_caption })
    }

    /// Whether any of it may show in `area`.
    pub fn is_near(&self, area: Area) -> bool {
        area.grown(STOREY_STEPS as u16).contains(self.first)
    }

    fn word(&self) -> &'static str {
        if self.to > self.first.level { "Up" } else { "Down" }
    }

    /// What the legend calls it.
    pub fn title(&self) -> String {
        format!("{} to storey {}", self.word(), self.to)
    }

    /// The parts of a map at `scale` that it covers.
    pub fn bounds(&self, scale: f64) -> [Rect; 2] {
        let last = if let Way::Stairs { last, .. } = self.way { last } else { self.first };
        [bounds(Area::spanning(self.first, last)), self.caption(scale).0]
    }

    /// The plate of its caption, and the size of its font. A ladder's leaves the ladder in sight.
    fn caption(&self, scale: f64) -> (Rect, f64) {
        let size = FONT_SIZE.max(MIN_FONT_SIZE / scale);
        let shift = match self.way {
            Way::Stairs { direction, .. } => {
                map::frame(Point::ZERO, direction) * Point::new(0.0, -4.0)
            }
            Way::Ladder { .. } if self.to > self.first.level => Point::new(0.0, -0.42 * CELL),
            Way::Ladder { .. } => Point::new(0.0, 0.42 * CELL),
        };
        (self.plate(middle(self.first) + shift.to_vec2(), size), size)
    }

    fn plate(&self, at: Point, size: f64) -> Rect {
        Rect::from_center_size(at, Size::new(TextLine::new(self.word()).width() + 0.6, 1.25) * size)
    }

    pub fn draw(&self, map: &mut dyn Canvas, scale: f64) {
        match self.way {
            Way::Stairs { last, direction } => {
                let tip = map::frame(middle(last), direction) * Affine::translate((0.0, 14.0));
                let mut head = BezPath::new();
                head.move_to((-4.0, -7.0));
                [(0.0, 0.0), (4.0, -7.0)].into_iter().for_each(|to| head.line_to(to));
                head.close_path();
                map.lines([[middle(self.first), tip * Point::new(0.0, -4.0)]], ARROW);
                map.shape(tip * head, Paint::fill(COLOUR));
            }
            Way::Ladder { is_bare: true } => {
                let (catalog, at) = (Catalog::built_in(), middle(self.first) - Point::ZERO);
                let ladder = Icon::of(&catalog.kind("ladder"), Zone::Center, &catalog);
                ladder.inspect(|icon| icon.draw(map, Affine::translate(at)));
            }
            Way::Ladder { is_bare: false } => {}
        }
        self.draw_caption(map, scale);
    }

    pub fn draw_caption(&self, map: &mut dyn Canvas, scale: f64) {
        if self.has_caption {
            let (plate, size) = self.caption(scale);
            self.draw_plate(map, plate, size);
        }
    }

    /// For the legend.
    pub fn draw_sample(&self, canvas: &mut dyn Canvas) {
        self.draw_plate(canvas, self.plate(Point::ZERO, 12.0), 12.0);
    }

    fn draw_plate(&self, canvas: &mut dyn Canvas, plate: Rect, size: f64) {
        canvas.shape(plate.to_rounded_rect(0.3 * size), Paint::fill(COLOUR));
        canvas.text(&Text::label(plate.center(), size, self.word(), WHITE));
    }
}

/// Where a step from `cell` leads, if that is on another storey and no wall is in the way.
fn crossing(grid: &Grid, cell: Cell, direction: Direction) -> Option<Cell> {
    let to = Some(grid.beyond(cell, direction)).filter(|to| to.level != cell.level)?;
    let can_stand = grid.block(cell).has_ground() && grid.has_headroom(cell);
    (can_stand && !grid.crossed_edge(cell, direction).is_wall()).then_some(to)
}
