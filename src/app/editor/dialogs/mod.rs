//! The editor's dialogs, one to a file. Like panels, they draw its state and return commands.

pub mod campaign;
pub mod fields;
pub mod generate;
pub mod kinds;
pub mod resize;
pub mod roster;
pub mod stamps;

use egui::{Context, Id, Modal, Ui};

use super::ui_command::UiCommand;
use super::{EditorContext, form};
use crate::app::preview::PreviewRenderer;
use crate::app::theme;
use crate::edit::Editor;

trait Dialog {
    /// Draws a dialog that takes its place, such as a file dialog, and returns whether there is one.
    fn show_child(&mut self, _ctx: &Context) -> bool {
        false
    }

    /// Draws it. [`Ui::close`] closes it.
    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>);
}

/// The dialog that is open, if any is.
#[derive(Default)]
pub struct Dialogs {
    /// With its title.
    open: Option<(&'static str, Box<dyn Dialog>)>,
    renderer: PreviewRenderer,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn show(&mut self, ctx: &Context, editor: &Editor, commands: &mut Vec<UiCommand>) {
        let Some((title, dialog)) = &mut self.open else { return };
        if dialog.show_child(ctx) {
            return;
        }
        let frame = egui::Frame::window(&ctx.global_style());
        let modal = Modal::new(Id::new(*title)).frame(frame).show(ctx, |ui| {
            ui.heading(*title);
            ui.add_space(6.0);
            dialog.show(ui, editor, commands);
        });
        if modal.should_close() {
            self.open = None;
            ctx.request_repaint();
        }
    }
}

fn open(cx: &mut EditorContext, title: &'static str, dialog: impl Dialog + 'static) {
    cx.screen.dialogs.open = Some((title, Box::new(dialog)));
    cx.egui.request_repaint();
}

/// A dialog's last line: `verb` and Cancel. Either closes it, and it returns whether `verb` did.
fn footer(ui: &mut Ui, verb: &str, enabled: bool) -> bool {
    ui.add_space(8.0);
    // In the order and the size of a `Question`'s answers.
    let (cancels, accepts) = form::from_right(ui, |ui| {
        ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
        let cancels = ui.button("Cancel").clicked();
        (cancels, ui.add_enabled(enabled, theme::primary_button(verb)).clicked())
    });
    if accepts || cancels {
        ui.close();
    }
    accepts
}
