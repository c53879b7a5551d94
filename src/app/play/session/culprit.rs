//! The end screen's list of what beat the player, and of what answers it.

use egui::{Frame, RichText, Sense, Ui, Vec2};

use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::catalog::Catalog;
use crate::grid::{Element, Kind};

const PICTURE: f32 = 52.0;

/// One kind of enemy that did harm. A text that is empty is left out.
#[derive(Clone)]
pub struct Culprit {
    pub look: Kind,
    pub name: String,
    /// What it cost the player, and when.
    pub cost: String,
    pub about: String,
    pub abilities: String,
    pub answer: String,
}

impl Culprit {
    pub(super) fn show(&self, ui: &mut Ui, thumbnails: &mut Thumbnails, catalog: &Catalog) {
        Frame::new().fill(theme::BAR).corner_radius(6).inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = Vec2::new(8.0, 2.0);
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(PICTURE), Sense::hover());
                ui.painter().rect_filled(rect, 6, theme::RAISED);
                thumbnails.paint(ui, rect.shrink(2.0), catalog, &Element::new(self.look.clone()));
                ui.vertical(|ui| {
                    ui.horizontal_wrapped(|ui| {
                        ui.label(RichText::new(&self.name).size(15.0).color(theme::BRIGHT));
                        ui.colored_label(theme::RED, &self.cost);
                    });
                    let Self { about, abilities, answer, .. } = self;
                    let lines =
                        [(about, theme::TEXT), (abilities, theme::FAINT), (answer, theme::GOLD)];
                    for (text, colour) in lines.into_iter().filter(|it| !it.0.is_empty()) {
                        ui.label(RichText::new(text).size(12.5).color(colour));
                    }
                });
            });
        });
    }
}
