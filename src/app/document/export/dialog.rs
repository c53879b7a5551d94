//! The export dialog: the choices, a picture of the result, and what will be dropped.

use std::path::PathBuf;
use std::sync::LazyLock;

use egui::{Align, Context, Layout, Rect, ScrollArea, Sense, TextureHandle};
use egui::{Color32, TextureOptions, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::form::{self, FormatOptions, Scope};
use super::jobs::ExportRequest;
use super::project::{self, ProjectExport};
use crate::app::file_names::file_name;
use crate::app::preview::DENSITY;
use crate::app::question::Question;
use crate::app::services::Services;
use crate::app::{texture, theme};
use crate::dungeon::Dungeon;
use crate::edit::project::Unsaved;
use crate::edit::{Editor, Worker};
use crate::file::FileError;
use crate::format::{self, Format, LevelSet, Options, Progress, Warning};
use crate::words::{counted, listed};

const LIST_WIDTH: f32 = 170.0;
const PREVIEW: Vec2 = vec2(460.0, 320.0);
const FORM_WIDTH: f32 = 220.0;
const HEIGHT: f32 = PREVIEW.y + 116.0;

/// What an export with `options` would be.
struct DryRun {
    options: Options,
    picture: Option<TextureHandle>,
    measure: String,
    warnings: Result<Vec<Warning>, FileError>,
}

struct Outcome {
    warnings: Vec<Warning>,
    /// The files of a project, in words.
    files: Option<String>,
}

/// The rest follows from the options.
impl PartialEq for DryRun {
    fn eq(&self, other: &Self) -> bool {
        self.options == other.options
    }
}

pub(in crate::app::document) struct ExportDialog {
    scope: Scope,
    project: Option<ProjectExport>,
    /// The folder that a project goes into, from its own, unless one is to be picked.
    pub(super) destination: Option<String>,
    chosen: Option<FormatOptions>,
    previewer: Worker<FormatOptions, DryRun>,
}

impl ExportDialog {
    /// `stem` is where the file is likely to go, less its extension.
    pub fn new(ctx: &Context, dungeon: &Dungeon, stem: PathBuf) -> Self {
        let level = dungeon.clone();
        Self::with(ctx, dungeon, None, move |format, options| {
            let path = stem.with_added_extension(format.extensions()[0]);
            Ok(Outcome { warnings: format::dry_run(&level, path, options)?, files: None })
        })
    }

    /// For all of `project`, which is likely to go into `destination`. Its picture is that of `dungeon`.
    pub fn for_project(
        ctx: &Context,
        dungeon: &Dungeon,
        project: ProjectExport,
        unsaved: Vec<Unsaved>,
        destination: PathBuf,
    ) -> Self {
        let (folder, typed) = (project.folder.clone(), project.name_of(&destination));
        let read = move || LevelSet::with_unsaved(&folder, unsaved, &Progress::default());
        let levels = LazyLock::new(read);
        let dialog = Self::with(ctx, dungeon, Some(project), move |_, options| {
            let levels = levels.as_ref().map_err(|it| FileError::content(it.path(), it))?;
            let options = Options { is_dry_run: true, ..options.clone() };
            let exported = format::write_project(levels, &destination, &options)?;
            let names = listed(exported.levels.iter().map(|it| file_name(&it.path)), "and");
            let files = Some(format!("{}: {names}", counted(exported.levels.len(), "level")));
            Ok(Outcome { warnings: project::warnings(exported), files })
        });
        Self { destination: Some(typed), ..dialog }
    }

    fn with(
        ctx: &Context,
        dungeon: &Dungeon,
        project: Option<ProjectExport>,
        try_out: impl Fn(&Format, &Options) -> Result<Outcome, FileError> + Send + 'static,
    ) -> Self {
        let scope = Scope::of(dungeon, project.is_some());
        let (dungeon, ctx, waker) = (dungeon.clone(), ctx.clone(), ctx.clone());
        let dry_run = move |(format, options): FormatOptions| {
            let outcome = try_out(format, &options);
            let room = (PREVIEW * DENSITY).round();
            let drawn = format.preview(&dungeon, &options, [room.x as u32, room.y as u32]);
            let image = drawn.as_ref().map(|it| texture::from_rgba(&it.picture));
            let picture = image.map(|it| ctx.load_texture("export", it, TextureOptions::LINEAR));
            let files = outcome.as_ref().ok().and_then(|it| it.files.clone());
            let measure = files.or(drawn.map(|it| it.measure)).unwrap_or_default();
            DryRun { options, picture, measure, warnings: outcome.map(|it| it.warnings) }
        };
        let previewer = Worker::new(dry_run, move || waker.request_repaint());
        Self { scope, project, destination: None, chosen: None, previewer }
    }

    /// What is chosen, with no path yet.
    pub(super) fn request(&self) -> Option<(&'static Format, ExportRequest)> {
        let (format, options) = self.chosen.clone()?;
        let known =
            self.dry_run().and_then(|it| it.warnings.as_ref().ok().cloned()).unwrap_or_default();
        let (path, project) = (PathBuf::new(), self.project.clone());
        Some((format, ExportRequest { path, project, options, known, seen: None }))
    }

    /// The dry run of the present choices, once it is ready.
    fn dry_run(&self) -> Option<&DryRun> {
        let (dry_run, (_, options)) = self.previewer.answer().zip(self.chosen.as_ref())?;
        (dry_run.options == *options).then_some(dry_run)
    }

    /// Whether to export, once that is answered.
    pub fn show(&mut self, editor: &Editor, services: &mut Services) -> Option<bool> {
        let Services { egui: ctx, settings, .. } = services;
        self.previewer.collect();
        self.scope.selection = editor.selection().bounds();
        let is_refused = self.dry_run().is_some_and(|it| it.warnings.is_err());
        let width = LIST_WIDTH + PREVIEW.x + FORM_WIDTH + 28.0;

        let (title, go) = if self.project.is_some() {
            ("Export the project", "Export")
        } else {
            ("Export", "Export…")
        };
        let mut picks_folder = false;
        let question = Question::new(title, [(go, true), ("Cancel", false)]);
        let answer = question.width(width).ready(!is_refused).show(ctx, |ui| {
            ui.horizontal_top(|ui| {
                let mut column = |width, add: &mut dyn FnMut(&mut Ui)| {
                    let size = vec2(width, HEIGHT);
                    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                        ui.set_min_size(size);
                        add(ui);
                    });
                    ui.add_space(4.0);
                };
                column(LIST_WIDTH, &mut |ui| form::list(ui, settings));
                column(PREVIEW.x, &mut |ui| self.result(ui));
                column(FORM_WIDTH, &mut |ui| {
                    form::settings(ui, &mut settings.export, &mut self.scope);
                });
            });
            if let Some(destination) = &mut self.destination {
                picks_folder = form::destination(ui, destination, !is_refused);
            }
        });
        let choice = form::chosen(&settings.export, &self.scope);
        if self.chosen.as_ref().is_none_or(|old| old.1 != choice.1) {
            self.previewer.ask(choice.clone());
            self.chosen = Some(choice);
            ctx.request_repaint();
        }
        self.destination.take_if(|_| picks_folder);
        answer.or(picks_folder.then_some(true))
    }

    fn result(&self, ui: &mut Ui) {
        let (well, _) = ui.allocate_exact_size(PREVIEW, Sense::hover());
        let (painter, dry_run) = (ui.painter(), self.dry_run());
        painter.rect(well, 6, theme::WELL, (1.0, theme::LINE), egui::StrokeKind::Inside);
        if let Some(texture) = self.previewer.answer().and_then(|it| it.picture.as_ref()) {
            let (size, room) = (texture.size_vec2(), well.shrink(6.0));
            let frame =
                Rect::from_center_size(well.center(), size * (room.size() / size).min_elem());
            let tint = Color32::WHITE.gamma_multiply(if dry_run.is_some() { 1.0 } else { 0.35 });
            painter.image(texture.id(), frame, texture::FULL_UV, tint);
        }
        let Some(DryRun { measure, warnings, .. }) = dry_run else {
            return drop(ui.weak("Drawing…"));
        };
        ui.add(egui::Label::new(egui::RichText::new(measure).weak()).truncate());
        let say = |ui: &mut Ui, symbol: &str, colour, text: &str| {
            ui.horizontal_top(|ui| {
                ui.colored_label(colour, symbol);
                ui.add(egui::Label::new(crate::words::capitalised(text)).wrap());
            });
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            match warnings {
                Err(it) => say(ui, icon::WARNING_OCTAGON, theme::RED, &it.cause().to_string()),
                Ok(all) if all.is_empty() => say(ui, icon::CHECK, theme::FAINT, "No warnings"),
                Ok(all) => {
                    all.iter().for_each(|it| say(ui, icon::WARNING, theme::AMBER, &it.to_string()))
                }
            }
        });
    }
}
