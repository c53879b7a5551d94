//! The picture that came with an import, seen through the map from above so that it can be traced.

use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, TextureHandle, TextureOptions, Ui, pos2};

use crate::app::editor::EditorScreen;
use crate::dungeon::Tracing;
use crate::edit::Worker;
use crate::render::{Point, View};

const OPACITY: f32 = 0.6;
/// A larger picture is scaled down to this, in pixels.
const MAX_SIDE: u32 = 4096;

type Decoded = Result<Arc<ColorImage>, String>;

/// The picture that was last wanted, which is decoded off the UI thread.
pub struct Backdrop {
    of: Tracing,
    decoder: Option<Worker<Tracing, Decoded>>,
    texture: Option<TextureHandle>,
}

fn decode(tracing: &Tracing, most: u32) -> Decoded {
    let bytes = tracing.bytes().map_err(|error| error.to_string())?;
    let mut picture = image::load_from_memory(&bytes).map_err(|error| error.to_string())?;
    if picture.width().max(picture.height()) > most {
        picture = picture.thumbnail(most, most);
    }
    let size = [picture.width() as usize, picture.height() as usize];
    Ok(Arc::new(ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8())))
}

pub fn show(ui: &Ui, screen: &mut EditorScreen) {
    let EditorScreen { editor, backdrop, viewport, layout, notices, ctx, .. } = screen;
    let Some(tracing) = &editor.draft().details().tracing else { return *backdrop = None };
    if !layout.tracing || viewport.camera.view() != View::TopDown {
        return;
    }
    backdrop.take_if(|it| it.of.image != tracing.image);
    let Backdrop { decoder, texture, .. } = backdrop.get_or_insert_with(|| {
        let (ctx, most) = (ctx.clone(), MAX_SIDE.min(ctx.input(|it| it.max_texture_side) as u32));
        let mut decoder = Worker::new(move |it| decode(&it, most), move || ctx.request_repaint());
        decoder.ask(tracing.clone());
        Backdrop { of: tracing.clone(), decoder: Some(decoder), texture: None }
    });
    decoder.iter_mut().for_each(Worker::collect);
    if let Some(decoded) =
        decoder.take_if(|it| it.answer().is_some()).as_ref().and_then(Worker::answer)
    {
        match &**decoded {
            Ok(picture) => {
                *texture =
                    Some(ctx.load_texture("tracing", picture.clone(), TextureOptions::LINEAR))
            }
            Err(cause) => notices.warn("The imported picture can't be shown", [cause]),
        }
    }
    let Some(texture) = texture else { return };
    let (mut mesh, area) = (Mesh::with_texture(texture.id()), tracing.area);
    mesh.vertices.extend([pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(0.0, 1.0), pos2(1.0, 1.0)].map(
        |uv| {
            let mut corner = Point::above(area.min(), 0.0);
            corner.x += uv.x * area.width() as f32 - 0.5;
            corner.y += uv.y * area.height() as f32 - 0.5;
            Vertex {
                pos: viewport.to_screen(corner),
                uv,
                color: Color32::WHITE.gamma_multiply(OPACITY),
            }
        },
    ));
    mesh.indices.extend([0, 1, 2, 2, 1, 3]);
    ui.painter_at(viewport.rect()).add(mesh);
}
