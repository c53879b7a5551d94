//! The dialog that makes kinds of the user's own art. The rules are in `import`.

mod dialog;
mod list;
mod sheet;

use std::path::{Path, PathBuf};

use super::document::Document;
use super::picker::{Picked, Picker};
use super::question::Question;
use super::services::Services;
use crate::edit::{Command, Editor, KindEdit, Tool};
use crate::import::{ART_EXTENSIONS, Import, ImportOptions, art_folder};
use crate::words::counted;
use dialog::ImportDialog;

const NOT_ADDED: &str = "The art was not added";

/// The import of art, from choosing it to painting with its kinds.
#[derive(Default)]
pub struct ArtImport {
    /// Files and folders that get the dialog together, once it is free.
    waiting: Vec<PathBuf>,
    /// What last had it.
    latest: Option<PathBuf>,
    /// The choices that were made for it, if it is a sheet whose import was cancelled.
    cancelled: Option<ImportOptions>,
    picker: Option<Picker>,
    dialog: Option<Box<ImportDialog>>,
}

impl ArtImport {
    /// Whether a dialog is open, so that keys are not the editor's.
    pub fn is_open(&self) -> bool {
        self.picker.is_some() || self.dialog.is_some()
    }

    /// Asks for a file or for a whole folder, starting beside the last one, or else in `folder`.
    pub fn choose(&mut self, folder: &Path, is_whole_folder: bool) {
        self.dialog = None;
        let folder = self.latest.as_deref().and_then(Path::parent).unwrap_or(folder);
        let extensions = ART_EXTENSIONS.to_vec();
        self.picker = Some(match is_whole_folder {
            true => Picker::for_folder("Choose a folder of art", folder),
            false => Picker::for_reading(
                "Choose a picture, a tileset or a sheet's JSON",
                folder,
                "Art",
                extensions,
            ),
        });
    }

    /// Queues what was dropped on the window.
    pub fn enqueue(&mut self, paths: Vec<PathBuf>) {
        self.waiting.extend(paths);
        self.picker = None;
    }

    /// Draws whichever dialog is open.
    pub fn show(&mut self, document: &mut Document, services: &mut Services) {
        let ctx = &services.egui.clone();
        if let Some(picker) = &mut self.picker {
            let Some(picked) = picker.show(ctx) else { return };
            self.picker = None;
            self.waiting.extend(if let Picked::File(path) = picked { Some(path) } else { None });
        }
        if self.dialog.is_none() && !self.waiting.is_empty() {
            let paths = std::mem::take(&mut self.waiting);
            match Import::read(&paths, document.editor.dungeon()) {
                Ok(mut import) => {
                    let is_again =
                        import.sheet().is_some() && self.latest.as_ref() == paths.first();
                    if let Some(options) = self.cancelled.take().filter(|_| is_again) {
                        import.set_options(options);
                    }
                    self.dialog = Some(Box::new(ImportDialog::new(import)));
                }
                Err(error) => services.notices.error("That art cannot be used", error),
            }
            self.latest = paths.into_iter().next();
        }
        let Some(dialog) = &mut self.dialog else { return };
        let count = dialog.import.kinds().map_or(0, |_| dialog.import.chosen().count());
        let label = if count > 1 { format!("Add {count} kinds") } else { "Add".to_owned() };
        let question = Question::new("Import art", [(label.as_str(), true), ("Cancel", false)]);
        let Some(adds) =
            question.width(dialog::WIDTH).ready(count > 0).show(ctx, |ui| dialog.show(ui))
        else {
            return;
        };
        let folder = art_folder(document.path(), &services.folders.drafts());
        match adds.then(|| dialog.import.install(&folder)) {
            Some(Err(error)) => return services.notices.error(NOT_ADDED, error),
            Some(Ok(edit)) => add(edit, &dialog.import, document, services),
            None => {
                self.cancelled = dialog.import.sheet().map(|_| dialog.import.options().clone());
                self.waiting.clear();
            }
        }
        self.dialog = None;
    }
}

/// Adds the kinds, and selects the first for painting.
fn add(edit: KindEdit, import: &Import, document: &mut Document, services: &mut Services) {
    let first = import.chosen().min_by_key(|kind| kind.group);
    let choice = first.map(|kind| Command::ChooseKind(kind.name.clone()));
    let mut commands =
        [Command::Kinds(edit), Command::UseTool(Tool::Paint)].into_iter().chain(choice);
    let run = move |editor: &mut Editor| commands.try_for_each(|it| editor.run(it).map(drop));
    let kinds = counted(import.chosen().count(), "kind");
    document.edit(
        document.work("Adding the art"),
        services,
        run,
        move |added, _, it| match added {
            Ok(()) => it.notices.toast(format_args!(
                "Added {kinds} to the palette. Click the map to place the one in hand."
            )),
            Err(refusal) => it.notices.error(NOT_ADDED, refusal),
        },
    );
}

#[cfg(test)]
mod tests;
