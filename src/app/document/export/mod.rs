//! Exporting: a dialog made from the chosen format's settings, and writing off the UI thread.

mod dialog;
mod form;
mod jobs;

use super::{Document, Prompt};
use crate::app::picker::Picker;
use crate::app::services::Services;
use crate::file::{Fingerprint, Guard};

pub(super) use dialog::ExportDialog;
pub(super) use jobs::{ExportRequest, Exports};

impl Document {
    pub(super) fn export(&mut self, services: &Services) {
        let stem = self.origin.stem(self.editor.dungeon());
        let stem = self.nearest_folder(&services.settings).join(stem);
        let dialog = ExportDialog::new(&services.egui, self.editor.dungeon(), stem);
        self.prompt = Some(Prompt::Export(Box::new(dialog)));
    }

    /// Writes the last export of this document once more. With none, it asks what to write.
    pub(super) fn export_again(&mut self, services: &Services) {
        match self.exports.last.clone() {
            None => self.export(services),
            Some(request) => self.exports.start(request, self.editor.dungeon()),
        }
    }

    /// Asks for the file to write what was chosen in `dialog` to.
    pub(super) fn export_as(&mut self, dialog: &ExportDialog, services: &Services) {
        let Some((format, mut request)) = dialog.request() else { return };
        let earlier = self.exports.last.as_ref().and_then(|it| it.path.parent());
        let folder = earlier.unwrap_or(self.nearest_folder(&services.settings));
        let mut stem = self.origin.stem(self.editor.dungeon());
        // So that the players' copy doesn't take the place of the full one.
        stem += if request.options.player { "-players" } else { "" };
        if let Some(level) = request.options.storey {
            stem = crate::format::storey_stem(&stem, level);
        }
        let is_source =
            |it| self.origin.path() == Some(&folder.join(&stem).with_added_extension(it));
        stem += if format.extensions().iter().any(is_source) { "-export" } else { "" };
        let sources = self.origin.path().map(ToOwned::to_owned);
        request.options.guard = Guard::default().protecting(sources);
        let picker = Picker::for_writing("Export as", folder, &stem, format.extensions());
        self.prompt = Some(Prompt::ExportAs(picker, request));
    }

    /// Starts `request`. The user has just agreed to replace what its file holds.
    pub(super) fn export_over(&mut self, request: ExportRequest) {
        let seen = Fingerprint::of(&request.path);
        self.exports.start(ExportRequest { seen, ..request }, self.editor.dungeon());
    }
}
