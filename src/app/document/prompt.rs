//! The questions that stand between a file action and its effect.

use egui::{Context, DragValue, RichText, Ui};

use super::autosave::Orphan;
use super::opening::USUAL_SIDE;
use super::{Desk, Files, Next, export};
use crate::app::picker::{Picked, Picker};
use crate::app::question::Question;
use crate::file::Guard;
use crate::grid::{MAX_SIDE, Size};

/// The one dialog that is open.
pub(super) enum Prompt {
    NewMap {
        width: i32,
        height: i32,
    },
    Open(Picker),
    Unsaved(Next),
    SaveAs(Picker, Next),
    /// Saving would drop what another program wrote.
    Overwrite(Next),
    Reload,
    /// The last is offered first.
    Recover(Vec<Orphan>),
    Export(export::Step),
}

#[derive(Clone, Copy)]
enum Answer {
    Yes,
    /// The middle way.
    Otherwise,
    Cancel,
}

use Answer::{Cancel, Otherwise, Yes};

impl Prompt {
    pub fn new_map() -> Self {
        Self::NewMap { width: USUAL_SIDE, height: USUAL_SIDE }
    }
}

fn saying(text: String) -> impl FnOnce(&mut Ui) {
    |ui| drop(ui.label(text))
}

impl Files {
    /// Draws `prompt`. It is put back unless it is answered, and an answer may lead to another.
    pub(super) fn ask(&mut self, prompt: Prompt, ctx: &Context, desk: &mut Desk) {
        let name = self.origin.name(desk.editor.dungeon());
        match prompt {
            Prompt::NewMap { mut width, mut height } => {
                let question = Question::new("New dungeon", [("Create", true), ("Cancel", false)]);
                let answer = question.show(ctx, |ui| size_form(ui, &mut width, &mut height));
                match (answer, Size::new(width, height)) {
                    (Some(true), Ok(size)) => self.leave_for(Next::Create(size), desk),
                    (Some(false), _) => {}
                    _ => self.prompt = Some(Prompt::NewMap { width, height }),
                }
            }
            Prompt::Open(mut picker) => match picker.show(ctx) {
                Picked::NotYet => self.prompt = Some(Prompt::Open(picker)),
                Picked::Nothing => {}
                Picked::File(path) => self.leave_for(Next::Open(path), desk),
            },
            Prompt::Unsaved(next) => {
                let answers = [("Save", Yes), ("Don't save", Otherwise), ("Cancel", Cancel)];
                let text = format!("{name} has changes that will be lost unless you save them.");
                match Question::new("Save your changes?", answers).show(ctx, saying(text)) {
                    None => self.prompt = Some(Prompt::Unsaved(next)),
                    Some(Yes) => self.save(next, desk),
                    Some(Otherwise) => self.go_on(next, desk),
                    Some(Cancel) => {}
                }
            }
            Prompt::SaveAs(mut picker, next) => match picker.show(ctx) {
                Picked::NotYet => self.prompt = Some(Prompt::SaveAs(picker, next)),
                Picked::Nothing => {}
                Picked::File(path) => self.write(path, Guard::default(), next, desk),
            },
            Prompt::Overwrite(next) => self.ask_before_overwriting(&name, next, ctx, desk),
            Prompt::Reload => self.offer_reload(&name, ctx, desk),
            Prompt::Recover(orphans) => self.offer_recovery(orphans, ctx, desk),
            Prompt::Export(step) => {
                self.prompt = self.ask_about_export(step, ctx, desk).map(Prompt::Export)
            }
        }
    }

    fn ask_before_overwriting(&mut self, name: &str, next: Next, ctx: &Context, desk: &mut Desk) {
        let text = format!(
            "Another program has changed {name} since you opened or saved it. Saving over it \
             loses those changes."
        );
        let answers = [("Save over it", Yes), ("Save as…", Otherwise), ("Cancel", Cancel)];
        let question = Question::new("Save over the changed file?", answers).without_default();
        match (question.show(ctx, saying(text)), self.origin.file.clone()) {
            (None, _) => self.prompt = Some(Prompt::Overwrite(next)),
            (Some(Yes), Some(path)) => self.write(path, Guard::default(), next, desk),
            (Some(Yes | Otherwise), _) => self.save_as(next, desk),
            (Some(Cancel), _) => {}
        }
    }

    fn offer_reload(&mut self, name: &str, ctx: &Context, desk: &mut Desk) {
        let mut text = format!("Another program has changed {name}.");
        if desk.editor.history().is_unsaved() {
            text += " Reloading it loses the changes that you have not saved.";
        }
        // It comes unasked, so an Enter meant for something else must not answer it.
        let answers = [("Reload", true), ("Keep mine", false)];
        match Question::new("Reload the file?", answers).without_default().show(ctx, saying(text)) {
            None => self.prompt = Some(Prompt::Reload),
            Some(true) => self.reload(desk),
            Some(false) => desk.editor.mark_unsaved(),
        }
    }

    fn offer_recovery(&mut self, mut orphans: Vec<Orphan>, ctx: &Context, desk: &mut Desk) {
        let Some(orphan) = orphans.pop() else { return };
        let answers = [("Recover", Yes), ("Discard", Otherwise), ("Not now", Cancel)];
        let answer = Question::new("Recover unsaved work?", answers).show(ctx, |ui| {
            ui.label("The editor stopped before this was saved:");
            ui.add_space(4.0);
            ui.label(RichText::new(orphan.name()).strong());
            ui.weak(orphan.whereabouts());
        });
        match answer {
            None => orphans.push(orphan),
            // Any others are offered at the next start.
            Some(Yes) => return self.leave_for(Next::Recover(Box::new(orphan)), desk),
            Some(Otherwise) => orphan.discard(),
            Some(Cancel) => {}
        }
        self.prompt = (!orphans.is_empty()).then_some(Prompt::Recover(orphans));
    }
}

fn size_form(ui: &mut Ui, width: &mut i32, height: &mut i32) {
    ui.horizontal(|ui| {
        for (name, side) in [("Small", USUAL_SIDE / 2), ("Medium", USUAL_SIDE), ("Large", 128)] {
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
