//! The part of a screen that shows the world: its camera, and panning and zooming it.
//!
//! The camera counts in the screen's own pixels, so the art stays crisp at any density.

use std::ops::RangeInclusive;

use egui::{Event, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2};

use crate::dungeon::{CellSize, Dungeon};
use crate::grid::{Area, STOREY_HEIGHT};
use crate::render::{Camera, Pick, Point, Renderer, Scene, Stage, View};

/// Draws a scene under the panels, with its top left corner at this pixel of the window.
pub type Canvas<'a> = dyn FnMut(&Scene, [u32; 2]) + 'a;

/// The zooms that the wheel and the keys stop at. From 1 up, most keep pixels whole. Only
/// unusual sizes of cell reach below 1/256 or past 16.
const ZOOMS: [f32; 27] = [
    0.00024414062,
    0.0009765625,
    0.001953125,
    0.00390625,
    0.0078125,
    0.015625,
    0.03125,
    0.0625,
    0.09,
    0.125,
    0.18,
    0.25,
    0.35,
    0.5,
    0.7,
    1.0,
    1.5,
    2.0,
    3.0,
    4.0,
    6.0,
    8.0,
    12.0,
    16.0,
    24.0,
    32.0,
    64.0,
];
/// Fitting a small area stops at this [scale](Viewport::scale).
const MAX_FITTED_ZOOM: f32 = 2.0;
/// How much of the view a fitted area takes, so that a margin is left.
const FITTED_SHARE: f32 = 0.92;
/// No ground is raised more than this many units.
const HIGHEST: f32 = 512.0;

pub struct Viewport {
    pub camera: Camera,
    pub renderer: Renderer,
    rect: Rect,
    pixels_per_point: f32,
    is_panning: bool,
    /// An area to show once the viewport's size is known, and the least zoom for it.
    to_fit: Option<(Area, f32)>,
    /// It zooms out no farther than this, with the usual size of cell.
    least_zoom: f32,
    /// Wheel movement that hasn't yet made a whole notch.
    notches: f32,
    /// Whether its first zoom has been suited to the screen.
    has_fitted_screen: bool,
}

impl Viewport {
    pub fn new() -> Self {
        Self {
            camera: Camera::new(1, 1),
            renderer: Renderer::new(),
            rect: Rect::ZERO,
            pixels_per_point: 1.0,
            is_panning: false,
            to_fit: None,
            least_zoom: 0.0,
            notches: 0.0,
            has_fitted_screen: false,
        }
    }

    /// A game's, on `dungeon` after `turns` of the camera. An orthogonal map is seen from above.
    pub fn for_play(dungeon: &Dungeon, least_zoom: f32, zoom: f32, turns: i32) -> Self {
        let mut viewport = Self { least_zoom, ..Self::new() };
        viewport.camera.set_zoom(zoom);
        viewport.camera.turn(turns);
        if dungeon.is_orthogonal() {
            viewport.camera.set_view(View::TopDown);
        }
        viewport
    }

    /// Takes the rest of `ui`, and pans and zooms as the pointer asks.
    pub fn allocate(&mut self, ui: &mut Ui) -> Response {
        let response =
            ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        let density = ui.pixels_per_point();
        self.set_zoom(self.camera.zoom() * density / self.pixels_per_point);
        (self.rect, self.pixels_per_point) = (response.rect, density);
        let size = (self.rect.max * density).ceil() - self.corner();
        self.camera.set_viewport(size.x as u32, size.y as u32);
        if let Some((area, least_zoom)) = self.to_fit.take() {
            self.fit_now(area, least_zoom);
        }

        let grabs =
            !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.key_down(Key::Space));
        self.is_panning = grabs || response.dragged_by(PointerButton::Middle);
        if self.is_panning {
            self.pan(response.drag_delta());
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        if let Some(pointer) = response.hover_pos() {
            let scrolls = |it: &&Event| matches!(it, Event::Zoom(_) | Event::MouseWheel { .. });
            for event in ui.input(|it| Vec::from_iter(it.events.iter().filter(scrolls).cloned())) {
                self.scroll(&event, self.in_pixels(pointer));
            }
        }
        response
    }

    /// A wheel zooms by notches. A touchpad pans with two fingers, and zooms with a pinch.
    fn scroll(&mut self, event: &Event, pointer: [f32; 2]) {
        use egui::MouseWheelUnit;
        match *event {
            Event::Zoom(factor) => self.zoom_about(pointer, self.camera.zoom() * factor),
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                if modifiers.command =>
            {
                self.zoom_about(pointer, self.camera.zoom() * (delta.y / 200.0).exp());
            }
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => self.pan(delta),
            Event::MouseWheel { delta, .. } => {
                self.notches += delta.y;
                self.zoom_about(pointer, stepped(self.camera.zoom(), self.notches as i32));
                self.notches = self.notches.fract();
            }
            _ => {}
        }
    }

    /// Moves the world by this many points.
    pub fn pan(&mut self, by: Vec2) {
        self.camera.pan((by * self.pixels_per_point).into());
    }

    /// Zooms by `factor`, and keeps what is at `about` there.
    pub fn pinch(&mut self, about: Pos2, factor: f32) {
        self.zoom_about(self.in_pixels(about), self.camera.zoom() * factor);
    }

    /// On a small screen, a game starts from farther away. Only the first call counts.
    pub fn fit_screen(&mut self, is_small: bool) {
        if !std::mem::replace(&mut self.has_fitted_screen, true) && is_small {
            self.set_zoom(stepped(self.camera.zoom() * 0.7, -1));
        }
    }

