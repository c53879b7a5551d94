//! The dungeon behind the title. It is laid three times from west to east, and the view crosses
//! the middle copy, so that its end is its beginning.

use egui::{Ui, Vec2};

use crate::app::animation::clock::Clock;
use crate::app::animation::lights::Lights;
use crate::app::animation::{self, actors};
use crate::app::viewport::Canvas;
use crate::dungeon::{Dungeon, Shipped};
use crate::grid::{Grid, Size};
use crate::render::{Camera, Point, Renderer, Scene, Stage};
use crate::world::scripted_actors::{ScriptedActors, ScriptedShot};
use crate::world::{Figure, Level, Position, TICKS_PER_SECOND};

const FILE_NAME: &str = "long-gallery.ron";
const TICKS_PER_CELL: u64 = TICKS_PER_SECOND as u64;
/// On the screen at 1:1.
const CELL_PIXELS: Vec2 = Vec2::new(64.0, 32.0);
/// How many rows, north and south together, are kept out of view, for the trees that stand there.
const SPARE_ROWS: i32 = 8;
/// What is looked at is this share of the window right of its middle, and above it.
const OFF_CENTRE: Vec2 = Vec2::new(0.13, -0.04);
/// The moment that is shown when it stands still: all have entered.
const STILL_TICK: u64 = 6 * TICKS_PER_CELL;

pub struct Backdrop {
    /// One copy, without its actors.
    lap: Grid,
    tiled: Dungeon,
    scripted: ScriptedActors,
    renderer: Renderer,
    clock: Clock,
    tick: u64,
}

impl Backdrop {
    pub fn new() -> Self {
        let mut level = Level::new(Shipped::named(FILE_NAME).expect("it is shipped").dungeon());
        let (scripted, mut dungeon) = (ScriptedActors::lift(&mut level), level.dungeon().clone());
        let (lap, size) = (dungeon.grid().clone(), dungeon.grid().size());
        let tripled = Size::new(3 * size.width(), size.height()).expect("it is small");
        *dungeon.grid_mut() = Grid::new(tripled);
        for cell in tripled.area().cells() {
            dungeon.grid_mut().set(cell, lap.block(size.wrapped(cell)).clone());
        }
        let (renderer, clock) = (Renderer::new(), Clock::default());
        Self { lap, tiled: dungeon, scripted, renderer, clock, tick: 0 }
    }

    pub fn show(&mut self, ui: &Ui, canvas: &mut Canvas, moves: bool) {
        let due = self.clock.advance(ui.input(|input| input.time), 1);
        if moves {
            self.tick += u64::from(due);
            ui.ctx().request_repaint();
        } else {
            self.tick = STILL_TICK;
        }
        let pixels = (ui.ctx().content_rect().size() * ui.pixels_per_point()).ceil();
        canvas(&self.scene(pixels, self.tick % self.ticks_per_lap()), [0, 0]);
    }

    fn ticks_per_lap(&self) -> u64 {
        self.lap.size().width() as u64 * TICKS_PER_CELL
    }

    /// The present moment, seen from as far along the middle copy as `travelled` ticks take it.
    fn scene(&mut self, pixels: Vec2, travelled: u64) -> Scene<'_> {
        let Self { lap, tiled, scripted, renderer, tick, .. } = self;
        let (width, height) = (lap.size().width(), lap.size().height());
        let east = width as f32 + travelled as f32 / TICKS_PER_CELL as f32;
        let mut camera = Camera::new(pixels.x as u32, pixels.y as u32);
        let cells = pixels / CELL_PIXELS;
        camera.set_zoom(((cells.x + cells.y) / (height - SPARE_ROWS) as f32).ceil());
        camera.look_at(Point { x: east, y: height as f32 / 2.0, z: 0.0 });
        camera.pan((pixels * OFF_CENTRE).round().into());

        // Flames would stutter once the seconds grew large.
        let seconds = (*tick % (3600 * TICKS_PER_CELL)) as f32 / TICKS_PER_SECOND as f32;
        let mut style = animation::style();
        style.period = Some(width);
        let mut stage = Stage::new(tiled).styled(style).at_time(seconds);
        let in_nearest_copy = |at: Position| {
            let shift = ((east - at.from.x as f32) / width as f32).round() as i32 * width;
            Position { from: at.from.offset(shift, 0), to: at.to.offset(shift, 0), ..at }
        };
        let (figures, shots) = (scripted.figures(*tick), scripted.shots(lap, *tick));
        let figures = figures.map(|it| Figure { position: in_nearest_copy(it.position), ..it });
        let shots = shots.map(|it| ScriptedShot { position: in_nearest_copy(it.position), ..it });
        let mut lights = Lights::default();
        actors::add(&mut stage, &mut lights, renderer, tiled, figures, shots, seconds);
        lights.add_to(&mut stage);
        renderer.scene(&stage, &camera)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loop_has_no_seam() {
        let mut backdrop = Backdrop::new();
        let lap = backdrop.ticks_per_lap();
        backdrop.tick = lap;
        let mut seen_from = |at| backdrop.scene(Vec2::new(960.0, 400.0), at).to_picture();
        let (end, beginning, halfway) = (seen_from(lap), seen_from(0), seen_from(lap / 2));
        let differing = |other: &crate::render::Picture| {
            end.rgba().iter().zip(other.rgba()).filter(|(a, b)| a != b).count()
        };
        assert_eq!(differing(&beginning), 0);
        assert!(differing(&halfway) > end.rgba().len() / 2);
    }

    #[test]
    fn the_party_keeps_pace_with_the_view_lap_after_lap() {
        let backdrop = Backdrop::new();
        let at = |tick| Vec::from_iter(backdrop.scripted.figures(tick));
        let (first, later) = (at(STILL_TICK), at(STILL_TICK + 100 * backdrop.ticks_per_lap()));
        for hero in ["knight", "elf", "wizard", "dwarf"] {
            let index = first.iter().position(|it| it.kind.name() == hero).unwrap();
            assert_eq!(first[index].position, later[index].position);
            assert!((first[index].position.from.x - 6).abs() <= 8, "{hero}");
        }
    }
}
