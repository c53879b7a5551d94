//! A heat map: where on the map something happened most.

use std::collections::BTreeMap;

use egui::{Rect, Sense, Ui, vec2};

use crate::app::editor::form;
use crate::app::editor::overlay::Marks;
use crate::grid::{Cell, Colour};
use crate::render::Mark;

/// From the least to the most.
const SHADES: [Colour; 6] = [
    Colour::from_hex(0x4a7dff),
    Colour::from_hex(0x9a5cf0),
    Colour::from_hex(0xe8409a),
    Colour::from_hex(0xff5a3c),
    Colour::from_hex(0xffa428),
    Colour::from_hex(0xfff27a),
];
/// One fill is faint, so a cell gets this many, and the hotter ones more.
const LEAST_FILLS: usize = 2;

/// An amount for each cell, summed over the games.
#[derive(Clone, Debug)]
pub struct HeatMap {
    pub name: &'static str,
    cells: BTreeMap<Cell, u64>,
    most: u64,
}

impl HeatMap {
    pub fn new(name: &'static str, cells: &BTreeMap<Cell, u64>) -> Self {
        Self { name, cells: cells.clone(), most: cells.values().copied().max().unwrap_or(0) }
    }

    pub(super) fn mark(&self, marks: &mut Marks) {
        for (&cell, &amount) in &self.cells {
            // By the square root, so that one hot spot doesn't leave all else alike.
            let share = (amount as f32 / self.most.max(1) as f32).sqrt();
            let shade = ((share * SHADES.len() as f32) as usize).min(SHADES.len() - 1);
            (0..LEAST_FILLS + shade / 2)
                .for_each(|_| marks.add(cell, Mark::Fill(cell), SHADES[shade]));
        }
    }

    pub(super) fn legend(&self, ui: &mut Ui, games: u64) {
        let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
        let size = vec2(strip.width() / SHADES.len() as f32, strip.height());
        for (index, colour) in SHADES.map(form::color32).into_iter().enumerate() {
            let rect = Rect::from_min_size(strip.min + vec2(size.x * index as f32, 0.0), size);
            ui.painter().rect_filled(rect, 0, colour);
        }
        let most = format!("{:.1} in a cell, each game", self.most as f32 / games as f32);
        form::split_row(ui, |ui| ui.weak("Little"), |ui| ui.weak(most));
    }
}
