//! The dialog that makes kinds of the user's own PNG. The rules are in `edit::art`.

mod form;
mod sample;
mod sheet;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use egui::Ui;

use super::document::Document;
use super::notice::Notices;
use super::picker::{Picked, Picker, file_name};
use super::question::Question;
use super::services::Services;
use crate::edit::art::{Clash, Import, usual_pack};
use crate::edit::{Command, Editor, Tool};
use sample::SampleView;
use sheet::SheetView;

const SHEET_WIDTH: f32 = 500.0;
const FORM_WIDTH: f32 = 380.0;
const GAP: f32 = 16.0;

/// The import of art, from choosing a picture to painting with its kind.
#[derive(Default)]
pub struct ArtImport {
    /// Pictures that each get the dialog in turn.
    waiting: VecDeque<PathBuf>,
    /// The picture that last had it.
    latest: Option<PathBuf>,
    /// For the picture while there is no dialog, and for the pack while there is one.
    picker: Option<Picker>,
    dialog: Option<Box<ImportDialog>>,
}

struct ImportDialog {
    import: Import,
    pack: PathBuf,
    replaces: bool,
    /// Whether `pack` has kinds of these names, as of the last change.
    clashes: bool,
    sheet: SheetView,
    sample: SampleView,
}

impl ArtImport {
    /// Whether a dialog is open, so that keys are not the editor's.
    pub fn is_open(&self) -> bool {
        self.picker.is_some() || self.dialog.is_some()
    }

    /// Asks for a picture, starting beside the last one, or else in `folder`.
    pub fn choose_picture(&mut self, folder: &Path) {
        self.dialog = None;
        let folder = self.latest.as_deref().and_then(Path::parent).unwrap_or(folder);
        self.picker = Some(Picker::for_reading("Choose a picture", folder, "PNG", vec!["png"]));
    }

    /// Queues pictures that were dropped on the window.
    pub fn enqueue(&mut self, pictures: Vec<PathBuf>) {
        self.waiting.extend(pictures);
        self.picker.take_if(|_| self.dialog.is_none());
    }

    fn open(&mut self, path: &Path, document: &Document, services: &mut Services) {
        self.latest = Some(path.to_owned());
        match Import::read(path) {
            Err(error) => services.notices.error("That picture cannot be used", error),
            Ok(import) => {
                let drafts = services.folders.drafts();
                let pack = usual_pack(document.editor.dungeon(), document.path(), &drafts);
                let (sheet, sample) = Default::default();
                let dialog =
                    ImportDialog { import, pack, replaces: false, clashes: false, sheet, sample };
                self.dialog = Some(Box::new(dialog));
            }
        }
    }

    /// Draws whichever dialog is open.
    pub fn show(&mut self, document: &mut Document, services: &mut Services) {
        let ctx = &services.egui.clone();
        if let Some(picker) = &mut self.picker {
            let Some(picked) = picker.show(ctx) else { return };
            self.picker = None;
            match (picked, &mut self.dialog) {
                (Picked::Cancelled, _) => {}
                (Picked::File(path), None) => self.open(&path, document, services),
                (Picked::File(path), Some(dialog)) => {
                    dialog.clashes = dialog.import.clashes_with(&path);
                    dialog.pack = path;
                }
            }
            return;
        }
        while self.dialog.is_none()
            && let Some(path) = self.waiting.pop_front()
        {
            self.open(&path, document, services);
        }
        let Some(dialog) = &mut self.dialog else { return };
        if dialog.sample.update(ctx, &dialog.import) {
            dialog.clashes = dialog.import.clashes_with(&dialog.pack);
        }
        let count = dialog.sample.kinds();
        let add = if count > 1 { format!("Add {count} kinds") } else { "Add".to_owned() };
        let question = Question::new("Import art", [(add.as_str(), true), ("Cancel", false)]);
        let question = question.width(SHEET_WIDTH + GAP + FORM_WIDTH).ready(count > 0);
        let Some(adds) = question.show(ctx, |ui| dialog.body(ui, &mut self.picker)) else {
            return;
        };
        if !adds {
            self.waiting.clear();
        }
        if !adds || dialog.add(&mut document.editor, &mut services.notices) {
            self.dialog = None;
        }
    }
}

impl ImportDialog {
    fn body(&mut self, ui: &mut Ui, picker: &mut Option<Picker>) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(SHEET_WIDTH);
                self.sheet.show(ui, &mut self.import);
                self.sample.show(ui);
            });
            ui.add_space(GAP - ui.spacing().item_spacing.x);
            ui.vertical(|ui| {
                ui.set_width(FORM_WIDTH);
                form::show(ui, &mut self.import);
                ui.separator();
                self.pack_row(ui, picker);
            });
        });
        if self.sample.is_stale(&self.import) {
            ui.ctx().request_repaint();
        }
    }

    fn pack_row(&mut self, ui: &mut Ui, picker: &mut Option<Picker>) {
        ui.horizontal(|ui| {
            ui.label("Goes into");
            ui.strong(file_name(&self.pack)).on_hover_text(self.pack.display().to_string());
            if ui.button("Another pack…").clicked() {
                let folder = self.pack.ancestors().find(|folder| folder.is_dir());
                *picker = Some(Picker::for_pack(folder.unwrap_or(Path::new("."))));
            }
        });
        ui.weak("The picture is copied there. Repaint the copy, and the map follows.");
        if self.clashes {
            ui.checkbox(&mut self.replaces, "Replace the kinds of this name that it has");
        }
    }

    /// Writes the pack, and selects its first new kind for painting. If that fails, it says why.
    fn add(&self, editor: &mut Editor, notices: &mut Notices) -> bool {
        let clash = if self.replaces && self.clashes { Clash::Replace } else { Clash::KeepBoth };
        let mut attempt = || -> Result<(), Box<dyn std::error::Error>> {
            let names = self.import.install(&self.pack, clash, editor.dungeon().catalog())?;
            editor.run(Command::AddPack(self.pack.clone()))?;
            editor.run(Command::UseTool(Tool::Paint))?;
            editor.run(Command::ChooseKind(names[0].clone()))?;
            Ok(())
        };
        let outcome = attempt();
        match &outcome {
            Ok(()) => {
                notices.toast("It is in the palette, and in hand. Click the map to place it.")
            }
            Err(error) => notices.error("The art was not added", error),
        }
        outcome.is_ok()
    }
}

#[cfg(test)]
mod tests;
