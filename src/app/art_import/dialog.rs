//! The body of the import dialog: the art and a preview on the left, and the settings on the right.

use egui::{ScrollArea, Ui};

use super::list;
use super::sheet::SheetPanel;
use crate::app::kind_form::{KindPreview, grid, row, settings, spare_height, text_field};
use crate::app::thumbnails::Thumbnails;
use crate::catalog::Catalog;
use crate::import::{Import, ImportOptions};
use crate::words::counted;

const ART_WIDTH: f32 = 500.0;
const FORM_WIDTH: f32 = 390.0;
const GAP: f32 = 16.0;
pub(super) const WIDTH: f32 = ART_WIDTH + GAP + FORM_WIDTH;
const PREVIEW_HEIGHT: f32 = 210.0;
const FORM_HEIGHT: f32 = 510.0;

pub(super) struct ImportDialog {
    pub import: Import,
    /// The place of the kind in hand.
    chosen: usize,
    /// Of the kinds as they are by now.
    catalog: Catalog,
    /// Its own, since the palette's are of another catalog.
    thumbnails: Thumbnails,
    sheet: SheetPanel,
    preview: KindPreview,
}

impl ImportDialog {
    pub fn new(import: Import) -> Self {
        let (chosen, thumbnails, sheet, preview) = Default::default();
        Self { catalog: import.preview_catalog(), import, chosen, thumbnails, sheet, preview }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (import, chosen) = (&self.import, self.chosen);
        let mut options = import.options().clone();
        let before = import.all_kinds().get(chosen).map(|kind| &kind.definition);
        let mut kind = before.cloned();
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ART_WIDTH);
                let all = import.all_kinds();
                match import.sheet().zip(options.sheet.as_mut()) {
                    Some((sheet, cut)) => self.sheet.picture(
                        ui,
                        sheet,
                        cut,
                        kind.as_mut(),
                        all.iter().map(|it| &it.definition),
                    ),
                    None => list::show(
                        ui,
                        all,
                        &mut self.chosen,
                        &mut options.left_out,
                        &self.catalog,
                        &mut self.thumbnails,
                    ),
                }
                let shown = import.kinds().map_err(|cause| cause.to_string()).and_then(|kinds| {
                    let kind = &kinds[chosen.min(kinds.len() - 1)];
                    kind.fault
                        .as_ref()
                        .map_or(Ok(&*kind.definition.name), |fault| Err(format!("It {fault}.")))
                });
                self.preview.show(ui, &self.catalog, shown, PREVIEW_HEIGHT);
            });
            ui.add_space(GAP - ui.spacing().item_spacing.x);
            ui.vertical(|ui| {
                ui.set_width(FORM_WIDTH);
                let height = FORM_HEIGHT + spare_height(ui);
                let area = ScrollArea::vertical()
                    .id_salt("form")
                    .min_scrolled_height(height)
                    .max_height(height);
                area.auto_shrink(false).show(ui, |ui| {
                    whole_import(ui, import, &mut options);
                    if let Some((sheet, cut)) = import.sheet().zip(options.sheet.as_mut()) {
                        self.sheet.layout(ui, sheet, &mut cut.layout);
                    }
                    ui.separator();
                    if let Some(kind) = &mut kind {
                        kind_in_hand(ui, import, &mut self.chosen);
                        settings::show(ui, kind, &self.catalog);
                    }
                });
            });
        });
        let changed = kind.filter(|kind| Some(kind) != before);
        let is_corrected = changed.map(|kind| self.import.correct(chosen, kind)).is_some();
        if self.import.set_options(options) || is_corrected {
            self.catalog = self.import.preview_catalog();
            self.chosen = self.chosen.min(self.import.all_kinds().len().saturating_sub(1));
            ui.ctx().request_repaint();
        }
    }
}

/// The name of the kind that the settings are of, or for a sheet, a way to choose it.
fn kind_in_hand(ui: &mut Ui, import: &Import, chosen: &mut usize) {
    let kinds = import.all_kinds();
    ui.horizontal(|ui| {
        if import.sheet().is_some() && kinds.len() > 1 {
            for (symbol, name, step) in
                [("⏴", "The kind before", kinds.len() - 1), ("⏵", "The next kind", 1)]
            {
                if crate::app::kind_form::named(ui.button(symbol), name).clicked() {
                    *chosen = (*chosen + step) % kinds.len();
                }
            }
        }
        ui.strong(kinds[*chosen].definition.title());
    });
}

fn whole_import(ui: &mut Ui, import: &Import, options: &mut ImportOptions) {
    grid(ui, "import", |ui| {
        row(ui, "Set", |ui, _| {
            let about =
                "The palette can show one set by itself, and a set's later imports take its scale.";
            text_field(ui, "Name of the set", &mut options.set, 110.0).on_hover_text(about);
            if import.sheet().is_some() {
                ui.label("Name");
                text_field(ui, "Name of the kind", &mut options.name, 120.0);
            }
        });
    });
    if let Some(size) = import.cell_size() {
        let about = "At this size the pictures are drawn pixel for pixel. See the Dungeon tab.";
        ui.checkbox(&mut options.sets_cell_size, format!("Make the dungeon's cells {size} pixels"))
            .on_hover_text(about);
    }
    if import.clashes() {
        ui.checkbox(&mut options.replaces, "Replace the kinds that have these names");
    }
    if import.sheet().is_none() && import.has_numbered_pictures() {
        ui.horizontal(|ui| {
            ui.label("Numbered pictures");
            for (meaning, name) in
                [(None, "Guess"), (Some(true), "Frames"), (Some(false), "Separate")]
            {
                ui.selectable_value(&mut options.numbers_are_frames, meaning, name);
            }
        });
    }
    if !import.warnings().is_empty() {
        let title = egui::RichText::new(counted(import.warnings().len(), "problem"))
            .color(ui.visuals().warn_fg_color);
        let header = egui::CollapsingHeader::new(title).default_open(import.warnings().len() <= 2);
        header.show(ui, |ui| import.warnings().iter().take(50).for_each(|it| _ = ui.label(it)));
    }
}
