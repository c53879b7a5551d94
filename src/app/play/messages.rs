//! Short lines that tell the player what has happened, and then fade.

use std::collections::VecDeque;

use egui::{Align2, Area, Id, Label, RichText, Ui};

use super::{hud, layout};
use crate::words::capitalised;

const LINE_SECONDS: f64 = 4.0;
const MAX_LINES: usize = 4;
const MAX_WIDTH: f32 = 460.0;

#[derive(Default)]
pub struct Messages {
    lines: VecDeque<StatusLine>,
}

struct StatusLine {
    text: String,
    /// When it was first shown.
    since: Option<f64>,
}

impl Messages {
    /// Shows `text` as a sentence.
    pub fn line(&mut self, text: impl ToString) {
        let text = sentence(text);
        self.lines.retain(|line| line.text != text);
        self.lines.push_back(StatusLine { text, since: None });
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    /// It leaves `clearance` free at the bottom of the screen.
    pub fn ui(&mut self, ui: &Ui, clearance: f32) {
        let now = ui.input(|input| input.time);
        self.lines.retain_mut(|line| now - *line.since.get_or_insert(now) < LINE_SECONDS);
        if self.lines.is_empty() {
            return;
        }
        let area = Area::new(Id::new("messages"));
        hud::note(ui, area.anchor(Align2::CENTER_BOTTOM, [0.0, -clearance - 12.0]), |ui| {
            ui.set_max_width(layout::width(ui, MAX_WIDTH, 12.0));
            for line in &self.lines {
                ui.add(Label::new(RichText::new(&line.text).size(15.0)).wrap());
            }
        });
    }
}

/// `text` with a capital letter, and a full stop unless it ends otherwise.
pub fn sentence(text: impl ToString) -> String {
    let text = capitalised(text.to_string().trim_end_matches('.'));
    if text.ends_with(['!', '?']) { text } else { text + "." }
}
