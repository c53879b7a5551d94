//! From the map to the canvas, which is the picture before its last scaling, and back.
//!
//! Lengths are in units, 32 to a cell. *View space* is the map after the camera's quarter turns,
//! so that its south-east is always nearest the viewer. Along any line of sight a higher point is
//! nearer, in both views; so a pixel's depth is simply its height.

use std::hash::{Hash, Hasher};

use glam::{BVec3, IVec2, Mat2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::dungeon::CellSize;
use crate::grid::{Cell, Direction, Grid, STOREY_HEIGHT};

/// The side of a cell, in units.
pub(super) const CELL: i32 = 32;

/// The way the map is looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum View {
    /// From above a corner. A cell is a diamond.
    #[default]
    Isometric,
    /// From straight above. A cell is a square.
    TopDown,
}

/// A position in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Cells east of the map's west border.
    pub x: f32,
    /// Cells south of the map's north border.
    pub y: f32,
    /// Units above the unraised ground of level 0. A cell is 32 units wide.
    pub z: f32,
}

impl Point {
    /// How far under its floor a figure's feet may be, in units.
    pub(super) const WADING: f32 = 8.0;

    /// The middle of `cell`, at height `z`.
    pub fn above(cell: Cell, z: f32) -> Self {
        Self { x: cell.x as f32 + 0.5, y: cell.y as f32 + 0.5, z }
    }

    /// The middle of the floor of `cell`, at the height of its storey.
    pub fn on_floor(grid: &Grid, cell: Cell) -> Self {
        Self::above(cell, grid.floor_height(cell) as f32)
    }

    /// The cell of `grid` whose floor is next under it, or else that of the storey at its height.
    pub fn cell_in(self, grid: &Grid) -> Cell {
        let cell = self.cell();
        if !grid.has_storeys() {
            return cell;
        }
        let z = self.z + Self::WADING;
        let level = (z / STOREY_HEIGHT as f32).floor() as i32;
        let floor = grid.floors(cell).rfind(|&floor| grid.floor_height(floor) as f32 <= z);
        floor.unwrap_or(cell.on(level.clamp(*grid.levels().start(), *grid.levels().end())))
    }

    /// The cell of level 0 that it is above or below. [`Self::cell_in`] finds its storey too.
    pub fn cell(self) -> Cell {
        Cell::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    /// The point that is `share` of the way to `other`.
    #[must_use]
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self::from_units(self.units().lerp(other.units(), share))
    }

    pub(super) fn units(self) -> Vec3 {
        Vec3::new(self.x * CELL as f32, self.y * CELL as f32, self.z)
    }

    pub(super) fn from_units(units: Vec3) -> Self {
        Self { x: units.x / CELL as f32, y: units.y / CELL as f32, z: units.z }
    }
}

/// The middle of `cell`, in units.
pub(super) fn middle(cell: Cell) -> Vec2 {
    (Vec2::new(cell.x as f32, cell.y as f32) + 0.5) * CELL as f32
}

/// One step in `direction`.
pub(super) fn heading(direction: Direction) -> IVec2 {
    let Cell { x, y, .. } = Cell::default().step(direction);
    IVec2::new(x, y)
}

/// `vector` after clockwise quarter turns.
pub(super) fn turned(vector: Vec2, quarters: i32) -> Vec2 {
    (0..quarters & 3).fold(vector, |vector, _| vector.perp())
}

/// From `at` to the nearest point of the straight line between two ends.
pub(super) fn distance_to([from, to]: [Vec2; 2], at: Vec2) -> f32 {
    let share = (at - from).dot(to - from) / from.distance_squared(to).max(1e-6);
    at.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// How view space falls on the canvas: all that a baked sprite depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    view: View,
    /// Its pixels to each of the usual cell's, which is 64×32 or, from above, 32×32.
    stretch: Vec2,
}

// A stretch is positive and finite.
impl Eq for Lens {}

impl Hash for Lens {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32((self.stretch.x.to_bits() >> 8) + self.view as u32);
    }
}

impl Lens {
    pub const ISOMETRIC: Self = Self { view: View::Isometric, stretch: Vec2::ONE };

    /// For cells of this width and height in pixels.
    pub fn new(view: View, cell: Vec2) -> Self {
        Self { view, stretch: cell / Self::usual_cell(view) }
    }

    pub fn of(view: View, size: CellSize) -> Self {
        let (width, height) = (size.width() as f32, size.height() as f32);
        match view {
            View::Isometric => Self::new(view, Vec2::new(width, height)),
            View::TopDown => Self::new(view, Vec2::splat(width / 2.0)),
        }
    }

    fn usual_cell(view: View) -> Vec2 {
        Vec2::new(if view == View::Isometric { 2.0 } else { 1.0 }, 1.0) * CELL as f32
    }

    /// A cell's width and height in pixels.
    pub fn cell(self) -> Vec2 {
        self.stretch * Self::usual_cell(self.view)
    }

    /// How wide a cell's diamond is at this scale, in either view.
    pub fn diamond_width(self) -> f32 {
        self.stretch.x * 2.0 * CELL as f32
    }

