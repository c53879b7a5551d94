//! The prompts of the file actions.

use egui::{DragValue, RichText, Ui};

use super::autosave::Orphan;
use super::load::DEFAULT_SIDE;
use super::{Document, Intent, export};
use crate::app::picker::{Picked, Picker};
use crate::app::question::Question;
use crate::app::services::Services;
use crate::file::Guard;
use crate::grid::{MAX_SIDE, Size};

/// The one dialog that is open.
pub(super) enum Prompt {
    /// With the width and height so far.
    NewMap(i32, i32),
    Open(Picker),
    Unsaved(Intent),
    SaveAs(Picker, Intent),
    /// Saving would drop what another program wrote.
    Overwrite(Intent),
    Reload,
    /// The last is offered first.
    Recover(Vec<Orphan>),
    Export(export::ExportStep),
}

#[derive(Clone, Copy)]
enum Answer {
    Yes,
    /// The second of three, such as "Don't save".
    Otherwise,
    Cancel,
}

use Answer::{Cancel, Otherwise, Yes};

impl Document {
    /// Draws `prompt`. It is put back unless it is answered, and an answer may lead to another.
    pub(super) fn show_prompt(&mut self, prompt: Prompt, services: &mut Services) {
        let (name, ctx) = (self.name(), &services.egui.clone());
        match prompt {
            Prompt::NewMap(mut width, mut height) => {
                let question = Question::new("New dungeon", [("Create", true), ("Cancel", false)]);
                let answer = question.show(ctx, |ui| size_form(ui, &mut width, &mut height));
                match (answer, Size::new(width, height)) {
                    (Some(true), Ok(size)) => self.confirm_then(Intent::Create(size), services),
                    (Some(false), _) => {}
                    _ => self.prompt = Some(Prompt::NewMap(width, height)),
                }
            }
            Prompt::Open(mut picker) => match picker.show(ctx) {
                Picked::Pending => self.prompt = Some(Prompt::Open(picker)),
                Picked::Cancelled => {}
                Picked::File(path) => self.confirm_then(Intent::Open(path), services),
            },
            Prompt::Unsaved(intent) => {
                let answers = [("Save", Yes), ("Don't save", Otherwise), ("Cancel", Cancel)];
                let text = format!("{name} has changes that will be lost unless you save them.");
                match Question::new("Save your changes?", answers).show_text(ctx, &text) {
                    None => self.prompt = Some(Prompt::Unsaved(intent)),
                    Some(Yes) => self.save(intent, services),
                    Some(Otherwise) => self.proceed(intent, services),
                    Some(Cancel) => {}
                }
            }
            Prompt::SaveAs(mut picker, intent) => match picker.show(ctx) {
                Picked::Pending => self.prompt = Some(Prompt::SaveAs(picker, intent)),
                Picked::Cancelled => {}
                Picked::File(path) => self.write(path, Guard::default(), intent, services),
            },
            Prompt::Overwrite(intent) => self.confirm_overwrite(&name, intent, services),
            Prompt::Reload => self.offer_reload(&name, services),
            Prompt::Recover(orphans) => self.offer_recovery(orphans, services),
            Prompt::Export(step) => {
                self.prompt = self.show_export_step(step, services).map(Prompt::Export)
            }
        }
    }

    fn confirm_overwrite(&mut self, name: &str, intent: Intent, services: &mut Services) {
        let text = format!(
            "Another program has changed {name} since you opened or saved it. Saving over it \
             loses those changes."
        );
        let answers = [("Save over it", Yes), ("Save as…", Otherwise), ("Cancel", Cancel)];
        let question = Question::new("Save over the changed file?", answers).without_default();
        match (question.show_text(&services.egui, &text), self.origin.file.clone()) {
            (None, _) => self.prompt = Some(Prompt::Overwrite(intent)),
            (Some(Yes), Some(path)) => self.write(path, Guard::default(), intent, services),
            (Some(Yes | Otherwise), _) => self.save_as(intent, services),
            (Some(Cancel), _) => {}
        }
    }

    fn offer_reload(&mut self, name: &str, services: &mut Services) {
        let mut text = format!("Another program has changed {name}.");
        if self.editor.history().is_unsaved() {
            text += " Reloading it loses the changes that you have not saved.";
        }
        // It opens by itself, so an Enter meant for something else must not answer it.
        let answers = [("Reload", true), ("Keep mine", false)];
        let question = Question::new("Reload the file?", answers).without_default();
        match question.show_text(&services.egui, &text) {
            None => self.prompt = Some(Prompt::Reload),
            Some(true) => self.reload(services),
            Some(false) => self.editor.mark_unsaved(),
        }
    }

    fn offer_recovery(&mut self, mut orphans: Vec<Orphan>, services: &mut Services) {
        let Some(orphan) = orphans.pop() else { return };
        let answers = [("Recover", Yes), ("Discard", Otherwise), ("Not now", Cancel)];
        let answer = Question::new("Recover unsaved work?", answers).show(&services.egui, |ui| {
            ui.label("The editor stopped before this was saved:");
            ui.add_space(4.0);
            ui.label(RichText::new(orphan.name()).strong());
            ui.weak(orphan.details());
        });
        match answer {
            None => orphans.push(orphan),
            // Any others are offered at the next start.
            Some(Yes) => {
                return self.confirm_then(Intent::Recover(orphan.into()), services);
            }
            Some(Otherwise) => orphan.discard(),
            Some(Cancel) => {}
        }
        self.prompt = (!orphans.is_empty()).then_some(Prompt::Recover(orphans));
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
