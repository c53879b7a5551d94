//! The picture that came with an import, seen through the map from above so that it can be traced.

use std::sync::mpsc::{Receiver, channel};

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Context, Mesh, TextureHandle, TextureOptions, Ui, pos2};

use crate::app::editor::EditorContext;
use crate::app::texture;
use crate::dungeon::Tracing;
use crate::render::{Point, View};

const OPACITY: f32 = 0.6;
/// A larger picture is scaled down to this, in pixels.
const MAX_SIDE: u32 = 4096;

type DecodeError = Box<dyn std::error::Error + Send + Sync>;

/// The texture of a document's picture, which is decoded off the UI thread.
pub struct ReferenceImage {
    source: Tracing,
    decoded: Receiver<Result<ColorImage, DecodeError>>,
    texture: Option<TextureHandle>,
}

impl ReferenceImage {
    fn load(ctx: &Context, source: &Tracing) -> Self {
        let max_side = MAX_SIDE.min(ctx.input(|input| input.max_texture_side) as u32);
        let (ctx, tracing, (sender, decoded)) = (ctx.clone(), source.clone(), channel());
        std::thread::spawn(move || {
            _ = sender.send(decode(&tracing, max_side));
            ctx.request_repaint();
        });
        Self { source: source.clone(), decoded, texture: None }
    }
}

fn decode(tracing: &Tracing, max_side: u32) -> Result<ColorImage, DecodeError> {
    let mut picture = image::load_from_memory(&tracing.bytes()?)?;
    if picture.width().max(picture.height()) > max_side {
        picture = picture.thumbnail(max_side, max_side);
    }
    Ok(texture::from_rgba(&picture.into_rgba8()))
}

pub fn show(ui: &Ui, cx: &mut EditorContext) {
    let (viewport, image) = (&cx.screen.viewport, &mut cx.screen.reference_image);
    let Some(tracing) = &cx.document.editor.draft().details().tracing else { return *image = None };
    if !cx.services.settings.layout.tracing || viewport.camera.view() != View::TopDown {
        return;
    }
    image.take_if(|it| it.source.image != tracing.image);
    let ReferenceImage { decoded, texture, .. } =
        image.get_or_insert_with(|| ReferenceImage::load(ui.ctx(), tracing));
    match decoded.try_recv() {
        Ok(Ok(it)) => *texture = Some(ui.ctx().load_texture("tracing", it, TextureOptions::LINEAR)),
        Ok(Err(error)) => cx.services.notices.warn("The imported picture can't be shown", [error]),
        Err(_) => {}
    }
    let Some(texture) = texture else { return };
    let (mut mesh, area) = (Mesh::with_texture(texture.id()), tracing.area);
    for uv in [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(0.0, 1.0), pos2(1.0, 1.0)] {
        let mut corner = Point::above(area.min(), 0.0);
        corner.x += uv.x * area.width() as f32 - 0.5;
        corner.y += uv.y * area.height() as f32 - 0.5;
        let color = Color32::WHITE.gamma_multiply(OPACITY);
        mesh.vertices.push(Vertex { pos: viewport.to_screen(corner), uv, color });
    }
    mesh.indices.extend([0, 1, 2, 2, 1, 3]);
    ui.painter_at(viewport.rect()).add(mesh);
}
