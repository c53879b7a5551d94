//! The processor time that a 1920×1080 scene takes to build, before anything is drawn.

use std::hint::black_box;

use undercroft::dungeon::Dungeon;
use undercroft::generate::{Recipe, Style};
use undercroft::grid::{Area, Cell, Direction, Grid, Size};
use undercroft::render::{Camera, Figure, Point, Renderer, Stage};
use undercroft::sight::Discovery;

use crate::figures::{Figures, on_this_thread};

const SMALL: i32 = 64;
const VAST: i32 = 2048;
pub const FRAMES: usize = 300;
const MOBS: i32 = 10_000;

pub fn building(figures: &mut Figures) {
    let size = |side| Size::new(side, side).expect("a size");
    let small = Recipe::new(Style::Rooms, 1).generate(size(SMALL)).expect("room enough");
    let vast = repeated(&small, size(VAST));
    let (mut near, mut far) = (Film::of(&small, SMALL / 2), Film::of(&vast, (VAST + SMALL) / 2));
    figures.note("the first frame, which bakes the art", near.frame(&[]), "ms");
    let (on_small, on_vast): (Vec<_>, Vec<_>) =
        (0..FRAMES).map(|_| (near.frame(&[]), far.frame(&[]))).unzip();
    let (on_small, on_vast) = (percentile(on_small, 50), percentile(on_vast, 50));
    figures.at_most("a furnished, lit dungeon", on_small, 2.0, "ms");
    figures.at_most("the same view on 2048×2048, against 64×64", on_vast / on_small, 1.2, "×");

    let scrolling = Vec::from_iter((0..FRAMES).map(|_| {
        far.camera.pan([16.0, 3.0]);
        far.frame(&[])
    }));
    figures.at_most(
        "scrolling over new ground at 1,000 pixels a second: mean",
        scrolling.iter().sum::<f64>() / FRAMES as f64,
        2.0,
        "ms",
    );
    figures.note("  99th percentile", percentile(scrolling, 99), "ms");

    let crowd = crowd(&small);
    let crowded = (0..FRAMES).map(|_| near.frame(&crowd)).collect();
    figures.at_most("10,000 mobs in view", percentile(crowded, 50), 8.0, "ms");

    let mut walking = Film::of(&vast, (VAST + SMALL) / 2);
    let mut discovery = Discovery::new(size(VAST));
    discovery.look(Area::from(walking.camera.focus().cell()).grown(100).cells());
    walking.discovery = Some(&discovery);
    let fogged = (0..FRAMES).map(|_| walking.frame(&[])).collect();
    figures.at_most(
        "in play, with fog, and all in view explored",
        percentile(fogged, 50),
        2.0,
        "ms",
    );

    for zoom in [0.5, 0.25, 0.18, 0.125] {
        far.camera.set_zoom(zoom);
        far.settled(&format!("at zoom {zoom}"), figures);
    }
    far.camera.fit(size(VAST).area());
    far.settled("all of 2048×2048 in view", figures);
}

/// A dungeon, filmed from above a cell of its diagonal.
pub struct Film<'a> {
    dungeon: &'a Dungeon,
    renderer: Renderer,
    pub camera: Camera,
    discovery: Option<&'a Discovery>,
    seconds: f32,
}

impl<'a> Film<'a> {
    pub fn of(dungeon: &'a Dungeon, along: i32) -> Self {
        let mut camera = Camera::new(1920, 1080);
        camera.set_cell_size(dungeon.cell_size());
        camera.look_at(Point::above(Cell::new(along, along), 0.0));
        Self { dungeon, renderer: Renderer::new(), camera, discovery: None, seconds: 0.0 }
    }

    /// The milliseconds that the next frame takes.
    pub fn frame(&mut self, mobs: &[Figure]) -> f64 {
        self.seconds += 1.0 / 60.0;
        let build = || {
            let mut stage = Stage::new(self.dungeon).at_time(self.seconds);
            if let Some(discovery) = self.discovery {
                stage = stage.discovered(discovery);
            }
            mobs.iter().for_each(|mob| stage.add_figure(mob.clone()));
            black_box(self.renderer.scene(&stage, &self.camera));
        };
        on_this_thread(build).1
    }

    fn settled(&mut self, what: &str, figures: &mut Figures) {
        let times = Vec::from_iter((0..FRAMES).map(|_| self.frame(&[])));
        let slowest = percentile(times.clone(), 100);
        figures.at_most(what, percentile(times, 50), 8.0, "ms");
        figures.note("  the slowest frame on arriving there", slowest, "ms");
    }
}

pub fn percentile(mut times: Vec<f64>, nth: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * nth / 100]
}

/// Copies of `dungeon`, side by side.
fn repeated(dungeon: &Dungeon, size: Size) -> Dungeon {
    let (mut grid, mut copy) = (Grid::new(size), dungeon.clone());
    for cell in size.area().cells() {
        grid.set(cell, dungeon.grid().block(Cell::new(cell.x % SMALL, cell.y % SMALL)).clone());
    }
    *copy.grid_mut() = grid;
    copy
}

/// Mobs on the 25×25 cells in the middle of `dungeon`, which are all in view.
fn crowd(dungeon: &Dungeon) -> Vec<Figure> {
    let corner = Point::above(Cell::new(SMALL / 2 - 12, SMALL / 2 - 12), 0.0);
    let mob = |nth: i32| {
        let mut at = corner;
        (at.x, at.y) = (at.x + (nth % 100) as f32 / 4.0, at.y + (nth / 100) as f32 / 4.0);
        Figure::new(dungeon.catalog().kind("goblin"), at, Direction::ALL[nth as usize % 4])
    };
    (0..MOBS).map(mob).collect()
}
