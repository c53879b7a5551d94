//! The prompts of the file actions: what each asks, and what its answers lead to.

use std::path::PathBuf;

use egui::{DragValue, RichText, Ui};

use super::autosave::Orphan;
use super::export::{ExportDialog, ExportRequest};
use super::load::DEFAULT_SIDE;
use super::{Document, Intent};
use crate::app::file_names::file_name;
use crate::app::picker::{Picked, Picker};
use crate::app::question::Question;
use crate::app::services::Services;
use crate::dungeon::Dungeon;
use crate::file::Guard;
use crate::grid::{Grid, MAX_SIDE, Size};
use Answer::{Cancel, File, Otherwise, Yes};

/// The one dialog that is open.
pub(super) enum Prompt {
    /// With the width and height so far.
    NewMap(i32, i32),
    Open(Picker),
    /// Closing would lose work.
    Unsaved,
    SaveAs(Picker, Intent),
    /// Saving would drop what another program wrote.
    Overwrite(Intent),
    Reload,
    /// With those that are offered after it.
    Recover(Box<Orphan>, Vec<Orphan>),
    Export(Box<ExportDialog>),
    /// The request's path is still to be given.
    ExportAs(Picker, ExportRequest),
    /// Exporting again would drop what another program wrote.
    OverwriteExport(ExportRequest),
}

enum Answer {
    Yes,
    /// The second of three, such as "Don't save".
    Otherwise,
    Cancel,
    File(PathBuf),
}

impl Prompt {
    /// Offers `orphans` in turn, the last first.
    pub fn recovery(mut orphans: Vec<Orphan>) -> Option<Self> {
        Some(Self::Recover(orphans.pop()?.into(), orphans))
    }
}

impl Document {
    /// Draws the open prompt, and acts on its answer, which may lead to another.
    pub(super) fn show_prompt(&mut self, services: &mut Services) {
        let Some(mut prompt) = self.prompt.take() else { return };
        let Some(answer) = self.ask(&mut prompt, services) else {
            return self.prompt = Some(prompt);
        };
        match (prompt, answer) {
            (Prompt::NewMap(width, height), Yes) if let Ok(size) = Size::new(width, height) => {
                self.create(Dungeon::new(Grid::new(size)), services)
            }
            (Prompt::Open(_), File(path)) => self.open_path(&path, services),
            (Prompt::Unsaved, Yes) => self.save(Intent::Close, services),
            (Prompt::Unsaved, Otherwise) => self.proceed(Intent::Close, services),
            (Prompt::SaveAs(_, intent), File(path)) => {
                self.write(path, Guard::default(), intent, services)
            }
            (Prompt::Overwrite(intent), Yes) if let Some(path) = self.origin.file.clone() => {
                self.write(path, Guard::default(), intent, services)
            }
            (Prompt::Overwrite(intent), Yes | Otherwise) => self.save_as(intent, services),
            (Prompt::Reload, Yes) => self.reload(services),
            (Prompt::Reload, _) => self.editor.mark_unsaved(),
            (Prompt::Recover(orphan, others), Yes) => self.recover(*orphan, others, services),
            (Prompt::Recover(orphan, others), answer) => {
                if let Otherwise = answer {
                    orphan.discard();
                }
                self.prompt = Prompt::recovery(others);
            }
            (Prompt::Export(dialog), Yes) => self.export_as(&dialog, services),
            (Prompt::ExportAs(_, request), File(path)) => self.export_to(path, request),
            (Prompt::OverwriteExport(request), Yes) => self.export_over(request),
            _ => {}
        }
    }

    fn ask(&self, prompt: &mut Prompt, services: &mut Services) -> Option<Answer> {
        let (name, ctx) = (self.name(), &services.egui);
        match prompt {
            Prompt::NewMap(width, height) => {
                let question = Question::new("New dungeon", [("Create", Yes), ("Cancel", Cancel)]);
                question.show(ctx, |ui| size_form(ui, width, height))
            }
            Prompt::Open(picker) | Prompt::SaveAs(picker, _) | Prompt::ExportAs(picker, _) => {
                Some(if let Picked::File(path) = picker.show(ctx)? { File(path) } else { Cancel })
            }
            Prompt::Unsaved => {
                let answers = [("Save", Yes), ("Don't save", Otherwise), ("Cancel", Cancel)];
                let text = format!("{name} has changes that will be lost unless you save them.");
                Question::new("Save your changes?", answers).show_text(ctx, &text)
            }
            Prompt::Overwrite(_) => {
                let text = format!(
                    "Another program has changed {name} since you opened or saved it. Saving over \
                     it loses those changes."
                );
                let answers = [("Save over it", Yes), ("Save as…", Otherwise), ("Cancel", Cancel)];
                let question = Question::new("Save over the changed file?", answers);
                question.without_default().show_text(ctx, &text)
            }
            Prompt::Reload => {
                let mut text = format!("Another program has changed {name}.");
                if self.editor.history().is_unsaved() {
                    text += " Reloading it loses the changes that you have not saved.";
                }
                // It opens by itself, so an Enter meant for something else must not answer it.
                let answers = [("Reload", Yes), ("Keep mine", Cancel)];
                Question::new("Reload the file?", answers).without_default().show_text(ctx, &text)
            }
            Prompt::Recover(orphan, _) => {
                let answers = [("Recover", Yes), ("Discard", Otherwise), ("Not now", Cancel)];
                Question::new("Recover unsaved work?", answers).show(ctx, |ui| {
                    ui.label("The editor stopped before this was saved:");
                    ui.add_space(4.0);
                    ui.label(RichText::new(orphan.name()).strong());
                    ui.weak(orphan.details());
                })
            }
            Prompt::Export(dialog) => {
                Some(if dialog.show(&self.editor, services)? { Yes } else { Cancel })
            }
            Prompt::OverwriteExport(request) if request.project.is_some() => {
                let text = format!(
                    "{} has files with the names of these levels, from before this export or \
                     changed since.",
                    request.path.display()
                );
                let answers = [("Export over them", Yes), ("Cancel", Cancel)];
                Question::new("Replace the files?", answers).without_default().show_text(ctx, &text)
            }
            Prompt::OverwriteExport(request) => {
                let name = file_name(&request.path);
                let text = format!("Another program has changed {name} since you exported it.");
                let answers = [("Export over it", Yes), ("Cancel", Cancel)];
                let question = Question::new("Replace the changed file?", answers);
                question.without_default().show_text(ctx, &text)
            }
        }
    }
}

fn size_form(ui: &mut Ui, width: &mut i32, height: &mut i32) {
    ui.horizontal(|ui| {
        for (name, side) in [("Small", DEFAULT_SIDE / 2), ("Medium", DEFAULT_SIDE), ("Large", 128)]
        {
            if ui.selectable_label((*width, *height) == (side, side), name).clicked() {
                (*width, *height) = (side, side);
            }
        }
        ui.separator();
        for (name, side) in [("Width", width), ("Height", height)] {
            let label = ui.label(name);
            ui.add(DragValue::new(side).range(1..=MAX_SIDE)).labelled_by(label.id);
        }
    });
    ui.add_space(4.0);
    ui.weak(format!("In cells, up to {MAX_SIDE} each way. A map can be resized at any time."));
}
