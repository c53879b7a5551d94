//! The maps' pictures, drawn one at a time as they are first seen.

use std::collections::BTreeMap;

use egui::{Color32, Context, Rect, TextureHandle, Ui, Vec2, pos2, vec2};

use super::DefenseMap;
use crate::app::preview::PreviewRenderer;
use crate::app::task::Task;
use crate::dungeon::Dungeon;
use crate::game::defense::data::MapId;
use crate::grid::Area;

const SIZE: Vec2 = vec2(300.0, 180.0);
/// The map's length is divided by this, and that much is left out at each side, so that the rest
/// fills the picture's corners.
const BORDER: i32 = 5;
/// How often an idle window looks whether a picture is ready.
const POLL_SECONDS: f32 = 0.1;

#[derive(Default)]
pub struct MapPictures {
    renderer: PreviewRenderer,
    /// One that could not be drawn is `None`.
    drawn: BTreeMap<MapId, Option<TextureHandle>>,
    drawing: Option<(MapId, Task<TextureHandle>)>,
}

impl MapPictures {
    /// Call it once in each frame. A browser then draws no more than one picture in each.
    pub fn collect(&mut self, ctx: &Context) {
        if let Some((id, task)) = self.drawing.take_if(|(_, task)| task.is_finished()) {
            self.drawn.insert(id, task.join());
        }
        if self.drawing.is_some() {
            ctx.request_repaint_after_secs(POLL_SECONDS);
        }
    }

    /// Fills `rect` with the middle of the picture of `map`, once there is one.
    pub fn paint(&mut self, ui: &Ui, map: &DefenseMap, rect: Rect, tint: Color32) {
        match self.drawn.get(&map.id) {
            Some(Some(texture)) => {
                let shown = rect.size() / SIZE;
                let uv = Rect::from_center_size(pos2(0.5, 0.5), shown / shown.max_elem());
                egui::Image::new(texture).uv(uv).tint(tint).corner_radius(6).paint_at(ui, rect);
            }
            None if self.drawing.is_none() && ui.is_rect_visible(rect) => {
                let (renderer, ctx) = (self.renderer.clone(), ui.ctx().clone());
                let dungeon = map.dungeon.clone();
                let draw = move || renderer.draw(&ctx, &dungeon, middle(&dungeon), SIZE);
                self.drawing = Some((map.id.clone(), Task::spawn(draw)));
                ui.ctx().request_repaint();
            }
            _ => {}
        }
    }
}

fn middle(dungeon: &Dungeon) -> Area {
    let whole = dungeon.used_area().unwrap_or(dungeon.grid().area());
    let (x, y) = (whole.width() / BORDER, whole.height() / BORDER);
    Area::spanning(whole.min().offset(x, y), whole.max().offset(-x, -y)).on(0)
}
