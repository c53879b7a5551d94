//! The number and name of each room on the map: inside the room, and clear of walls, symbols, routes
//! and one another.

use std::cell::LazyCell;

use kurbo::{Point, Rect, Shape as _, Size};
use rustc_hash::{FxHashMap, FxHashSet};

use super::canvas::Canvas;
use super::drawing::{GREY, INK, Paint, Text, WHITE};
use super::page_layout::FONT_ALLOWANCE;
use super::placed_icons::IconFinder;
use super::{CELL, FloorPlan, bounds, middle, point};
use crate::dungeon::{RoomLabel, walls};
use crate::font::{self, TextLine};
use crate::grid::{Area, Cell, Flood, Side};

/// Font sizes in the map's units, each with the least and the most in points.
const NUMBER_SIZE: [f64; 3] = [21.0, 7.0, 26.0];
const NAME_SIZE: [f64; 3] = [10.5, 5.5, 12.0];
/// The widths that a name is wrapped to, in ems, until it fits.
const NAME_WIDTHS: [f64; 3] = [12.0, 7.0, 4.5];
const MAX_NAME_LINES: usize = 3;
/// How many steps from its label's cell a tag may be.
const MAX_STEPS: u16 = 7;
/// What is left between a tag and the middle of a wall, and between it and anything else.
const WALL_CLEARANCE: f64 = 4.0;
const CLEARANCE: f64 = 1.0;
/// About that of a pin, in points.
const MARK_SIZE: f64 = 10.0;

pub(super) struct RoomTag {
    pub frame: Rect,
    /// Each with the size of its font. The first is the number.
    lines: Vec<(String, f64)>,
    /// Whether no place was clear, so that it lies over something.
    is_crowded: bool,
}

/// Boxes that tags must keep out of, by the squares of a grid that they touch.
struct Obstacles {
    square_side: f64,
    boxes: FxHashMap<Cell, Vec<Rect>>,
}