    /// The same view and shape of cell at another [`Self::diamond_width`].
    pub fn with_diamond_width(self, width: f32) -> Self {
        let across = width / (2.0 * CELL as f32);
        Self { stretch: Vec2::new(across, self.stretch.y * across / self.stretch.x), ..self }
    }

    pub fn is_top_down(self) -> bool {
        self.view == View::TopDown
    }

    /// Whether the middles of cells are whole pixels apart, so that their sprites meet exactly.
    pub fn tiles_exactly(self) -> bool {
        let step = self.cell() / if self.is_top_down() { 1.0 } else { 2.0 };
        step == step.round()
    }

    pub fn project(self, point: Vec3) -> Vec2 {
        self.stretch
            * match self.view {
                View::Isometric => {
                    Vec2::new(point.x - point.y, (point.x + point.y) / 2.0 - point.z)
                }
                View::TopDown => point.truncate(),
            }
    }

    /// Where the line of sight through `canvas` is at height 0.
    pub fn ground(self, canvas: Vec2) -> Vec2 {
        let at = canvas / self.stretch;
        if self.is_top_down() { at } else { Vec2::new(at.y + at.x / 2.0, at.y - at.x / 2.0) }
    }

    /// Pixels to a unit, across.
    pub fn scale(self) -> f32 {
        self.stretch.x
    }

    /// Pixels to a unit, across and up.
    pub fn stretch(self) -> Vec2 {
        self.stretch
    }

    /// How far a line of sight moves over the ground for each unit that it rises.
    pub fn slope(self) -> Vec2 {
        if self.is_top_down() { Vec2::ZERO } else { Vec2::ONE }
    }
}

/// `at.floor().as_ivec2()`, without the calls to the C library that it takes on plain x86-64.
#[inline]
pub fn floored(at: Vec2) -> IVec2 {
    let whole = at.as_ivec2();
    whole.saturating_sub(at.cmplt(whole.as_vec2()).into())
}

/// The same for `value.round()`, of a value that an `i32` holds.
#[inline]
pub fn rounded(value: f32) -> f32 {
    (value + 0.5f32.next_down().copysign(value)) as i32 as f32
}

/// A lens and the camera's turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Projection {
    pub lens: Lens,
    pub turns: i32,
}

impl Projection {
    pub fn project(self, world: Vec3) -> Vec2 {
        self.lens.project(turned(world.truncate(), self.turns).extend(world.z))
    }

    /// The canvas pixel on which a sprite standing at `world` has its origin.
    pub fn pixel(self, world: Vec3) -> IVec2 {
        floored(self.project(world) + 0.5)
    }

    /// Where the line of sight through `canvas` is at height `z`.
    pub fn unproject(self, canvas: Vec2, z: f32) -> Vec2 {
        turned(self.lens.ground(canvas) + self.lens.slope() * z, -self.turns)
    }

    /// [`Self::unproject`] at height 0, as a matrix.
    pub fn ground_matrix(self) -> Mat2 {
        Mat2::from_cols(self.unproject(Vec2::X, 0.0), self.unproject(Vec2::Y, 0.0))
    }

    pub fn to_view(self, world: Direction) -> Direction {
        world.turned(self.turns)
    }

    pub fn to_world(self, view: Direction) -> Direction {
        view.turned(-self.turns)
    }

    /// The cell that is `by` away from `cell` in view space.
    pub fn beside(self, cell: Cell, by: IVec2) -> Cell {
        let by = turned(by.as_vec2(), -self.turns).as_ivec2();
        cell.offset(by.x, by.y)
    }

    /// `cell`'s column and row in view space.
    pub fn view_cell(self, cell: Cell) -> IVec2 {
        (turned(middle(cell), self.turns) / CELL as f32).floor().as_ivec2()
    }
}

/// A rectangle of canvas pixels; `max` is just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub min: IVec2,
    pub max: IVec2,
}

impl Bounds {
    /// From the origin.
    pub fn sized(size: IVec2) -> Self {
        Self { min: IVec2::ZERO, max: size }
    }

    /// The pixels that a box covers, given its two extreme corners.
    pub fn of_box(min: Vec3, max: Vec3, project: impl Fn(Vec3) -> Vec2) -> Self {
        let mask = |bits: u8| BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0);
        let corners = (0..8).map(|bits| project(Vec3::select(mask(bits), max, min)));
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), corner| {
            (low.min(corner), high.max(corner))
        });
        Self { min: low.floor().as_ivec2(), max: high.ceil().as_ivec2() }
    }

    /// The smallest rectangle that holds all of `pixels`, if there are any.
    pub fn around(pixels: impl Iterator<Item = IVec2>) -> Option<Self> {
        pixels.map(|at| Self { min: at, max: at + 1 }).reduce(Self::union)
    }

    #[inline]
    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    /// The place of `at` among its [pixels](Self::pixels).
    #[inline]
    pub fn index(self, at: IVec2) -> usize {
        ((at.y - self.min.y) * self.size().x + at.x - self.min.x) as usize
    }

    /// The squares of this `size` that it meets, counted from the origin.
    #[inline]
    pub fn squares(self, size: IVec2) -> Self {
        Self { min: self.min.div_euclid(size), max: (self.max - 1).div_euclid(size) + 1 }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn shifted(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn pixels(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }
}
