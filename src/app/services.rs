//! What the screens and the documents share. The app owns it, and lends it for each frame.

use egui::Context;

use super::notice::Notices;
use super::saves::SaveStore;
use super::settings::{Folders, Settings};
use super::sound::Sounds;
use super::theme;
use super::thumbnails::Thumbnails;

pub struct Services {
    pub egui: Context,
    pub folders: Folders,
    pub settings: Settings,
    /// Whether the settings dialog is open.
    pub shows_settings: bool,
    pub saves: SaveStore,
    pub notices: Notices,
    pub thumbnails: Thumbnails,
    #[cfg(any(feature = "audio", target_family = "wasm"))]
    speaker: super::sound::Speaker,
}

impl Services {
    pub fn new(egui: &Context, folders: &Folders) -> Self {
        let mut notices = Notices::default();
        Self {
            egui: egui.clone(),
            folders: folders.clone(),
            settings: Settings::load(folders, &mut notices),
            shows_settings: false,
            saves: SaveStore::new(folders),
            notices,
            thumbnails: Thumbnails::default(),
            #[cfg(any(feature = "audio", target_family = "wasm"))]
            speaker: super::sound::Speaker::new(),
        }
    }

    /// [`new`](Self::new), and gives the window its look and the user's preferences.
    pub fn for_window(egui: &Context, folders: &Folders) -> Self {
        // The settings choose the UI's scale.
        egui.options_mut(|options| options.zoom_with_keyboard = false);
        theme::install(egui);
        let services = Self::new(egui, folders);
        services.settings.preferences.apply(Default::default(), egui);
        services
    }

    pub fn play(&mut self, _sounds: Sounds) {
        #[cfg(any(feature = "audio", target_family = "wasm"))]
        self.speaker.play(_sounds, self.settings.preferences.volume);
    }

    /// Draws the settings dialog and the notices, and writes changed settings. Call it last in a frame.
    pub fn show(&mut self) {
        self.shows_settings = self.shows_settings
            && self.settings.preferences.show(&self.egui, self.saves.is_published());
        // A value that is being dragged is written once the button is released.
        if !self.egui.input(|input| input.pointer.any_down()) {
            self.settings.save_if_changed(&mut self.notices);
        }
        self.notices.show(&self.egui);
    }
}