impl FloorPlan<'_> {
    /// For a map with cells of `side` points. A room that is too small has only its number.
    pub(super) fn room_tags(&self, side: f64) -> Vec<RoomTag> {
        if self.key.rooms.is_empty() {
            return Vec::new();
        }
        let scale = side / CELL;
        let mut marks = self.marks(scale);
        let tags = self.key.rooms.iter().map(|label| {
            let smallest = RoomTag::smallest(label, scale);
            let can_fit = smallest.frame.size().max_side() < f64::from(2 * MAX_STEPS + 1) * CELL;
            let fitted = can_fit.then(|| self.fitted_tag(label, scale, &marks)).flatten();
            let frame = smallest.frame + middle(label.cell).to_vec2();
            let tag = fitted.unwrap_or(RoomTag { frame, is_crowded: true, ..smallest });
            marks.add(tag.frame);
            tag
        });
        tags.collect()
    }

    /// The fullest form of `label` that has a clear place in its room.
    fn fitted_tag(&self, label: &RoomLabel, scale: f64, marks: &Obstacles) -> Option<RoomTag> {
        let room = self.room_around(label.cell);
        let extent = Area::around(room.iter().copied())?;
        let places = LazyCell::new(|| places(&room, middle(label.cell)));
        let things = LazyCell::new(|| self.icons_and_curves(extent.grown(2).on(self.level())));
        let space = bounds(extent);
        let can_fit = |tag: &RoomTag| {
            tag.frame.width() < space.width() && tag.frame.height() < space.height()
        };
        RoomTag::forms(label, scale).into_iter().filter(can_fit).find_map(|tag| {
            let frame = places.iter().map(|at| tag.frame + at.to_vec2()).find(|&it| {
                space.contains_rect(it)
                    && things.is_clear(it)
                    && marks.is_clear(it)
                    && self.is_inside(it, &room)
            })?;
            Some(RoomTag { frame, ..tag })
        })
    }

    /// Pins, stairs and routes. Some keep their size on the page, and so cover many cells of a large map.
    fn marks(&self, scale: f64) -> Obstacles {
        let mut marks = Obstacles::new(CELL.max(MARK_SIZE / scale));
        let pins = self.pins(self.area, scale).into_iter().map(|(_, disc)| disc.bounding_box());
        let links = self.links.iter().flat_map(|link| link.bounds(scale));
        let steps = self.traces.iter().flat_map(|it| it.legs()).flat_map(|leg| leg.steps_on_foot());
        let steps = steps.filter(|ends: &[Cell; 2]| ends.iter().any(|&it| self.area.contains(it)));
        let steps = steps.map(|[from, to]| Rect::from_points(middle(from), middle(to)).inset(4.0));
        pins.chain(links).chain(steps).for_each(|it| marks.add(it));
        marks
    }

    fn icons_and_curves(&self, near: Area) -> Obstacles {
        let (mut things, contours) = (Obstacles::new(CELL), self.dungeon.contours());
        IconFinder::new(self, near.intersection(self.area).unwrap_or(near))
            .visit_standing(|icon| things.add(icon.bounds()));
        let shaped = near.cells().filter(|&it| !contours.is_square(it.into()));
        let walls = shaped.flat_map(Side::east_and_south).filter(|&side| !self.is_open(side));
        for at in walls.filter_map(|side| contours.curve(side)).flat_map(|curve| curve.divided(8)) {
            things.add(Rect::from_center_size(point(at), Size::ZERO).inset(WALL_CLEARANCE));
        }
        things
    }

    /// The floor near `cell` that no wall or door parts from it, as on level 0.
    fn room_around(&self, cell: Cell) -> FxHashSet<Cell> {
        let (grid, mut flood) =
            (self.dungeon.grid(), Flood::new(Area::from(cell).grown(MAX_STEPS)));
        flood.seed(cell, MAX_STEPS);
        let step = |cell: Cell, direction, left: u16| {
            let (side, next) = (Side { cell, direction }, cell.step(direction));
            let is_floor = self.area.contains(next)
                && grid.block(next).has_ground()
                && !self.solid.contains(next);
            left.checked_sub(1).filter(|_| is_floor && self.is_open(side))
        };
        flood.spread(step).map(Cell::flat).collect()
    }

    fn is_open(&self, side: Side) -> bool {
        let edge = self.dungeon.grid().edge(side.cell, side.direction);
        !edge.is_wall() && !edge.is_door() && walls::is_open(self.dungeon, side)
    }

    fn is_inside(&self, frame: Rect, room: &FxHashSet<Cell>) -> bool {
        let touched = touched(frame.inset(WALL_CLEARANCE), CELL);
        let mut inner = touched.on(self.level()).cells().flat_map(Side::east_and_south);
        touched.cells().all(|cell| room.contains(&cell))
            && inner.all(|side| !touched.contains(side.beyond().flat()) || self.is_open(side))
    }
}

/// Where the middle of a tag may be in `room`, from the nearest to `wanted`.
fn places(room: &FxHashSet<Cell>, wanted: Point) -> Vec<Point> {
    let shifts = [-0.25, 0.0, 0.25, 0.5].map(|share| share * CELL);
    let in_cell =
        |&cell: &Cell| shifts.into_iter().flat_map(move |x| shifts.map(|y| middle(cell) + (x, y)));
    let mut places = Vec::from_iter(room.iter().flat_map(in_cell));
    places.sort_by_key(|at| [at.distance_squared(wanted), at.y, at.x].map(|it| it as i64));
    places
}

/// The squares of `side` that `frame` is on.
fn touched(frame: Rect, side: f64) -> Area {
    let square = |x: f64, y: f64| Cell::new((x / side).floor() as i32, (y / side).floor() as i32);
    Area::spanning(square(frame.x0, frame.y0), square(frame.x1, frame.y1))
}

impl Obstacles {
    fn new(square_side: f64) -> Self {
        Self { square_side, boxes: FxHashMap::default() }
    }

    fn add(&mut self, frame: Rect) {
        let frame = frame.inset(CLEARANCE);
        for square in touched(frame, self.square_side).cells() {
            self.boxes.entry(square).or_default().push(frame);
        }
    }

    fn is_clear(&self, frame: Rect) -> bool {
        let squares = touched(frame, self.square_side).cells();
        !squares.filter_map(|it| self.boxes.get(&it)).flatten().any(|it| it.overlaps(frame))
    }
}

