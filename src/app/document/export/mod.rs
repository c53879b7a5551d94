//! Exporting: a dialog made from the chosen format's settings, and writing off the UI thread.

mod dialog;
mod form;
mod jobs;

use super::{Document, Prompt};
use crate::app::picker::{Picked, Picker, file_name};
use crate::app::question::Question;
use crate::app::services::Services;
use crate::file::{Fingerprint, Guard};

pub(super) use dialog::ExportDialog;
use jobs::ExportRequest;
pub(super) use jobs::Exports;

/// How far an export has come before its writing begins.
pub(super) enum ExportStep {
    Options(Box<ExportDialog>),
    /// The request's path is still to be given.
    FileName(Picker, ExportRequest),
    /// Exporting again would drop what another program wrote.
    Overwrite(ExportRequest),
}

impl Document {
    pub(super) fn export(&mut self, services: &Services) {
        let stem = self.origin.stem(self.editor.dungeon());
        let stem = self.nearest_folder(&services.settings).join(stem);
        let dialog = ExportDialog::new(self.editor.dungeon(), stem);
        self.prompt = Some(Prompt::Export(ExportStep::Options(Box::new(dialog))));
    }

    /// Writes the last export of this document once more. With none, it asks what to write.
    pub(super) fn export_again(&mut self, services: &Services) {
        match self.exports.last.clone() {
            None => self.export(services),
            Some(request) => self.exports.start(request, self.editor.dungeon()),
        }
    }

    /// Draws `step`, and gives the one that is open afterwards.
    pub(super) fn show_export_step(
        &mut self,
        step: ExportStep,
        services: &mut Services,
    ) -> Option<ExportStep> {
        let ctx = &services.egui.clone();
        let request = match step {
            ExportStep::Options(mut dialog) => {
                let Some(is_wanted) = dialog.show(&self.editor, services) else {
                    return Some(ExportStep::Options(dialog));
                };
                let (format, mut request) = dialog.request().filter(|_| is_wanted)?;
                let earlier = self.exports.last.clone().map(|it| it.path);
                let folder = earlier.as_deref().and_then(|it| it.parent());
                let folder = folder.unwrap_or(self.nearest_folder(&services.settings));
                let mut stem = self.origin.stem(self.editor.dungeon());
                // So that the players' copy doesn't take the place of the full one.
                stem += if request.options.player { "-players" } else { "" };
                let is_import = |it: &&str| {
                    self.origin.import == Some(folder.join(&stem).with_added_extension(it))
                };
                let is_import = format.extensions().iter().any(is_import);
                stem += if is_import { "-export" } else { "" };
                let sources = self.origin.path().map(ToOwned::to_owned);
                request.options.guard = Guard::default().protecting(sources);
                let picker = Picker::for_writing("Export as", folder, &stem, format.extensions());
                return Some(ExportStep::FileName(picker, request));
            }
            ExportStep::FileName(mut picker, request) => match picker.show(ctx) {
                Picked::Pending => return Some(ExportStep::FileName(picker, request)),
                Picked::Cancelled => return None,
                Picked::File(path) => ExportRequest { path, ..request },
            },
            ExportStep::Overwrite(request) => {
                let name = file_name(&request.path);
                let text = format!("Another program has changed {name} since you exported it.");
                let answers = [("Export over it", true), ("Cancel", false)];
                let question =
                    Question::new("Replace the changed file?", answers).without_default();
                match question.show_text(ctx, &text) {
                    None => return Some(ExportStep::Overwrite(request)),
                    Some(is_wanted) => is_wanted.then_some(request)?,
                }
            }
        };
        // The user has just agreed to replace what the file holds.
        let seen = Fingerprint::of(&request.path);
        self.exports.start(ExportRequest { seen, ..request }, self.editor.dungeon());
        None
    }
}
