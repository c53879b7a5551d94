//! Exporting: a form made from the chosen format's settings, and writing off the UI thread.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{ComboBox, Context, DragValue, Ui};

use super::Desk;
use super::origin::file_name;
use crate::app::notice::Notices;
use crate::app::settings::ExportChoices;
use crate::file::FileError;
use crate::format::{self, Format, Options, Setting, Warning};
use crate::grid::Area;
use crate::render::View;

fn formats() -> impl Iterator<Item = &'static Format> {
    Format::ALL.iter().copied().filter(|format| format.is_writable() && !format.is_native())
}

/// The format that `choices` name, and as many of them as it has a use for.
pub(super) fn chosen(
    choices: &ExportChoices,
    region: Option<Area>,
) -> Option<(&'static Format, Options)> {
    let format = formats().find(|one| one.name() == choices.format).or(formats().next())?;
    let mut options = Options { format: Some(format.name().to_owned()), ..Options::default() };
    for setting in offered(format, choices.view) {
        match setting {
            Setting::View => options.view = Some(choices.view),
            Setting::Scale => options.scale = Some(choices.scale),
            Setting::CellPixels => options.cell_pixels = Some(choices.cell_pixels),
            Setting::Light => options.light = Some(choices.light),
            Setting::Grid => options.grid = choices.grid,
            Setting::Region => options.region = region,
            Setting::Player | Setting::Paper | Setting::Mat => {}
        }
    }
    Some((format, options))
}

/// The settings of `format`. Where it has both views, each has its own way of giving a size.
fn offered(format: &'static Format, view: View) -> impl Iterator<Item = Setting> {
    let other_view = if view == View::Isometric { Setting::CellPixels } else { Setting::Scale };
    let has_views = format.settings().contains(&Setting::View);
    format.settings().iter().copied().filter(move |&one| !has_views || one != other_view)
}

pub(super) fn form(
    ui: &mut Ui,
    choices: &mut ExportChoices,
    selection: Option<Area>,
    selection_only: &mut bool,
) {
    let Some((format, _)) = chosen(choices, None) else { return };
    egui::Grid::new("export").num_columns(2).spacing([16.0, 8.0]).show(ui, |ui| {
        ui.label("Format");
        ComboBox::from_id_salt("format").selected_text(format.title()).show_ui(ui, |ui| {
            for one in formats() {
                ui.selectable_value(&mut choices.format, one.name().to_owned(), one.title());
            }
        });
        ui.end_row();
        for setting in offered(format, choices.view) {
            let mut row = |name: &str, add: &mut dyn FnMut(&mut Ui)| {
                ui.label(name);
                ui.horizontal(add);
                ui.end_row();
            };
            match setting {
                Setting::View => row("View", &mut |ui| {
                    ui.selectable_value(&mut choices.view, View::Isometric, "Isometric");
                    ui.selectable_value(&mut choices.view, View::TopDown, "Top-down");
                }),
                Setting::Scale => row("Size", &mut |ui| {
                    for (scale, name) in [(0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")] {
                        ui.selectable_value(&mut choices.scale, scale, name);
                    }
                    ui.weak(format!("a cell is {} pixels wide", 64.0 * choices.scale));
                }),
                Setting::CellPixels => row("Size", &mut |ui| {
                    ui.add(DragValue::new(&mut choices.cell_pixels).range(1..=1024));
                    ui.weak("pixels a cell");
                }),
                Setting::Light => row("Light", &mut |ui| {
                    ui.checkbox(&mut choices.light, "Torch light and shadow");
                }),
                Setting::Grid => row("Grid", &mut |ui| {
                    ui.checkbox(&mut choices.grid, "Lines between cells");
                }),
                Setting::Player | Setting::Paper | Setting::Mat => {}
                Setting::Region => row("Part", &mut |ui| {
                    let only = egui::Checkbox::new(selection_only, "Only the selection");
                    ui.add_enabled(selection.is_some(), only);
                }),
            }
        }
    });
}

/// The exports that are being written.
#[derive(Default)]
pub(super) struct Exports(Vec<Job>);

struct Job {
    name: String,
    outcome: Receiver<Result<Vec<Warning>, FileError>>,
}

impl Exports {
    pub fn start(&mut self, path: PathBuf, options: Options, ctx: &Context, desk: &mut Desk) {
        let (dungeon, ctx, name) = (desk.editor.dungeon().clone(), ctx.clone(), file_name(&path));
        let (sender, outcome) = channel();
        std::thread::spawn(move || {
            sender.send(format::write(&dungeon, path, &options)).ok();
            ctx.request_repaint();
        });
        desk.notices.toast(format_args!("Exporting {name}…"));
        self.0.push(Job { name, outcome });
    }

    /// Says how those that have ended went.
    pub fn report(&mut self, notices: &mut Notices) {
        self.0.retain(|Job { name, outcome }| {
            let outcome = match outcome.try_recv() {
                Err(TryRecvError::Empty) => return true,
                Err(TryRecvError::Disconnected) => Err("it stopped half way".to_owned()),
                Ok(outcome) => outcome.map_err(|error| error.to_string()),
            };
            notices.withdraw(&format!("Exporting {name}…"));
            match outcome {
                Ok(warnings) if warnings.is_empty() => notices.toast(format!("Exported {name}")),
                Ok(warnings) => notices.warn(format!("Exported {name}, with warnings"), warnings),
                Err(cause) => notices.error(format!("{name} was not exported"), cause),
            }
            false
        });
    }

    /// Waits for them all.
    pub fn finish(&mut self) {
        self.0.drain(..).for_each(|job| drop(job.outcome.recv()));
    }
}
