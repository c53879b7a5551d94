//! The kinds of an import of many files, each with its picture and a box that leaves it out.

use std::collections::BTreeSet;

use egui::{Button, RichText, ScrollArea, Sense, Ui, vec2};

use crate::app::kind_form::{named, spare_height};
use crate::app::thumbnails::Thumbnails;
use crate::catalog::Catalog;
use crate::import::NewKind;

const HEIGHT: f32 = 262.0;
const ROW: f32 = 36.0;

/// `catalog` has the kinds' pictures, and `chosen` is the place of the one in hand.
pub(super) fn show(
    ui: &mut Ui,
    kinds: &[NewKind],
    chosen: &mut usize,
    left_out: &mut BTreeSet<String>,
    catalog: &Catalog,
    thumbnails: &mut Thumbnails,
) {
    let height = HEIGHT + spare_height(ui);
    let area = ScrollArea::vertical()
        .id_salt("kinds")
        .min_scrolled_height(height)
        .max_height(height)
        .auto_shrink(false);
    area.show_rows(ui, ROW, kinds.len(), |ui, rows| {
        for (at, kind) in rows.clone().zip(&kinds[rows]) {
            ui.horizontal(|ui| {
                ui.set_height(ROW);
                let (title, mut is_taken) =
                    (kind.definition.title(), !left_out.contains(&kind.source));
                let tick = ui
                    .add_enabled(kind.fault.is_none(), egui::Checkbox::without_text(&mut is_taken));
                if named(tick, &format!("Import {title}")).changed()
                    && !left_out.remove(&kind.source)
                {
                    left_out.insert(kind.source.clone());
                }
                let (picture, _) = ui.allocate_exact_size(vec2(48.0, ROW), Sense::hover());
                if let Some(entry) = catalog.get(&kind.definition.name) {
                    thumbnails.paint(ui, picture, catalog, &entry.kind().clone().into());
                }
                let aside = match &kind.fault {
                    Some(_) => RichText::new("left out").color(ui.visuals().warn_fg_color),
                    None => RichText::new(format!("{:?}", kind.definition.group)).weak(),
                };
                let button = Button::selectable(*chosen == at, title).right_text(aside).truncate();
                if ui.add(button.min_size(vec2(ui.available_width(), ROW - 8.0))).clicked() {
                    *chosen = at;
                }
            });
        }
    });
    ui.horizontal(|ui| {
        if ui.button("All").clicked() {
            left_out.clear();
        }
        if ui.button("None").clicked() {
            left_out.extend(kinds.iter().map(|kind| kind.source.clone()));
        }
    });
}
