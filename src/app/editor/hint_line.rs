//! The bottom line: what the tool would do, and where the cursor is.

use egui::{Align, Label, Layout, RichText, Ui};
use egui_phosphor::regular as icon;

use super::EditorContext;
use crate::app::{labels, theme};
use crate::edit::HighlightKind;

const WHOLE_BUILDING: &str =
    "This is the whole building. Click a storey to work on it, or press W.";

pub fn show(ui: &mut Ui, cx: &EditorContext) {
    let (editor, grid) = (cx.editor(), cx.editor().draft().grid());
    let zoom = cx.screen.viewport.camera.zoom() / ui.pixels_per_point() * 100.0;
    let mut facts = vec![
        (icon::MAGNIFYING_GLASS, format!("{zoom:.*}%", usize::from(zoom < 2.0))),
        (icon::MAP_TRIFOLD, grid.size().to_string()),
    ];
    if let Some(area) = editor.selection().bounds() {
        let storeys = match area.levels().into_inner() {
            (lowest, highest) if lowest < highest => format!(" on storeys {lowest} to {highest}"),
            (level, _) if level != editor.level() => format!(" on storey {level}"),
            _ => String::new(),
        };
        facts.push((icon::SELECTION, format!("{}×{}{storeys}", area.width(), area.height())));
    }
    if editor.level() != 0 || editor.dungeon().grid().has_storeys() {
        facts.push((icon::STACK, format!("storey {}", editor.level())));
    }
    if let Some(cell) = cx.screen.cursor.cell {
        facts.push((icon::CROSSHAIR_SIMPLE, format!("{}, {}", cell.x, cell.y)));
        let elevation = grid.block(cell).elevation();
        facts.extend((elevation > 0).then(|| (icon::STEPS, format!("elevation {elevation}"))));
        let cost = grid.block(cell).walking_cost();
        facts.extend((cost > 1).then(|| (icon::FOOTPRINTS, format!("walking cost {cost}"))));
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
            let is_looking = cx.screen.shows_building && !editor.paints_roof();
            let hint = if is_looking { WHOLE_BUILDING.into() } else { editor.hint() };
            let hint = RichText::new(labels::local_keys(ui.ctx(), &hint)).color(if is_refused {
                theme::AMBER
            } else {
                theme::TEXT
            });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(hint).truncate())
            });
        });
    });
}
