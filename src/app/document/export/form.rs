//! The choices of an export: the list of formats, and the settings of the chosen one.

use egui::{Button, Checkbox, DragValue, Ui};

use crate::app::settings::{ExportChoices, Settings};
use crate::app::theme;
use crate::format::{Format, MAX_CELL_PIXELS, Options, Paper, Setting};
use crate::grid::Area;
use crate::render::View;

pub(super) type FormatOptions = (&'static Format, Options);

fn formats() -> impl Iterator<Item = &'static Format> {
    Format::ALL.iter().copied().filter(|format| format.is_writable() && !format.is_native())
}

/// The format that `choices` name, and as many of them as it has a use for.
pub(super) fn chosen(choices: &ExportChoices, region: Option<Area>) -> FormatOptions {
    let named = formats().find(|one| one.name() == choices.format);
    let format = named.or(formats().next()).expect("some format is writable");
    let mut options = Options { format: Some(format.name().to_owned()), ..Options::default() };
    for setting in offered(format, choices.view) {
        match setting {
            Setting::View => options.view = Some(choices.view),
            Setting::Scale => options.scale = Some(choices.scale),
            Setting::CellPixels => options.cell_pixels = Some(choices.cell_pixels),
            Setting::Light => options.light = Some(choices.light),
            Setting::Grid => options.grid = choices.grid,
            Setting::Region => options.region = region,
            Setting::Player => options.player = choices.player,
            Setting::Paper => options.paper = Some(choices.paper),
            Setting::Mat => options.mat = choices.mat,
        }
    }
    (format, options)
}

/// The settings of `format`. Where it has both views, each has its own way of giving a size.
fn offered(format: &'static Format, view: View) -> impl Iterator<Item = Setting> {
    let other_view = if view == View::Isometric { Setting::CellPixels } else { Setting::Scale };
    let has_views = format.settings().contains(&Setting::View);
    format.settings().iter().copied().filter(move |&one| !has_views || one != other_view)
}

/// What a format is good for.
fn purpose(format: &Format) -> &'static str {
    match format.name() {
        "grid-json" => "Tables of numbers for a small game. It imports again with nothing lost.",
        "tmx" | "tmj" => {
            "Opens in Tiled, with its tileset beside it. Changes made there import again."
        }
        "lua" => "Tiled's Lua shape, with its tile picture beside it.",
        "uvtt" => "A picture with walls, doors and lights, for a virtual tabletop.",
        "png" => "The map as the window draws it.",
        "svg" => "A clean plan with its key, to print or to draw on.",
        "pdf" => "The plan on one page, or a mat for miniatures.",
        _ => "",
    }
}

/// Each format keeps its own choices.
pub(super) fn list(ui: &mut Ui, settings: &mut Settings) {
    for format in formats() {
        let button = Button::selectable(settings.export.format == format.name(), format.title());
        if ui.add(button.min_size([ui.available_width(), 26.0].into())).clicked() {
            let Settings { export, other_exports, .. } = settings;
            other_exports.insert(export.format.clone(), export.clone());
            *export = other_exports.remove(format.name()).unwrap_or_else(|| defaults(format));
        }
    }
}

fn defaults(format: &Format) -> ExportChoices {
    let choices = ExportChoices { format: format.name().to_owned(), ..ExportChoices::default() };
    match format.name() {
        "uvtt" => ExportChoices { cell_pixels: 100, light: false, ..choices },
        _ => choices,
    }
}

pub(super) fn settings(
    ui: &mut Ui,
    choices: &mut ExportChoices,
    has_selection: bool,
    selection_only: &mut bool,
) {
    let (format, _) = chosen(choices, None);
    ui.weak(purpose(format));
    ui.add_space(4.0);
    for setting in offered(format, choices.view) {
        let mut row = |name: &str, add: &mut dyn FnMut(&mut Ui)| {
            ui.label(theme::caption(name));
            ui.horizontal(add);
            ui.add_space(4.0);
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
            }),
            Setting::CellPixels => row("Size", &mut |ui| {
                ui.add(DragValue::new(&mut choices.cell_pixels).range(1..=MAX_CELL_PIXELS));
                ui.weak("pixels a cell");
            }),
            Setting::Mat => row("Layout", &mut |ui| {
                ui.selectable_value(&mut choices.mat, false, "One-page plan");
                ui.selectable_value(&mut choices.mat, true, "Battle mat")
                    .on_hover_text("One inch a cell");
            }),
            Setting::Paper => row("Paper", &mut |ui| {
                ui.selectable_value(&mut choices.paper, Paper::A4, "A4");
                ui.selectable_value(&mut choices.paper, Paper::Letter, "Letter");
            }),
            Setting::Light => drop(ui.checkbox(&mut choices.light, "Torch light and shadow")),
            Setting::Grid => drop(ui.checkbox(&mut choices.grid, "Lines between cells")),
            Setting::Region => {
                let only = Checkbox::new(selection_only, "Only the selection");
                let only = ui.add_enabled(has_selection, only);
                only.on_disabled_hover_text("Select a part of the map first");
            }
            Setting::Player => {
                ui.checkbox(&mut choices.player, "For the players").on_hover_text(
                    "Leaves out secret doors and the rooms behind them, traps, treasure, figures, \
                     notes and routes",
                );
            }
        }
    }
}
