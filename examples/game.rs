//! A game of your own under ggez's own event loop: find the wisps in the dark. Click to walk.
//!
//! `cargo run --release --example game --no-default-features --features gpu`

use std::collections::VecDeque;
use std::error::Error;

use ggez::event::EventHandler;
use ggez::graphics::{Canvas, Text};
use ggez::input::mouse::MouseButton;
use ggez::{Context, ContextBuilder, GameResult};
use undercroft::catalog::{Catalog, Definition, Group, Look};
use undercroft::dungeon::Dungeon;
use undercroft::generate::{Recipe, Style};
use undercroft::gpu::Painter;
use undercroft::grid::{Cell, Colour, Direction, Light, Size, Trait, Zone};
use undercroft::path::{Mover, Moves, Pathfinder};
use undercroft::render::{Camera, Figure, Mark, Renderer, Stage};
use undercroft::sight::{Discovery, field_of_view};

const WISP: &str = "wisps:wisp";
const WISPS: usize = 5;
const STEPS_PER_SECOND: f32 = 6.0;
const LANTERN: Light = Light::new(Colour::from_hex(0xffc890), 1.2, 120, 30);

struct Game {
    dungeon: Dungeon,
    finder: Pathfinder<Mover>,
    discovery: Discovery,
    hero: Cell,
    facing: Direction,
    /// The cells still to be walked, and how far the hero is on the way to the first.
    way: VecDeque<Cell>,
    stride: f32,
    found: usize,
    camera: Camera,
    renderer: Renderer,
    painter: Painter,
}

impl Game {
    fn new(ctx: &Context) -> Result<Self, Box<dyn Error>> {
        let mut dungeon = Recipe::new(Style::Rooms, 7).generate(Size::new(32, 24)?)?;

        // A kind of our own, with a built-in model. It could be a picture instead.
        let mut wisp = Definition::new(WISP, Group::Prop, Look::Model("crystal".into()));
        wisp.light = Some(Light::new(Colour::from_hex(0x60ffd0), 2.0, 100, 20));
        let mut sources = dungeon.catalog().sources().clone();
        sources.kinds.push(wisp);
        dungeon.set_catalog(Catalog::load(sources));

        let hero = dungeon.grid().find(Trait::Start).next().ok_or("no start")?.0.cell;
        let mut finder = Pathfinder::new(dungeon.grid(), Mover::Walker);
        let reachable = Vec::from_iter(finder.reach(hero).cells().filter(|&cell| cell != hero));
        let wisp = dungeon.catalog().kind(WISP);
        for &cell in reachable.iter().step_by(reachable.len() / WISPS).take(WISPS) {
            dungeon.grid_mut().place(cell, Zone::Center, wisp.clone());
        }

        let mut camera = Camera::new(1, 1);
        camera.set_zoom(2.0);
        Ok(Self {
            discovery: Discovery::new(dungeon.grid().size()),
            dungeon,
            finder,
            hero,
            facing: Direction::South,
            way: VecDeque::new(),
            stride: 0.0,
            found: 0,
            camera,
            renderer: Renderer::new(),
            painter: Painter::new(&ctx.gfx),
        })
    }

    fn take_wisp(&mut self) {
        let grid = self.dungeon.grid_mut();
        let wisp = grid.elements_at(self.hero).find(|(_, it)| it.kind().name() == WISP);
        if let Some(place) = wisp.map(|(place, _)| place) {
            grid.take(place);
            self.found += 1;
        }
    }
}

impl EventHandler for Game {
    fn mouse_button_down_event(
        &mut self,
        _: &mut Context,
        _: MouseButton,
        x: f32,
        y: f32,
    ) -> GameResult {
        let stage = Stage::new(&self.dungeon).discovered(&self.discovery);
        let goal = self.renderer.pick(&stage, &self.camera, [x, y]).ground_cell();
        // The step that is under way is finished first.
        let from = self.way.front().copied().unwrap_or(self.hero);
        self.finder.update(self.dungeon.grid());
        if let Some(path) = self.finder.path(from, goal, Moves::FourWay) {
            self.way = path.cells().iter().copied().skip_while(|&cell| cell == self.hero).collect();
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> GameResult {
        if let Some(&next) = self.way.front() {
            let way = Direction::ALL.into_iter().find(|&way| self.hero.step(way) == next);
            self.facing = way.unwrap_or(self.facing);
            self.dungeon.grid_mut().set_doors_open(self.hero, self.facing, true);
            self.stride += ctx.time.delta().as_secs_f32() * STEPS_PER_SECOND;
            if self.stride >= 1.0 {
                (self.hero, self.stride) = (next, 0.0);
                self.way.pop_front();
                self.take_wisp();
            }
        }
        self.discovery.look(field_of_view(self.dungeon.grid(), self.hero, 9));
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let next = self.way.front().copied().unwrap_or(self.hero);
        let [from, to] =
            [self.hero, next].map(|it| self.renderer.standing_point(&self.dungeon, it));
        let feet = from.towards(to, self.stride);
        let (width, height) = ctx.gfx.drawable_size();
        self.camera.set_viewport(width as u32, height as u32);
        self.camera.look_at(feet);

        let seconds = ctx.time.time_since_start().as_secs_f32();
        let mut stage = Stage::new(&self.dungeon).discovered(&self.discovery).at_time(seconds);
        stage.add_figure(Figure::new(self.dungeon.catalog().kind("wizard"), feet, self.facing));
        stage.add_light(feet, LANTERN);
        if let Some(&goal) = self.way.back() {
            stage.add_mark(Mark::Ring(goal), Colour::from_hex(0xffd75a));
        }
        self.painter.draw(&mut ctx.gfx, &self.renderer.scene(&stage, &self.camera), [0, 0])?;

        // With no colour to clear to, ggez draws over the dungeon.
        let mut canvas = Canvas::from_frame(ctx, None);
        let score = match self.found {
            WISPS => "You have found them all!".to_owned(),
            found => format!("{found} of {WISPS} wisps. Click to walk."),
        };
        canvas.draw(Text::new(score).set_scale(24.0), [16.0, 12.0]);
        canvas.finish(ctx)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let window = ggez::conf::WindowSetup::default().title("Wisps");
    let builder = ContextBuilder::new("wisps", "undercroft").with_conf_file(false);
    let (ctx, event_loop) = builder.window_setup(window).build()?;
    let game = Game::new(&ctx)?;
    Ok(ggez::event::run(ctx, event_loop, game)?)
}
