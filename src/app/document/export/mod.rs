//! Exporting: a dialog made from the chosen format's settings, and writing off the UI thread.

mod dialog;
mod form;
mod jobs;
mod project;

use std::path::PathBuf;

use super::{Document, Prompt};
use crate::app::picker::Picker;
use crate::app::services::Services;
use crate::edit::project::Unsaved;
use crate::file::{Fingerprint, Guard};

pub(super) use dialog::ExportDialog;
pub(super) use jobs::{ExportRequest, Exports};
use project::ProjectExport;

impl Document {
    pub(super) fn export(&mut self, services: &Services) {
        let stem = self.origin.stem(self.editor.dungeon());
        let stem = self.nearest_folder(&services.settings).join(stem);
        let dialog = ExportDialog::new(&services.egui, self.editor.dungeon(), stem);
        self.prompt = Some(Prompt::Export(Box::new(dialog)));
    }

    pub(super) fn export_project(&mut self, services: &Services) {
        let Some(project) = self.project_folder().map(ProjectExport::of) else { return };
        let (ctx, dungeon) = (&services.egui, self.editor.dungeon());
        let last = self.exports.last.as_ref().filter(|it| it.project.is_some());
        let folder = last.map_or_else(|| project.usual_destination(), |it| it.path.clone());
        let dialog =
            ExportDialog::for_project(ctx, dungeon, project, self.levels_as_shown(), folder);
        self.prompt = Some(Prompt::Export(Box::new(dialog)));
    }

    /// The levels that differ from their files, with this one as it is now.
    fn levels_as_shown(&self) -> Vec<Unsaved> {
        let others = self.unsaved_levels.iter().filter(|it| Some(&*it.path) != self.real_path());
        let own = self.real_path().filter(|_| self.is_unsaved());
        let own =
            own.map(|it| Unsaved { path: it.to_owned(), dungeon: self.editor.dungeon().clone() });
        others.cloned().chain(own).collect()
    }

    fn start_export(&mut self, request: ExportRequest) {
        let unsaved = self.levels_as_shown();
        self.exports.start(request, self.editor.dungeon(), unsaved);
    }

    /// Writes the last export of this document once more. With none, it asks what to write.
    pub(super) fn export_again(&mut self, services: &Services) {
        match self.exports.last.clone() {
            None => self.export(services),
            Some(request) => self.start_export(request),
        }
    }

    /// Asks where to write what was chosen in `dialog`, unless that says.
    pub(super) fn export_as(&mut self, dialog: &ExportDialog, services: &Services) {
        let Some((format, mut request)) = dialog.request() else { return };
        if let Some(project) = &request.project {
            if let Some(typed) = &dialog.destination {
                return self.export_to(project.folder.join(typed.trim()), request);
            }
            let picker = Picker::for_folder("Export the project into", &project.folder);
            return self.prompt = Some(Prompt::ExportAs(picker, request));
        }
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

    /// Starts `request`, for the file or the folder that the user has just chosen.
    pub(super) fn export_to(&mut self, path: PathBuf, mut request: ExportRequest) {
        let Some(project) = &mut request.project else {
            return self.export_over(ExportRequest { path, ..request });
        };
        let last = self.exports.last.as_ref().and_then(|it| it.project.as_ref()?.seen.clone());
        project.seen = Some(last.unwrap_or_default());
        request.path = project.destination(path);
        self.start_export(request);
    }

    /// Starts `request`. The user has just agreed to replace what its files hold.
    pub(super) fn export_over(&mut self, mut request: ExportRequest) {
        match &mut request.project {
            Some(project) => project.seen = None,
            None => request.seen = Fingerprint::of(&request.path),
        }
        self.start_export(request);
    }
}
