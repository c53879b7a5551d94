//! The root of a published game, in a window or a browser: its title screen and its games, with no
//! editor. It has saves and settings of its own.

#[cfg(test)]
mod tests;
mod title;

use std::sync::Arc;

use egui::{Context, Key, Modifiers, Ui};

use super::play::{AutosaveTimer, PlayScreen};
use super::saves::SaveStore;
use super::services::Services;
use super::settings::Folders;
use super::viewport::Canvas;
use crate::font;
use crate::publish::Bundle;
use title::{Title, TitleChoice};

pub struct Player {
    bundle: Arc<Bundle>,
    pub services: Services,
    title: Title,
    game: Option<PlayScreen>,
    autosave_timer: AutosaveTimer,
    has_quit: bool,
}

impl Player {
    /// Its files go in a folder of their own, within the user's `folders`.
    pub fn new(ctx: &Context, bundle: Bundle, folders: &Folders) -> Self {
        font::add_fallbacks(bundle.fonts());
        let (folders, bundle) = (&folders.of_game(bundle.id()), Arc::new(bundle));
        let mut services = Services::for_window(ctx, folders);
        services.saves = SaveStore::of_published(folders, bundle.clone());
        let (title, autosave_timer) = (Title::new(&bundle, &services.saves), Default::default());
        Self { bundle, services, title, game: None, autosave_timer, has_quit: false }
    }

    pub fn title(&self) -> &str {
        self.bundle.title()
    }

    #[cfg(any(target_family = "wasm", test))]
    pub fn is_playing(&self) -> bool {
        self.game.is_some()
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        self.services.settings.preferences.fit_game(ui.ctx());
        if self.autosave_timer.is_due(ui) {
            self.autosave_game();
        }
        if cfg!(feature = "app") && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::Q)) {
            self.quit();
        }
        if let Some(game) = &mut self.game {
            let is_left = game.ui(ui, canvas);
            self.services.play(game.take_sounds());
            if is_left {
                self.leave_game();
            }
            return;
        }
        if let Some(choice) = self.title.ui(ui, canvas, &self.bundle, &mut self.services) {
            self.handle(choice);
        }
        self.services.show();
    }

    fn handle(&mut self, choice: TitleChoice) {
        let Services { saves, notices, egui, .. } = &mut self.services;
        egui.request_repaint();
        match choice {
            TitleChoice::Start(path, setup) => {
                let game = PlayScreen::published(&self.bundle, &path, setup, saves.clone());
                self.game = game.map_err(|it| notices.error("It can't be played", it)).ok();
            }
            TitleChoice::Resume(path) => {
                let game = PlayScreen::open(&path, saves.clone());
                self.game = game.map_err(|it| notices.error("It could not be opened", it)).ok();
            }
            TitleChoice::Settings => self.services.shows_settings = true,
            TitleChoice::Quit => self.quit(),
        }
    }

    /// Saves and leaves the running game, if there is one. Returns whether nothing was lost.
    fn leave_game(&mut self) -> bool {
        let Some(game) = &mut self.game else { return true };
        let Some(saved) = game.save_to_leave() else { return false };
        self.game = None;
        self.title.refresh(&self.bundle, &self.services.saves);
        let notices = &mut self.services.notices;
        saved.map_err(|error| notices.error("The unfinished game was not saved", error)).is_ok()
    }

    /// Brings the save of the running game up to date.
    pub fn autosave_game(&mut self) {
        self.game.iter_mut().for_each(|game| game.saving().autosave());
    }

    /// It goes on instead, if the running game can't be saved.
    pub fn quit(&mut self) {
        self.has_quit = self.leave_game();
        self.services.egui.request_repaint();
    }

    pub fn save_and_quit(&mut self) {
        self.has_quit = true;
        self.services.settings.save_if_changed(&mut self.services.notices);
        if let Some(mut game) = self.game.take() {
            game.save_without_prompt();
        }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}

/// A panic, or the loss of the GPU, still leaves a running game on the disk.
impl Drop for Player {
    fn drop(&mut self) {
        self.save_and_quit();
    }
}
