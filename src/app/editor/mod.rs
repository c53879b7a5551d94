//! The editor's screen.

use super::viewport::{Canvas, Viewport};
use super::{Launch, Request};
use crate::dungeon::Dungeon;
use crate::grid::{Grid, Size};
use crate::render::Stage;

pub struct EditorScreen {
    dungeon: Dungeon,
    viewport: Viewport,
    quits: bool,
}

impl EditorScreen {
    pub fn new(_: &egui::Context, launch: Launch) -> Self {
        let dungeon = match launch {
            Launch::New => Dungeon::new(Grid::new(Size::new(32, 32).expect("a small size"))),
            Launch::Shipped(dungeon) => dungeon,
            Launch::File(_, loaded) => loaded.dungeon,
        };
        let mut viewport = Viewport::new();
        viewport.fit(dungeon.grid().size().area());
        Self { dungeon, viewport, quits: false }
    }

    pub fn ui(&mut self, ui: &mut egui::Ui, canvas: &mut Canvas) -> Option<Request> {
        self.viewport.allocate(ui);
        self.viewport.draw(&Stage::new(&self.dungeon), canvas);
        let plays = ui.input(|input| input.key_pressed(egui::Key::F5));
        self.quits
            .then_some(Request::Quit)
            .or_else(|| plays.then(|| Request::Play(self.dungeon.clone())))
    }

    pub fn title(&self) -> String {
        format!("{} – undercroft", self.dungeon.name())
    }

    pub fn request_quit(&mut self) {
        self.quits = true;
    }
}
