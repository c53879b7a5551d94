//! The tutorial on a new dungeon: a hint at the next thing to try.

use egui::{Align2, Area, Id, Order, RichText, Stroke, Ui};

use crate::app::editor::{EditorContext, actions};
use crate::app::theme;
use crate::edit::Tool;

/// The icon, title and text of the first step that the history lacks, until the user is clearly
/// under way.
fn next_step(cx: &EditorContext) -> Option<(&'static str, &'static str, &'static str)> {
    let history = cx.editor().history();
    let done = || history.steps().take(history.position());
    let count = |tool: Tool| done().filter(|&step| step == tool.definition().title).count();
    let (rooms, corridors) = (count(Tool::Room), count(Tool::Corridor));
    let [room, corridor] = [Tool::Room, Tool::Corridor].map(|tool| actions::tool(tool).icon);
    Some(match (rooms, corridors) {
        _ if history.position() > (rooms + corridors).min(6) => return None,
        (0, _) => (room, "Drag out a room", "It comes with floor, walls and torches."),
        (1, _) => {
            (room, "Drag out another, a little apart", "The wheel zooms, and Space-drag pans.")
        }
        (_, 0) => {
            (corridor, "Join them with a corridor", "Press C, and drag from one room to the other.")
        }
        _ => (
            actions::PLAY.icon,
            "Press F5 to walk through it",
            "Or pick a picture on the left, and click to place it.",
        ),
    })
}

pub fn show(ui: &Ui, cx: &EditorContext) {
    if !cx.editor().began_blank() {
        return;
    }
    let Some((icon, title, detail)) = next_step(cx) else { return };
    let top = cx.screen.viewport.rect().center_top() + egui::vec2(0.0, 16.0);
    let area = Area::new(Id::new(("tutorial", title))).order(Order::Middle).interactable(false);
    let area = area.pivot(Align2::CENTER_TOP).fixed_pos(top);
    let frame = theme::floating().stroke(Stroke::new(1.0, theme::GOLD.gamma_multiply(0.5)));
    theme::float(ui.ctx(), area, frame.inner_margin(egui::Margin::symmetric(16, 10)), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.label(RichText::new(format!("{icon}  {title}")).heading().color(theme::GOLD));
        ui.label(detail);
    });
}
