//! Thumbnails of levels. A thread draws those that are in view, one at a time.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Rect, TextureHandle, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use crate::app::preview::PreviewRenderer;
use crate::app::{texture, theme};
use crate::edit::Worker;
use crate::edit::project::{Level, Project};

/// The size that they are drawn for.
pub(super) const SIZE: Vec2 = vec2(144.0, 88.0);

#[derive(Clone)]
struct Picture {
    level: Arc<Level>,
    /// A level that is blank or unreadable has none.
    texture: Option<TextureHandle>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level, &other.level)
    }
}

pub(super) struct Pictures {
    worker: Worker<Arc<Level>, Picture>,
    drawn: BTreeMap<PathBuf, Picture>,
    /// What the thread is drawing.
    asked: Option<Arc<Level>>,
}

impl Pictures {
    pub fn new(ctx: &Context) -> Self {
        let (ctx, waker, renderer) = (ctx.clone(), ctx.clone(), PreviewRenderer::default());
        let draw = move |level: Arc<Level>| {
            let texture =
                level.dungeon.as_ref().ok().and_then(|dungeon| {
                    Some(renderer.draw(&ctx, dungeon, dungeon.used_area()?, SIZE))
                });
            Picture { level, texture }
        };
        let worker = Worker::new(draw, move || waker.request_repaint());
        Self { worker, drawn: BTreeMap::new(), asked: None }
    }

    /// Takes in what has been drawn, and drops the pictures of levels that `project` lacks.
    pub fn collect(&mut self, project: &Project) {
        self.worker.collect();
        if let Some(picture) = self.worker.answer()
            && self.asked.take_if(|it| Arc::ptr_eq(it, &picture.level)).is_some()
        {
            self.drawn.insert(picture.level.path.clone(), Picture::clone(picture));
        }
        self.drawn.retain(|path, _| project.position(path).is_some());
    }

    /// An older picture stands in until the new one is drawn.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, level: &Arc<Level>) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let picture = self.drawn.get(&level.path);
        let is_current = picture.is_some_and(|it| Arc::ptr_eq(&it.level, level));
        if !is_current && self.asked.is_none() {
            self.worker.ask(self.asked.insert(level.clone()).clone());
        }
        let painter = ui.painter();
        painter.rect_filled(rect, 4, theme::WELL);
        let (symbol, ink) = match picture.and_then(|it| it.texture.as_ref()) {
            _ if level.dungeon.is_err() => (icon::WARNING_OCTAGON, theme::RED),
            Some(it) => {
                painter.image(it.id(), rect, texture::FULL_UV, egui::Color32::WHITE);
                return;
            }
            None if is_current => (icon::SELECTION, theme::HOVERED),
            None => (icon::HOURGLASS, theme::HOVERED),
        };
        theme::paint_centred(painter, rect.center(), symbol, rect.height() * 0.4, ink);
    }
}
