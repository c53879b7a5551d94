//! Every step since the document was opened, the newest first. A click undoes or redoes to it.

use egui::{RichText, Ui};

use super::{PanelContext, form, long_list};
use crate::app::theme;
use crate::edit::Command;

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let history = cx.editor.history();
    let steps = Vec::from_iter(["Opened"].into_iter().chain(history.steps()));
    ui.spacing_mut().item_spacing.y = 1.0;
    long_list::show(ui, "steps", steps.len(), |ui, row| {
        let position = steps.len() - 1 - row;
        let text = RichText::new(steps[position]);
        let is_undone = position > history.position();
        let text = if is_undone { text.italics().color(theme::FAINT) } else { text };
        let number = RichText::new(position.to_string()).weak();
        if form::item(ui, position == history.position(), text, number).clicked() {
            cx.run(Command::JumpTo(position));
        }
    });
}
