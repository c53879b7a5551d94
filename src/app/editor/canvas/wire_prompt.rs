//! The offer to wire a lever, a plate or a teleporter that has just been placed.

use egui::{Align2, Area, Id, Margin, Order, Stroke, Ui, vec2};

use crate::app::editor::{EditorContext, actions};
use crate::app::theme;
use crate::edit::{Command, Tool};

pub fn show(ui: &Ui, cx: &mut EditorContext) {
    let editor = cx.editor();
    let Some(thing) = editor.unwired().filter(|_| editor.tool() == Tool::Paint) else { return };
    let Some(element) = thing.element(editor.dungeon()) else { return };
    let noun = editor.dungeon().catalog().title_of(element.kind()).to_lowercase();
    let top = cx.screen.viewport.rect().center_top() + vec2(0.0, 16.0);
    let area = Area::new(Id::new("wire prompt")).order(Order::Middle);
    let area = area.pivot(Align2::CENTER_TOP).fixed_pos(top);
    let frame = theme::floating().stroke(Stroke::new(1.0, theme::GOLD.gamma_multiply(0.5)));
    let tool = actions::tool(Tool::Wire);
    let is_taken =
        theme::float(ui.ctx(), area, frame.inner_margin(Margin::symmetric(12, 7)), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let line = ui.horizontal(|ui| {
                ui.label(format!("The {noun} does nothing yet."));
                ui.add(theme::primary_button(format!("{} Wire it to…", tool.icon)))
            });
            line.inner.on_hover_ui(|ui| tool.tooltip(ui)).clicked()
        });
    if is_taken {
        cx.run(Command::WireFrom(thing));
    }
}
