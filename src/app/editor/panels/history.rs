//! Every step since the document was opened, the newest first. A click undoes or redoes to it.

use egui::{RichText, Ui};

use super::{PanelContext, form};
use crate::app::theme;
use crate::edit::Command;

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let history = cx.editor.history();
    let steps = Vec::from_iter(["Opened"].into_iter().chain(history.steps()));
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut height = ui.spacing().interact_size.y;
    for (position, name) in steps.into_iter().enumerate().rev() {
        let size = egui::vec2(ui.available_width(), height);
        // There may be thousands of steps, and few are visible.
        if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
            ui.allocate_space(size);
            continue;
        }
        let text = match position > history.position() {
            true => RichText::new(name).italics().color(theme::FAINT),
            false => RichText::new(name),
        };
        let number = RichText::new(position.to_string()).weak();
        let item = form::item(ui, position == history.position(), text, number);
        height = item.rect.height();
        if item.clicked() {
            cx.run(Command::JumpTo(position));
        }
    }
}
