//! After a large map has changed wholesale, its first scene takes many frames' time: art is baked,
//! and the overview is painted. So a job gets a new renderer ready, and the old picture stays so long.

use crate::app::editor::EditorContext;
use crate::app::job::{self, Background, MOST_CELLS_AT_ONCE};
use crate::dungeon::Dungeon;
use crate::render::Renderer;

#[derive(Default)]
pub struct WarmUp {
    /// The document as of the last frame.
    document: Option<Dungeon>,
    /// The draft that was last drawn.
    drawn: Option<Dungeon>,
    /// How many wholesale changes there have been.
    changes: u64,
    renderer: Background<u64, Renderer>,
}

/// What the viewport's renderer is ready to draw: the draft, or else an earlier one, or nothing.
pub fn drawable(cx: &mut EditorContext) -> Option<Dungeon> {
    let (document, draft) = (cx.editor().dungeon().clone(), cx.editor().draft().clone());
    let (style, top_level, camera) = (cx.layout().style, cx.top_level(), cx.screen.viewport.camera);
    let (warm_up, grid) = (&mut cx.screen.warm_up, document.grid());
    let is_like = |old: Dungeon| {
        old.catalog().is(document.catalog())
            && grid.few_changes_since(old.grid(), MOST_CELLS_AT_ONCE).is_some()
    };
    let old = warm_up.document.replace(document.clone());
    warm_up.changes +=
        u64::from(grid.cell_count() > MOST_CELLS_AT_ONCE && !old.is_some_and(is_like));
    if warm_up.changes > 0 {
        let dungeon = draft.clone();
        warm_up.renderer.follow(&cx.egui, warm_up.changes, move || {
            let mut renderer = Renderer::new();
            renderer.scene(&super::stage(&dungeon, style, top_level), &camera);
            renderer.overview(&dungeon);
            renderer.gradual()
        });
    }
    if let Some(ready) = warm_up.renderer.take() {
        job::discard(std::mem::replace(&mut cx.screen.viewport.renderer, ready));
    }
    if !warm_up.renderer.is_running() {
        warm_up.drawn = Some(draft);
    }
    warm_up.drawn.clone()
}
