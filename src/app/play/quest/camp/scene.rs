//! The picture in the middle of the camp: the party round its fire, in a clearing.

use egui::Ui;

use crate::app::animation;
use crate::app::viewport::{Canvas, Viewport};
use crate::catalog::Catalog;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Colour, Direction};
use crate::render::{Figure, Mark, Point, Stage};

const FIRE: Cell = Cell::new(7, 7);
/// Where each hero stands, from left to right, in cells from the fire.
const PLACES: [(f32, f32, Direction); 4] = [
    (-1.1, 0.7, Direction::East),
    (-1.1, -0.4, Direction::East),
    (-0.4, -1.1, Direction::South),
    (0.7, -1.1, Direction::South),
];
const ZOOM: f32 = 3.0;
const CUSTOMER: Colour = Colour::from_hex(0x806020);

pub struct CampScene {
    clearing: Dungeon,
    viewport: Viewport,
}

impl CampScene {
    /// `catalog` has the heroes' looks.
    pub fn new(catalog: &Catalog) -> Self {
        let text = include_str!("../../../../../assets/camp.ron");
        let mut clearing = Dungeon::from_text(text, "assets/camp.ron")
            .unwrap_or_else(|error| panic!("the built-in camp is broken: {error}"));
        clearing.set_catalog(catalog.clone());
        Self { clearing, viewport: Viewport::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas, looks: &[String], lit: Option<usize>) {
        let size = self.viewport.allocate(ui).rect.size();
        let width = size.x.min(size.y * 1.6);
        let (fire, zoom) = (Point::above(FIRE, 0.0), (width / 180.0).floor().clamp(1.0, ZOOM));
        self.viewport.camera.set_zoom(zoom * ui.pixels_per_point());
        self.viewport.camera.look_at(Point { z: 24.0, ..fire });
        let now = animation::seconds(ui);
        let mut stage = Stage::new(&self.clearing).styled(animation::style()).at_time(now);
        for (index, (look, (east, south, facing))) in looks.iter().zip(PLACES).enumerate() {
            let at = Point { x: fire.x + east, y: fire.y + south, ..fire };
            stage.add_figure(Figure::new(self.clearing.catalog().kind(look), at, facing));
            if lit == Some(index) {
                stage.add_mark(Mark::Glow(Point { z: 20.0, ..at }, 26), CUSTOMER);
            }
        }
        self.viewport.draw(&stage, canvas);
    }
}
