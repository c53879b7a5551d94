//! A picture of a small dungeon, drawn on the CPU, for a dialog or a card to show.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Align2, Color32, Context, FontId, Response, Sense};
use egui::{TextureHandle, TextureOptions, Ui, Vec2};

use crate::app::{texture, theme};
use crate::dungeon::Dungeon;
use crate::grid::Area;
use crate::render::{Camera, Renderer, Stage, Style};

/// Pixels to a point. Twice the usual is smooth on a plain screen, and sharp on a dense one.
pub const DENSITY: f32 = 2.0;

/// Draws previews, on any thread. Its clones share the art that it has baked.
#[derive(Clone, Default)]
pub struct PreviewRenderer(Arc<Mutex<Renderer>>);

impl PreviewRenderer {
    /// `area` of `dungeon`, to be shown at `size`.
    pub fn draw(&self, ctx: &Context, dungeon: &Dungeon, area: Area, size: Vec2) -> TextureHandle {
        let mut camera = Camera::new((size.x * DENSITY) as u32, (size.y * DENSITY) as u32);
        camera.fit(area);
        camera.set_zoom(camera.zoom().min(DENSITY));
        let mut style = Style::default();
        // Torchlight is lost at this size, and leaves only gloom.
        (style.transparent, style.lighting) = (true, false);
        let mut renderer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let stage = Stage::new(dungeon).styled(style);
        let image = texture::from_picture(&renderer.scene(&stage, &camera).to_picture());
        ctx.load_texture("preview", image, TextureOptions::LINEAR)
    }
}

/// A frame of `size` with a picture in it, dimmed behind `remark` if there is one.
pub fn show(
    ui: &mut Ui,
    texture: Option<&TextureHandle>,
    remark: Option<&str>,
    size: Vec2,
    sense: Sense,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    let is_lit = sense.senses_click() && (response.hovered() || response.has_focus());
    let line = if is_lit { theme::GOLD } else { theme::LINE };
    let painter = ui.painter();
    painter.rect_filled(rect, 6, theme::WELL);
    if let Some(texture) = texture {
        let tint = Color32::WHITE.gamma_multiply(if remark.is_some() { 0.35 } else { 1.0 });
        painter.image(texture.id(), rect, texture::FULL_UV, tint);
    }
    if let Some(remark) = remark {
        painter.text(rect.center(), Align2::CENTER_CENTER, remark, FontId::default(), theme::TEXT);
    }
    painter.rect_stroke(rect, 6, (1.0, line), egui::StrokeKind::Inside);
    response
}
