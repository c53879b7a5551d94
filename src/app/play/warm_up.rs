//! Baking a game's art ahead of its first frame, in the job that starts it.

use super::PlayScreen;
use crate::grid::Trait;
use crate::render::{Point, Stage};

impl PlayScreen {
    /// This game, with the art round its start baked for a view of so many `pixels`.
    pub fn warmed_up(mut self, pixels: [u32; 2]) -> Self {
        let dungeon = self.dungeon().clone();
        let viewport = match &mut self {
            Self::Walk(screen) => &mut screen.viewport,
            Self::Defense(screen) => &mut screen.viewport,
            Self::Quest(screen) => &mut screen.viewport,
            Self::Camp(_) => return self,
        };
        viewport.use_cell_size(dungeon.cell_size());
        let (grid, mut camera) = (dungeon.grid(), viewport.camera);
        let start = grid.find(Trait::Start).next().map_or(grid.area().center(), |it| it.0.cell);
        camera.set_viewport(pixels[0], pixels[1]);
        camera.look_at(Point::on_floor(grid, start));
        viewport.renderer.scene(&Stage::new(&dungeon), &camera);
        self
    }
}
