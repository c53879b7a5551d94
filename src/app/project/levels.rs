//! The dialog of a project's levels: their list, beside the map of their links.

use std::path::{Path, PathBuf};

use egui::{Context, Frame, Id, Key, Label, Modal, RichText, TextEdit, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::pictures::Pictures;
use super::{ProjectIndex, level_list, link_map};
use crate::app::command::ProjectCommand;
use crate::app::document::Document;
use crate::app::editor::form;
use crate::app::file_names::file_name;
use crate::app::question::Question;
use crate::app::text::Lines;
use crate::app::theme;
use crate::edit::project::{MAX_LEVELS, Project, ProjectChange};

const LARGEST: Vec2 = vec2(1060.0, 540.0);
/// What the window has round the dialog's list and map.
const MARGINS: Vec2 = vec2(90.0, 170.0);
const LIST_WIDTH: f32 = 290.0;

#[derive(Default)]
pub(super) struct LevelsDialog {
    naming: Option<Naming>,
}

/// A name that is being typed.
struct Naming {
    /// The file to rename. Without one, it is for a new level.
    file: Option<PathBuf>,
    text: String,
    has_begun: bool,
}

/// What the list and the map share in a frame.
pub(super) struct LevelsContext<'a> {
    pub project: &'a Project,
    pub folder: &'a Path,
    /// The active document's file.
    pub current: Option<&'a Path>,
    pub pictures: &'a mut Pictures,
    pub command: Option<ProjectCommand>,
    /// The file whose new name is to be asked for.
    pub renamed: Option<PathBuf>,
}

impl LevelsDialog {
    /// It also says whether it has closed.
    pub fn show(
        &mut self,
        ctx: &Context,
        index: &ProjectIndex,
        document: &Document,
        pictures: &mut Pictures,
    ) -> (Option<ProjectCommand>, bool) {
        let size = (ctx.content_rect().size() - MARGINS).clamp(vec2(480.0, 200.0), LARGEST);
        let (folder, mut command) = (document.project_folder(), None);
        let frame = Frame::window(&ctx.global_style());
        let modal = Modal::new(Id::new("levels")).frame(frame).show(ctx, |ui| {
            ui.set_width(size.x);
            ui.horizontal(|ui| {
                ui.heading("Levels");
                let place = folder.map(|it| it.display().to_string()).unwrap_or_default();
                ui.add(Label::new(RichText::new(place).weak()).truncate());
            });
            ui.add_space(6.0);
            let project = index.latest();
            ui.allocate_ui(size, |ui| {
                ui.set_min_size(size);
                let (Some(folder), Some(project)) = (folder, &project) else {
                    return waiting(ui, folder.is_some());
                };
                pictures.collect(project);
                let current = document.real_path();
                let mut cx = LevelsContext {
                    project,
                    folder,
                    current,
                    pictures,
                    command: None,
                    renamed: None,
                };
                ui.horizontal_top(|ui| {
                    level_list::show(ui, &mut cx, vec2(LIST_WIDTH, size.y));
                    link_map::show(ui, &mut cx, vec2(ui.available_width(), size.y));
                });
                command = cx.command;
                if let Some(file) = cx.renamed {
                    let text = ProjectChange::split_name(&file).0;
                    self.naming = Some(Naming { file: Some(file), text, has_begun: false });
                }
            });
            self.footer(ui, project.as_deref());
        });
        let undoes = |input: &mut egui::InputState| {
            input.consume_key(egui::Modifiers::COMMAND, egui::Key::Z)
        };
        if self.naming.is_none() && !ctx.input(|it| it.modifiers.shift) && ctx.input_mut(undoes) {
            command = Some(ProjectCommand::Undo);
        }
        let closes = self.naming.is_none() && modal.should_close();
        (command.or(self.ask_name(ctx)), closes)
    }

    fn footer(&mut self, ui: &mut Ui, project: Option<&Project>) {
        ui.add_space(8.0);
        let left = |ui: &mut Ui| {
            ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
            if ui.button(format!("{} New level…", icon::PLUS)).clicked() {
                self.naming = Some(Naming { file: None, text: String::new(), has_begun: false });
            }
            if project.is_some_and(|it| it.is_cut_short) {
                let text = format!(
                    "The folder is too large to list: a project has at most {MAX_LEVELS} levels."
                );
                ui.colored_label(theme::AMBER, text);
            } else {
                ui.weak("To link levels, place Stairs down from the palette, and inspect them.");
            }
        };
        form::split_row(ui, left, |ui| {
            ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
            if ui.add(theme::primary_button("Done")).clicked() {
                ui.close();
            }
        });
    }

    fn ask_name(&mut self, ctx: &Context) -> Option<ProjectCommand> {
        let Naming { file, text, has_begun } = self.naming.as_mut()?;
        let command = |text: &str| match file.as_deref() {
            _ if text.trim().is_empty() => Err(String::new()),
            None => Ok(ProjectCommand::NewLevel(text.to_owned())),
            Some(old) => match ProjectChange::renaming(old, text.trim()) {
                Ok(change) if change.moved(old) == old => Err(String::new()),
                Ok(change) => Ok(ProjectCommand::Change(change)),
                Err(reason) => Err(format!("A file can't be called that: {reason}.")),
            },
        };
        let (title, verb) =
            file.as_ref().map_or(("New level", "Create"), |_| ("Rename the file", "Rename"));
        let (before, mut is_entered) = (command(text), false);
        let question =
            Question::new(title, [(verb, true), ("Cancel", false)]).ready(before.is_ok());
        let answer = question.show(ctx, |ui| {
            let id = ui.id().with("name");
            if !*has_begun {
                super::search::select_all(ctx, id, text);
            }
            let field = TextEdit::singleline(text).id(id);
            let field =
                form::wide_text_field(ui, field, Lines::One, "Name of the level", "The cellar");
            // The dialog's first frame is only measured.
            *has_begun |= field.has_focus();
            if !*has_begun {
                field.request_focus();
            }
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            match (&before, &file) {
                (Err(reason), _) if !reason.is_empty() => _ = ui.colored_label(theme::RED, reason),
                (_, Some(file)) => {
                    let name = file_name(file);
                    ui.weak(format!("All that refers to {name} will follow. Undo takes it back."));
                }
                (_, None) => {}
            }
        });
        let command = command(text).ok();
        let accepts = answer.or((is_entered && command.is_some()).then_some(true))?;
        self.naming = None;
        command.filter(|_| accepts)
    }
}

fn waiting(ui: &mut Ui, has_folder: bool) {
    ui.add_space(ui.available_height() / 4.0);
    match has_folder {
        true => form::empty_state(ui, icon::HOURGLASS, "Reading the folder…"),
        false => {
            let text = "A project is a folder of levels. Save this one, and its folder is one.";
            form::empty_state(ui, icon::FOLDERS, text);
        }
    }
}
