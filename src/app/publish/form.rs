//! What to publish, under which title, for what and where.

use std::path::{Path, PathBuf};

use egui::{Button, ComboBox, Context, Grid, Label, RichText, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::report::message;
use super::system;
use crate::app::document::Document;
use crate::app::picker::{Picked, Picker};
use crate::app::question::Question;
use crate::app::text::{self, Lines};
use crate::app::theme;
use crate::edit::project::Unsaved;
use crate::file;
use crate::game::quest::data::Campaign;
use crate::publish::{Bundle, Runtime, WebPlayer, project_files, stem_of};

const WIDTH: f32 = 460.0;
const FIELD_WIDTH: f32 = 406.0;
/// Within a project's folder, where its games go unless another place is chosen.
const USUAL_FOLDER: &str = "published";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Platform {
    #[default]
    Desktop,
    Web,
}

/// Something that can be published.
struct Publishable {
    label: String,
    path: PathBuf,
    /// What the title's field shows while it is empty.
    hint: String,
}

#[derive(Clone)]
enum OutputFolder {
    /// A folder of the game's own, within this one.
    Within(PathBuf),
    Exactly(PathBuf),
}

#[derive(Default)]
pub(super) struct Form {
    /// There is at least one.
    sources: Vec<Publishable>,
    chosen: usize,
    pub title: String,
    platform: Platform,
    destination: Option<OutputFolder>,
    picker: Option<Picker>,
    pub unsaved: Vec<Unsaved>,
    /// Why there is no web player, when it was last looked for.
    no_web_player: Option<String>,
    /// Why the last attempt failed.
    pub error: Option<String>,
}

impl Form {
    /// For `document`, with the choices of the `earlier` form if that had the same source.
    pub fn new(document: &Document, mut unsaved: Vec<Unsaved>, earlier: Option<Self>) -> Self {
        let (dungeon, mut sources) = (document.editor.dungeon(), Vec::new());
        let folder = document.project_folder();
        let files = folder.and_then(|it| project_files(it).ok()).unwrap_or_default();
        if !document.is_vacant() || files.is_empty() {
            // An example's other levels lead back to it by the name of its file.
            let example = dungeon.own_file().and_then(|name| dungeon.locate(name).ok());
            let stem = file::slug(dungeon.name()).unwrap_or("untitled".to_owned());
            let invented = || folder.unwrap_or(Path::new("")).join(stem + ".ron");
            let path = document.real_path().map(Path::to_owned).or(example);
            let path = path.unwrap_or_else(invented);
            let hint =
                if dungeon.name().is_empty() { stem_of(&path) } else { dungeon.name().into() };
            unsaved.insert(0, Unsaved { path: path.clone(), dungeon: dungeon.clone() });
            sources.push(Publishable { label: "This dungeon".into(), path, hint });
        }
        if let Some(folder) = folder.filter(|_| files.len() > 1 || sources.is_empty()) {
            let label = format!("The whole project, {}", stem_of(folder));
            sources.push(Publishable {
                label,
                path: folder.to_owned(),
                hint: "The name of its only game, or of its folder".into(),
            });
        }
        for path in files.into_iter().filter(|it| Campaign::is_named_by(it)) {
            let hint = Campaign::load(&path).map_or_else(|_| stem_of(&path), |it| it.name);
            sources.push(Publishable { label: format!("The campaign {hint}"), path, hint });
        }
        let destination = folder.map(|it| OutputFolder::Within(it.join(USUAL_FOLDER)));
        let mut form = Self { sources, unsaved, destination, ..Self::default() };
        if let Some(earlier) = earlier {
            form.platform = earlier.platform;
            if let Some(chosen) = form.sources.iter().position(|it| it.path == earlier.source()) {
                (form.chosen, form.title) = (chosen, earlier.title);
                form.destination = earlier.destination;
            }
        }
        form.player();
        form
    }

    pub fn source(&self) -> &Path {
        &self.sources[self.chosen].path
    }

    pub fn folder(&self) -> Option<PathBuf> {
        let ending = if self.platform == Platform::Web { "-web" } else { "" };
        Some(match self.destination.as_ref()? {
            OutputFolder::Within(parent) => parent.join(stem_of(self.source()) + ending),
            OutputFolder::Exactly(folder) => folder.clone(),
        })
    }

    /// The player for the chosen platform. Without one, the form says why.
    pub fn player(&mut self) -> Option<Runtime> {
        (self.error, self.no_web_player) = (None, None);
        match self.platform {
            Platform::Desktop => (system::program().map(Runtime::Program))
                .inspect_err(|error| self.error = Some(error.to_string()))
                .ok(),
            Platform::Web => (system::web_player().map(Runtime::Web))
                .inspect_err(|error| self.no_web_player = Some(error.to_string()))
                .ok(),
        }
    }

    /// Whether to publish, once that is answered.
    pub fn show(&mut self, ctx: &Context) -> Option<bool> {
        if let Some(picker) = &mut self.picker {
            if let Picked::File(folder) = picker.show(ctx)? {
                self.choose(folder);
            }
            self.picker = None;
            return None;
        }
        let is_ready = self.destination.is_some() && self.no_web_player.is_none();
        let question = Question::new("Publish a game", [("Publish", true), ("Cancel", false)]);
        question.width(WIDTH).ready(is_ready).show(ctx, |ui| {
            let grid = Grid::new("publish").num_columns(2).spacing([12.0, 8.0]);
            grid.show(ui, |ui| self.rows(ui));
            ui.add_space(8.0);
            match (self.no_web_player.clone(), self.platform) {
                (Some(cause), _) => self.build_command(ui, &cause),
                (None, Platform::Web) => _ = ui.weak("A page for any web host, with no editor."),
                (None, Platform::Desktop) => {
                    ui.weak("A program for computers like this one, with no editor.");
                }
            }
            if let Some(error) = &self.error {
                ui.add_space(4.0);
                message(ui, icon::WARNING_OCTAGON, theme::RED, error);
            }
        })
    }

    /// A folder that holds other things gets a folder for the game.
    fn choose(&mut self, folder: PathBuf) {
        let is_empty = folder.read_dir().is_ok_and(|mut all| all.next().is_none());
        self.destination = Some(match is_empty || folder.join(Bundle::FILE_NAME).exists() {
            true => OutputFolder::Exactly(folder),
            false => OutputFolder::Within(folder),
        });
        self.error = None;
    }

    fn rows(&mut self, ui: &mut Ui) {
        if self.sources.len() > 1 {
            let name = ui.label("What");
            let list = ComboBox::from_id_salt("source").width(FIELD_WIDTH).truncate();
            let list = list.selected_text(&self.sources[self.chosen].label).show_ui(ui, |ui| {
                for (index, source) in self.sources.iter().enumerate() {
                    ui.selectable_value(&mut self.chosen, index, &source.label);
                }
            });
            list.response.labelled_by(name.id);
            ui.end_row();
        }
        let name = ui.label("Title");
        let field = TextEdit::singleline(&mut self.title).desired_width(FIELD_WIDTH);
        let field = field.hint_text(&self.sources[self.chosen].hint);
        text::edit(ui, field, Lines::One).labelled_by(name.id);
        ui.end_row();

        ui.label("For");
        ui.horizontal(|ui| {
            for (platform, symbol, name) in [
                (Platform::Desktop, icon::DESKTOP, "This computer"),
                (Platform::Web, icon::GLOBE, "The web"),
            ] {
                let label = format!("{symbol}  {name}");
                if ui.selectable_value(&mut self.platform, platform, label).changed() {
                    self.player();
                }
            }
        });
        ui.end_row();

        ui.label("Folder");
        ui.horizontal(|ui| {
            ui.set_width(FIELD_WIDTH);
            let folder = self.folder();
            if ui.button("Choose…").clicked() {
                let near = folder.iter().flat_map(|it| it.ancestors()).find(|it| it.is_dir());
                let near = near.unwrap_or(Path::new("."));
                self.picker = Some(Picker::for_folder("Publish to", near));
            }
            if let Some(folder) = folder {
                ui.add(Label::new(last_steps(&folder)).truncate().show_tooltip_when_elided(false))
                    .on_hover_text(folder.display().to_string());
            }
        });
        ui.end_row();
    }

    fn build_command(&mut self, ui: &mut Ui, cause: &str) {
        message(ui, icon::WARNING, theme::AMBER, &crate::words::capitalised(cause));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let well = egui::Frame::new().fill(theme::WELL).corner_radius(4).inner_margin(6);
            well.show(ui, |ui| ui.label(RichText::new(WebPlayer::BUILD_COMMAND).monospace()));
            if ui.add(Button::new(format!("{}  Copy", icon::COPY))).clicked() {
                ui.ctx().copy_text(WebPlayer::BUILD_COMMAND.to_owned());
            }
            if ui.button("Look again").clicked() {
                self.player();
            }
        });
    }
}

/// The end of `folder`, which is what tells it from others.
fn last_steps(folder: &Path) -> String {
    let skipped = folder.iter().count().saturating_sub(3);
    let start = (skipped > 0).then_some("…".as_ref());
    PathBuf::from_iter(start.into_iter().chain(folder.iter().skip(skipped))).display().to_string()
}
