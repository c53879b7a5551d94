//! The list of saved games and replays, for the editor's menu and the game's.

use std::path::{Path, PathBuf};

use egui::{Button, Id, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::store::{Purpose, REPLAY, SaveStore};
use crate::app::file_names::{file_name, has_extension};
use crate::app::{labels, theme};
use crate::file::user_data::{self, StoredFile};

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
            let chosen = self.buttons(ui, real);
            if !tests.is_empty() {
                ui.label(theme::caption("Test plays"));
            }
            chosen.or(self.buttons(ui, tests))
        };
        ScrollArea::vertical().max_height(300.0).show(ui, both).inner
    }

    fn buttons(&self, ui: &mut Ui, files: Vec<StoredFile>) -> Option<PathBuf> {
        let mut chosen = None;
        for StoredFile { path, written } in files.into_iter().take(MOST_LISTED) {
            let is_replay = has_extension(&path, &[REPLAY]);
            let symbol = if is_replay { icon::FILM_STRIP } else { icon::FLOPPY_DISK };
            let button = Button::new(format!("{symbol}  {}", file_name(&path)));
            let button = button.shortcut_text(labels::since(written));
            // Players of a published game can't be sent to a folder, and a browser has little room.
            let response = match self.is_published() {
                true => beside_delete_button(ui, &path, button),
                false => ui.add(button),
            };
            if response.on_hover_text(path.display().to_string()).clicked() {
                chosen = Some(path);
            }
        }
        chosen
    }
}

/// Adds `button`, and after it one that deletes the file at `path` when it is clicked twice.
fn beside_delete_button(ui: &mut Ui, path: &Path, button: Button) -> egui::Response {
    let asked_about = Id::new("save to delete");
    let row = |ui: &mut Ui| {
        let is_asked = ui.data(|it| it.get_temp::<PathBuf>(asked_about)).as_deref() == Some(path);
        let delete = ui.button(if is_asked { "Delete for good" } else { icon::TRASH });
        if is_asked && (delete.clicked() || delete.clicked_elsewhere()) {
            ui.data_mut(|it| it.remove::<PathBuf>(asked_about));
        }
        match delete.clicked() {
            // One that can't be deleted stays in the list.
            true if is_asked => _ = user_data::remove(path),
            true => _ = ui.data_mut(|it| it.insert_temp(asked_about, path.to_owned())),
            false => {}
        }
        let size = egui::vec2(ui.available_width(), delete.rect.height());
        ui.add_sized(size, button.truncate())
    };
    let from_right = egui::Layout::right_to_left(egui::Align::Center);
    ui.horizontal(|ui| ui.with_layout(from_right, row).inner).inner
}
