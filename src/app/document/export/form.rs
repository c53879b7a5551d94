//! The choices of an export: the list of formats, and the settings of the chosen one.

use std::ops::RangeInclusive;

use egui::{Button, Checkbox, ComboBox, DragValue, TextEdit, Ui};

use crate::app::settings::{ExportChoices, Settings};
use crate::app::theme;
use crate::dungeon::Dungeon;
use crate::format::{Format, MAX_CELL_PIXELS, Options, Paper, Setting, Tiles};
use crate::grid::Area;
use crate::render::View;

pub(super) type FormatOptions = (&'static Format, Options);

/// The choices that go with one map, and so aren't remembered, and what that map has to choose from.
pub(super) struct Scope {
    pub selection: Option<Area>,
    selection_only: bool,
    storey: Option<i32>,
    levels: RangeInclusive<i32>,
    has_labels: bool,
    /// Whether all the levels of the map's project go with it.
    is_project: bool,
}

impl Scope {
    pub fn of(dungeon: &Dungeon, is_project: bool) -> Self {
        let (levels, has_labels) = (dungeon.grid().levels(), !dungeon.room_labels().is_empty());
        Self {
            selection: None,
            selection_only: false,
            storey: None,
            levels,
            has_labels,
            is_project,
        }
    }

    fn region(&self) -> Option<Area> {
        let selection = self.selection.filter(|_| self.selection_only)?;
        Some(self.storey.map_or(selection, |level| selection.on(level)))
    }
}

fn formats() -> impl Iterator<Item = &'static Format> {
    Format::ALL.iter().copied().filter(|format| format.is_writable() && !format.is_native())
}

/// The format that `choices` name, and as many of them as it has a use for.
pub(super) fn chosen(choices: &ExportChoices, scope: &Scope) -> FormatOptions {
    let named = formats().find(|one| one.name() == choices.format);
    let format = named.or(formats().next()).expect("some format is writable");
    let mut options = Options { format: Some(format.name().to_owned()), ..Options::default() };
    for setting in offered(format, choices, scope) {
        match setting {
            Setting::View => options.view = Some(choices.view),
            Setting::Scale => options.scale = Some(choices.scale),
            Setting::CellPixels => options.cell_pixels = Some(choices.cell_pixels),
            Setting::Light => options.light = Some(choices.light),
            Setting::Grid => options.grid = choices.grid,
            Setting::Region => options.region = scope.region(),
            Setting::Player => options.player = choices.player,
            Setting::Paper => options.paper = Some(choices.paper),
            Setting::Mat => options.mat = choices.mat,
            Setting::Painted => options.painted = choices.painted,
            Setting::Storey => options.storey = scope.storey,
            Setting::Labels => options.labels = Some(choices.labels),
            Setting::Tiles => {
                options.tiles = if scope.is_project { choices.project_tiles } else { choices.tiles }
            }
        }
    }
    (format, options)
}

/// The settings of `format` that mean something for this map, with the other `choices`.
fn offered(format: &'static Format, choices: &ExportChoices, scope: &Scope) -> Vec<Setting> {
    let has = |setting| format.settings().contains(&setting);
    let is_offered = |setting: &Setting| match setting {
        // Each view has its own way of giving a size.
        Setting::Scale => choices.view == View::Isometric,
        Setting::CellPixels => !has(Setting::View) || choices.view == View::TopDown,
        Setting::Painted => choices.mat,
        Setting::Light => !has(Setting::Painted) || choices.mat && choices.painted,
        Setting::Storey | Setting::Region if scope.is_project => false,
        Setting::Storey => scope.levels.start() != scope.levels.end(),
        Setting::Labels => scope.has_labels || scope.is_project,
        _ => true,
    };
    format.settings().iter().copied().filter(is_offered).collect()
}

/// What a format is good for.
fn purpose(format: &Format) -> &'static str {
    match format.name() {
        "grid-json" => "Tables of numbers for a small game. It imports again with nothing lost.",
        "tmx" | "tmj" => {
            "Opens in Tiled, with its tileset beside it. Changes made there import again. \
             Tiled draws roofs level, and curves as steps."
        }
        "lua" => "Tiled's Lua shape, with its tile picture beside it.",
        "tscn" => "A scene with collision, navigation and lights. Write it into a Godot project.",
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
        "pdf" => ExportChoices { light: false, ..choices },
        _ => choices,
    }
}

pub(super) fn settings(ui: &mut Ui, choices: &mut ExportChoices, scope: &mut Scope) {
    let (format, _) = chosen(choices, scope);
    ui.weak(purpose(format));
    ui.add_space(4.0);
    for setting in offered(format, choices, scope) {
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
            Setting::Tiles => {
                row("Tileset", &mut |ui| tiles(ui, choices, format, scope.is_project))
            }
            Setting::Storey => row("Storey", &mut |ui| {
                let name = |it: Option<i32>| {
                    it.map_or("All storeys".to_owned(), |level| format!("Storey {level}"))
                };
                ComboBox::from_id_salt("storey").selected_text(name(scope.storey)).show_ui(
                    ui,
                    |ui| {
                        for choice in [None].into_iter().chain(scope.levels.clone().rev().map(Some))
                        {
                            ui.selectable_value(&mut scope.storey, choice, name(choice));
                        }
                    },
                );
            }),
            Setting::Painted => drop(ui.checkbox(&mut choices.painted, "Painted art")),
            Setting::Labels => drop(ui.checkbox(&mut choices.labels, "Room numbers and names")),
            Setting::Light => drop(ui.checkbox(&mut choices.light, "Torch light and shadow")),
            Setting::Grid => drop(ui.checkbox(&mut choices.grid, "Lines between cells")),
            Setting::Region => {
                let only = Checkbox::new(&mut scope.selection_only, "Only the selection");
                let only = ui.add_enabled(scope.selection.is_some(), only);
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

fn tiles(ui: &mut Ui, choices: &mut ExportChoices, format: &Format, is_project: bool) {
    let choice = if is_project { &mut choices.project_tiles } else { &mut choices.tiles };
    let shown = choice.unwrap_or(Tiles::usual(format, is_project));
    for (tiles, name, about) in [
        (Tiles::Used, "Used", "Only the tiles that are used, packed into a small picture"),
        (Tiles::Fixed, "Fixed ids", "The same, under the ids that they have among all"),
        (Tiles::All, "All", "Every kind's tiles, to paint with in Tiled"),
    ] {
        if ui.selectable_label(shown == tiles, name).on_hover_text(about).clicked() {
            *choice = Some(tiles);
        }
    }
}

/// The folder that a project goes into. Returns whether another is to be picked.
pub(super) fn destination(ui: &mut Ui, folder: &mut String, can_export: bool) -> bool {
    let row = ui.horizontal(|ui| {
        let label = ui.label("Into the folder");
        let field = ui.add(TextEdit::singleline(folder).desired_width(420.0)).labelled_by(label.id);
        field.on_hover_text(
            "A path from the project's folder, or from the root. It is made if need be",
        );
        ui.add_enabled(can_export, Button::new("Export elsewhere…")).clicked()
    });
    row.inner
}
