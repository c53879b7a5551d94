//! The editor's dialogs, one to a file. Like panels, they draw its state and ask for commands.

mod campaign;
mod generate;
mod resize;
mod stamps;

use std::path::Path;

use egui::{Context, Id, Modal, Ui};

use super::asks::Ask;
use super::panels::form;
use crate::app::portrait::Portraitist;
use crate::app::theme;
use crate::edit::{Editor, Margins, Stamps};
use campaign::CampaignDesk;
use generate::Generate;
use resize::Resize;
use stamps::StampShelf;

/// Which dialog to open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Generate,
    Resize,
    Crop,
    Stamps,
    Campaign,
}

trait Dialog {
    fn title(&self) -> &'static str;

    /// Draws what it has opened in its own place, such as a file dialog, and says whether it has.
    fn gives_way(&mut self, _ctx: &Context) -> bool {
        false
    }

    /// Draws it. [`Ui::close`] closes it.
    fn show(&mut self, ui: &mut Ui, editor: &Editor, asks: &mut Vec<Ask>);
}

/// The dialog that is open, if any is.
pub struct Dialogs {
    open: Option<Box<dyn Dialog>>,
    stamps: Stamps,
    portraitist: Portraitist,
}

impl Dialogs {
    /// `data` is the user's folder for what the program keeps.
    pub fn new(data: &Path) -> Self {
        Self {
            open: None,
            stamps: Stamps::new(data.join("stamps")),
            portraitist: Portraitist::default(),
        }
    }

    pub fn open(&mut self, ctx: &Context, purpose: Purpose, editor: &Editor) {
        let portraitist = self.portraitist.clone();
        self.open = Some(match purpose {
            Purpose::Generate => Box::new(Generate::new(ctx, editor, portraitist)),
            Purpose::Campaign => Box::new(CampaignDesk::new(editor)),
            Purpose::Resize => Box::new(Resize::new(Margins::default())),
            Purpose::Crop => Box::new(Resize::new(editor.crop_margins().unwrap_or_default())),
            Purpose::Stamps => Box::new(StampShelf::new(ctx, self.stamps.clone(), portraitist)),
        });
        ctx.request_repaint();
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn show(&mut self, ctx: &Context, editor: &Editor, asks: &mut Vec<Ask>) {
        let Some(dialog) = &mut self.open else { return };
        if dialog.gives_way(ctx) {
            return;
        }
        let frame = egui::Frame::window(&ctx.global_style());
        let modal = Modal::new(Id::new(dialog.title())).frame(frame).show(ctx, |ui| {
            ui.heading(dialog.title());
            ui.add_space(6.0);
            dialog.show(ui, editor, asks);
        });
        if modal.should_close() {
            self.open = None;
            ctx.request_repaint();
        }
    }
}

/// A dialog's last line: `verb` and Cancel. Either closes it, and it returns whether `verb` did.
fn conclusion(ui: &mut Ui, verb: &str, enabled: bool) -> bool {
    ui.add_space(8.0);
    // In the order and the size of a `Question`'s answers.
    let (cancels, accepts) = form::from_right(ui, |ui| {
        ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
        (
            ui.button("Cancel").clicked(),
            ui.add_enabled(enabled, theme::primary_button(verb)).clicked(),
        )
    });
    if accepts || cancels {
        ui.close();
    }
    accepts
}
