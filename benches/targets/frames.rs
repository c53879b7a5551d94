//! The processor time that a 1920×1080 scene takes to build, before anything is drawn.

use std::hint::black_box;

use undercroft::dungeon::Dungeon;
use undercroft::generate::{Recipe, Style};
use undercroft::grid::{Area, Cell, Direction, Grid, Region, Size, Zone};
use undercroft::render::{Camera, Figure, Point, Renderer, Stage};
use undercroft::sight::Discovery;

use crate::figures::{Figures, on_this_thread};

const SMALL: i32 = 64;
const VAST: i32 = 2048;
pub const FRAMES: usize = 300;
const TOWN: i32 = 256;
const TOWN_STOREYS: i32 = 4;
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

pub fn storeys(figures: &mut Figures) {
    let town = town();
    let middle = Cell::new(TOWN / 2, TOWN / 2);
    let median = |film: &mut Film| percentile((0..FRAMES).map(|_| film.frame(&[])).collect(), 50);
    let mut film = Film::of(&town, middle.x);
    figures.note("the first frame, which bakes the art", film.frame(&[]), "ms");
    figures.at_most("a roofed, lit 256×256 town of four storeys", median(&mut film), 2.0, "ms");
    let scrolling = (0..FRAMES).map(|_| {
        film.camera.pan([16.0, 3.0]);
        film.frame(&[])
    });
    let mean = scrolling.sum::<f64>() / FRAMES as f64;
    figures.at_most("scrolling over it at 1,000 pixels a second: mean", mean, 2.0, "ms");

    let mut editing = Film { top_level: Some(2), ..Film::of(&town, middle.x) };
    figures.at_most("with its third storey in hand", median(&mut editing), 2.0, "ms");

    let mut discovery = Discovery::new(town.grid().size());
    discovery.look(Area::from(middle).grown(60).through(town.grid().levels()).cells());
    let mut playing = Film { discovery: Some(&discovery), ..Film::of(&town, middle.x) };
    // A hero crosses four cells a second, through houses and streets.
    let walk = (0..FRAMES as i32).map(|frame| {
        playing.hero = Some(Cell::new(middle.x - 10 + frame / 15, middle.y - 3));
        playing.frame(&[])
    });
    let walk = Vec::from_iter(walk.skip(1));
    figures.at_most("in play, with fog and the cutaway", percentile(walk.clone(), 50), 2.0, "ms");
    figures.note("  the slowest frame", percentile(walk, 100), "ms");
}

/// Houses of 8×8 cells between streets. Each storey has two furnished rooms and a torch.
fn town() -> Dungeon {
    let mut town = Dungeon::new(Grid::new(Size::new(TOWN, TOWN).expect("a size")));
    let catalog = town.catalog().clone();
    let grid = town.grid_mut();
    grid.set_levels(0..=TOWN_STOREYS - 1).expect("few storeys");
    for cell in grid.size().area().cells() {
        grid.place(cell, Zone::Bottom, catalog.kind("cobbles"));
    }
    let corners = grid.area().cells().filter(|cell| cell.x % 12 == 2 && cell.y % 12 == 2);
    for corner in corners.filter(|cell| cell.x.max(cell.y) + 8 < TOWN) {
        let house = Area::spanning(corner, corner.offset(7, 7));
        let mut put = |cell, zone: Zone, name| grid.place(cell, zone, catalog.kind(name));
        for cell in house.cells() {
            put(cell, Zone::Bottom, "wood");
            if cell.level == TOWN_STOREYS - 1 {
                put(cell, Zone::Top, "gabled-roof");
            }
        }
        for side in Region::from(house).border() {
            let is_window = (side.cell.x + side.cell.y) % 3 == 0;
            put(side.cell, side.direction.into(), if is_window { "window" } else { "timber-wall" });
        }
        for row in 0..8 {
            put(corner.offset(4, row), Zone::West, if row == 3 { "door" } else { "timber-wall" });
        }
        put(corner.offset(1, 0), Zone::North, "torch");
        for (east, south, name) in [(1, 2, "table"), (2, 6, "barrel"), (6, 5, "chest")] {
            put(corner.offset(east, south), Zone::Center, name);
        }
    }
    town
}

/// A dungeon, filmed from above a cell of its diagonal.
pub struct Film<'a> {
    dungeon: &'a Dungeon,
    renderer: Renderer,
    pub camera: Camera,
    discovery: Option<&'a Discovery>,
    top_level: Option<i32>,
    hero: Option<Cell>,
    seconds: f32,
}

impl<'a> Film<'a> {
    pub fn of(dungeon: &'a Dungeon, along: i32) -> Self {
        let mut camera = Camera::new(1920, 1080);
        camera.set_cell_size(dungeon.cell_size());
        camera.look_at(Point::above(Cell::new(along, along), 0.0));
        let (renderer, discovery, top_level, hero) = Default::default();
        Self { dungeon, renderer, camera, discovery, top_level, hero, seconds: 0.0 }
    }

    /// The milliseconds that the next frame takes.
    pub fn frame(&mut self, mobs: &[Figure]) -> f64 {
        self.seconds += 1.0 / 60.0;
        let build = || {
            let mut stage = Stage::new(self.dungeon).at_time(self.seconds);
            if let Some(discovery) = self.discovery {
                stage = stage.discovered(discovery);
            }
            stage = self.top_level.into_iter().fold(stage, Stage::up_to);
            stage = self.hero.into_iter().fold(stage, Stage::revealing);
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
