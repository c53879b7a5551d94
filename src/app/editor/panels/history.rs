//! Every step since the document was opened, the newest first. A click undoes or redoes to it.

use egui::{RichText, Ui};

use super::{Desk, form};
use crate::app::theme;
use crate::edit::Command;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let history = desk.editor.history();
    let steps = Vec::from_iter(["Opened"].into_iter().chain(history.steps()));
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut height = ui.spacing().interact_size.y;
    for (position, name) in steps.into_iter().enumerate().rev() {
        let size = egui::vec2(ui.available_width(), height);
        // An evening's work is thousands of steps, and few are in sight.
        if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
            ui.allocate_space(size);
            continue;
        }
        let text = match position > history.position() {
            true => RichText::new(name).italics().color(theme::FAINT),
            false => RichText::new(name),
        };
        let item = form::item(
            ui,
            position == history.position(),
            text,
            RichText::new(position.to_string()).weak(),
        );
        height = item.rect.height();
        if item.clicked() {
            desk.run(Command::JumpTo(position));
        }
    }
}
