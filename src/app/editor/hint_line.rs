//! The bottom line: what the tool would do, and where the cursor is.

use egui::{Align, Label, Layout, RichText, Ui};
use egui_phosphor::regular as icon;

use super::EditorContext;
use crate::app::{labels, theme};
use crate::edit::HighlightKind;

pub fn show(ui: &mut Ui, cx: &EditorContext) {
    let (editor, grid) = (cx.editor(), cx.editor().draft().grid());
    let zoom = cx.screen.viewport.camera.zoom() / ui.pixels_per_point() * 100.0;
    let mut facts = vec![
        (icon::MAGNIFYING_GLASS, format!("{zoom:.*}%", usize::from(zoom < 2.0))),
        (icon::MAP_TRIFOLD, grid.size().to_string()),
    ];
    if let Some(area) = editor.selection().bounds() {
        facts.push((icon::SELECTION, format!("{}×{}", area.width(), area.height())));
    }
    if let Some(cell) = cx.screen.cursor.cell {
        facts.push((icon::CROSSHAIR_SIMPLE, format!("{}, {}", cell.x, cell.y)));
        let elevation = grid.block(cell).elevation();
        facts.extend((elevation > 0).then(|| (icon::STEPS, format!("elevation {elevation}"))));
    }
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            // In a scope of their own, their number doesn't change the hint's id.
            ui.scope(|ui| {
                facts.iter().for_each(|(icon, fact)| _ = ui.weak(format!("{icon} {fact}")))
            });
            let is_refused =
                editor.highlight().is_some_and(|marked| marked.kind == HighlightKind::Refused);
            let hint = RichText::new(labels::local_keys(ui.ctx(), &editor.hint()))
                .color(if is_refused { theme::AMBER } else { theme::TEXT });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(hint).truncate())
            });
        });
    });
}
