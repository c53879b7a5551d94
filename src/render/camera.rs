//! What part of the world the viewport shows: pan, zoom and rotation.

use glam::{DVec2, UVec2, Vec2};

use super::projection::{Bounds, CELL, Lens, Projection};
use super::{Point, View};
use crate::dungeon::CellSize;
use crate::grid::{Area, STOREY_HEIGHT};

const MIN_ZOOM: f32 = 1.0 / 256.0;
const MAX_ZOOM: f32 = 16.0;
/// Room above the ground for walls and trees, when fitting an area.
const HEADROOM: f32 = 64.0;

/// A view of the world through a viewport. Screen positions are `[x, y]` in the viewport's own
/// pixels, from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of unraised ground in the middle of the viewport, in units.
    focus: Vec2,
    zoom: f32,
    turns: i32,
    view: View,
    cell_size: CellSize,
    viewport: UVec2,
}

impl Camera {
    /// An isometric camera at 1:1 on the map's north-west corner, for a viewport of this size.
    pub fn new(width: u32, height: u32) -> Self {
        let viewport = UVec2::new(width, height).max(UVec2::ONE);
        let (view, cell_size) = Default::default();
        Self { focus: Vec2::ZERO, zoom: 1.0, turns: 0, view, cell_size, viewport }
    }

    /// The viewport's width and height.
    pub fn viewport(&self) -> [u32; 2] {
        self.viewport.into()
    }

    /// Changes the viewport's size, keeping its middle.
    pub fn set_viewport(&mut self, width: u32, height: u32) {
        self.viewport = UVec2::new(width, height).max(UVec2::ONE);
    }

    /// Isometric or top-down.
    pub fn view(&self) -> View {
        self.view
    }

    /// Changes between isometric and top-down.
    pub fn set_view(&mut self, view: View) {
        self.view = view;
    }

    /// The size of a cell on the screen at zoom 1. It starts as 64×32.
    pub fn cell_size(&self) -> CellSize {
        self.cell_size
    }

    /// Changes the size of a cell at zoom 1, as to [a dungeon's](crate::dungeon::Dungeon::cell_size).
    pub fn set_cell_size(&mut self, size: CellSize) {
        self.cell_size = size;
        self.set_zoom(self.zoom);
    }

    /// How many quarter turns clockwise the map is shown at, from 0 to 3.
    pub fn turns(&self) -> i32 {
        self.turns
    }

    /// Turns the map clockwise about the middle of the viewport.
    pub fn turn(&mut self, quarters: i32) {
        self.turns = self.turns.wrapping_add(quarters) & 3;
    }

    /// Screen pixels to one pixel of its [cell size](Self::cell_size).
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Zooms about the middle of the viewport, from 1/256 to 16. It goes farther out with cells
    /// that are larger than the usual, and farther in with smaller ones.
    pub fn set_zoom(&mut self, zoom: f32) {
        if !zoom.is_nan() {
            let scale = self.projection().lens.scale();
            self.zoom = zoom.clamp(MIN_ZOOM / scale.max(1.0), MAX_ZOOM / scale.min(1.0));
        }
    }

    /// Zooms so that what is at `screen` stays there.
    pub fn zoom_about(&mut self, screen: [f32; 2], zoom: f32) {
        let before = self.canvas_at(screen);
        self.set_zoom(zoom);
        self.shift(before - self.canvas_at(screen));
    }

    /// Drags the world by `pixels` across the screen.
    pub fn pan(&mut self, pixels: [f32; 2]) {
        self.shift(-Vec2::from(pixels) / self.zoom);
    }

    /// The point of unraised ground in the middle of the viewport.
    pub fn focus(&self) -> Point {
        Point::from_units(self.focus.extend(0.0))
    }

    /// Puts `point` in the middle of the viewport.
    pub fn look_at(&mut self, point: Point) {
        let projection = self.projection();
        self.set_focus(projection.unproject(projection.project(point.units()), 0.0));
    }

    /// Shows all of `area`, on each of its storeys, as large as fits.
    pub fn fit(&mut self, area: Area) {
        let bounds = area_bounds(self.projection(), area, HEADROOM);
        self.set_zoom((self.viewport.as_vec2() / bounds.size().as_vec2()).min_element());
        let middle = (bounds.min + bounds.max).as_vec2() / 2.0;
        self.set_focus(self.projection().unproject(middle, 0.0));
    }

    /// Where `point` is on the screen.
    pub fn to_screen(&self, point: Point) -> [f32; 2] {
        let canvas = self.projection().project(point.units()).as_dvec2();
        ((canvas - self.framing().origin).as_vec2() * self.zoom).into()
    }

    /// The point at height `z` that is at `screen`.
    pub fn to_world(&self, screen: [f32; 2], z: f32) -> Point {
        Point::from_units(self.projection().unproject(self.canvas_at(screen), z).extend(z))
    }

    pub(super) fn projection(&self) -> Projection {
        Projection { lens: Lens::of(self.view, self.cell_size), turns: self.turns }
    }

    pub(super) fn canvas_at(&self, screen: [f32; 2]) -> Vec2 {
        self.framing().canvas_at(screen)
    }

    pub(super) fn framing(&self) -> Framing {
        let (projection, zoom) = (self.projection(), f64::from(self.zoom));
        let middle = projection.project(self.focus.extend(0.0)).as_dvec2();
        // On a whole screen pixel, so that whole zooms are exactly crisp.
        let origin = (middle * zoom - self.viewport.as_dvec2() / 2.0).round() / zoom;
        Framing { projection, origin, zoom, size: self.viewport }
    }

    fn shift(&mut self, canvas: Vec2) {
        self.set_focus(self.focus + self.projection().unproject(canvas, 0.0));
    }

    fn set_focus(&mut self, focus: Vec2) {
        let reach = Vec2::splat((4 * crate::grid::MAX_SIDE * CELL) as f32);
        if focus.is_finite() {
            self.focus = focus.clamp(-reach, reach);
        }
    }
}

/// The canvas pixels that `area` covers, from under its lowest storey up to `height` above its highest.
pub(super) fn area_bounds(projection: Projection, area: Area, height: f32) -> Bounds {
    let corner = |x: i32, y: i32| Vec2::new(x as f32, y as f32) * CELL as f32;
    let [low, high] = [area.min(), area.max()].map(|it| it.level as f32 * STOREY_HEIGHT as f32);
    let min = corner(area.min().x, area.min().y).extend(low - 24.0);
    let max = (corner(area.max().x, area.max().y) + CELL as f32).extend(high + height);
    Bounds::of_box(min, max, |point| projection.project(point))
}

/// The part of the canvas that one picture shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    pub projection: Projection,
    /// The canvas position of the picture's top left corner.
    pub origin: DVec2,
    pub zoom: f64,
    pub size: UVec2,
}

impl Framing {
    pub(super) fn canvas_at(&self, screen: [f32; 2]) -> Vec2 {
        self.origin.as_vec2() + Vec2::from(screen) / self.zoom as f32
    }
}
