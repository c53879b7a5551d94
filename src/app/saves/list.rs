//! The list of saved games and replays, for the editor's menu and the game's.

use std::path::PathBuf;

use egui::{Button, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::store::{Purpose, REPLAY, SaveStore, SavedFile};
use crate::app::picker::{file_name, has_extension};
use crate::app::{labels, theme};

/// Of real games, and of test plays.
const MOST_LISTED: usize = 100;

impl SaveStore {
    /// A button for each file, with test plays last. It returns the one that was chosen.
    pub fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        let [real, tests] = [Purpose::Real, Purpose::Test].map(|it| self.for_purpose(it).files());
        if real.is_empty() && tests.is_empty() {
            ui.weak("Nothing is saved yet");
        }
        let both = |ui: &mut Ui| {
            let chosen = buttons(ui, real);
            if !tests.is_empty() {
                ui.label(theme::caption("Test plays"));
            }
            chosen.or(buttons(ui, tests))
        };
        ScrollArea::vertical().max_height(300.0).show(ui, both).inner
    }
}

fn buttons(ui: &mut Ui, files: Vec<SavedFile>) -> Option<PathBuf> {
    let mut chosen = None;
    for SavedFile { path, written } in files.into_iter().take(MOST_LISTED) {
        let is_replay = has_extension(&path, &[REPLAY]);
        let symbol = if is_replay { icon::FILM_STRIP } else { icon::FLOPPY_DISK };
        let name = file_name(&path);
        let button = Button::new(format!("{symbol}  {name}")).shortcut_text(labels::since(written));
        if ui.add(button).on_hover_text(path.display().to_string()).clicked() {
            chosen = Some(path);
        }
    }
    chosen
}