    fn set_zoom(&mut self, zoom: f32) {
        self.camera.set_zoom(zoom.max(self.least_zoom / self.cell_scale()));
    }

    /// How many times the usual size its cells are at zoom 1.
    fn cell_scale(&self) -> f32 {
        self.camera.cell_size().width() as f32 / CellSize::default().width() as f32
    }

    /// Takes a dungeon's size of cell, at the zoom that keeps its cells about as large on the screen.
    pub fn use_cell_size(&mut self, size: CellSize) {
        if size != self.camera.cell_size() {
            let before = self.camera.zoom() * self.cell_scale();
            self.camera.set_cell_size(size);
            let zoom = before / self.cell_scale();
            let distance = |stop: &f32| (stop / zoom).ln().abs();
            self.set_zoom(
                ZOOMS
                    .into_iter()
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                    .unwrap_or(zoom),
            );
        }
    }

    /// Zooms in, if need be, to this [scale](Self::scale).
    pub fn zoom_in_to(&mut self, scale: f32) {
        self.set_zoom(self.camera.zoom() * (scale / self.scale()).max(1.0));
    }

    /// The limit comes first: going past it and back would slide the view.
    fn zoom_about(&mut self, pointer: [f32; 2], zoom: f32) {
        self.camera.zoom_about(pointer, zoom.max(self.least_zoom / self.cell_scale()));
    }

    /// Whether the pointer is moving the view, and so no tool's.
    pub fn is_panning(&self) -> bool {
        self.is_panning
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Shows all of `area` from the next frame on, but at `least_zoom` or more, in points.
    pub fn fit(&mut self, area: Area, least_zoom: f32) {
        self.to_fit = Some((area, least_zoom));
    }

    fn fit_now(&mut self, area: Area, least_zoom: f32) {
        self.camera.fit(area);
        let scale = (FITTED_SHARE * self.scale()).clamp(least_zoom, MAX_FITTED_ZOOM);
        let zoom = scale * self.pixels_per_point / self.cell_scale();
        self.set_zoom(if zoom < 1.0 { zoom } else { stepped(zoom * 1.01, -1) });
    }

    /// Zooms in, or out if `steps` is negative, about the middle.
    pub fn zoom_steps(&mut self, steps: i32) {
        self.set_zoom(stepped(self.camera.zoom(), steps));
    }

    pub fn pick(&mut self, stage: &Stage, at: Pos2) -> Pick {
        let pixel = self.in_pixels(at);
        self.renderer.pick(stage, &self.camera, pixel)
    }

    pub fn to_screen(&self, point: Point) -> Pos2 {
        (self.corner() + Vec2::from(self.camera.to_screen(point))) / self.pixels_per_point
    }

    /// Points on the screen to one pixel of a cell of the usual size.
    pub fn scale(&self) -> f32 {
        self.camera.zoom() * self.cell_scale() / self.pixels_per_point
    }

    /// Cells of level 0 outside these can't be in view, however high they are.
    pub fn cells_in_view(&self) -> Area {
        self.cells_in_view_on(0..=0)
    }

    /// The same for the storeys of `levels`.
    pub fn cells_in_view_on(&self, levels: RangeInclusive<i32>) -> Area {
        let [lowest, highest] =
            [levels.start(), levels.end()].map(|it| (it * STOREY_HEIGHT) as f32);
        let [width, height] = self.camera.viewport().map(|side| side as f32);
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]];
        let cells = corners
            .map(|at| [lowest, highest + HIGHEST].map(|z| self.camera.to_world(at, z).cell()));
        Area::around(cells.into_iter().flatten())
            .expect("there are corners")
            .grown(2)
            .through(levels)
    }

    /// Shows all of `points` at once, as large as fits inside `margin`.
    pub fn frame(&mut self, points: &[Point], margin: egui::epaint::MarginF32) {
        let room = self.rect - margin;
        let bounds = |viewport: &Self| {
            Rect::from_points(&Vec::from_iter(points.iter().map(|&it| viewport.to_screen(it))))
        };
        let fitted = self.scale() * (room.size() / bounds(self).size()).min_elem();
        let zoom = fitted.min(MAX_FITTED_ZOOM) * self.pixels_per_point / self.cell_scale();
        self.set_zoom(if zoom < 1.0 { zoom } else { (zoom * 4.0).floor() / 4.0 });
        self.pan(room.center() - bounds(self).center());
    }

    /// Pans just enough to have `point` this many points inside the edges.
    pub fn keep_in_view(&mut self, point: Point, margin: f32) {
        let inside = self.rect.shrink(margin.min(self.rect.size().min_elem() / 2.0));
        let at = self.to_screen(point);
        self.pan(inside.clamp(at) - at);
    }

    pub fn draw(&mut self, stage: &Stage, canvas: &mut Canvas) {
        self.use_cell_size(stage.cell_size());
        let corner = self.corner();
        canvas(&self.renderer.scene(stage, &self.camera), [corner.x as u32, corner.y as u32]);
    }

    fn corner(&self) -> Pos2 {
        (self.rect.min * self.pixels_per_point).floor()
    }

    fn in_pixels(&self, at: Pos2) -> [f32; 2] {
        (at * self.pixels_per_point - self.corner()).into()
    }
}

fn stepped(zoom: f32, steps: i32) -> f32 {
    let stops = ZOOMS.into_iter();
    let count = steps.unsigned_abs() as usize;
    let stop = match steps {
        1.. => stops.filter(|&stop| stop > zoom).take(count).last(),
        _ => stops.rev().filter(|&stop| stop < zoom).take(count).last(),
    };
    stop.unwrap_or(zoom)
}