impl RoomTag {
    /// The ways to set `label` about the origin, from the fullest to the smallest.
    fn forms(label: &RoomLabel, scale: f64) -> Vec<Self> {
        let [number_size, name_size] = font_sizes(scale);
        let number = |size: f64| (label.number.to_string(), size);
        let names = NAME_WIDTHS.into_iter().map(|width| font::wrap(&label.name, width));
        // A word that had to be broken leaves more words than there were.
        let words = |text: &str| text.split_whitespace().count();
        let is_whole = |lines: &[TextLine]| {
            !lines.iter().all(TextLine::is_built_in)
                || lines.iter().map(|it| words(it.text())).sum::<usize>() == words(&label.name)
        };
        let named = names
            .filter(|it| (1..=MAX_NAME_LINES).contains(&it.len()) && is_whole(it))
            .map(|lines| {
                let lines = lines.iter().map(|line| (line.text().to_owned(), name_size));
                Vec::from_iter([number(number_size)].into_iter().chain(lines))
            });
        let full = named.chain([vec![number(number_size)]]).map(Self::new);
        full.chain([Self::smallest(label, scale)]).collect()
    }

    fn smallest(label: &RoomLabel, scale: f64) -> Self {
        let [number_size, name_size] = font_sizes(scale);
        Self::new(vec![(label.number.to_string(), (0.65 * number_size).max(name_size))])
    }

    fn new(lines: Vec<(String, f64)>) -> Self {
        let widths =
            lines.iter().map(|(text, size)| TextLine::new(text).width() * size * FONT_ALLOWANCE);
        let height = lines.iter().enumerate().map(|(nth, (_, size))| leading(nth) * size).sum();
        let frame =
            Rect::from_center_size(Point::ZERO, Size::new(widths.fold(0.0, f64::max), height));
        Self { frame, lines, is_crowded: false }
    }

    /// Over art, it has a plate behind it, as it does where it is crowded.
    pub fn draw(&self, map: &mut dyn Canvas, is_over_art: bool) {
        if is_over_art || self.is_crowded {
            map.shape(
                self.frame.inset(1.5).to_rounded_rect(3.0),
                Paint::line(GREY, 0.5).filled(WHITE),
            );
        }
        let mut top = self.frame.y0;
        for (nth, (text, size)) in self.lines.iter().enumerate() {
            let height = leading(nth) * size;
            map.text(&Text::label(
                Point::new(self.frame.center().x, top + height / 2.0),
                *size,
                text,
                INK,
            ));
            top += height;
        }
    }
}

/// Those of a number and of a name, on a map at `scale`.
fn font_sizes(scale: f64) -> [f64; 2] {
    [NUMBER_SIZE, NAME_SIZE].map(|[usual, least, most]| (usual * scale).clamp(least, most) / scale)
}

/// The height of a tag's `nth` line, in ems. Digits need less room than words.
fn leading(nth: usize) -> f64 {
    if nth == 0 { 0.9 } else { 1.15 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Dungeon;
    use crate::format::Options;
    use crate::sketch::{area, at, sketch};

    #[test]
    fn tags_lie_inside_their_rooms_clear_of_symbols_and_of_one_another() {
        let mut dungeon = Dungeon::new(sketch(&[
            "+-+-+-+-+-+-+-+",
            "|O . . . . .D.|",
            "+           +-+",
            "|. . O . . .|O|",
            "+           +-+",
            "|. . . . . .|  ",
            "+-+-+-+-+-+-+  ",
        ]));
        for (cell, name) in [
            (at(2, 1), "Hall"),
            (at(2, 1), "Dais"),
            (at(6, 0), "Broom cupboard"),
            (at(6, 1), "Shaft"),
        ] {
            dungeon.name_room(cell, name);
        }
        let plans = FloorPlan::all(&dungeon, &Options::default()).unwrap();
        for side in [72.0, 20.0] {
            let tags = plans[0].room_tags(side);
            let [hall, dais, cupboard, shaft] = &tags[..] else { panic!("four rooms have names") };
            let pillar = Rect::from_center_size(middle(at(2, 1)), (20.0, 20.0));
            for tag in [hall, dais] {
                assert!(bounds(area((0, 0), (5, 2))).inset(-3.0).contains_rect(tag.frame));
                assert!(!tag.frame.overlaps(pillar) && tag.lines.len() == 2);
            }
            assert!(!hall.frame.overlaps(dais.frame));
            assert!(
                bounds(at(6, 0).into()).contains_rect(cupboard.frame) && cupboard.lines.len() == 1
            );
            assert!(shaft.is_crowded && !cupboard.is_crowded);
        }
    }
}
