//! Small pictures of kinds, baked when they are first seen. Uses `render` and egui.

use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{Color32, Context, Rect, TextureHandle, Ui};
use rustc_hash::FxHashMap;
use web_time::Instant;

use super::texture::{self, FULL_UV, PIXEL_ART};
use crate::catalog::Catalog;
use crate::grid::{Direction, Element, Kind};
use crate::render::{Renderer, View};

/// How long one frame may spend baking. The rest waits for the next.
const BUDGET: Duration = Duration::from_millis(12);

/// The pictures baked so far. They are redone when the catalog changes.
#[derive(Default)]
pub struct Thumbnails {
    /// Its own, since a thumbnail would empty the caches of the one that draws the map.
    renderer: Renderer,
    catalog: Catalog,
    baked: FxHashMap<(Kind, Direction, bool), TextureHandle>,
    pass: u64,
    spent: Duration,
}

impl Thumbnails {
    /// Draws `element` in the middle of `rect`, as large as fits.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, catalog: &Catalog, element: &Element) {
        self.paint_enlarged(ui, rect, catalog, element, 1.0);
    }

    /// The same, at up to `most` times its own size.
    pub fn paint_enlarged(
        &mut self,
        ui: &Ui,
        rect: Rect,
        catalog: &Catalog,
        element: &Element,
        most: f32,
    ) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        if !self.catalog.is(catalog) {
            self.catalog = catalog.clone();
            self.baked.clear();
        }
        let Some(texture) = self.texture(ui.ctx(), element) else { return };
        let density = ui.pixels_per_point();
        let fit = (rect.size() * density / texture.size_vec2()).min_elem();
        let scale = if fit >= 1.0 { fit.floor().min((density * most).ceil()) } else { fit };
        let size = texture.size_vec2() * scale / density;
        let corner = (rect.center() - size / 2.0).round_to_pixels(density);
        let rect = Rect::from_min_size(corner, size);
        ui.painter().image(texture.id(), rect, FULL_UV, Color32::WHITE);
    }

    fn texture(&mut self, ctx: &Context, element: &Element) -> Option<&TextureHandle> {
        if std::mem::replace(&mut self.pass, ctx.cumulative_pass_nr()) != self.pass {
            self.spent = Duration::ZERO;
        }
        let key = (element.kind().clone(), element.facing(), element.is_open());
        if !self.baked.contains_key(&key) {
            if self.spent > BUDGET {
                ctx.request_repaint();
                return None;
            }
            let began = Instant::now();
            let plain = Element::new(key.0.clone()).with_facing(key.1).with_open(key.2);
            let picture = self.renderer.thumbnail(&self.catalog, &plain, View::Isometric);
            let image = texture::from_picture(&picture);
            self.baked.insert(key.clone(), ctx.load_texture(key.0.name(), image, PIXEL_ART));
            self.spent += began.elapsed();
        }
        self.baked.get(&key)
    }
}
