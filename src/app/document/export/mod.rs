//! Exporting: a dialog made from the chosen format's settings, and writing off the UI thread.

mod dialog;
mod form;
mod jobs;

use egui::Context;

use super::origin::file_name;
use super::{Desk, Files, Prompt};
use crate::app::picker::{Picked, Picker};
use crate::app::question::Question;
use crate::file::{Fingerprint, Guard};

pub(super) use dialog::Dialog;
pub(super) use jobs::Exports;
use jobs::Order;

/// How far an export has come before its writing begins.
pub(super) enum Step {
    Choosing(Box<Dialog>),
    /// The order's path is still to be given.
    Naming(Picker, Order),
    /// Exporting again would drop what another program wrote.
    Confirming(Order),
}

impl Files {
    pub(super) fn export(&mut self, desk: &Desk) {
        let stem = self.origin.stem(desk.editor.dungeon());
        let dialog =
            Dialog::new(desk.editor.dungeon(), self.nearest_folder(desk.settings).join(stem));
        self.prompt = Some(Prompt::Export(Step::Choosing(Box::new(dialog))));
    }

    /// Writes the last export of this document once more. With none, it asks what to write.
    pub(super) fn export_again(&mut self, desk: &Desk) {
        match self.exports.last() {
            None => self.export(desk),
            Some(order) => self.exports.start(order, desk.editor.dungeon()),
        }
    }

    /// Asks, if an export has found its file changed by another program.
    pub(super) fn ask_about_changed_export(&mut self, ctx: &Context) {
        if let Some(order) = self.exports.take_refused() {
            self.prompt = Some(Prompt::Export(Step::Confirming(order)));
            ctx.request_repaint();
        }
    }

    /// Draws `step`, and gives the one that is open afterwards.
    pub(super) fn ask_about_export(
        &mut self,
        step: Step,
        ctx: &Context,
        desk: &mut Desk,
    ) -> Option<Step> {
        let order = match step {
            Step::Choosing(mut dialog) => {
                let Some(is_wanted) = dialog.show(ctx, desk) else {
                    return Some(Step::Choosing(dialog));
                };
                let (format, mut order) = dialog.order().filter(|_| is_wanted)?;
                let earlier = self.exports.last().map(|it| it.path);
                let folder = earlier.as_deref().and_then(|it| it.parent());
                let folder = folder.unwrap_or(self.nearest_folder(desk.settings));
                let mut stem = self.origin.stem(desk.editor.dungeon());
                // So that the players' copy doesn't take the place of the full one.
                stem += if order.options.player { "-players" } else { "" };
                let is_import = |it: &&str| {
                    self.origin.import == Some(folder.join(&stem).with_added_extension(it))
                };
                let is_import = format.extensions().iter().any(is_import);
                stem += if is_import { "-export" } else { "" };
                let sources = self.origin.path().map(ToOwned::to_owned);
                order.options.guard = Guard::default().protecting(sources);
                let picker = Picker::for_writing("Export as", folder, &stem, format.extensions());
                return Some(Step::Naming(picker, order));
            }
            Step::Naming(mut picker, order) => match picker.show(ctx) {
                Picked::NotYet => return Some(Step::Naming(picker, order)),
                Picked::Nothing => return None,
                Picked::File(path) => Order { path, ..order },
            },
            Step::Confirming(order) => {
                let name = file_name(&order.path);
                let text = format!("Another program has changed {name} since you exported it.");
                let answers = [("Export over it", true), ("Cancel", false)];
                let question =
                    Question::new("Replace the changed file?", answers).without_default();
                match question.show(ctx, |ui| drop(ui.label(text))) {
                    None => return Some(Step::Confirming(order)),
                    Some(is_wanted) => is_wanted.then_some(order)?,
                }
            }
        };
        // The user has just agreed to replace what the file holds.
        let seen = Fingerprint::of(&order.path);
        self.exports.start(Order { seen, ..order }, desk.editor.dungeon());
        None
    }
}
