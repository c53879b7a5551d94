//! The column of tools at the window's left edge.

use egui::{Margin, Panel, ScrollArea, Ui};

use super::{EditorContext, actions};
use crate::app::theme;
use crate::edit::Tool;

const BUTTON: f32 = 34.0;
const LEAST_BUTTON: f32 = 24.0;
const GAP: f32 = 2.0;
/// The height of a line between families, with its gap.
const LINE: f32 = 6.0 + GAP;
const MARGIN: i8 = 5;
/// The tools that begin a family: building, painting, shaping the ground, and planning.
const AFTER_A_LINE: [Tool; 4] = [Tool::Room, Tool::Paint, Tool::Enclose, Tool::Route];

pub fn show(ui: &mut Ui, cx: &mut EditorContext) {
    let panel = Panel::left("tools").resizable(false).exact_size(BUTTON + 2.0 * f32::from(MARGIN));
    panel.frame(theme::bar().inner_margin(Margin::same(MARGIN))).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        // In a low window the buttons shrink, so that all are in view.
        let lines = AFTER_A_LINE.len() as f32 * LINE;
        let side = ((ui.available_height() - lines) / Tool::ALL.len() as f32 - GAP).floor();
        let side = side.clamp(LEAST_BUTTON, BUTTON);
        let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
        ScrollArea::vertical().scroll_bar_visibility(hidden).show(ui, |ui| {
            for &tool in Tool::ALL {
                if AFTER_A_LINE.contains(&tool) {
                    ui.separator();
                }
                ui.vertical_centered(|ui| actions::tool(tool).button(ui, cx, side));
            }
        });
    });
}
