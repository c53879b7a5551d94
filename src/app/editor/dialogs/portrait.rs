//! A picture of a small dungeon, drawn on the CPU, for a dialog to show.

use egui::{Color32, ColorImage, Context, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2};

use crate::app::theme;
use crate::dungeon::Dungeon;
use crate::grid::Area;
use crate::render::{Camera, Renderer, Stage, Style};

/// Pixels to a point. Twice the usual is smooth on a plain screen, and sharp on a dense one.
const DENSITY: f32 = 2.0;

/// `area` of `dungeon`, to be shown at `size`.
pub fn draw(renderer: &mut Renderer, dungeon: &Dungeon, area: Area, size: Vec2) -> ColorImage {
    let mut camera = Camera::new((size.x * DENSITY) as u32, (size.y * DENSITY) as u32);
    camera.fit(area);
    camera.set_zoom(camera.zoom().min(DENSITY));
    let mut style = Style::default();
    // Torchlight is lost at this size, and leaves only gloom.
    (style.transparent, style.lighting) = (true, false);
    let picture = renderer.scene(&Stage::new(dungeon).styled(style), &camera).to_picture();
    ColorImage::from_rgba_unmultiplied(
        [picture.width() as usize, picture.height() as usize],
        picture.rgba(),
    )
}

pub fn upload(ctx: &Context, image: &ColorImage) -> TextureHandle {
    ctx.load_texture("portrait", image.clone(), TextureOptions::LINEAR)
}

/// A well of `size`, with the picture in it if that is ready.
pub fn show(
    ui: &mut Ui,
    texture: Option<&TextureHandle>,
    size: Vec2,
    sense: Sense,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    let line = if sense.senses_click() && response.hovered() { theme::GOLD } else { theme::LINE };
    ui.painter().rect_filled(rect, 6, theme::WELL);
    if let Some(texture) = texture {
        let whole = Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
    }
    ui.painter().rect_stroke(rect, 6, (1.0, line), egui::StrokeKind::Inside);
    response
}
